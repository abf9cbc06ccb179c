"""The chances of an action, found by resolving it once for every way its dice can fall."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import product
from math import prod
from typing import Any

from bot.rules.actions.action import Action, Response
from bot.rules.actions.contest import Declared
from bot.rules.actions.roll_parser import Request, on_ladder
from bot.rules.actions.rolling import throw
from bot.rules.actions.state import GameState
from bot.rules.actions.unopposed import Unopposed
from bot.rules.dice import notation
from bot.rules.dice.distribution import Ways, better_of, chances, ways_of
from bot.rules.dice.roll import Roll


@dataclass(frozen=True)
class RollOdds:
    action: Action
    """The roll with stand-in dice: good for its terms, not for its result."""
    results: Ways

    @property
    def success(self) -> Fraction | None:
        """None when there is no difficulty to meet."""
        forced, difficulty = self.action.forced, self.action.difficulty
        if forced is not None:
            return Fraction(forced)
        if difficulty is None:
            return None
        meeting = sum(ways for result, ways in self.results.items() if result >= difficulty)
        return Fraction(meeting, sum(self.results.values()))


@dataclass(frozen=True, slots=True)
class Ending:
    """One way that an opposed action can turn out."""

    margin: int
    won: bool | None
    """None for a tie, and when neither side reaches the difficulty."""


@dataclass(frozen=True)
class OpposedOdds:
    action: Action
    endings: dict[Ending, Fraction]
    """The actor's best first."""


def _stand_in(sides: int) -> int:
    """The one face that every die has."""
    return 1


def scratch(state: GameState[Any], *parties: int | None) -> GameState[Any]:
    """A copy of the state to try things on, with stand-in dice."""
    cast = {who: state[who] for who in parties if who is not None}
    return GameState(state.game, state.rules, _stand_in, cast, state.texts)


def roll_odds(state: GameState[Any], request: Request) -> RollOdds:
    attempt = request.attempt
    if attempt.formula:
        dice, ladder = ways_of(notation.parse(attempt.formula)), on_ladder(attempt)
        roll = Roll(
            who=attempt.who,
            level=state.rules.ladder.middle if ladder else 0,
            modifiers=attempt.modifiers,
            formula=attempt.formula,
            on_ladder=ladder,
        )
    else:
        roll = throw(scratch(state, attempt.who), attempt)
        dice = roll.dice.ways()
    if roll.spare:
        dice = better_of(dice, dice, lowest=roll.edge < 0)
    rest = roll.result - roll.natural
    action = Unopposed(rolls=(roll,), difficulty=request.difficulty)
    results = {rest + value: ways for value, ways in dice.items()}
    return RollOdds(action.use_charms(scratch(state, attempt.who)), results)


def falls_of(roll: Roll) -> Iterator[tuple[Roll, Fraction]]:
    """The same roll with each total that its dice can show."""
    for natural, chance in chances(roll.dice.ways()).items():
        yield replace(roll, faces=roll.dice.showing(natural)), chance


def opposed_odds(state: GameState[Any], declared: Declared) -> OpposedOdds:
    """For a contest, if the other side answers as usual and spends nothing."""
    rolled = declared.rolled(scratch(state, *declared.parties), Response())
    action = rolled.use_charms(scratch(state, *declared.parties))
    endings: dict[Ending, Fraction] = defaultdict(Fraction)
    for falls in product(*map(falls_of, action.rolls)):
        fallen = replace(action, rolls=tuple(roll for roll, _ in falls))
        endings[_find_ending(state, fallen)] += prod(chance for _, chance in falls)
    return OpposedOdds(action, dict(sorted(endings.items(), key=lambda item: -item[0].margin)))


def _find_ending(state: GameState[Any], action: Action) -> Ending:
    result = action.resolve(scratch(state, *action.parties))
    return Ending(result.margin, result.won)
