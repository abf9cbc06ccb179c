"""Several rolls that one person makes at once, such as `Sword x3` or `2d6; d20`."""

from dataclasses import dataclass, replace
from typing import Any

from bot.rules.actions.action import Action
from bot.rules.actions.narration import name_of
from bot.rules.actions.state import GameState
from bot.rules.actions.unopposed import Typed, Unopposed
from bot.rules.text.lines import Line


@dataclass(frozen=True, kw_only=True)
class Series(Action, kind="series"):
    """It has no one result for luck or the GM to change, so it can only be undone."""

    difficulties: tuple[int | None, ...]
    """One for each roll."""
    typed: Typed | None = None

    @property
    def contested(self) -> bool:
        return False

    @property
    def adjustable(self) -> bool:
        return False

    def title(self, state: GameState[Any]) -> str:
        return f"{name_of(state, self.rolls[0])} makes {len(self.rolls)} rolls"

    def play_out(self, state: GameState[Any]) -> None:
        luck = self.luck
        asides: list[Line] = []
        alike = len({(roll.formula, roll.trait) for roll in self.rolls}) == 1
        for roll, difficulty in zip(self.rolls, self.difficulties, strict=True):
            # A point that was spent ahead decides one roll, the first that it can.
            own, luck = (luck, ()) if roll.on_ladder else ((), luck)
            single = Unopposed(rolls=(replace(roll, note=""),), difficulty=difficulty, luck=own)
            start = len(state.facts)
            single.play_out(state)
            said = [line for line in state.facts[start:] if isinstance(line, Line)]
            first, *rest = [line for line in said if line.tone != "aside"]
            label = " · ".join(filter(None, [roll.note, first.text, single.versus(state)]))
            state.facts[start:] = [replace(first, text=label), *rest]
            # Small print that holds for every roll is said once, and any other under its own.
            (asides if alike else state.facts).extend(x for x in said if x.tone == "aside")
        state.facts += dict.fromkeys(asides)
