"""Who fights against the party, once those who are someone's host are taken into account."""

from collections.abc import Callable
from typing import Any

from bot.rules.games import HOST_BONDS
from bot.rules.sheet.character import Character
from bot.table.campaign import Campaign


def hosts_of(rider: Character[Any]) -> set[int]:
    """Return those whose bodies this character is in."""
    return {bond.other for bond in rider.bonds.values() if bond.kind in HOST_BONDS}


def hostility(campaign: Campaign) -> Callable[[Character[Any]], bool]:
    """Return a test of whether someone fights against the party, as its own hosts do not.

    A foe's or a hidden NPC's host keeps its side, since a change would give the hold away.
    """
    riders = (c for c in campaign.characters.values() if c.bonds and not (c.hostile or c.hidden))
    hosts = {host for rider in riders for host in hosts_of(rider)}
    return lambda character: character.hostile and character.number not in hosts
