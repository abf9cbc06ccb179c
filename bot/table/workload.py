"""Marks for the commands that can take long, by which the framework chooses where they run.

An unmarked command does a bounded amount of work however large its campaign is.
"""

from collections.abc import Callable
from typing import Any, TypeVar

from bot.table.table import Table

F = TypeVar("F", bound=Callable[..., Any])

CROWD = 100
"""Characters. A command that goes through this many takes about 20 ms."""

_SLOW: set[Callable[..., Any]] = set()
_SLOW_IF_CROWDED: set[Callable[..., Any]] = set()


def slow(command: F) -> F:
    """Mark a command that can take long in any campaign, as adding 200 NPCs does."""
    _SLOW.add(command)
    return command


def slow_if_crowded(command: F) -> F:
    """Mark a command that can go through every character."""
    _SLOW_IF_CROWDED.add(command)
    return command


def is_slow(command: Callable[..., Any], table: Table) -> bool:
    # Characters who have left count too, since an undo can bring them all back.
    return command in _SLOW or (command in _SLOW_IF_CROWDED and table.opened.last_character > CROWD)
