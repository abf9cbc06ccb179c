"""`sheets:earned`: players keep their own sheets, but levels come only by `advance`."""

from typing import Any

from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.sheet.common_settings import SHEETS
from bot.rules.sheet.labels import Listed
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.messages import join_and
from bot.table.campaign import Campaign
from bot.table.table import Table


def _is_bound(table: Table) -> bool:
    return table.rules[SHEETS] == "earned" and not table.gm


def _has_played(table: Table, user: int) -> bool:
    """Whoever has had a character has an active one on record, even once it is deleted."""
    return user in table.campaign.active or any(c.owner == user for c in table.party)


def remember(table: Table, character: Character[Any]) -> None:
    """Put a character on record as its player parts with it, in case they never chose it."""
    if _is_bound(table):
        table.change(active={table.seat.user: character.number} | table.campaign.active)


def require_first_for(table: Table, user: int, name: str) -> None:
    """Or else a newcomer could write a second character for a friend."""
    if _is_bound(table) and _has_played(table, user):
        raise Refusal(
            "Levels are earned in this campaign, so only a GM can give {name} another character.",
            name=name,
        )


def require_first_character(table: Table) -> None:
    if _is_bound(table) and _has_played(table, table.seat.user):
        raise Refusal(
            "Levels are earned in this campaign, so a GM makes any character after your first "
            "and hands it over with `/character give`."
        )


def _list_levels(sheet: Sheet) -> dict[str, tuple[str, object]]:
    """Return traits with what sets their cost, and whatever else has a level."""
    levels: dict[str, tuple[str, object]] = {
        key: (trait.name, (trait.level, trait.learning)) for key, trait in sheet.traits.items()
    }
    for label in sheet.labels:
        if isinstance(label, Listed) and label.rated in ("level", "gifts"):
            levels |= {f.key: (f.name, f.rating) for f in sheet.features_of(label.name) if f.rating}
    return levels


def check_undo(table: Table, after: Campaign) -> None:
    """An advance can be taken back for its points, but an edit from before the rule cannot."""
    for who, character in after.characters.items():
        present = table.opened.characters.get(who, character).sheet
        if present is not character.sheet and character.sheet.experience <= present.experience:
            require_same_levels(table, present, character.sheet)


def forget_unmade(table: Table) -> None:
    """A character whose making or claiming is undone never counted as their player's first."""
    before, after = table.opened.characters, table.state.cast

    def is_unmade(user: int, who: int) -> bool:
        had = who in before and before[who].owner == user
        return had and (who not in after or after[who].owner != user)

    active = table.campaign.active
    if gone := {user for user, who in active.items() if is_unmade(user, who)}:
        table.change(active={user: who for user, who in active.items() if user not in gone})


def require_same_levels(table: Table, old: Sheet, new: Sheet) -> None:
    if not _is_bound(table):
        return
    was, now = _list_levels(old), _list_levels(new)
    moved = [
        name
        for key, (name, level) in (was | now).items()
        if key not in now or key not in was or was[key][1] != level
    ]
    if moved:
        raise Refusal(
            "Levels are earned in this campaign, and that would change {traits}. "
            "Leave that out: levels rise by `advance`, or a GM can change them.",
            traits=join_and(moved),
        )
