"""Celestial form, perceiving the Symphony, invocations and dissonance (IN 3.3 and 3.4)."""

from dataclasses import dataclass, replace

from bot.rules.actions.result import Result, Sequel
from bot.rules.dice.roll import Roll, stated
from bot.rules.games.fudge.sheet import FAIR, TERRIBLE
from bot.rules.games.in_nomine.check_digits import ARTIFACT, DISTURBANCE
from bot.rules.games.in_nomine.forces import CELESTIAL, REALMS
from bot.rules.games.in_nomine.house_rules import DISSONANCE
from bot.rules.games.in_nomine.power import InNomineState
from bot.rules.games.in_nomine.trial import Trial, rolled
from bot.rules.refusal import Refusal, within
from bot.rules.text.lines import Notice
from bot.rules.text.messages import N_, _

FORM_COST = 2
HEARING_RULE = N_(
    "Add half the disturbance and take off the range. "
    "The check digit is the result, from 0 to 6 (IN 3.33)."
)


@dataclass(frozen=True, kw_only=True)
class Disturbing(Trial, kind="disturbance"):
    """A roll about a disturbance, which the others may hear."""

    disturbance: int | None = None
    """Its size, if the roll says."""

    def is_audible(self, result: Result) -> bool:
        return True

    def sequels(self, state: InNomineState, result: Result) -> tuple[Sequel, ...]:
        if not self.is_audible(result):
            return ()
        return (Sequel("who-hears", "Who hears it?", discreet=state[self.parties[0]].npc),)


@dataclass(frozen=True, kw_only=True)
class Manifesting(Disturbing, kind="celestial form"):
    def conclude(self, state: InNomineState, *, met: bool) -> None:
        if met:
            who = self.parties[0]
            state.update(who, replace(state[who].sheet, manifest=True))
            state.say("", f"Disturbance {self.disturbance}", only=self.only(state))

    def is_audible(self, result: Result) -> bool:
        return bool(result.won)


def celestial_form(state: InNomineState, who: int, essence: int | None) -> Trial:
    character = state[who]
    if character.sheet.kind.human:
        raise Refusal("{character} is human, and has no celestial form.", character=character.name)
    if character.sheet.manifest:
        raise Refusal(
            "{character} is in celestial form already. `leave:True` ends it.",
            character=character.name,
        )
    character.sheet.spent(FORM_COST + max(0, essence or 0))
    # The roll is made as in that form, so that a vessel which is out does not weigh on it.
    state.update(who, replace(character.sheet.spent(FORM_COST), manifest=True))
    rolls = rolled(state, who, "Will", essence)
    state.update(who, replace(state[who].sheet, manifest=False))
    return Manifesting(
        rolls=rolls,
        difficulty=FAIR,
        disturbance=character.sheet.total_forces + FORM_COST + (essence or 0),
        purpose="takes celestial form",
        rule=_(
            "It costs 2 Essence, for no bonus. "
            "The disturbance is total Forces plus Essence spent (IN 3.31)."
        ),
    )


def sight(
    state: InNomineState,
    who: int,
    target: int,
    essence: int | None,
    *,
    leaving_host: bool,
    manifest: bool | None,
) -> Trial:
    viewer, seen = state[who].sheet, state[target]
    kindred = viewer.manifest if manifest is None else manifest
    bonus = stated("leaving a host", 2 if leaving_host else 0)
    if kindred:
        bonus += stated("celestial form", viewer.forces_bonus(CELESTIAL, state.rules), "sheet")
    return Trial(
        rolls=rolled(state, who, "Perception", essence, bonus),
        difficulty=-seen.sheet.attribute(CELESTIAL.force),
        veiled=seen.npc,
        other=target,
        purpose=f"looks for {seen.name}'s true form",
        rule="The difficulty is the inverse of the subject's Celestial Forces (IN 3.32).",
    )


def size_of(points: int) -> int:
    return within(points, 0, 1_000, "`points`")


def penalty_for(distance: int) -> int:
    return abs(within(distance, -1_000, 1_000, "`range`"))


def disturbance(
    state: InNomineState, who: int, points: int, distance: int, essence: int | None
) -> Trial:
    bonus = stated("disturbance", size_of(points) // 2, "sheet")
    bonus += stated("range", -penalty_for(distance))
    return Disturbing(
        rolls=rolled(state, who, "Perception", essence, bonus),
        disturbance=points,
        table=DISTURBANCE,
        purpose="listens to the Symphony",
        rule=HEARING_RULE,
    )


def artifact(
    state: InNomineState, who: int, realm: str, essence: int | None, *, maker: bool
) -> Trial:
    bonus = stated("Forces", state[who].sheet.forces_bonus(REALMS[realm], state.rules), "sheet")
    return Trial(
        rolls=rolled(
            state, who, "Perception", essence, bonus + stated("maker", 2 * maker, "sheet")
        ),
        table=ARTIFACT,
        purpose="examines an artifact",
        rule="Add the Forces bonus of its realm, and 2 for a maker. "
        "The check digit is the result, from 0 to 6 (IN 3.34).",
    )


def invocation(state: InNomineState, who: int, number: int, essence: int | None) -> Trial:
    automatic = within(number, 1, 100, _("An invocation's number")) >= 12
    return Trial(
        rolls=rolled(state, who, "", essence),
        difficulty=None if automatic else max(TERRIBLE, 7 - number),
        automatic=automatic,
        purpose="invokes a Superior",
        rule="Bare dice against level 7 less the number, down to {terrible}; "
        "12 always works (IN 3.35).",
    )


@dataclass(frozen=True, kw_only=True)
class DissonanceRoll(Trial, kind="dissonance"):
    def meets(self, roll: Roll) -> bool | None:
        if roll.critical and self.decided is None:
            return roll.critical > 0
        return super().meets(roll)

    def conclude(self, state: InNomineState, *, met: bool) -> None:
        if not met:
            notice = Notice("failed a dissonance roll. What follows is yours to say and to record.")
            state.tell_gm(self.parties[0], notice)


def dissonance(state: InNomineState, who: int) -> Trial:
    notes = state[who].sheet.dissonance
    below = 3 if state.rules[DISSONANCE] == "steps" else 2
    return DissonanceRoll(
        rolls=rolled(state, who, "", None),
        difficulty=notes - below if notes else None,
        automatic=not notes,
        purpose="makes a dissonance roll",
        rule=_(
            "Bare dice against the notes held, less {below}; with none it succeeds. "
            "A natural −4 always fails, and a natural +4 succeeds (IN 3.4).",
            below=below,
        ),
    )
