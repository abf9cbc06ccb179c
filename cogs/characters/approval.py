"""Sheets that wait for the GM's approval."""

from bot.features.characters import approval, proposals
from bot.ui.cog import Cog, button
from bot.ui.drawing.card import WAITING, Card, paged
from bot.ui.host import Interaction, Press
from bot.ui.sending.reply import replace_pressed, send
from cogs.results import post


class Approval(Cog):
    @button("approve", "send-back")
    async def answer(self, interaction: Interaction, press: Press) -> None:
        answer = approval.approve if press.kind == "approve" else approval.send_back
        async with self.bot.open_table(interaction) as table:
            outcome = answer(table, press.number)
        await post(interaction, outcome, retire=True)

    @button("proposal", "proposal-page")
    async def read(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        name, lines = approval.describe_proposal(table, press.number)
        answers = [offer for offer in proposals.offers(press.number) if offer.kind != "proposal"]
        card = Card(name, lines, answers, table.opened.id, color=WAITING)
        show = replace_pressed if press.kind == "proposal-page" else send
        await show(interaction, paged(card, press.detail, "proposal-page", press.number))
