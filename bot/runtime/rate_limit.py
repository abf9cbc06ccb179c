"""How fast one person may use the bot, so that a script cannot crowd out everyone else."""

import math

from cachetools import LRUCache

from bot.rules.refusal import Refusal
from bot.rules.text.messages import ngettext

DEFAULT_RATE_LIMIT = 1_000
WINDOW = 600
"""Seconds in which a spent allowance comes back in full, a little at a time."""
REMEMBERED_USERS = 20_000


class RateLimit:
    """A token bucket for each user, who may spend all of it at once. A size of 0 is no limit."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._buckets: LRUCache[int, tuple[float, float]] = LRUCache(REMEMBERED_USERS)

    def spend(self, user: int, now: float) -> None:
        """Count one command, or refuse it. A refused command costs nothing."""
        if not self._size:
            return
        left, then = self._buckets.get(user) or (self._size, now)
        left = min(self._size, left + max(0, now - then) * self._size / WINDOW)
        self._buckets[user] = left - 1 if left >= 1 else left, now
        if left < 1:
            raise Refusal(
                ngettext(
                    "That is too many commands in a short time. Try again in {count} second.",
                    "That is too many commands in a short time. Try again in {count} seconds.",
                    math.ceil((1 - left) * WINDOW / self._size),
                )
            )
