"""An adventure's NPCs from one file or paste."""

from dataclasses import replace
from functools import partial

import discord

from bot.features.characters import npc_imports
from bot.rules.text.messages import N_, _
from bot.table.table import Table
from bot.ui.cog import Cog, button, command
from bot.ui.host import Host, Interaction, Press
from bot.ui.jobs import compute
from bot.ui.sending.reply import replace_pressed, send
from cogs.characters.npc_import_cards import PLACES, block_card, cast_card
from cogs.characters.sheet_forms import SheetForm, SheetForms
from cogs.characters.sheet_uploads import choose_encoding, read_source, review_on
from cogs.results import play_and_retire

PASTE = N_("Start each stat block with a heading or a Name: line")


class NpcFiles(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._forms = SheetForms("reopen-npcs")

    async def _gm_table(self, interaction: Interaction) -> Table:
        table = await self.bot.peek_table(interaction)
        table.require_gm(_("Only a GM can import NPCs."))
        return table

    @command(
        "npc import",
        file="A document, spreadsheet, PDF or text of up to 200 stat blocks. Leave it out to paste",
        hidden="Keep them from the players until /npc reveal; on by default",
    )
    async def import_(
        self, interaction: Interaction, file: discord.Attachment | None = None, hidden: bool = True
    ) -> None:
        """GM: bring in an adventure's NPCs at once, after a preview."""
        await self._gm_table(interaction)
        if file is None:
            submit = partial(self._preview, hidden)
            form = SheetForm(_("Import NPCs"), [""] * 5, submit, _(PASTE), _("Stat blocks"))
            await self._forms.show(interaction, form)
        else:
            await self._preview(hidden, interaction, file)

    async def _preview(
        self, hidden: bool, interaction: Interaction, source: discord.Attachment | str
    ) -> None:
        table, options = await self._gm_table(interaction), {"hidden": "yes" if hidden else ""}
        review = await read_source(interaction, table, source, options, many=True)
        table = await self._gm_table(interaction)
        await send(interaction, await compute(interaction, cast_card, table, review))

    @button("npc-encoding")
    async def reread(self, interaction: Interaction, press: Press) -> None:
        table = await self._gm_table(interaction)
        old = await review_on(interaction, table)
        upload = choose_encoding(old, press.number)
        review = await read_source(interaction, table, upload, old.options, many=True)
        await replace_pressed(interaction, await compute(interaction, cast_card, table, review))

    @button("reopen-npcs")
    async def reopen(self, interaction: Interaction, press: Press) -> None:
        await self._forms.reopen(interaction, press.number)

    @button("npc-cast", "npc-menu", "npc-drop")
    async def show_all(self, interaction: Interaction, press: Press) -> None:
        table = await self._gm_table(interaction)
        review = await review_on(interaction, table)
        page, menu_page = press.detail, press.number
        if press.kind == "npc-menu":
            page, menu_page = menu_page, page
        elif press.kind == "npc-drop":
            review, menu_page = replace(review, found=review.found.without(press.number)), 0
        card = await compute(interaction, cast_card, table, review, page, menu_page)
        await replace_pressed(interaction, card)

    @button("npc-block", "npc-guess")
    async def show_one(self, interaction: Interaction, press: Press) -> None:
        table = await self._gm_table(interaction)
        review, page = await review_on(interaction, table), press.detail
        if press.kind == "npc-guess":
            found = review.found.choose_meaning(
                *divmod(press.number, PLACES), press.detail, table.rules
            )
            review, page = replace(review, found=found), 0
        card = await compute(interaction, block_card, table, review, press.number, page)
        await replace_pressed(interaction, card)

    @button("save-npcs")
    async def save(self, interaction: Interaction, press: Press) -> None:
        review = await review_on(interaction, await self._gm_table(interaction))
        blocks, hidden = review.found.readings, bool(review.options["hidden"])
        await play_and_retire(interaction, npc_imports.save, blocks, press.number, hidden=hidden)
