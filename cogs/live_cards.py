"""Cards that show live state. Each feature registers how its own are drawn, and when again."""

from collections.abc import Awaitable, Callable, Iterable

from bot.features.record import Outcome
from bot.rules.facts import Event, Fact
from bot.rules.text.lines import Line
from bot.store.journal import Journal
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


async def find_outdated(journal: Journal, outcome: Outcome) -> set[int]:
    """Return the older entries whose cards must be drawn again."""
    stale = {stamp.entry for stamp in outcome.entry.stamps}
    for find in _FINDERS:
        stale.update(await find(journal, outcome))
    return stale - {outcome.entry.number}
