"""The journal's entries: what was done, how it was told, and what it changed."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.actions.action import AnyAction
from bot.rules.actions.state import Thrown
from bot.rules.refusal import Refusal
from bot.rules.sheet.mending import Mending
from bot.rules.text.lines import Line
from bot.table.changes import Change
from bot.table.highlights import Bout, Critical

Kind = Literal["play", "edit", "challenge", "speech", "note", "undo"]
"""A player may undo their own `edit`, `note` or unanswered `challenge`."""

Status = Literal["standing", "answered", "canceled", "refused", "reworked", "undone", "erased"]


@dataclass(frozen=True, slots=True)
class Offer:
    """Something that can be done next with one tap."""

    kind: str
    label: str
    number: int = 0
    detail: int = 0
    primary: bool = False
    """Whether this is the step that play waits for."""
    discreet: bool = False
    """Whether it stays off a public card, and goes with the lines that only a GM may read."""


class Objection(Refusal):
    """A refusal that offers a way forward."""

    def __init__(self, text: str, campaign: int, *offers: Offer) -> None:
        super().__init__(text)
        self.campaign, self.offers = campaign, offers


@dataclass(frozen=True, slots=True)
class Alias:
    """What Discord called someone at the time."""

    user: int
    name: str


@dataclass(frozen=True, slots=True)
class Stamp:
    """A change in an earlier entry's status."""

    entry: int
    before: Status
    after: Status


@dataclass(frozen=True, slots=True)
class Marking:
    """What one entry did to one character's wounds, and the action or mending that did it."""

    entry: int
    who: int
    effects: tuple[Change, ...]
    action: AnyAction | None = None
    mending: Mending | None = None


@dataclass(frozen=True, slots=True)
class TurnCall:
    """The end of a card, which calls whoever is up in a fight."""

    turn: int
    heading: str
    lines: tuple[Line, ...] = ()
    apart: bool = False
    """Whether it is posted by itself in the fight's channel, where the card will not be seen."""
    fallen: tuple[int, ...] = ()
    """The NPCs that it offers to clear away."""


@dataclass(frozen=True, kw_only=True)
class Entry:
    number: int
    user: int
    at: int
    """Seconds since 1970."""
    title: str
    kind: Kind = "play"
    lines: tuple[Line, ...] = ()
    reasons: tuple[Line, ...] = ()
    offers: tuple[Offer, ...] = ()
    ping: int | None = None
    turns: tuple[TurnCall, ...] = ()
    cast: tuple[int, ...] = ()
    """Every character who took part or was changed."""
    subject: str = ""
    """The name of whom an edit or a proposal is about, which outlives the character."""
    dice: tuple[Thrown, ...] = ()

    action: AnyAction | None = None
    succeeded: bool | None = None
    wounded: tuple[int, ...] = ()
    call: int | None = None
    changes: tuple[Change, ...] = ()
    effects: tuple[Change, ...] = ()
    """What resolving the action did, apart from its costs. Reworking takes back only these."""
    mending: Mending | None = None
    remarked: tuple[Marking, ...] = ()
    """The later wounds that a reworking lifted, as it put them back."""
    origin: int = 0
    """For a reworking, the entry in which the action first took place."""
    stamps: tuple[Stamp, ...] = ()
    ambush: bool = False
    """Whether it tells of a hidden NPC's blow, with all but the wound kept for the GMs."""
    story: str = ""
    """A note's text."""
    comment: str = ""
    """A `reason` or `note` that its author typed and no action holds. Its lines repeat it."""
    alias: Alias | None = None
    """The display name that its title shows, so that erasure knows who went by it."""
    criticals: tuple[Critical, ...] = ()
    bouts: tuple[Bout, ...] = ()
    past_changes: tuple[Change, ...] = ()
    """What an imported entry did to sheets and the stash. Recaps read it, and nothing undoes it."""
    named: tuple[int, ...] = ()
    """For one that was imported: the users whom its changes were about."""
    repeats: tuple[int, ...] = ()
    """For one that was imported: the earlier entries that it undid, reworked or answered."""
    imported: bool = False
    """Whether it came from a campaign's file, which keeps no actions and nothing to undo."""

    # Notes in the margin: these may change later, while the record above never does.
    status: Status = "standing"
    secret: bool = False
    """Whether its card was private."""
    viewers: tuple[int, ...] | None = None
    """Who may read it in the log besides the GMs; None for everyone."""
    channel: int = 0
    message: int | None = None

    @property
    def moment(self) -> int:
        """Its place in the order of events, which reworking an action does not change."""
        return self.origin or self.number

    @property
    def withdrawn(self) -> bool:
        """Whether it is a sheet that was undone, which only its author and the GMs still read."""
        return self.kind == "edit" and self.status == "undone"
