"""The shape of the game's other single rolls, which differ only in their terms."""

from dataclasses import dataclass

from bot.rules.actions.action import Action
from bot.rules.actions.narration import name_of, result_line, show
from bot.rules.actions.rolling import paid, throw
from bot.rules.actions.unopposed import verdict
from bot.rules.dice.roll import Attempt, Modifiers, Roll
from bot.rules.facts import GM
from bot.rules.games.in_nomine.check_digits import TOP_DIGIT, check_digit, recite
from bot.rules.games.in_nomine.house_rules import FORCES_BONUS
from bot.rules.games.in_nomine.power import InNomineState
from bot.rules.games.in_nomine.sheet import UNAWARE


@dataclass(frozen=True, kw_only=True)
class Trial(Action, kind="trial"):
    purpose: str
    """What the roller tries, as in `perceives a disturbance`."""
    rule: str
    """For **Why?**, by way of `Ruleset.worded`."""
    other: int | None = None
    veiled: bool = False
    """Whether the difficulty comes from an NPC's sheet."""
    automatic: bool = False
    """Whether it succeeds with no difficulty, the dice being rolled only for Interventions."""
    table: str = ""
    """For a roll whose result is read as a check digit: the subject of its stored texts."""

    @property
    def parties(self) -> tuple[int, ...]:
        return tuple(
            dict.fromkeys((*super().parties, *([] if self.other is None else [self.other])))
        )

    def only(self, state: InNomineState) -> int | None:
        """Who may know what this roll is for."""
        return state[self.parties[0]].audience

    def _in_full(self, state: InNomineState, *, veiled: bool) -> str:
        hidden = veiled or self.difficulty is None
        against = "" if hidden else f" vs {state.rules.ladder.name(self.difficulty or 0)}"
        return f"{name_of(state, self.rolls[0])} {self.purpose}{against}"

    def title(self, state: InNomineState) -> str:
        if self.only(state) == GM:
            return f"{name_of(state, self.rolls[0])} rolls {self.rolls[0].trait}".strip()
        return self._in_full(state, veiled=self.veiled)

    def meets(self, roll: Roll) -> bool | None:
        met = super().meets(roll)
        return True if met is None and self.automatic else met

    def play_out(self, state: InNomineState) -> bool | None:
        roll, only = self.rolls[0], self.only(state)
        met = self.meets(roll)
        if only == GM or self.veiled:
            state.say(self._in_full(state, veiled=False), tone="aside", only=GM)
        # Under that setting, a bonus from an NPC's sheet may be half of one of its Forces.
        npc = roll.who is not None and state[roll.who].npc
        telling = npc and state.rules[FORCES_BONUS] != "flat"
        instead = result_line(state, roll, roll.trait, named=False) if telling else None
        show(state, roll, failed=met is False, named=False, instead=instead)
        state.explain(state.rules.worded(self.rule), only=only)
        if met is not None:
            state.say("", verdict(met), self.cause())
            self.conclude(state, met=met)
        if self.table:
            digit = min(max(roll.result, int(met is True)), TOP_DIGIT) if met is not False else 0
            state.say("", check_digit(digit), "" if digit else "· nothing is noticed")
            recite(state, roll.who, self.table, digit)
            if not state[roll.who].sheet.aware:
                state.say(UNAWARE, tone="aside", only=only)
        return met

    def conclude(self, state: InNomineState, *, met: bool) -> None:
        """What success or failure brings."""


def rolled(
    state: InNomineState, who: int, trait: str, essence: int | None, bonus: Modifiers = ()
) -> tuple[Roll]:
    """A roll on a trait or, with none, bare dice from Fair."""
    attempt = Attempt(who=who, trait=trait, bare=not trait, modifiers=bonus)
    return (throw(state, paid(state, attempt, essence)),)
