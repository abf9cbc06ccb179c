"""Getting a plain message into a channel, once."""

import logging
import secrets
from collections.abc import Sequence
from contextlib import suppress

import discord

from bot.features.reminders.waits import Wait, find_entry
from bot.store.store import Store
from bot.table.campaign import Campaign
from bot.table.entry import Entry
from bot.ui.host import Interaction
from bot.ui.sending.delivery import LOST, SEARCHED_MESSAGES, retry_request
from bot.ui.sending.linked import is_linked
from bot.ui.sending.reply import follow_plainly
from cogs.reminders.pings import Ping

log = logging.getLogger(__name__)


async def load_entries(store: Store, campaign: Campaign, owed: Sequence[Wait]) -> dict[int, Entry]:
    """Return the entries that asked for these, with their cards' ids."""
    await store.write_notes()
    numbers = sorted({find_entry(campaign, wait) for wait in owed})
    found = await store.journal.numbered(campaign.id, numbers) if numbers else ()
    return {entry.number: entry for entry in found}


def is_closed(error: Exception) -> bool:
    """Return whether Discord refused for good, as for a deleted, hidden or locked channel."""
    return isinstance(error, discord.HTTPException) and error.status in (400, 403, 404)


async def is_open(client: discord.Client, campaign: Campaign, channel: int) -> bool:
    """Return whether the bot may post there for this campaign. Raise if Discord does not say."""
    try:
        found = client.get_channel(channel) or await client.fetch_channel(channel)
    except LOST as error:
        if is_closed(error):
            return False
        raise
    if not isinstance(found, discord.abc.GuildChannel | discord.Thread):
        return False
    parent = found.parent_id if isinstance(found, discord.Thread) else channel
    if channel not in campaign.channels and parent not in campaign.channels:
        return False
    guild = client.get_guild(campaign.guild)
    if not (guild and guild.me and guild.get_channel(parent)):
        return True
    may = found.permissions_for(guild.me)
    if isinstance(found, discord.Thread):
        unlocked = may.manage_threads or not found.locked
        return may.view_channel and may.send_messages_in_threads and unlocked
    return may.view_channel and may.send_messages


async def deliver(client: discord.Client, ping: Ping, nonce: int) -> None:
    """Send a ping. For a few minutes, Discord answers a repeated nonce with the first message."""
    channel = client.get_partial_messageable(ping.channel)
    await retry_request(
        lambda: channel.send(
            ping.text, allowed_mentions=ping.mentions, suppress_embeds=True, nonce=nonce
        )
    )


async def has_arrived(client: discord.Client, ping: Ping) -> bool:
    """Look in the channel, for a try so long ago that Discord has forgotten its nonce."""
    with suppress(discord.Forbidden):
        channel = client.get_partial_messageable(ping.channel)
        async for message in channel.history(limit=SEARCHED_MESSAGES):
            if message.author == client.user and message.content == ping.text:
                return True
    return False


async def ping_channel(client: discord.Client, campaign: Campaign, ping: Ping) -> bool:
    """Post a ping in its channel, and return whether that worked."""
    try:
        if not await is_linked(client, campaign, ping.channel):
            return False
        await deliver(client, ping, secrets.randbits(63))
    except LOST as error:
        log.info("A ping could not be posted: %s", type(error).__name__)
        return False
    return True


async def ping_after(interaction: Interaction, campaign: Campaign, ping: Ping) -> bool:
    """Ping after the interaction's answer. A follow-up gets in where the bot is no member."""
    if ping.channel == interaction.channel_id:
        return await follow_plainly(interaction, ping.text, ping.mentions)
    return await ping_channel(interaction.client, campaign, ping)
