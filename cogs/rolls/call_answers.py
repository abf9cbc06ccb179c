"""Showing a roll that answers a GM's call, on the call's own card."""

from contextlib import suppress
from dataclasses import replace

from bot.features.record import Outcome
from bot.store.plan import plan_card
from bot.table.campaign import Call, Campaign
from bot.table.entry import Entry
from bot.ui.host import Interaction, host
from bot.ui.sending.delivery import LOST
from bot.ui.sending.elsewhere import link_to
from bot.ui.sending.reply import pressed_privately, replace_pressed, send
from cogs.reminders.pinging import is_open
from cogs.results import entry_card, follow_up


async def _is_lost(interaction: Interaction, campaign: Campaign, call: Call, entry: Entry) -> bool:
    """Whether the call's card is out of reach, so that this channel should get one."""
    here = interaction.channel_id
    if entry.channel == here or (call.private and call.channel != here):
        return False
    if call.channel in (0, here):
        return True
    with suppress(*LOST):
        return not await is_open(interaction.client, campaign, entry.channel)
    return False


async def show_roll(interaction: Interaction, outcome: Outcome, call: Call, entry: Entry) -> None:
    """`entry` is the call's. The press came from its card, or from a private one anywhere."""
    store, campaign, here = host(interaction).store, outcome.campaign, interaction.channel_id or 0
    card, drawn = entry_card(campaign, entry), False
    if not pressed_privately(interaction):
        drawn = await replace_pressed(interaction, card)
    elif await _is_lost(interaction, campaign, call, entry):
        await replace_pressed(interaction, card)
        if message := await send(interaction, card):
            await store.write(plan_card(campaign.id, entry.number, here, message))
            drawn = True
    elif entry.message and entry.channel != here:
        link = link_to(campaign.guild, entry.channel, entry.message)
        await replace_pressed(interaction, replace(card, items=[link, *card.items]))
    else:
        await replace_pressed(interaction, card)
    # Edits for two quick taps can land in either order, so draw it again if play has moved on.
    latest = await store.peek(campaign.id)
    current = latest is not None and latest.last_entry == outcome.entry.number
    await follow_up(interaction, outcome, drawn=call.entry if drawn and current else 0)
