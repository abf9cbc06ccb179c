"""Naming several characters at once, and recording what was done to them."""

import re
from enum import auto
from typing import Any

from bot.features.characters import npcs
from bot.features.record import Outcome, record
from bot.rules.facts import Collective, Event, Fact, Happened
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.sheet.mending import Mending
from bot.rules.text.names import fold, group_of
from bot.table.table import Table

MAX_NAMES = 100


class TargetEvent(Event):
    NOTHING_CHANGES = auto()


def record_for_crowd(
    table: Table,
    title: Fact,
    characters: list[Character[Any]],
    mending: Mending | None = None,
) -> Outcome:
    """Record a change to one character or several. That an NPC's came to nothing is not said."""
    if all(not each.npc and table.state[each.number] == each for each in characters):
        table.state.record(TargetEvent.NOTHING_CHANGES())
    return record(
        table, title, about=[character.number for character in characters], mending=mending
    )


def find_collective(table: Table, characters: list[Character[Any]]) -> Collective:
    """Return how a fact should name what `named_crowds` found."""
    groups = {group_of(c.name) if c.npc else c.number for c in characters}
    if len(characters) < 2:
        return ""
    if len(groups) == 1:
        return "group"
    return "party" if groups == {character.number for character in table.party_here} else ""


def tell_of(table: Table, event: Event, characters: list[Character[Any]], **parts: Any) -> Happened:
    """Return an event whose `who` is what `named_crowds` found."""
    who = [character.number for character in characters]
    return event(who, collective=find_collective(table, characters), **parts)


def crowd(table: Table, name: str) -> list[Character[Any]]:
    """Return a character, a group of NPCs, or the party; in a scene, those who are in it."""
    if fold(name) == "party":
        return table.targets(name)
    group, here = npcs.members(table, name), set(table.scene.cast if table.scene else ())
    return [member for member in group if member.number in here] or group


def split_names(table: Table, text: str) -> list[str]:
    """Return a list split by commas, unless the whole of it is someone's name."""
    names = [name.strip() for name in re.split("[,;]", text) if fold(name)]
    whole = (fold(name) for c in table.visible for name in (c.name, group_of(c.name)))
    if not names or (len(names) > 1 and fold(text) in whole):
        return [text]
    if len(names) > MAX_NAMES:
        raise Refusal(
            "A list can have up to {limit} names. A group's name counts as one.", limit=MAX_NAMES
        )
    return names


def named_crowds(table: Table, text: str, *, own: bool = False) -> list[Character[Any]]:
    """Return all in a list of characters, groups and `party`. With `own`, refuse another's."""
    names = dict.fromkeys(split_names(table, text))
    found = list({c.number: c for name in names for c in crowd(table, name)}.values())
    if own:
        require_control(table, found)
    return found


def require_control(table: Table, characters: list[Character[Any]]) -> None:
    for character in characters:
        if not table.controls(character):
            raise Refusal(
                "{name} is not your character. Ask their player or a GM.", name=character.name
            )
