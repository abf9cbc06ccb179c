"""Putting odds into words and bars."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Any

from bot.rules.actions.action import Action
from bot.rules.actions.narration import name_of
from bot.rules.actions.roll_text import (
    format_dice,
    format_edge,
    format_level,
    format_start,
    format_total,
)
from bot.rules.actions.state import GameState
from bot.rules.dice import notation
from bot.rules.dice.distribution import Ways, percent
from bot.rules.dice.formula import format_run, legend, pools
from bot.rules.dice.roll import Roll
from bot.rules.odds.exact import Ending, OpposedOdds, RollOdds
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _, shorten

MAX_BARS = 16
WIDEST_MARGIN = 5
"""A contest's margins are told apart up to this far from the likeliest."""
_TAIL = 2_000
"""Results rarer than one in this many join the last bar rather than stretch the chart."""
_MARGINS = {
    (True, False): N_("Win by {margin}"),
    (True, True): N_("Win by {margin} or more"),
    (False, False): N_("Lose by {margin}"),
    (False, True): N_("Lose by {margin} or more"),
}
"""By whether the actor wins, and whether the bar takes in wider margins."""


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    """Never a name that someone typed: the chart's font has few letters."""
    share: Fraction
    favorable: bool | None = None
    expected: Fraction | None = None


@dataclass(frozen=True)
class Figure:
    """The `lines` say everything that the `bars` show."""

    title: str
    lines: tuple[Line, ...]
    bars: tuple[Bar, ...] = ()
    caption: str = ""


def terms_line(state: GameState[Any], roll: Roll, formula: str = "") -> Line:
    """`Bill · Sword Good · wounds −1 · 4dF`."""
    start = formula or format_start(state.rules.ladder, roll)
    dice = [] if formula or roll.bare else [roll.dice.name if roll.faces else _("no dice")]
    if roll.spare:
        dice.append(format_edge(roll.edge))
    named = [] if formula else [shorten(name_of(state, roll))]
    if roll.unlisted:
        start = _("{trait} (not on the sheet)", trait=start)
    parts = [*named, start, *map(str, roll.modifiers), *dice]
    return Line(" · ".join(parts), tone="aside")


def luck_lines(action: Action) -> list[Line]:
    return (
        [Line(_("This counts the luck that was spent ahead."), tone="aside")] if action.luck else []
    )


def _small_print(formula: str) -> list[Line]:
    dice = notation.parse(formula) if formula else 0
    sentences = legend(dice)
    if any(pool.explodes for pool in pools(dice)):
        sentences.append(_("Not quite exact: explosions rarer than one in a billion are left out."))
    return [Line(sentence, tone="aside") for sentence in sentences]


def bands(results: Ways, edge: int | None) -> list[tuple[int, int, int]]:
    """Runs of results as (lowest, highest, ways), highest first. None straddles the `edge`."""
    values = sorted(results)
    if len(values) <= MAX_BARS:
        return [(value, value, results[value]) for value in reversed(values)]
    throws = sum(results.values())
    running = list(zip(values, accumulate(results[value] for value in values), strict=True))
    low = next(value for value, below in running if below * _TAIL > throws)
    high = next(value for value, below in running if (throws - below) * _TAIL < throws)
    # Two bars are held back: lining up with the edge can split one, and so can a far edge.
    width = (high - low) // (MAX_BARS - 2) + 1
    origin = low if edge is None else edge
    runs: dict[tuple[bool, int], list[int]] = defaultdict(list)
    for value in reversed(values):
        meets = edge is not None and value >= edge
        runs[meets, (min(max(value, low), high) - origin) // width].append(value)
    return [(run[-1], run[0], sum(results[value] for value in run)) for run in runs.values()]


def roll_figure(state: GameState[Any], odds: RollOdds, formula: str) -> Figure:
    action, success = odds.action, odds.success
    roll, difficulty, throws = action.rolls[0], action.difficulty, sum(odds.results.values())
    lines = [terms_line(state, roll, formula), *_small_print(formula), *luck_lines(action)]
    if success is not None:
        lines.append(
            Line(
                "",
                _("Success {percent}", percent=percent(success)),
                _("· Failure {percent}", percent=percent(1 - success)),
            )
        )
    bars, above = [], Fraction()
    name_level = partial(format_level, state.rules.ladder, on_ladder=roll.on_ladder)
    for lowest, highest, ways in bands(odds.results, difficulty):
        label = format_run(name_level(lowest), name_level(highest))
        favorable = action.forced
        if favorable is None and difficulty is not None:
            favorable = lowest >= difficulty
        bars.append(Bar(label, Fraction(ways, throws), favorable))
        above += bars[-1].share
        total = format_total(state.rules.ladder, roll, lowest) if lowest == highest else ""
        tail = " · ".join(filter(None, [_("· at least {percent}", percent=percent(above)), total]))
        lines.append(Line(label, percent(bars[-1].share), tail))
    if not roll.on_ladder:
        mean = Fraction(sum(value * ways for value, ways in odds.results.items()), throws)
        lines.append(
            Line(_("Average {mean}", mean=f"{float(mean):,.1f}".replace("-", "−")), tone="aside")
        )
    subject = format_dice(roll) or roll.trait or state.rules.ladder.name(roll.level)
    if difficulty is not None:
        subject = _("{roll} vs {difficulty}", roll=subject, difficulty=name_level(difficulty))
    caption = (
        _("Chance of each result")
        if success is None
        else _("Success {percent}", percent=percent(success))
    )
    return Figure(_("Odds of {roll}", roll=subject), tuple(lines), tuple(bars), caption)


def _chance(odds: OpposedOdds, wanted: Callable[[Ending], bool]) -> Fraction:
    return sum((chance for end, chance in odds.endings.items() if wanted(end)), Fraction())


def _opposed_figure(
    state: GameState[Any], odds: OpposedOdds, told: Iterable[tuple[str, str, bool | None]]
) -> Figure:
    """`told` has, for each ending in turn: its text, its label on the chart, and whom it favors."""
    action = odds.action
    actor, opponent = (shorten(name_of(state, roll)) for roll in action.rolls)
    verdicts = (
        (_("{name} wins", name=actor), _chance(odds, lambda end: end.won is True)),
        (_("Tie"), _chance(odds, lambda end: not end.margin)),
        (_("{name} wins", name=opponent), _chance(odds, lambda end: end.won is False)),
    )
    lines = [*(terms_line(state, roll) for roll in action.rolls), *luck_lines(action)]
    lines.append(Line("", " · ".join(f"{text} {percent(p)}" for text, p in verdicts)))
    shares: dict[tuple[str, str, bool | None], Fraction] = defaultdict(Fraction)
    for row, chance in zip(told, odds.endings.values(), strict=True):
        shares[row] += chance
    lines += [Line(text, percent(share)) for (text, *__), share in shares.items()]
    bars = tuple(Bar(label, share, favorable) for (__, label, favorable), share in shares.items())
    return Figure(
        _(
            "Odds: {actor} against {opponent}",
            actor=name_of(state, action.rolls[0]),
            opponent=name_of(state, action.rolls[1]),
        ),
        tuple(lines),
        bars,
        _("Who wins, and by how much"),
    )


def contest_figure(state: GameState[Any], odds: OpposedOdds) -> Figure:
    rolls, difficulty = odds.action.rolls, odds.action.difficulty
    margins = [end.margin for end in odds.endings]
    lead = (margins[0] + margins[-1]) // 2
    top, bottom = max(lead + WIDEST_MARGIN, 1), min(lead - WIDEST_MARGIN, -1)

    def told(end: Ending) -> tuple[str, str, bool | None]:
        if end.won is None:
            short = end.margin and difficulty is not None
            level = state.rules.ladder.name(difficulty or 0)
            text = _("Neither reaches {level}", level=level) if short else _("Tie")
            return text, text, None
        margin = min(max(end.margin, bottom), top)
        gathered = margins[0] > top == margin or margins[-1] < bottom == margin
        winner = shorten(name_of(state, rolls[0 if end.won else 1]), 30)
        text = N_("{name} by {margin} or more") if gathered else N_("{name} by {margin}")
        label = _(_MARGINS[end.won, gathered], margin=abs(margin))
        return _(text, name=winner, margin=abs(margin)), label, end.won

    return _opposed_figure(state, odds, map(told, odds.endings))
