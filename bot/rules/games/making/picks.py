"""A character in the making: the choices so far, from which a builder works out the sheet."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from hashlib import blake2b
from typing import TypeVar

from bot.rules.text.names import fold

MAX_PICKS = 80

T = TypeVar("T")


@dataclass(frozen=True, slots=True)
class Pick:
    """One choice, such as the skill (`topic`) Sword (`name`) at 2 (`value`)."""

    topic: str
    name: str
    value: int = 0

    def about(self, other: "Pick") -> bool:
        return self.topic == other.topic and fold(self.name) == fold(other.name)


Picks = tuple[Pick, ...]


@dataclass(frozen=True, kw_only=True)
class CharacterDraft:
    """It holds choices and no sheet, so that it can be fitted to rules that change under it."""

    name: str = ""
    picks: Picks = ()
    step: str = ""
    """The title of the step that is open."""
    focus: Pick | None = None
    """The choice whose level is on offer."""
    group: str = ""
    """The part of a long list that is open."""
    page: int = 0
    touched: int = 0
    """Seconds since 1970."""

    @property
    def at_rest(self) -> "CharacterDraft":
        """With no list or choice open within its step."""
        return replace(self, focus=None, group="", page=0)


def under(picks: Picks, topic: str) -> dict[str, int]:
    """Each name chosen for a topic, with its value."""
    return {pick.name: pick.value for pick in picks if pick.topic == topic}


def only(picks: Picks, topic: str) -> str:
    """The name chosen for a topic that takes one, or else nothing."""
    return next(iter(under(picks, topic)), "")


def with_pick(picks: Picks, new: Pick) -> Picks:
    if any(new.about(pick) for pick in picks):
        return tuple(new if new.about(pick) else pick for pick in picks)
    return (*picks, new)


def without(picks: Picks, old: Pick) -> Picks:
    return tuple(pick for pick in picks if not old.about(pick))


def shuffle_by_seed(items: Iterable[T], seed: str) -> list[T]:
    """An order that differs from seed to seed. It rolls no dice, so `/stats` is left alone."""
    return sorted(items, key=lambda item: blake2b(repr((seed, item)).encode()).digest())
