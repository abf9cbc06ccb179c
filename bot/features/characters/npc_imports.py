"""Bringing in many NPCs at once, as one entry."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace
from itertools import count
from typing import Any, Protocol

from bot.features.characters import characters, imports, merging
from bot.features.characters.description import describe_overfull
from bot.features.characters.npcs import NpcEvent
from bot.features.record import Outcome, record
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.messages import _
from bot.rules.text.names import MAX_NAME, check_name, fold
from bot.table.table import Table
from bot.table.workload import slow


class StatBlock(Protocol):
    """One character as a file gave it."""

    @property
    def name(self) -> str | None: ...
    @property
    def sheet(self) -> Sheet: ...
    @property
    def stated(self) -> Collection[str]: ...
    @property
    def beyond(self) -> Collection[str]: ...


@dataclass(frozen=True)
class Arrival:
    name: str
    """The block's own, unless a player's character or an earlier block has that."""
    sheet: Sheet
    replaces: Character[Any] | None
    warnings: Sequence[str] = ()


def arrivals(table: Table, blocks: Sequence[StatBlock]) -> list[Arrival]:
    """Return what saving would do. An NPC of a block's name takes its sheet, and stays hurt."""
    table.require_gm(_("Only a GM can import NPCs."))
    cast = {fold(character.name): character for character in table.state.cast.values()}
    taken = {key for key, character in cast.items() if not character.npc}
    wanted = [check_name(block.name or "") for block in blocks]
    asked_for, planned = set(map(fold, wanted)), []
    for name, block in zip(wanted, blocks, strict=True):
        if fold(name) in taken:
            spares = (f"{name[: MAX_NAME - 6]} {n}" for n in count(2))
            name = next(n for n in spares if fold(n) not in taken and fold(n) not in asked_for)
        taken.add(fold(name))
        sheet, old = block.sheet, cast.get(fold(name))
        if old:
            sheet = merging.complete_sheet(old.sheet, sheet, block.beyond, table.rules)
            sheet = merging.merge_import(table, old.sheet, sheet, block.stated).sheet
        sheet = sheet.normalize(table.rules)
        warnings = describe_overfull(old.sheet, sheet, table.rules) if old else []
        planned.append(Arrival(name, sheet, old, warnings))
    room = characters.MAX_CHARACTERS - len(cast)
    if (new := sum(not arrival.replaces for arrival in planned)) > room:
        raise Refusal(
            "A campaign can have {limit:,} characters. This one has room for {room:,} more, and "
            "that file would add {new}. Remove some first.",
            limit=characters.MAX_CHARACTERS,
            room=room,
            new=new,
        )
    return planned


def fingerprint(table: Table, planned: Sequence[Arrival]) -> int:
    """Return a hash of the names given out and the NPCs replaced, for `save` to check."""
    marks = [(each.name, imports.fingerprint(each.replaces, table.rules)) for each in planned]
    return imports.hash_for_button(marks)


@slow
def save(table: Table, blocks: Sequence[StatBlock], over: int, *, hidden: bool) -> Outcome:
    planned = arrivals(table, blocks)
    if fingerprint(table, planned) != over:
        raise Refusal(
            "A character of one of those names has been saved or changed since this preview. "
            "Import again to compare."
        )
    added, changed = [], []
    for arrival in planned:
        if (old := arrival.replaces) is None:
            npc = characters.enroll(table, arrival.name, arrival.sheet, hidden=hidden)
            added.append(npc.number)
        elif arrival.sheet != old.sheet:
            table.state.put(replace(characters.take_off_offer(table, old), sheet=arrival.sheet))
            changed.append(old.number)
    if not (added or changed):
        raise Refusal("There is nothing to save: every sheet would stay as it is.")
    table.state.record(NpcEvent.BROUGHT_IN(added, changed))
    if added and hidden:
        table.state.record(NpcEvent.OUT_OF_SIGHT())
    return record(table, NpcEvent.IMPORTED(number=len(added + changed)), secret=True)
