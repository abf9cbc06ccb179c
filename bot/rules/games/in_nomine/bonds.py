"""What follows a resonance: releasing an attunement, a Geas, and a Shedite's host (IN 2.6)."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.rules.actions.action import Action, Response
from bot.rules.actions.rolling import opposing
from bot.rules.dice.roll import Roll, stated
from bot.rules.facts import GM
from bot.rules.games.fudge.sheet import GOOD, SUPERB, TERRIBLE
from bot.rules.games.in_nomine.power import InNomineState, Power
from bot.rules.games.in_nomine.resisting import resistance_verdict, resisting, show_resistance
from bot.rules.games.in_nomine.resonances import ATTUNED, POSSESSED
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.games.in_nomine.trial import Trial, rolled
from bot.rules.refusal import Refusal, within
from bot.rules.sheet.character import Character
from bot.rules.sheet.conditions import Bond
from bot.rules.text.messages import N_, _

GEAS = "Geas on"
MAX_DAYS = 100
UNSEEN = "someone out of sight"
"""The other end of a hold, whether it is hidden or has left the campaign."""


def is_in_sight(state: InNomineState, who: int) -> bool:
    return who in state.cast and not state[who].hidden


@dataclass(frozen=True, kw_only=True)
class Release(Trial, kind="release"):
    unseen: int | None = None
    """In place of `other`, someone hidden or gone, who is no party to the roll."""

    def conclude(self, state: InNomineState, *, met: bool) -> None:
        held = self.unseen if self.other is None else self.other
        if met and held is not None:
            state.unbind(self.parties[0], Bond(ATTUNED, held))


def release(
    state: InNomineState, who: int, other: int | None, days: int | None, essence: int | None
) -> Trial:
    """`other` is None for an attunement to something that has no sheet."""
    character = state[who]
    order = character.sheet.order
    clings = order is not None and order.clings
    if other is None and (order is None or order.procedure != "attune"):
        raise Refusal(
            "{character} holds nobody that way. `/character show` lists any holds.",
            character=character.name,
        )
    if clings and days is None:
        raise Refusal("How many days are left on the attunement? Give `days`, even if it is 0.")
    left = within(days or 0, 0, MAX_DAYS, "`days`")
    if clings:
        difficulty, rule = GOOD + left, N_("Will against {good}, plus the days left (IN 2.6).")
    else:
        difficulty, rule = GOOD, N_("Will against {good} (IN 2.6).")
    if other is None:
        purpose, unseen = "tries to release an attunement", None
    elif is_in_sight(state, other):
        purpose, unseen = f"tries to release {state[other].name}", None
    else:
        purpose, unseen, other = "tries to release someone out of sight", other, None
    return Release(
        rolls=rolled(state, who, "Will", essence),
        difficulty=difficulty,
        other=other,
        unseen=unseen,
        purpose=purpose,
        rule=rule,
    )


@dataclass(frozen=True, kw_only=True)
class Geas(Action, kind="geas"):
    """Only its victim rolls, so success and luck are the victim's."""

    answer: ClassVar[str] = "Resist"
    declinable: ClassVar[bool] = True

    binder: int
    victim: int
    level: int
    declined: bool = False

    @property
    def parties(self) -> tuple[int, ...]:
        return self.binder, self.victim

    def title(self, state: InNomineState) -> str:
        binder = state[self.binder]
        what = "uses a power" if binder.npc else f"invokes a level {self.level} Geas"
        return f"{binder.name} {what} on {state[self.victim].name}"

    def awaits(self, state: InNomineState) -> int | None:
        return None if self.rolls or self.declined else self.victim

    def answered(self, state: InNomineState, response: Response) -> Self:
        if response.declined:
            return replace(self, declined=True)
        return replace(
            self, rolls=(opposing(state, resisting(state, self.victim, "Will", response)),)
        )

    def play_out(self, state: InNomineState) -> bool | None:
        only, victim = state[self.binder].audience, state[self.victim]
        state.say(
            f"Throwing off the Geas takes {state.rules.ladder.name(self.difficulty or 0)} Will.",
            tone="aside",
            only=only,
        )
        if self.awaits(state) is not None:
            return None
        free = bool(self.rolls and self.meets(self.rolls[0]))
        for roll in self.rolls:
            show_resistance(state, roll, self.binder, failed=not free)
        word = resistance_verdict(victim.name, resisted=free)
        state.say("", word if self.rolls else f"{victim.name} lets it happen", self.cause())
        state.explain("A Geas is met with Will against its level less 2 (IN 2.62).", only=only)
        if not free:
            state.bind(self.binder, Bond(GEAS, self.victim, self.level))
        return free


def geas(state: InNomineState, who: int, victim: int, level: int) -> Geas:
    order = state[who].sheet.order
    if order is None or not order.binds:
        raise Refusal(
            "Only Lilim invoke a Geas, and {name}'s sheet says otherwise.", name=state[who].name
        )
    return Geas(
        binder=who,
        victim=victim,
        level=level,
        difficulty=within(level, 1, 6, _("A Geas's level")) - 2,
    )


def possession(state: InNomineState, host: int) -> tuple[Character[InNomineSheet], Bond]:
    """Who possesses this host, and on what terms."""
    for character in state.cast.values():
        if bond := character.bonds.get(Bond(POSSESSED, host).key):
            return character, bond
    raise Refusal(
        "No Shedite possesses {name}. One gets in with `/resonance`.", name=state[host].name
    )


@dataclass(frozen=True, kw_only=True)
class Control(Power, kind="control"):
    """A Shedite makes its host do something evil."""

    resistible: ClassVar[bool] = True
    resistance: ClassVar[str] = N_(
        "The Shedite adds the check digit it got in with, and a tie goes to the host."
    )

    def name(self) -> str:
        return "control"

    @property
    def performed(self) -> bool:
        return self.meets(self.actor) is not False

    @property
    def result(self) -> int:
        return self.actor.result

    def resisted_with(self, state: InNomineState, response: Response) -> tuple[Roll, ...]:
        assert self.target is not None
        bond = state[self.actor.who].bonds.get(Bond(POSSESSED, self.target).key)
        alert = stated("aware", 2 if bond and bond.alert else 0, "sheet")
        return (opposing(state, resisting(state, self.target, "Will", response, alert)),)

    def prevails(self, result: int) -> bool:
        return result >= self.result

    def say_verdict(self, state: InNomineState, word: str, *, waiting: bool) -> None:
        if not waiting:
            state.say("", word, self.cause())

    def recite(self, state: InNomineState) -> None:
        """A contest for control has no check digit."""


def control(
    state: InNomineState, who: int, essence: int | None, *, sees_hidden: bool = False
) -> Control:
    for bond in state[who].bonds.values():
        if bond.kind == POSSESSED:
            if not (is_in_sight(state, bond.other) or (sees_hidden and bond.other in state.cast)):
                raise Refusal(
                    "{name}'s host is out of sight. "
                    "Ask a GM, or leave the host with `/innomine release`.",
                    name=state[who].name,
                )
            grip = stated("possession", bond.strength, "sheet")
            return Control(
                rolls=rolled(state, who, "Will", essence, grip), subject="", target=bond.other
            )
    raise Refusal(
        "{name} possesses nobody. A Shedite gets in with `/resonance`.", name=state[who].name
    )


@dataclass(frozen=True, kw_only=True)
class Awakening(Trial, kind="awakening"):
    """The host's daily roll to notice who is in charge."""

    rider: int

    def only(self, state: InNomineState) -> int | None:
        return GM if state[self.rider].npc else None

    def conclude(self, state: InNomineState, *, met: bool) -> None:
        if met:
            rider, bond = possession(state, self.parties[0])
            state.bind(rider.number, replace(bond, alert=True))
            state.say(
                "The host has +2 Will against the Shedite until they sleep.", only=self.only(state)
            )


def awakening(state: InNomineState, host: int, essence: int | None) -> Trial:
    """Each roll is a new day, and so follows a night's sleep."""
    rider, bond = possession(state, host)
    state.bind(rider.number, replace(bond, days=bond.days + 1, alert=False))
    return Awakening(
        rolls=rolled(state, host, "Perception", essence),
        difficulty=max(TERRIBLE, SUPERB - bond.days),
        rider=rider.number,
        purpose=f"tries to notice {rider.name} on day {bond.days + 1}",
        rule=N_(
            "The difficulty starts at {superb} and falls a level a day, to {terrible} (IN 2.62)."
        ),
    )
