"""Whose turn it is at what all servers share: the thread, memory and the workers."""

import asyncio
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from weakref import WeakValueDictionary

from bot.rules.refusal import Refusal
from bot.runtime.workers import Workers


class Rota:
    """Turns in the order asked. A person waits in it once, so their fifty jobs delay only them."""

    def __init__(self, places: int) -> None:
        self._places = asyncio.Semaphore(places)
        self._own: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, user: int) -> AsyncIterator[None]:
        async with self._own.setdefault(user, asyncio.Lock()), self._places:
            yield


class JobTurns:
    def __init__(self) -> None:
        self.thread = Rota(1)
        """Each busy thread slows the event loop, so there is only one."""
        self.readers = Rota(2)
        self.workers = Workers()
        self._busy: set[int] = set()

    @asynccontextmanager
    async def hold_own_data(self, user: int) -> AsyncIterator[None]:
        """Refuse a second job on a person's data. It waits for nobody, nor does anyone for it."""
        if user in self._busy:
            raise Refusal("I am still working on your data. Try again when that is done.")
        self._busy.add(user)
        try:
            yield
        finally:
            self._busy.discard(user)
