"""The interactions being answered right now, which a stop must wait for."""

import asyncio
import logging
from collections import deque
from typing import Any

log = logging.getLogger(__name__)

GRACE = 20
"""Seconds that a stop waits, in all, for the commands under way to be saved and answered."""


class InFlight:
    """discord.py runs each interaction in a task of its own, and keeps no list of them."""

    def __init__(self) -> None:
        self._tasks: set[asyncio.Task[Any]] = set()
        self._deadline: float | None = None

    @property
    def stopping(self) -> bool:
        return self._deadline is not None

    def join(self) -> None:
        """Count the calling task in until it ends."""
        if task := asyncio.current_task():
            self._tasks.add(task)
            task.add_done_callback(self._tasks.discard)

    async def finish(self) -> None:
        """Wait for those under way now. On a busy bot, waiting for later ones would never end."""
        now = asyncio.get_running_loop().time()
        if self._deadline is None:
            self._deadline = now + GRACE
        if tasks := self._others():
            await asyncio.wait(tasks, timeout=max(0, self._deadline - now))

    async def cancel(self) -> None:
        if tasks := self._others():
            log.warning("Stopping with %d replies unsent", len(tasks))
        for task in tasks:
            task.cancel()
        await asyncio.gather(*tasks, return_exceptions=True)

    def _others(self) -> set[asyncio.Task[Any]]:
        return {task for task in self._tasks if task is not asyncio.current_task()}


MAX_REST = 0.025
"""Seconds: ample for anyone else's command to run from start to end."""


class Turnstile:
    """After each of a person's interactions starts, the loop rests for as long as that took."""

    def __init__(self) -> None:
        self._behind: dict[int, deque[asyncio.Future[None]]] = {}

    async def enter(self, user: int) -> None:
        loop = asyncio.get_running_loop()
        if user in self._behind:
            self._behind[user].append(turn := loop.create_future())
            await turn
        else:
            self._behind[user] = deque()
            loop.call_soon(self._rest, user, loop.time())

    def _rest(self, user: int, started: float) -> None:
        if self._behind[user]:
            loop = asyncio.get_running_loop()
            loop.call_later(min(loop.time() - started, MAX_REST), self._next, user)
        else:
            del self._behind[user]

    def _next(self, user: int) -> None:
        loop, turn = asyncio.get_running_loop(), self._behind[user].popleft()
        if not turn.cancelled():
            turn.set_result(None)
        loop.call_soon(self._rest, user, loop.time())
