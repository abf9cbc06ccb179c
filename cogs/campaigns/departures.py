"""Removing a server's data some time after the bot is removed from it."""

import asyncio
import logging
from typing import cast

import discord
from discord.ext import tasks

from bot.rules.refusal import Refusal
from bot.store import departures, erasure
from bot.ui.cog import Cog
from bot.ui.host import Host
from bot.ui.sending.errors import log_failure
from cogs.reminders.alarm import shards_of

log = logging.getLogger(__name__)

GRACE_DAYS = 30
GRACE = GRACE_DAYS * 86_400
SWEEP_HOURS = 6
ROLL_CALL = 7 * 86_400
"""The longest that sweeps go without reading the database, when no removal is due."""


def _now() -> int:
    return int(discord.utils.utcnow().timestamp())


def on_our_shards(client: discord.Client, server: int) -> bool:
    """Return whether Discord would send this server to this process, which knows no others."""
    shards = shards_of(client)
    return (server >> 22) % shards.count in shards.own


class Departures(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._client = cast(discord.Client, bot)
        self._noting = asyncio.Lock()
        self._next_call = 0
        self._departed: set[int] = set()
        self._heard: set[int] = set()
        """The servers that have used a command without having the bot as a member."""

    async def cog_unload(self) -> None:
        self.sweep.cancel()

    @Cog.listener()
    async def on_ready(self) -> None:
        self._next_call = 0
        if not self.sweep.is_running():
            self.sweep.start()

    @Cog.listener()
    async def on_guild_remove(self, guild: discord.Guild) -> None:
        self._departed.add(guild.id)
        self._heard.discard(guild.id)
        await self._note(guild.id, _now())

    @Cog.listener("on_guild_join")
    @Cog.listener("on_guild_available")
    async def seen(self, guild: discord.Guild) -> None:
        # Every server arrives this way at each start, so only one known to have left costs a write.
        if guild.id in self._departed:
            self._departed.discard(guild.id)
            self._heard.discard(guild.id)
            await self._note(guild.id, None)

    @Cog.listener()
    async def on_server_present(self, server: int) -> None:
        if server not in self._heard:
            self._heard.add(server)
            self._departed.add(server)
            await self._note(server, departures.NEVER)

    async def _note(self, server: int, left_at: int | None) -> None:
        try:
            async with self._noting:
                await departures.note(self.bot.store, [server], left_at)
        except Refusal:
            self._next_call = 0
            log.warning("Server %s came or went unrecorded; the next sweep will see to it", server)

    def _is_absent(self, server: int) -> bool:
        # A server in an outage is still listed, as unavailable.
        client = self._client
        return client.is_ready() and on_our_shards(client, server) and not client.get_guild(server)

    @tasks.loop(hours=SWEEP_HOURS)
    async def sweep(self) -> None:
        if (now := _now()) < self._next_call:
            return
        # An error that escaped would stop the loop for good.
        try:
            async with self._noting:
                deadlines = await self._reconcile_servers(now)
            for server, due in deadlines.items():
                if due <= now:
                    await self._remove(server)
            self._next_call = min([now + ROLL_CALL, *(d for d in deadlines.values() if d > now)])
        except Refusal:
            log.warning("Departed servers were not swept: the database was unavailable")
        except Exception as error:
            log_failure("The sweep of departed servers", error)

    async def _reconcile_servers(self, now: int) -> dict[int, int]:
        """Bring the record into line with the servers we are in. Return when the rest are due."""
        store = self.bot.store
        await store.staging.sweep(now)
        playing, left = await departures.known_servers(store)
        await departures.note(store, list(filter(self._client.get_guild, left)), None)
        idle = filter(self._is_absent, left.keys() - playing - self._heard)
        await departures.note(store, [s for s in idle if left[s] == departures.NEVER], None)
        unsaved = {server for server in self._heard if left.get(server) != departures.NEVER}
        await departures.note(store, unsaved, departures.NEVER)
        left |= dict.fromkeys(unsaved, departures.NEVER)
        if missed := list(filter(self._is_absent, playing - left.keys())):
            await departures.note(store, missed, now)
            log.warning(
                "The bot is no longer in %s of the servers that have campaigns. "
                "Their data will be removed in %s days, unless it sees them again.",
                len(missed),
                GRACE_DAYS,
            )
        gone = {server: at for server, at in left.items() if self._is_absent(server)}
        self._departed.update(gone, missed)
        return {server: at + GRACE for server, at in gone.items()}

    async def _remove(self, server: int) -> None:
        store = self.bot.store
        for campaign in await departures.campaigns_of(store, server):
            if not self._is_absent(server) or server in self._heard:
                return
            await departures.remove_campaign(store, campaign, self.bot.roll_die)
        await departures.note(store, [server], None)
        self._departed.discard(server)
        await erasure.flush(store)
        log.info("Removed the data of server %s, which left %s days ago", server, GRACE_DAYS)
