"""A person's active character, which never changes without a word."""

from typing import Any

from bot.rules.facts import GM
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.text.messages import _, shorten
from bot.table.entry import Offer
from bot.table.table import Table

_OWNER, _ANY_GM = 0, 1
"""Whom a button to switch is for."""


def make_active(table: Table, user: int, character: Character[Any]) -> None:
    table.change(active=table.campaign.active | {user: character.number})


def _active_before(table: Table, user: int) -> Character[Any] | None:
    return Table(table.recorded, table.seat, table.state.roll_die).active_of(user)


def switch_to_newcomer(table: Table, user: int, character: Character[Any]) -> list[Offer]:
    """Make someone's new character active. If another was, say so and return the way back."""
    was = _active_before(table, user)
    make_active(table, user, character)
    if was is None or was.number == character.number:
        return []
    # A GM may have been acting as an NPC, even a hidden one.
    own = was.owner == user
    table.state.say(
        f"{character.name} is now the active character, in place of {was.name}.",
        only=None if own else GM,
    )
    label = f"Switch back to {shorten(was.name, 40)}"
    return [Offer("switch", label, was.number, _OWNER if own else _ANY_GM, discreet=not own)]


def stay_with_active(table: Table, user: int, given: Character[Any]) -> list[Offer]:
    """Nobody is switched by what another hands them. Say so, and return the way to switch."""
    was = _active_before(table, user)
    if was is None or was.number == given.number:
        return []
    make_active(table, user, was)
    if was.owner == user:
        table.state.say(f"{was.name} stays the active character.")
    return [
        Offer("switch", _("Switch to {given}", given=shorten(given.name, 40)), given.number, _OWNER)
    ]


def tell_successor(table: Table, parted: Character[Any]) -> None:
    """Name who takes over, if a player has just parted with their active character."""
    if parted.owner is None:
        return
    was, now = _active_before(table, parted.owner), table.active_of(parted.owner)
    if was and now and was.number != now.number:
        table.state.say(f"{now.name} is now the active character, in place of {was.name}.")


def switch(table: Table, number: int, meant_for: int) -> Character[Any]:
    """Carry out a tap on a button to switch."""
    character = table.controlled_number(number)
    if meant_for == _OWNER and character.owner != table.seat.user:
        raise Refusal(
            "That button is for {character}'s player. A GM can act as them with `/character use`.",
            character=character.name,
        )
    make_active(table, table.seat.user, character)
    return character
