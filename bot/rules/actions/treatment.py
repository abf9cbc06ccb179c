"""A healer's roll, and the wounds that it lowers (Fudge 4.8)."""

from dataclasses import dataclass, replace
from typing import Any

from bot.rules.actions.action import Action
from bot.rules.actions.narration import name_of, show
from bot.rules.actions.state import GameState
from bot.rules.actions.unopposed import verdict
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.treated import Treated
from bot.rules.text.messages import counted

MOST_LEVELS = 3

HEALING_TRAITS = (
    *("Medicine", "First Aid", "Healing", "Heal", "Healer", "Medical", "Medic", "Doctor"),
    *("Physician", "Surgery", "Chirurgery", "Nursing", "Herbalism", "Herbs", "Herb Lore"),
)


def least_result(rules: Ruleset) -> int:
    """Good, in the standard words."""
    return rules.ladder.middle + 1


def levels_healed(result: int, least: int) -> int:
    """By a success. One that luck or the GM granted is worth a level."""
    return max(1, min(result - least + 1, MOST_LEVELS))


@dataclass(frozen=True, kw_only=True)
class Treatment(Action, kind="treatment"):
    patient: int

    @property
    def parties(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys((*super().parties, self.patient)))

    @property
    def patients(self) -> tuple[int, ...]:
        return (self.patient,)

    @property
    def helpful(self) -> bool:
        return True

    def title(self, state: GameState[Any]) -> str:
        healer = name_of(state, self.rolls[0])
        if self.rolls[0].who == self.patient:
            return f"{healer} treats their own wounds"
        return f"{healer} treats {state[self.patient].name}"

    def play_out(self, state: GameState[Any]) -> bool:
        [roll], rules = self.rolls, state.rules
        least = least_result(rules) if self.difficulty is None else self.difficulty
        worked = roll.result >= least if self.forced is None else self.forced
        show(state, roll, failed=not worked, named=False)
        patient = state[self.patient]
        sheet = patient.sheet
        if worked:
            levels = levels_healed(roll.result, least)
            sheet = patient.treated.others_healed(sheet, levels, rules)
            state.say("", f"{verdict(worked)} · heals {counted(levels, 'level')}", self.cause())
        else:
            state.say("", verdict(worked), self.cause())
            state.say(f"It takes {rules.ladder.name(least)} to heal anything.", tone="aside")
        state.update(self.patient, sheet)
        state.put(replace(state[self.patient], treated=Treated.all_of(sheet, rules)))
        state.explain(
            rules.worded(
                "A {good}, {great} or {superb} result lowers wounds by 1, 2 or 3 levels "
                "(Fudge 4.8). Each wound is treated once, whether or not that works."
            )
        )
        return worked
