"""Whose user id a campaign or an entry holds. The store indexes these, so no search is by name."""

from bot.table.campaign import Campaign
from bot.table.changes import Change
from bot.table.entry import Alias, Entry


def people_in(campaign: Campaign) -> set[int]:
    """Those in the campaign's own row. Any field of it that holds a user's id belongs here."""
    return {*campaign.gms, *campaign.active, *campaign.drafts, *campaign.away} - {0}


def concerned_by(entry: Entry) -> set[int]:
    """Those besides its author. A character's player is found through the character."""
    readers = (fact.only for fact in entry.facts)
    everyone = {entry.ping, *(entry.viewers or ()), *readers, *named_in(entry)}
    return {user for user in everyone if user and user != entry.user}


def named_in(entry: Entry) -> set[int]:
    """Those whom it makes or unmakes a GM or a character's player, or marks as away or back."""
    changed = (user for change in entry.changes for user in _named(change) if user)
    return {*entry.named, *changed, *([entry.alias.user] if entry.alias else [])}


def alias_in(entry: Entry) -> Alias | None:
    """A roll with no character goes by its roller's name, and not that of a GM who reworks it."""
    for roll in entry.action.rolls[:1] if entry.action and not entry.origin else ():
        if roll.who is None and roll.name:
            return Alias(entry.user, roll.name)
    return entry.alias


def _named(change: Change) -> set[int | None]:
    states = (change.before, change.after)
    match change.path:
        case ("gms",):
            return set(change.before or ()) ^ set(change.after or ())
        case ("away", int(user)):
            return {user}
        case ("characters", _):
            return {state.get("owner") for state in states if state}
        case ("characters", _, "owner"):
            return set(states)
    return set()
