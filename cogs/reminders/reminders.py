"""Keeping a slow game moving: nudging those who are waited for, and being away."""

from bot.features.reminders import away, reminders
from bot.features.reminders.waits import make_key
from bot.rules.text.lines import Line
from bot.rules.text.messages import _
from bot.ui.cog import Cog, button, command
from bot.ui.drawing.card import Card
from bot.ui.drawing.markup import Markup
from bot.ui.host import Interaction, Press
from bot.ui.sending.reply import send
from cogs.reminders.pinging import load_entries, ping_after, ping_channel
from cogs.reminders.pings import make_pings
from cogs.results import post


class Reminders(Cog):
    @command("away", days="For how many days; 0 if you are back. Until you say so, if left out")
    async def away(self, interaction: Interaction, days: int | None = None) -> None:
        """Have me defend, roll and pass your turns at once while you are away."""
        async with self.bot.open_table(interaction) as table:
            outcomes = away.away(table, days)
        for outcome in outcomes:
            await post(interaction, outcome)

    @button("back")
    async def back(self, interaction: Interaction, press: Press) -> None:
        async with self.bot.open_table(interaction) as table:
            outcomes = away.come_back(table, press.number)
        for outcome in outcomes:
            await post(interaction, outcome)

    @button("nudge")
    async def nudge(self, interaction: Interaction, press: Press) -> None:
        async with self.bot.open_table(interaction) as table:
            wait = reminders.nudge(table, make_key(press.number, turn=bool(press.detail)))
        campaign, seat = table.campaign, table.seat
        entries = await load_entries(self.bot.store, campaign, [wait])
        opening = _("A nudge from {person}:", person=seat.name)
        [ping] = make_pings(campaign, [(wait, opening)], entries, seat.at)
        if await ping_channel(interaction.client, campaign, ping):
            note = _("I nudged them in <#{channel}>.", channel=ping.channel)
        elif ping.channel == seat.channel:
            await send(interaction, Card(items=[Line(_("The nudge follows."))]))
            await ping_after(interaction, campaign, ping)
            return
        else:
            note = _("⚠ I cannot post in <#{channel}>, so nobody was nudged.", channel=ping.channel)
        await send(interaction, Card(items=[Markup(note)]))
