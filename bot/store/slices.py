"""Long work on the event loop, cut into slices between which every other table plays."""

import asyncio
from collections.abc import AsyncIterator, Iterable
from time import perf_counter, sleep
from typing import TypeVar

T = TypeVar("T")

SLICE = 0.003
"""Seconds. A command needs about ten turns of the loop, and may wait out a slice at each."""
BREATH = 0.0005
"""Seconds that the interpreter is left to the database's threads after each slice. They let go of
it at every call into SQLite, and would otherwise wait out a slice to get it back each time."""


async def in_slices(items: Iterable[T]) -> AsyncIterator[T]:
    """Yield the items, with a pause whenever making and using them has taken a slice of time."""
    ends = perf_counter() + SLICE
    for item in items:
        yield item
        if perf_counter() > ends:
            sleep(BREATH)  # noqa: ASYNC251
            await asyncio.sleep(0)
            ends = perf_counter() + SLICE
