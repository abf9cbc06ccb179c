"""The GM's characters, singly or in numbered groups."""

from dataclasses import replace
from typing import Any

from bot.features.characters.characters import described, enroll, tidy_up
from bot.features.record import Outcome, record
from bot.rules.refusal import Refusal, within
from bot.rules.sheet.character import Character
from bot.rules.sheet.sheet import Sheet
from bot.rules.sheet.track_text import PAWN
from bot.rules.text.messages import _
from bot.rules.text.names import GROUP_MEMBER, fold, group_of, matches, named
from bot.table.table import Table

MAX_GROUP = 200


def members(table: Table, name: str) -> list[Character[Any]]:
    """The character of this name, or else every NPC in the group of this name."""
    if not any(fold(character.name) == fold(name) for character in table.visible):
        npcs = [character for character in table.visible if character.npc]
        names = {fold(group_of(c.name) if c.npc else c.name) for c in table.visible}
        found = matches(name, names)
        if len(found) == 1 and (group := [c for c in npcs if fold(group_of(c.name)) == found[0]]):
            return group
    return [table.find(name)]


def spoken(group: list[Character[Any]]) -> str:
    return group[0].name if len(group) == 1 else f"{group_of(group[0].name)} ×{len(group)}"


def only_npcs(table: Table, name: str) -> list[Character[Any]]:
    group = members(table, name)
    if not group[0].npc:
        raise Refusal(
            "{group} is a player's character. See `/character` for those.", group=group[0].name
        )
    return group


def _last_number(table: Table, group: str) -> int:
    found = (GROUP_MEMBER.fullmatch(character.name) for character in table.visible)
    return max((int(m[2]) for m in found if m and fold(m[1]) == fold(group)), default=0)


def next_of(table: Table, name: str) -> str:
    """A name for one more like this: `Guard 2` after `Guard`, and `Guard 4` after three."""
    group = group_of(name)
    return f"{group} {max(_last_number(table, group), 1) + 1}"


def add(
    table: Table, name: str, sheet: Sheet, count: int | None, *, hidden: bool, pawn: bool = False
) -> Outcome:
    table.require_gm(_("Only a GM can add NPCs."))
    if pawn:
        if sheet.own_track not in ("", PAWN):
            raise Refusal("A pawn has the pawns' track. Leave out either `pawn` or `Track`.")
        sheet = replace(sheet, own_track=PAWN).fitted(table.rules)
    name, count = named(name), within(1 if count is None else count, 1, MAX_GROUP, "`count`")
    names = [name]
    if count > 1:
        last = _last_number(table, name)
        names = [f"{name} {last + n}" for n in range(1, count + 1)]
    group = [enroll(table, each, sheet, hidden=hidden) for each in names]
    if count > 1:
        table.state.say(f"{names[0]} to {names[-1]}")
    table.state.facts += described(group[0], table.rules)
    if hidden:
        table.state.say("Hidden from the players until `/npc reveal`.", tone="aside")
    return record(table, f"{spoken(group)} added", secret=True)


def show(table: Table, name: str, *, hidden: bool) -> Outcome:
    table.require_gm(_("Only a GM can hide or reveal NPCs."))
    group = [npc for npc in only_npcs(table, name) if npc.hidden != hidden]
    if not group:
        raise Refusal("They are {value} already.", value="hidden" if hidden else "in plain sight")
    for npc in group:
        table.state.put(replace(npc, hidden=hidden))
    tidy_up(table)
    return record(table, f"{spoken(group)} {'hidden' if hidden else 'revealed'}", secret=hidden)


def remove(table: Table, name: str) -> Outcome:
    table.require_gm(_("Only a GM can remove NPCs."))
    group = only_npcs(table, name)
    for npc in group:
        del table.state.cast[npc.number]
    tidy_up(table)
    return record(table, f"{spoken(group)} removed", secret=True)
