"""Posting a card in another channel than the one where it was asked for."""

import logging
import secrets

import discord

from bot.rules.text.messages import _
from bot.table.campaign import Campaign
from bot.ui.drawing.card import Card
from bot.ui.drawing.components import mentions_of, view_of
from bot.ui.drawing.markup import Markup
from bot.ui.sending.delivery import LOST, retry_request
from bot.ui.sending.linked import is_linked

log = logging.getLogger(__name__)


async def send_to(
    client: discord.Client, campaign: Campaign, channel: int, card: Card
) -> int | None:
    """Returns the message's id, or None if the channel is gone, closed or unlinked."""
    try:
        if not await is_linked(client, campaign, channel):
            return None
        # Discord answers a nonce that it has just seen with the first message.
        target, nonce = client.get_partial_messageable(channel), secrets.randbits(63)
        message = await retry_request(
            lambda: target.send(view=view_of(card), allowed_mentions=mentions_of(card), nonce=nonce)
        )
        return message.id
    except LOST as error:
        log.info("A card could not be posted in its own channel: %s", type(error).__name__)
        return None


def link_to(guild: int, channel: int, message: int) -> Markup:
    address = f"https://discord.com/channels/{guild}/{channel}/{message}"
    return Markup(_("It is posted in <#{channel}>: {address}", channel=channel, address=address))
