"""What the rules have to say, as plain text with no markup."""

from dataclasses import dataclass
from typing import Literal

from bot.rules.facts import Fact

HEAL = "heal"
"""The id of the choice that heals, on a notice that offers to."""

_RUN = 1_200

Tone = Literal["plain", "heading", "alarm", "aside", "roll", "reason"]
"""A roll's `tail` is its dice and modifiers, which a card puts on a line of their own."""


@dataclass(frozen=True)
class Line(Fact, kind="line"):
    """A line of a card: `text`, then `strong` with emphasis, then `tail`.

    The journal holds one only where an earlier release stored its words.
    """

    text: str = ""
    strong: str = ""
    tail: str = ""
    tone: Tone = "plain"
    brief: str | None = None
    """What a page of the log shows in its place, if that is shorter."""

    def __str__(self) -> str:
        ending = (self.tail, self.strong) if self.tone == "roll" else (self.strong, self.tail)
        return " ".join(filter(None, (self.text, *ending)))


@dataclass(frozen=True, slots=True)
class Gauge:
    """Something on a sheet that play moves: a wound track or a pool."""

    name: str
    text: str
    brief: str
    """For the party board; empty when there is nothing worth a glance."""
    outward: str | None = None
    """What players see of it on an NPC; None for nothing."""
    outward_brief: str = ""
    wide: bool = False
    """Whether it needs a line to itself."""
    empty: bool = False
    """Whether it is a pool with nothing in it, which an NPC's row leaves out."""


@dataclass(frozen=True, slots=True)
class Section:
    """A labelled part of a sheet or an audit."""

    title: str
    items: tuple[str, ...]
    inline: bool = True

    def lines(self, only: int | None = None) -> list[Line]:
        """The section in lines short enough for a page to break between them."""
        runs: list[str] = []
        for item in self.items:
            if self.inline and runs and len(runs[-1]) + len(item) < _RUN:
                runs[-1] += f" · {item}"
            else:
                runs += [item[i : i + _RUN] for i in range(0, len(item), _RUN)]
        first, *rest = runs if self.inline and runs else ["", *runs]
        return [Line("", self.title, first, only=only), *(Line(run, only=only) for run in rest)]


@dataclass(frozen=True, slots=True)
class Notice:
    """Something a rule leaves to the GM. A choice's id goes back to the sheet's `ruled`."""

    text: str
    choices: tuple[str, ...] = ()
    """The label of each choice's button."""
    heals: tuple[int, str] | None = None
    """The levels and the realm that the choice `HEAL` heals, if that is what it offers."""
    overt: bool = False
    """Whether it holds no secret, so that its first choice can be a button on the card."""
    ids: tuple[str, ...] = ()
    """What each choice is to the rules, whatever its label says."""

    def __post_init__(self) -> None:
        if len(self.ids) not in (0, len(self.choices)):
            raise ValueError("each choice needs one id")

    def identify_choice(self, place: int) -> str:
        """Return a choice's id. Formats 1 and 2 stored none, and their labels are the ids."""
        return self.ids[place] if self.ids else self.choices[place].lower()
