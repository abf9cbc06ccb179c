"""Telling an attack in order: the rolls, each verdict with its blow, and the rules for **Why?**."""

from collections.abc import Iterator
from typing import TYPE_CHECKING, Any

from bot.rules.actions.blow import Blow, with_luck_shared
from bot.rules.actions.clash import Clash, countered
from bot.rules.actions.contest import OPPOSING, say_winner
from bot.rules.actions.narration import name_of, show
from bot.rules.actions.state import GameState
from bot.rules.actions.tactics import MANEUVERS
from bot.rules.sheet.combat_settings import STANCES
from bot.rules.text.messages import N_, _, format_signed, join_and

if TYPE_CHECKING:
    from bot.rules.actions.attack import Attack

_SEVERAL = N_(
    "A lone fighter rolls once, and each foe who beats that result hits. In an exchange, one who "
    "beats them all wounds the foe who did worst; one who ties the best wounds that foe only if "
    "they are 2 or more below (Fudge 4.34)."
)
_SHOT = N_(
    "A shot is always a strike. It is met with the better of Dodge and Agility, unless another "
    "defense is named or the sheet's Defense is no weapon skill (Fudge 4.4)."
)
_UNAWARE = N_(
    "An unaware target makes no defense. "
    "The margin is over the higher of the difficulty and {poor} (Fudge 4.22, 4.4)."
)
_STANCES = N_(
    "A stance is added to offense and taken from defense. "
    "Each offense is compared with the other's defense, so both can be hit (Fudge 4.32)."
)


def tell(state: GameState[Any], attack: "Attack", clashes: list[Clash], blows: list[Blow]) -> None:
    """Say the whole attack, landing each blow after its verdict."""
    usual = state.game.exchanges(state.rules) or (attack.exchange and state.rules[STANCES])
    if attack.exchange != usual:
        style = _("This one is an exchange.") if attack.exchange else _("This one is a strike.")
        state.say("A shot is always a strike." if attack.shot else style, tone="aside")
    _show_rolls(state, attack, clashes)
    for rule in _rules(attack):
        state.explain(state.rules.worded(rule))
    for blow, own in with_luck_shared(state, attack, blows):
        _verdict(state, attack, blow)
        blow.land(state, own, attack.realm)
    if len(attack.rolls) > 2:
        _misses(state, attack, clashes)
    elif not blows:
        _no_blow(state, attack, clashes[0])


def _show_rolls(state: GameState[Any], attack: "Attack", clashes: list[Clash]) -> None:
    ladder, target = state.rules.ladder, attack.rolls[-1]
    for roll, clash in zip(attack.rolls, clashes, strict=False):
        show(state, roll, failed=not clash.hits)
    if attack.unaware:
        counts = "so the difficulty counts" if attack.bar > target.result else "so"
        state.say(f"{name_of(state, target)} · unaware, {counts}", f"→ {ladder.name(attack.bar)}")
    else:
        held = all(clash.behind for clash in clashes) and not attack.target_short
        show(state, target, failed=not held)
    if attack.difficulty is not None and not attack.unaware:
        state.say(f"It takes {ladder.name(attack.difficulty)} to hit.", tone="aside")
    if attack.has_stances:
        stances = (
            f"{name_of(state, roll)}'s stance {format_signed(factors.tactics.stance)}"
            for roll, factors in zip(attack.rolls, attack.factors, strict=True)
        )
        state.say(" · ".join(stances), tone="aside")


def _rules(attack: "Attack") -> Iterator[str]:
    yield _UNAWARE if attack.unaware else OPPOSING
    if len(attack.rolls) > 2:
        yield _SEVERAL
    if attack.shot:
        yield _SHOT
    if attack.has_stances:
        yield _STANCES
    if attack.difficulty is not None:
        yield _("With a difficulty as well, the winner must also meet it.")
    for factors in attack.factors:
        if factors.tactics.maneuver:
            yield MANEUVERS[factors.tactics.maneuver].rule


def _verdict(state: GameState[Any], attack: "Attack", blow: Blow) -> None:
    name, victim, terms = name_of(state, blow.roll), state[blow.victim].name, ""
    if attack.has_stances:
        terms = f"· offense against {victim}'s defense"
    elif len(attack.rolls) > 2 and blow.roll is attack.rolls[-1]:
        terms = f"· against {victim}"
    if attack.unaware and not blow.margin:
        state.say("", f"{name} just hits", attack.cause())
    else:
        say_winner(state, attack, name, blow.margin, terms)


def _misses(state: GameState[Any], attack: "Attack", clashes: list[Clash]) -> None:
    pairs = zip(attack.rolls, clashes, strict=False)
    missing = [name_of(state, roll) for roll, clash in pairs if not clash.hits]
    if len(missing) == len(clashes):
        state.say("", f"Nobody hits {name_of(state, attack.rolls[-1])}", attack.cause())
    elif missing:
        state.say(f"{join_and(missing)} {'miss' if missing[1:] else 'misses'}.")
    if countered(clashes) is not None and not attack.strikes_back:
        _no_reply(state, attack)


def _no_blow(state: GameState[Any], attack: "Attack", clash: Clash) -> None:
    """The end of a duel in which nobody is struck."""
    ladder = state.rules.ladder
    target = name_of(state, attack.rolls[-1])
    least = "" if attack.difficulty is None else ladder.name(attack.difficulty)
    if clash.short and attack.target_short:
        state.say("", "Failure", f"· neither side reaches {least}")
    elif clash.short and (attack.unaware or not clash.behind):
        state.say("", "Failure", f"· the attack falls short of {least}")
    elif clash.behind and not attack.target_short:
        say_winner(state, attack, target, clash.reply)
        state.say("The attack misses.")
        _no_reply(state, attack)
    elif clash.lead or clash.reply:
        state.say("", "Neither gets through", attack.cause())
    else:
        state.say("", "Tie", attack.cause())


def _no_reply(state: GameState[Any], attack: "Attack") -> None:
    """Why a target who won strikes no blow."""
    target = attack.rolls[-1]
    if not attack.exchange:
        state.explain("In a strike only the defender can be wounded.")
    elif not target.helpless:
        state.say(f"{name_of(state, target)} only defends, and wounds nobody.", tone="aside")
        state.explain(
            "One who wins an exchange by dodging, or with the skill of a Ranged weapon, wounds "
            "nobody, and nor does one who cannot attack (Fudge 4.22)."
        )
