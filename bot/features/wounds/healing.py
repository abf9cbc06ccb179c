"""Whom healing or rest did any good, and telling the table why it did the others none."""

from dataclasses import replace
from typing import Any

from bot.rules.sheet.character import Character
from bot.rules.sheet.mending import Mending
from bot.rules.sheet.wound_track import DEAD
from bot.rules.text.messages import N_, _, join_and, join_or
from bot.table.table import Table


def is_dead(character: Character[Any]) -> bool:
    return DEAD in character.sheet.wounds


def _say_of(table: Table, characters: list[Character[Any]], one: str, many: str) -> None:
    if characters:
        names = join_and(character.name for character in characters)
        table.state.say((many if characters[1:] else one).replace("{}", names))


def _say_dead(table: Table, dead: list[Character[Any]]) -> None:
    _say_of(
        table,
        dead,
        N_("{} is dead, and past all healing."),
        N_("{} are dead, and past all healing."),
    )


def _point_to_harm(table: Table, patient: Character[Any]) -> None:
    """For a treatment that found nothing to mend: say if another realm's would."""
    sheet, realms = patient.sheet, table.state.game.realms
    if harmed := [realm for realm in realms if sheet.healed(1, realm, table.rules) != sheet]:
        commands = join_or(f"`/heal realm:{realm}`" for realm in harmed)
        told = _("{patient}'s harm takes {commands}.", patient=patient.name, commands=commands)
        table.state.say(told, tone="aside", only=patient.audience)


def treated(table: Table, patients: list[Character[Any]], mending: Mending) -> list[Character[Any]]:
    """Heal those who can be, and return them. The card says why any other is not healed."""
    healed, dead, whole = [], [], []
    realms = table.state.game.realms
    for patient in patients:
        sheet = mending.applied(patient.sheet, table.rules)
        if is_dead(patient) and mending.realm == realms[0]:
            dead.append(patient)
        elif sheet == patient.sheet:
            whole.append(patient)
        else:
            healed.append(patient)
            table.state.update(patient.number, sheet)
    _say_dead(table, dead)
    wound = f"{mending.realm} wound" if realms[1:] else "wound"
    if any(each.sheet.is_wounded(table.rules) for each in whole) and not realms[1:]:
        wound = "lasting wound"
    _say_of(
        table,
        whole,
        _("{{}} has no {wound} to heal.", wound=wound),
        _("{{}} have no {wound} to heal.", wound=wound),
    )
    for patient in whole:
        _point_to_harm(table, patient)
    return healed


def _is_no_better(table: Table, before: Character[Any]) -> bool:
    """Whether a wounded body came through a rest as it was, though counters may have refilled."""
    old, new, rules = before.sheet, table.state[before.number].sheet, table.rules
    same = replace(new, counters=old.counters) == old
    return bool(same and old.is_wounded(rules) and new.hit_points(rules) == old.hit_points(rules))


def say_unmended(table: Table, rested: list[Character[Any]]) -> None:
    """`rested` are as they were before it."""
    _say_dead(table, [each for each in rested if is_dead(each)])
    ailing = [each for each in rested if not is_dead(each) and _is_no_better(table, each)]
    _say_of(
        table, ailing, N_("{} needs a longer rest to heal."), N_("{} need a longer rest to heal.")
    )
