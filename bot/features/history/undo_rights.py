"""Who may undo what. An undo never grants what a command would refuse."""

from collections import Counter
from collections.abc import Callable, Sequence
from typing import Any

from bot.features.characters.characters import MAX_CHARACTERS, MAX_OWN_CHARACTERS
from bot.rules.actions.state import MAX_CONDITIONS, MAX_TEXTS
from bot.rules.refusal import Refusal
from bot.rules.sheet.belongings import MAX_STASH
from bot.rules.sheet.character import Character
from bot.rules.sheet.common_settings import SHEETS
from bot.rules.sheet.contents import MAX_FEATURES, MAX_TRAITS
from bot.rules.sheet.counters import MAX_COUNTERS
from bot.table.campaign import Campaign
from bot.table.entry import Entry
from bot.table.fight import MAX_FIGHTS, MAX_SCENES
from bot.table.table import MAX_WAITING, Table


def may_undo(table: Table, entry: Entry) -> bool:
    if table.gm:
        return True
    if entry.user != table.seat.user or entry.status != "standing":
        return False
    if entry.kind == "note":
        return True
    if entry.kind == "edit" and table.rules[SHEETS] in ("locked", "approved"):
        return False
    if entry.kind == "speech":
        return True
    if entry.kind == "challenge" and not entry.cast:
        # A new sheet that waits for approval has no character yet.
        return True
    return entry.kind in ("edit", "challenge") and _player_of(table, entry) == table.seat.user


def _player_of(table: Table, entry: Entry) -> int | None:
    """Who plays the character that an entry is about, or did until it removed them."""
    for who in entry.cast[:1]:
        if who in table.state.cast:
            return table.state[who].owner
        for change in entry.changes:
            if change.path == ("characters", who) and change.before:
                owner: int | None = change.before.get("owner")
                return owner
    return None


def check_lead(table: Table, entries: Sequence[Entry], after: Campaign) -> None:
    if table.opened.gms[0] in (after.gms[0], table.seat.user) or table.seat.manages_server:
        return
    raise Refusal(
        "Undoing #{number} would change who runs the campaign. "
        "Only whoever runs it can do that, or someone with the Manage Server permission.",
        number=entries[0].number,
    )


def _owned(campaign: Campaign) -> Counter[int]:
    return Counter(c.owner for c in campaign.characters.values() if c.owner is not None)


_CAMPAIGN_LIMITS: tuple[tuple[Callable[[Campaign], int], int, str], ...] = (
    (lambda c: len(c.characters), MAX_CHARACTERS, "characters in a campaign"),
    (lambda c: len(c.waiting), MAX_WAITING, "things that wait for an answer"),
    (lambda c: len(c.fights), MAX_FIGHTS, "fights at once"),
    (lambda c: len(c.scenes), MAX_SCENES, "scenes"),
    (lambda c: len(c.stash), MAX_STASH, "kinds of item in the stash"),
    (lambda c: len(c.texts), MAX_TEXTS, "stored texts"),
)
_CHARACTER_LIMITS: tuple[tuple[Callable[[Character[Any]], int], int, str], ...] = (
    (lambda c: len(c.conditions), MAX_CONDITIONS, "conditions on a character"),
    (lambda c: len(c.sheet.traits), MAX_TRAITS, "traits on a sheet"),
    (lambda c: len(c.sheet.features), MAX_FEATURES, "gifts, weapons and the like on a sheet"),
    (lambda c: len(c.sheet.counters), MAX_COUNTERS, "counters on a sheet"),
)


def check_limits(before: Campaign, after: Campaign) -> None:
    for size, most, what in _CAMPAIGN_LIMITS:
        _within(size(before), size(after), most, what)
    owned = _owned(before)
    for owner, count in _owned(after).items():
        _within(owned[owner], count, MAX_OWN_CHARACTERS, "characters for one player")
    for who, character in after.characters.items():
        if (was := before.characters.get(who, character)) is not character:
            for count_of, most, what in _CHARACTER_LIMITS:
                _within(count_of(was), count_of(character), most, what)


def _within(before: int, after: int, most: int, what: str) -> None:
    if after > max(before, most):
        raise Refusal(
            "That would pass the limit of {most:,} {what}. Remove some first.", most=most, what=what
        )
