"""Posting a card in another channel than the one where it was asked for."""

import logging

import discord

from bot.rules.text.messages import _
from bot.table.campaign import Campaign
from bot.ui.drawing.card import Card
from bot.ui.drawing.markup import Markup
from bot.ui.sending.delivery import LOST
from bot.ui.sending.linked import is_linked
from bot.ui.sending.reply import post_in_channel

log = logging.getLogger(__name__)


async def send_to(
    client: discord.Client, campaign: Campaign, channel: int, card: Card
) -> int | None:
    """Return the message's id, or None if the channel is gone, closed or unlinked."""
    try:
        if await is_linked(client, campaign, channel):
            return await post_in_channel(client, channel, card)
    except LOST as error:
        log.info("A card could not be posted in its own channel: %s", type(error).__name__)
    return None


def link_to(guild: int, channel: int, message: int) -> Markup:
    address = f"https://discord.com/channels/{guild}/{channel}/{message}"
    return Markup(_("It is posted in <#{channel}>: {address}", channel=channel, address=address))
