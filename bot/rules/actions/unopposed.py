"""Rolls and checks against a difficulty, or against nothing."""

from dataclasses import dataclass, replace
from typing import Any, Self

from bot.rules.actions.action import Action
from bot.rules.actions.narration import name_of, omen_line, result_line, roll_line, show, spoken
from bot.rules.actions.state import GameState
from bot.rules.dice.roll import Roll
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_

MEETING = N_("An unopposed action succeeds when its result meets or beats the difficulty.")


def verdict(succeeded: bool) -> str:
    return "Success" if succeeded else "Failure"


@dataclass(frozen=True, slots=True)
class Typed:
    """The options of a plain `/roll`, kept so that it can be rolled again."""

    what: str
    vs: str | None = None
    note: str | None = None


@dataclass(frozen=True, kw_only=True)
class Unopposed(Action, kind="unopposed"):
    """One roll, or one each when the GM rolls for the whole party."""

    typed: Typed | None = None

    @property
    def contested(self) -> bool:
        return False

    def title(self, state: GameState[Any]) -> str:
        roll = self.rolls[0]
        who = name_of(state, roll) if len(self.rolls) == 1 else "The party"
        verb = "rolls" if roll.faces or roll.working else "checks"
        trait = " or ".join(dict.fromkeys(each.trait for each in self.rolls if each.trait))
        return " ".join(filter(None, [who, verb, trait, self.versus(state)]))

    def versus(self, state: GameState[Any]) -> str:
        """`vs Good`, or nothing."""
        if self.difficulty is None:
            return ""
        return f"vs {spoken(state, self.rolls[0], self.difficulty)}"

    def summary(self, state: GameState[Any], *, trait: bool) -> tuple[Line, ...]:
        """A lone roll and its verdict on one line, for a call's card."""
        [roll] = self.rolls
        if roll.secretly_modified:
            line = result_line(state, roll, roll.trait if trait else "")
        else:
            line = roll_line(state, roll, trait=trait)
        if (met := self.meets(roll)) is not None:
            line = replace(line, strong=f"{line.strong} · {verdict(met)} {self.cause()}".strip())
        if roll.unlisted:
            line = replace(line, tail=" · ".join(filter(None, [line.tail, "default level"])))
        omen = omen_line(state, roll, named=False)
        return (line, omen) if omen else (line,)

    def alone(self, roll: Roll) -> Self:
        """One of the party's rolls, with its roller's own luck."""
        if len(self.rolls) == 1:
            return self
        return replace(self, rolls=(roll,), luck=tuple(s for s in self.luck if s.who == roll.who))

    def play_out(self, state: GameState[Any]) -> bool | None:
        for roll in self.rolls:
            own = self.alone(roll)
            met = own.meets(roll)
            failed = roll.result < state.rules.ladder.middle if met is None else not met
            show(state, roll, failed=failed, named=len(self.rolls) > 1)
            if met is not None:
                state.say("", verdict(met), own.cause())
        if self.difficulty is not None:
            state.explain(MEETING)
        return self.meets(self.rolls[0]) if len(self.rolls) == 1 else None
