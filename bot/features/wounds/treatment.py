"""One character treating another's wounds."""

from enum import auto
from typing import Any

from bot.features.perform import perform
from bot.features.record import Outcome
from bot.features.wounds.healing import is_dead
from bot.rules.actions.contest import one_side
from bot.rules.actions.rolling import pay_attempt, throw
from bot.rules.actions.treatment import HEALING_TRAITS, Treatment, least_result
from bot.rules.dice.roll import Attempt
from bot.rules.facts import Event
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.sheet.treated import Treated
from bot.rules.text.names import fold
from bot.table.table import Table

_HEALING = frozenset(map(fold, HEALING_TRAITS))


class TreatEvent(Event):
    UNUSUAL_TRAIT = auto()
    DEFAULT_TRAIT = auto()


def treat(table: Table, target: str, trait: str | None, character: str | None) -> Outcome:
    healer, patient = table.able(character), table.find(target)
    _require_fresh_wound(table, patient)
    attempt = _read_attempt(table, healer, trait) if trait else _choose_attempt(table, healer)
    roll = throw(table.state, pay_attempt(table.state, attempt, None))
    action = Treatment(rolls=(roll,), difficulty=least_result(table.rules), patient=patient.number)
    return perform(table, action)


def _require_fresh_wound(table: Table, patient: Character[Any]) -> None:
    if is_dead(patient):
        raise Refusal("{patient} is past all treatment.", patient=patient.name)
    if not Treated.all_of(patient.sheet, table.rules):
        raise Refusal("{patient} has no lasting wound of the body to treat.", patient=patient.name)
    if patient.treated.covers(patient.sheet, table.rules):
        raise Refusal(
            "Each of {patient}'s wounds has been treated once already. "
            "The rest takes time, or a GM's `/heal`.",
            patient=patient.name,
        )


def _is_healing(table: Table, trait: str) -> bool:
    return not _HEALING.isdisjoint(map(fold, table.rules.skills.names_of(trait)))


def _read_attempt(table: Table, healer: Character[Any], typed: str) -> Attempt:
    attempt = one_side(table.state, healer.number, typed)
    if not attempt.trait and not table.gm:
        raise Refusal("Name the trait to treat with, such as Medicine. Only a GM names a level.")
    if attempt.trait and not _is_healing(table, attempt.trait):
        table.state.record(TreatEvent.UNUSUAL_TRAIT(thing=attempt.trait))
    return attempt


def _choose_attempt(table: Table, healer: Character[Any]) -> Attempt:
    """Return an attempt at the best healing trait on the sheet, or else at an untrained one."""
    sheet, rules = healer.sheet, table.rules
    own = [t for t in sheet.traits.values() if t.level is not None and _is_healing(table, t.name)]
    if own:
        trait = max(own, key=lambda each: each.level).name
        table.state.record(TreatEvent.DEFAULT_TRAIT(thing=trait))
    else:
        offered = (name for name in rules.skills.names if _is_healing(table, name))
        trait = next(offered, HEALING_TRAITS[0])
    return Attempt(who=healer.number, trait=trait)
