"""Who fights against the party, once those who are someone's host are taken into account."""

from collections.abc import Callable
from typing import Any

from bot.rules.sheet.character import Character
from bot.table.campaign import Campaign

_scanned: tuple[dict[int, Character[Any]], frozenset[int]] = {}, frozenset()
"""The last cast that was searched, and its hosts. One turn's card asks about it many times."""


def hosts_of(rider: Character[Any]) -> set[int]:
    """Return those whose bodies this character is in."""
    return {bond.other for bond in rider.bonds.values() if bond.kind in rider.sheet.host_bonds}


def find_friendly_hosts(campaign: Campaign) -> frozenset[int]:
    """Return those who are on the party's side for as long as they are hosts.

    A foe's or a hidden NPC's host keeps its side, since a change would give the hold away.
    """
    global _scanned
    cast, hosts = _scanned
    if cast is not campaign.characters:
        cast = campaign.characters
        riders = [c for c in cast.values() if c.bonds and not (c.hostile or c.hidden)]
        hosts = frozenset([host for rider in riders for host in hosts_of(rider)])
        _scanned = cast, hosts
    return hosts


def hostility(campaign: Campaign) -> Callable[[Character[Any]], bool]:
    """Return a test of whether someone fights against the party, as its own hosts do not."""
    hosts = find_friendly_hosts(campaign)
    return lambda character: character.hostile and character.number not in hosts
