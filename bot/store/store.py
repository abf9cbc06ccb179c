"""Campaigns by channel: a lock for each, a cache that follows commits, and the way to save."""

import asyncio
import secrets
from collections.abc import AsyncIterator, Sequence
from contextlib import asynccontextmanager
from dataclasses import replace
from weakref import WeakValueDictionary

from sqlalchemy.exc import IntegrityError
from sqlalchemy.ext.asyncio import AsyncConnection

from bot.rules.refusal import Refusal
from bot.store import loading
from bot.store.cache import Cache
from bot.store.engine import connect, normalized
from bot.store.journal import Journal
from bot.store.migrate import migrate
from bot.store.plan import ADD_CHANNEL, Plan, plan_deletion, plan_message, plan_save
from bot.store.trouble import explained
from bot.store.writer import Writer
from bot.table.campaign import Campaign
from bot.table.entry import Entry
from bot.table.table import Table

CACHED_CHARACTERS = 8_000
CACHED_CHANNELS = 50_000
_NONE = 0


def new_identity() -> int:
    """A campaign id that no old button can hold, even one from another installation."""
    return secrets.randbelow(2**62) + 1


class Store:
    def __init__(self, database_url: str, *, shared: bool = False) -> None:
        """A `shared` store expects other processes, so it checks its cache on every load."""
        self.url = normalized(database_url)
        self.engine = connect(self.url)
        self.journal = Journal(self.engine)
        self._shared = shared
        self._writer = Writer(self.engine)
        self._campaigns: Cache[Campaign] = Cache(CACHED_CHARACTERS, lambda c: 1 + len(c.characters))
        self._homes: Cache[int] = Cache(CACHED_CHANNELS)
        self._locks: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def open(self) -> None:
        await migrate(self.engine)

    async def close(self) -> None:
        await self._writer.finish()
        await self.engine.dispose()

    @asynccontextmanager
    async def reading(self) -> AsyncIterator[AsyncConnection]:
        with explained():
            async with self.engine.connect() as connection:
                yield connection

    async def home(self, *channels: int) -> int | None:
        """The campaign of the first of these channels that has one."""
        known = {
            channel: None if self._shared else self._homes.get(channel) for channel in channels
        }
        if missing := [channel for channel, home in known.items() if home is None]:
            async with self.reading() as connection:
                found = await loading.homes(connection, missing)
            for channel in missing:
                # A commit that finished during the read knows better than the read does.
                newer = None if self._shared else self._homes.get(channel)
                known[channel] = home = found.get(channel, _NONE) if newer is None else newer
                self._homes.put(channel, home)
        return next(filter(None, known.values()), None)

    def lock(self, identity: int) -> asyncio.Lock:
        """Held from loading a campaign to saving it, and never during a call to Discord."""
        return self._locks.setdefault(identity, asyncio.Lock())

    async def load(self, identity: int) -> Campaign | None:
        """The campaign as last committed. Call it with the campaign's lock held."""
        cached = self._campaigns.get(identity)
        if cached and not self._shared:
            return cached
        async with self.reading() as connection:
            if cached and await loading.version(connection, identity) == cached.version:
                return cached
            campaign = await loading.campaign(connection, identity)
        if campaign:
            self._campaigns.put(identity, campaign)
        return campaign

    async def peek(self, identity: int) -> Campaign | None:
        """For reading only: it does not wait for a write that is under way."""
        if not self._shared and (cached := self._campaigns.get(identity)):
            return cached
        async with self.lock(identity):
            return await self.load(identity)

    async def create(self, campaign: Campaign, at: int, entries: Sequence[Entry] = ()) -> None:
        await self._commit(plan_save(None, campaign, at, entries), campaign, campaign)

    async def save(self, table: Table) -> Campaign | None:
        """Commit a table's draft. Returns the new state, unless nothing changed or it is gone."""
        before, after = table.opened, table.campaign
        if table.deleted:
            await self._commit(plan_deletion(before), before, None)
            return None
        if after is before and not table.revealed:
            return None
        after = replace(after, version=before.version + 1)
        plan = plan_save(before, after, table.seat.at, table.entries, table.revealed)
        await self._commit(plan, before, after)
        return after

    async def _commit(self, plan: Plan, before: Campaign, after: Campaign | None) -> None:
        try:
            await self._writer.write(plan)
        except BaseException as error:
            # After a conflict or a cancellation, only the database knows the truth.
            self._campaigns.forget(before.id)
            for channel in before.channels + (after.channels if after else ()):
                self._homes.forget(channel)
            if isinstance(error, IntegrityError) and plan.rows.get(ADD_CHANNEL):
                raise Refusal(
                    "That channel has a campaign already. See `/campaign show` there."
                ) from None
            raise
        for channel in before.channels:
            self._homes.put(channel, _NONE)
        self._campaigns.forget(before.id)
        if after:
            self._campaigns.put(after.id, after)
            for channel in after.channels:
                self._homes.put(channel, after.id)

    def note_message(self, campaign: int, entry: int, message: int) -> None:
        """Remember where an entry's card is, so that it can be marked later."""
        self._writer.write_later(plan_message(campaign, entry, message))

    async def last_boards(self, seconds: int) -> list[int]:
        async with self.reading() as connection:
            return await loading.last_boards(connection, seconds)
