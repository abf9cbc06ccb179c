"""The two ways that the process ends: it cannot go on, or it is asked to stop."""

import asyncio
import signal


class Fatal(Exception):
    """The process cannot go on. The text is one sentence that tells the operator what to do."""


def listen_for_stop() -> asyncio.Event:
    """Return an event that Ctrl+C or SIGTERM sets. A second Ctrl+C ends the process at once."""
    loop, stop = asyncio.get_running_loop(), asyncio.Event()

    def ask(*_: object) -> None:
        signal.signal(signal.SIGINT, signal.SIG_DFL)
        loop.call_soon_threadsafe(stop.set)

    # The event loop's own signal handlers do not exist on Windows.
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, ask)
    return stop


async def wait_for_any(*tasks: asyncio.Task[object]) -> None:
    """Wait until any of the tasks ends, and leave the others running."""
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
