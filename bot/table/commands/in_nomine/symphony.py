"""Taking and leaving celestial form, and finding out who hears a disturbance."""

from dataclasses import replace

from bot.rules.games.in_nomine import hearing, symphony
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.games.in_nomine.symphony import Disturbing
from bot.rules.refusal import Refusal
from bot.table.commands.in_nomine.resources import find_able_spirit
from bot.table.entry import Entry
from bot.table.perform import perform
from bot.table.record import Outcome, record
from bot.table.table import Table

_HEARING = "roll for who hears a disturbance"


def disturbance_in(table: Table, entry: Entry) -> Disturbing:
    table.require_gm(_HEARING)
    if entry.status != "standing" or not isinstance(entry.action, Disturbing):
        raise Refusal(f"#{entry.number} has been {entry.status} since. Use the newer card.")
    return entry.action


def who_hears(table: Table, points: int, distance: int = 0, *, but: int | None = None) -> Outcome:
    """The rolls are secret: a player who heard nothing should not know there was anything."""
    table.require_gm(_HEARING)
    nearby = [character.number for character in table.here if character.number != but]
    scene = table.playing(InNomineSheet)
    veiled = but in scene.cast and scene[but].npc
    action = replace(hearing.listen(scene, nearby, points, distance), veiled=veiled)
    return perform(table, action, secret=True)


def take_form(table: Table, essence: int | None, character: str | None) -> Outcome:
    own = find_able_spirit(table, character)
    return perform(table, symphony.celestial_form(table.scene, own.number, essence))


def leave_form(table: Table, character: str | None) -> Outcome:
    scene = table.playing(InNomineSheet)
    own = scene[table.acting(character).number]
    if not own.sheet.manifest:
        raise Refusal(f"{own.name} is not in celestial form. Leave `leave` out to assume it.")
    scene.update(own.number, replace(own.sheet, manifest=False))
    return record(table, f"{own.name} leaves celestial form", about=[own.number], secret=own.npc)
