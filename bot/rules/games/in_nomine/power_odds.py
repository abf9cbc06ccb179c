"""The chances of a Song or a resonance, found by making it once for each way its dice can fall."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import replace
from fractions import Fraction
from itertools import product
from math import prod

from bot.rules.actions.action import Response
from bot.rules.dice.distribution import percent
from bot.rules.games.in_nomine.power import InNomineState, Power
from bot.rules.odds.charts import Bar, Figure, luck_lines, terms_line
from bot.rules.odds.exact import falls_of, scratch
from bot.rules.text.lines import Line
from bot.rules.text.messages import _


def _endings(state: InNomineState, power: Power) -> Iterator[tuple[Power, Fraction]]:
    """A victim is taken to resist, and to spend nothing."""
    for roll, chance in falls_of(power.actor):
        made = replace(power, rolls=(roll,))
        if made.awaits(state) is None:
            yield made, chance
            continue
        stage = scratch(state, *made.parties)
        answered = made.answered(stage, Response())
        for falls in product(*map(falls_of, answered.rolls[1:])):
            rolls = (roll, *(fallen for fallen, __ in falls))
            yield replace(answered, rolls=rolls), chance * prod(share for __, share in falls)


def power_figure(state: InNomineState, power: Power) -> Figure:
    power = power.charmed(scratch(state, *power.parties))
    digits: dict[int, Fraction] = defaultdict(Fraction)
    resisted = failed = Fraction()
    sides = power.rolls
    for ending, chance in _endings(state, power):
        sides = max(sides, ending.rolls, key=len)
        if not ending.performed:
            failed += chance
        elif ending.resisted:
            resisted += chance
        else:
            digits[ending.digit] += chance
    success = 1 - resisted - failed
    bars = [Bar(f"Check digit {n}", digits[n], True) for n in sorted(digits, reverse=True)]
    others = [Bar("Resisted", resisted, False)] if len(sides) > 1 else []
    others.append(Bar("Failure", failed, False))
    verdicts = " ".join(f"· {bar.label} {percent(bar.share)}" for bar in others)
    lines = (
        *(terms_line(state, roll) for roll in sides),
        *luck_lines(power),
        Line("", _("Success {percent}", percent=percent(success)), verdicts),
        *(
            Line(_("Success with check digit {value}", value=n), percent(digits[n]))
            for n in sorted(digits)[::-1]
        ),
    )
    on = "" if power.target is None else f" on {state[power.target].name}"
    against = "" if power.difficulty is None else f" vs {state.rules.ladder.name(power.difficulty)}"
    title = f"Odds of {power.name()}{on}{against}"
    return Figure(title, lines, (*bars, *others), f"Success {percent(success)}")
