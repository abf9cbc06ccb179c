"""A GM's campaigns on this server, which outlive the channels that they were played in."""

from functools import partial

from bot.features.campaigns import campaign as commands
from bot.rules.refusal import Refusal
from bot.rules.text.lines import Line
from bot.rules.text.messages import _, join_and
from bot.store import concerns
from bot.table.campaign import Campaign
from bot.table.entry import Offer
from bot.ui.cog import Cog, button, command
from bot.ui.context import reach_for, vacant_seat
from bot.ui.drawing.card import GOOD, Card, Item, Row, select_page
from bot.ui.drawing.markup import Markup, escape
from bot.ui.host import Interaction, Press
from bot.ui.sending.reply import replace_pressed, send


def _mention_channels(channels: tuple[int, ...]) -> str:
    return join_and(f"<#{channel}>" for channel in channels)


def _draw_row(campaign: Campaign) -> Row:
    channels = _mention_channels(campaign.channels)
    place = _("{game} in {channels}", game=campaign.game.title, channels=channels)
    text = f"**{escape(campaign.name)}**\n-# {place}"
    offers = (
        Offer("export-campaign", _("Export"), campaign.id),
        Offer("move-campaign", _("Move here"), campaign.id),
    )
    return Row(Markup(text), offers)


class CampaignList(Cog):
    @command("campaign list")
    async def list_(self, interaction: Interaction) -> None:
        """See the campaigns that you run on this server, even one whose channel is gone."""
        await send(interaction, await self._draw_page(interaction, 0))

    @button("campaigns")
    async def turn(self, interaction: Interaction, press: Press) -> None:
        await replace_pressed(interaction, await self._draw_page(interaction, press.detail))

    async def _draw_page(self, interaction: Interaction, page: int) -> Card:
        if interaction.guild_id is None:
            raise Refusal("Campaigns live in servers. Use `/campaign list` in one of yours.")
        theirs = partial(concerns.run_by, guild=interaction.guild_id, user=interaction.user.id)
        rows = list(map(_draw_row, await self.bot.store.read(theirs)))
        none = Line(_("You are a GM of no campaign on this server. `/campaign start` begins one."))
        return select_page(Card(_("Your campaigns"), rows or [none]), page, "campaigns")

    @button("move-campaign")
    async def move(self, interaction: Interaction, press: Press) -> None:
        reach_for(interaction, press.number)
        await vacant_seat(interaction)
        async with self.bot.open_table(interaction) as table:
            commands.move_here(table)
        channels = _mention_channels(table.opened.channels)
        lines: list[Item] = [
            Line(_("Its characters, its log and all that waits have come with it.")),
            Markup(_("It has left {channels}. `/campaign link` adds more.", channels=channels)),
        ]
        title = _("{campaign} plays here", campaign=table.opened.name)
        await send(interaction, Card(title, lines, private=False, color=GOOD))
