"""Which posted cards show live state, what each depends on, and which an entry has outdated."""

from collections.abc import Awaitable, Callable, Iterable
from contextlib import suppress

from bot.features.record import Outcome
from bot.rules.facts import Event, Fact
from bot.rules.text.lines import Line
from bot.store.journal import Journal
from bot.table.campaign import Call, Campaign
from bot.table.changes import Fields, Moved, Path, reverted
from bot.table.presenters import View, key_of
from bot.ui.drawing.card import Card

Drawer = Callable[[Card, View], Card | None]
Finder = Callable[[Journal, Outcome], Awaitable[Iterable[int]]]

DRAWERS: list[Drawer] = []
_FINDERS: list[Finder] = []
_LASTING: set[str] = set()


def redraws(drawer: Drawer) -> Drawer:
    """Mark a function that finishes its feature's cards from the present state.

    It is given an entry's title, lines and buttons, and returns None for another feature's entry.
    """
    DRAWERS.append(drawer)
    return drawer


def outdates(finder: Finder) -> Finder:
    """Mark a function that returns the older entries whose cards an outcome has outdated."""
    _FINDERS.append(finder)
    return finder


def keep_when_answered(*kinds: type[Fact] | Event) -> None:
    """Register facts that an answer's card does not repeat, such as what an action cost."""
    _LASTING.update(kind.key if isinstance(kind, Event) else kind.kind for kind in kinds)


def stays_when_answered(fact: Fact) -> bool:
    if isinstance(fact, Line):
        # Earlier releases stored no kinds.
        return fact.tone == "plain" and not fact.strong
    return key_of(fact) in _LASTING


def _call_depends_on(call: Call) -> list[Path]:
    """Besides itself, a call's card shows who has yet to roll, and whether each of them can."""
    return [("settings",), *(("characters", who) for who in call.unrolled)]


def _list_unrolled(campaign: Campaign, call: Call) -> list[tuple[str, bool]]:
    cast = (campaign.characters.get(who) for who in call.unrolled)
    return [(each.name, each.can_act(campaign.rules)) for each in cast if each]


def _is_call_outdated(outcome: Outcome, number: int, call: Call, changed: Fields) -> bool:
    if changed.meet([("waiting", number)]):
        return True
    if not (call.unrolled and changed.meet(paths := _call_depends_on(call))):
        return False
    # Most wounds leave the card as it is, and Discord rations edits to old messages.
    watched = Fields(paths)
    changes = (change for change in outcome.entry.changes if watched.meet([change.path]))
    with suppress(Moved):
        before = reverted(outcome.campaign, changes)
        return _list_unrolled(before, call) != _list_unrolled(outcome.campaign, call)
    return True


async def find_outdated(journal: Journal, outcome: Outcome) -> set[int]:
    """Return the older entries whose cards must be drawn again."""
    campaign, entry = outcome.campaign, outcome.entry
    stale = {stamp.entry for stamp in entry.stamps}
    if calls := {n: call for n, call in campaign.waiting.items() if isinstance(call, Call)}:
        changed = Fields(change.path for change in entry.changes)
        stale |= {c.entry for n, c in calls.items() if _is_call_outdated(outcome, n, c, changed)}
    for find in _FINDERS:
        stale.update(await find(journal, outcome))
    return stale - {entry.number}
