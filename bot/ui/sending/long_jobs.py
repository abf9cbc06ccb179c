"""Work that takes more than a moment: whose turn it is, and how far it has come."""

import asyncio
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AbstractAsyncContextManager, asynccontextmanager
from time import monotonic
from typing import Concatenate, ParamSpec, TypeVar
from weakref import WeakKeyDictionary, WeakValueDictionary

import discord

from bot.rules.text.messages import _, ngettext
from bot.table.entry import Entry
from bot.table.table import Table
from bot.ui.host import Interaction, host
from bot.ui.sending.reply import show_progress

P = ParamSpec("P")
T = TypeVar("T")

REPORT_EVERY = 3.0
"""Seconds before a job first shows its progress, and between reports."""
CROWD = 100
"""Characters. A command that goes through this many takes about 20 ms."""


class Rota:
    """Turns in the order asked. A person waits in it once, so their fifty jobs delay only them."""

    def __init__(self, places: int) -> None:
        self._places = asyncio.Semaphore(places)
        self._own: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @asynccontextmanager
    async def turn(self, user: int) -> AsyncIterator[None]:
        async with self._own.setdefault(user, asyncio.Lock()), self._places:
            yield


_threads: WeakKeyDictionary[discord.Client, Rota] = WeakKeyDictionary()
_readers: WeakKeyDictionary[discord.Client, Rota] = WeakKeyDictionary()


async def in_thread(
    interaction: Interaction, work: Callable[P, T], /, *args: P.args, **kwargs: P.kwargs
) -> T:
    """Compute beside the event loop. Each busy thread slows the loop, so there is only one."""
    async with _threads.setdefault(interaction.client, Rota(1)).turn(interaction.user.id):
        return await asyncio.to_thread(work, *args, **kwargs)


async def in_thread_if_crowded(
    interaction: Interaction,
    work: Callable[Concatenate[Table, P], T],
    table: Table,
    /,
    *args: P.args,
    **kwargs: P.kwargs,
) -> T:
    """For a command that can touch every character. A usual table never waits for the thread."""
    if table.opened.last_character > CROWD:
        return await in_thread(interaction, work, table, *args, **kwargs)
    return work(table, *args, **kwargs)


def long_read(interaction: Interaction) -> AbstractAsyncContextManager[None]:
    """A turn at holding thousands of entries in memory."""
    return _readers.setdefault(interaction.client, Rota(2)).turn(interaction.user.id)


class Progress:
    """Tells whoever asked how far a job is. A quick job says nothing."""

    def __init__(self, interaction: Interaction) -> None:
        self._interaction, self._reported = interaction, monotonic()

    async def tell(self, doing: str, share: float) -> None:
        if monotonic() - self._reported >= REPORT_EVERY:
            await show_progress(
                self._interaction, _("{doing}: {share:.0%}", doing=doing, share=share)
            )
            self._reported = monotonic()


async def with_progress(interaction: Interaction, doing: str, job: Awaitable[T]) -> T:
    """Wait for a job that cannot say how far it is, and tell whoever asked that it goes on."""
    task, started = asyncio.ensure_future(job), monotonic()
    try:
        await asyncio.wait([task], timeout=REPORT_EVERY)
        while not task.done():
            seconds = round(monotonic() - started)
            report = ngettext(
                "{doing}: {count} second so far",
                "{doing}: {count} seconds so far",
                seconds,
                doing=doing,
            )
            await show_progress(interaction, report)
            await asyncio.wait([task], timeout=REPORT_EVERY)
    except BaseException:
        task.cancel()
        await asyncio.gather(task, return_exceptions=True)
        raise
    return task.result()


async def whole_log(
    interaction: Interaction, table: Table, character: int | None = None
) -> AsyncIterator[Entry]:
    """What this person may read of the log, oldest first, with the progress shown."""
    progress = Progress(interaction)
    async for entry in host(interaction).store.journal.everything(table, character):
        yield entry
        await progress.tell(_("Reading the log"), entry.number / table.opened.last_entry)
