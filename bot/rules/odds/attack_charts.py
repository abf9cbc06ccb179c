"""Putting the odds of an attack into words and bars."""

from collections import defaultdict
from collections.abc import Callable
from fractions import Fraction
from typing import Any

from bot.rules.actions import damage_dice
from bot.rules.actions.action import Response
from bot.rules.actions.attack import Attack
from bot.rules.actions.declared_attack import DeclaredAttack
from bot.rules.actions.narration import name_of
from bot.rules.actions.result import Result
from bot.rules.actions.state import GameState
from bot.rules.dice.distribution import percent
from bot.rules.odds.attacks import CrowdOdds, DuelOdds, chance_of_mark, crowd_odds, duel_odds
from bot.rules.odds.charts import MAX_BARS, Bar, Figure, luck_lines, terms_line
from bot.rules.text.lines import Line
from bot.rules.text.messages import _, format_signed, shorten


def attack_figure(state: GameState[Any], declared: DeclaredAttack, response: Response) -> Figure:
    if declared.allies:
        return _crowd_figure(state, crowd_odds(state, declared, response))
    return _duel_figure(state, duel_odds(state, declared, response))


def _terms(state: GameState[Any], attack: Attack) -> list[Line]:
    ladder, target = state.rules.ladder, attack.rolls[-1]
    lines = [terms_line(state, roll) for roll in attack.rolls[:-1]]
    unaware = Line(
        _(
            "{name_of} · unaware, so {level}",
            name_of=name_of(state, target),
            level=ladder.name(attack.bar),
        ),
        tone="aside",
    )
    lines.append(unaware if attack.unaware else terms_line(state, target))
    terms = [] if attack.difficulty is None else [f"vs {ladder.name(attack.difficulty)}"]
    tactics = attack.factors[0].tactics
    if tactics.maneuver and not tactics.modifiers:
        terms.append(tactics.maneuver)
    if tactics.limit is not None:
        worst = state[target.who].sheet.track(state.rules)[tactics.limit]
        terms.append(f"pulled to {worst.name} at worst")
    if attack.has_stances:
        own, *__, theirs = (format_signed(factors.tactics.stance) for factors in attack.factors)
        terms.append(f"stance {own} against {theirs}")
    if attack.damage_roll != damage_dice.NONE:
        terms.append(f"damage by {attack.damage_roll}")
    if terms:
        lines.append(Line(" · ".join(terms), tone="aside"))
    return lines + luck_lines(attack)


def _called(state: GameState[Any], attack: Attack) -> list[Line]:
    if attack.factors[0].tactics.maneuver != "called shot":
        return []
    return [Line(_("A called shot finds its mark"), percent(chance_of_mark(state, attack)))]


def _row(result: Result, target: int | None) -> tuple[str, str, bool | None]:
    """A result's text, its label on the chart, and whether it favors the attacker."""
    if not result.woundings:
        return "No wound", "No wound", None
    told = " · ".join(wounding.told for wounding in result.woundings)
    if len(result.woundings) > 1:
        return told, f"Both: {', '.join(w.wound for w in result.woundings)}", None
    [wounding] = result.woundings
    landed = wounding.victim == target
    return told, f"{'Target' if landed else 'Attacker'}: {wounding.wound}", landed


def _duel_figure(state: GameState[Any], odds: DuelOdds) -> Figure:
    attack = odds.attack
    attacker, target = (shorten(name_of(state, roll)) for roll in attack.rolls)

    def chance(wanted: Callable[[Result], bool]) -> str:
        return percent(sum((p for end, p in odds.results.items() if wanted(end)), Fraction()))

    def gain(result: Result) -> tuple[int, int]:
        victim = attack.rolls[-1].who
        dealt = sum(w.damage if w.victim == victim else -w.damage for w in result.woundings)
        return dealt, result.margin

    undecided = "Tie" if attack.difficulty is None else "Neither"
    verdicts: tuple[str, ...] = (
        f"{attacker} wins {chance(lambda end: end.won is True)}",
        f"{'Both or neither' if attack.has_stances else undecided} "
        f"{chance(lambda end: end.won is None)}",
        f"{target} wins {chance(lambda end: end.won is False)}",
    )
    if attack.unaware:
        verdicts = (
            f"{attacker} hits {chance(lambda end: end.won is True)}",
            f"{attacker} misses {chance(lambda end: end.won is not True)}",
        )
    shares: dict[tuple[str, str, bool | None], Fraction] = defaultdict(Fraction)
    for result in sorted(odds.results, key=gain, reverse=True):
        shares[_row(result, attack.rolls[-1].who)] += odds.results[result]
    lines = [*_terms(state, attack), Line("", " · ".join(verdicts)), *_called(state, attack)]
    lines += [Line(text, percent(share)) for (text, *__), share in shares.items()]
    bars = tuple(Bar(label, share, favorable) for (__, label, favorable), share in shares.items())
    if len(bars) > MAX_BARS:
        bars = ()
    return Figure(f"Odds: {attack.title(state)}", tuple(lines), bars, "Chance of each wound")


def _crowd_figure(state: GameState[Any], odds: CrowdOdds) -> Figure:
    attack = odds.attack
    bars = tuple(
        Bar({0: "Nobody hits", 1: "1 foe hits"}.get(count, f"{count} foes hit"), share, count > 0)
        for count, share in odds.hits.items()
    )
    lines = [*_terms(state, attack), *(Line(bar.label, percent(bar.share)) for bar in bars)]
    lines += _called(state, attack)
    if attack.strikes_back:
        lines.append(
            Line(
                _("{name_of} hits one", name_of=name_of(state, attack.rolls[-1])),
                percent(odds.counter),
            )
        )
    lines.append(Line(_("The hardest blow, taken by itself"), tone="heading"))
    lines += [Line(told or "No wound", percent(share)) for told, share in odds.hardest.items()]
    return Figure(f"Odds: {attack.title(state)}", tuple(lines), bars, "How many foes hit")
