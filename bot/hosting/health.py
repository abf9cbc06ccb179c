"""The health check: the running bot keeps a file current, and `fudgebot health` reads it.

A file needs no port, and goes stale by itself if the process hangs or is killed.
"""

import asyncio
import logging
import time
from collections.abc import Awaitable, Callable
from contextlib import suppress
from pathlib import Path

from bot.hosting.stopping import Fatal

log = logging.getLogger(__name__)

INTERVAL = 15
STALE = 60
WELL = "Fudgebot is connected to Discord and its database."


class Pulse:
    """Writes down what `examine` says, now and then and whenever it is nudged."""

    def __init__(self, path: Path, examine: Callable[[], Awaitable[str]]) -> None:
        self._path, self._examine = path, examine
        self._nudged = asyncio.Event()
        self._failing = False

    async def nudge(self) -> None:
        self._nudged.set()

    async def beat(self) -> None:
        try:
            while True:
                self._nudged.clear()
                self._write(await self._examine())
                with suppress(TimeoutError):
                    async with asyncio.timeout(INTERVAL):
                        await self._nudged.wait()
        finally:
            with suppress(OSError):
                self._path.unlink()

    def _write(self, state: str) -> None:
        # Renamed into place, so that a check never reads half a file.
        draft = self._path.with_name(f"{self._path.name}.new")
        try:
            draft.write_text(state, encoding="utf-8")
            draft.replace(self._path)
            self._failing = False
        except OSError as error:
            if not self._failing:
                log.warning("The health file cannot be written; set HEALTH_FILE. %s", error)
            self._failing = True


def check(path: Path) -> str:
    """Return the good news, or else raise `Fatal` with the bad."""
    try:
        state, age = path.read_text(encoding="utf-8"), time.time() - path.stat().st_mtime
    except OSError:
        raise Fatal(f"Fudgebot is not running: there is no {path.absolute()} to read.") from None
    if age > STALE:
        raise Fatal(f"Fudgebot has hung or been killed: it last reported {age:.0f} seconds ago.")
    if state != WELL:
        raise Fatal(state)
    return state
