"""Changing vessels."""

from dataclasses import replace

from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.table.record import Outcome, record
from bot.table.table import Table


def find_able_spirit(table: Table, name: str | None) -> Character[InNomineSheet]:
    """Return who acts, for a way out of a vessel, which that vessel's wounds do not bar."""
    own = table.playing(InNomineSheet)[table.acting(name).number]
    freed = replace(own, sheet=replace(own.sheet, manifest=True))
    return own if freed.can_act(table.rules) else table.able(name)


def wear(table: Table, name: str, character: str | None) -> Outcome:
    own = find_able_spirit(table, character)
    sheet = own.sheet.wearing(name)
    if sheet.worn == own.sheet.worn:
        raise Refusal(f"{own.name} wears that vessel already. Name another.")
    table.scene.update(own.number, sheet)
    return record(table, f"{own.name} switches to {sheet.worn}", about=[own.number], secret=own.npc)
