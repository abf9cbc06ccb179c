"""Characters in and out: a file or a paste, a preview, and Save."""

from dataclasses import replace
from functools import partial
from typing import Annotated

import discord

from bot.features.characters import characters, imports
from bot.formats.character_file import character_json, read_character
from bot.formats.documents import parse_json
from bot.formats.reading import Found, Reading
from bot.formats.sheet_text.writing import character_text
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _
from bot.rules.text.names import check_name, pick
from bot.ui.autocomplete import Own, one_of
from bot.ui.cog import Cog, button, command
from bot.ui.drawing.card import Card, File
from bot.ui.host import Host, Interaction, Press
from bot.ui.jobs import compute
from bot.ui.sending.reply import replace_pressed, send
from bot.ui.sending.uploads import download_card_file, file_name
from cogs.characters.import_cards import ROLES, choice_card, preview_cards, preview_page
from cogs.characters.sheet_forms import SheetForm, SheetForms
from cogs.characters.sheet_uploads import choose_encoding, read_source, review_on
from cogs.results import post

PASTE = N_("Paste a sheet from a forum, a document or a spreadsheet")

Format = Annotated[str, one_of("json", "text")]


def _name_reading(found: Found, reading: Reading, name: str | None) -> Reading:
    remarks = (*found.remarks, *reading.remarks)
    return replace(reading, name=check_name(name or reading.name or ""), remarks=remarks)


class CharacterFiles(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._forms = SheetForms("reopen-paste")

    @command(
        "character import",
        file="A document, spreadsheet, PDF, web page, text or JSON. Leave it out to paste",
        name="The character's name, in place of the file's",
    )
    async def import_(
        self,
        interaction: Interaction,
        file: discord.Attachment | None = None,
        name: Own | None = None,
    ) -> None:
        """Bring in a sheet you already have, after a preview."""
        table = await self.bot.peek_table(interaction)
        characters.require_open_sheets(table)
        if file is None:
            form = SheetForm(
                _("Import a character"), ["", "", ""], partial(self._preview, name), _(PASTE)
            )
            await self._forms.show(interaction, form)
            return
        await self._preview(name, interaction, file)

    async def _preview(
        self, name: str | None, interaction: Interaction, source: discord.Attachment | str
    ) -> None:
        options = {"name": check_name(name) if name else ""}
        table = await self.bot.peek_table(interaction)
        review = await read_source(interaction, table, source, options)
        table, found = await self.bot.peek_table(interaction), review.found
        if len(found.readings) > 1:
            await send(interaction, await compute(interaction, choice_card, table, review))
            return
        reading = _name_reading(found, found.readings[0], name)
        for card in await compute(interaction, preview_cards, table, review, reading):
            await send(interaction, card)

    @button("import-encoding")
    async def reread(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        old = await review_on(interaction, table)
        upload = choose_encoding(old, press.number)
        review = await read_source(interaction, table, upload, old.options)
        if len((found := review.found).readings) > 1:
            card = await compute(interaction, choice_card, table, review)
        else:
            reading = _name_reading(found, found.readings[0], review.options["name"])
            card = await compute(interaction, preview_page, table, review, reading)
        await replace_pressed(interaction, card)

    @button("import-choices")
    async def more_choices(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        review = await review_on(interaction, table)
        card = await compute(interaction, choice_card, table, review, press.detail)
        await replace_pressed(interaction, card)

    @button("import-block")
    async def choose(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        review = await review_on(interaction, table)
        found, name = review.found, review.options["name"]
        if found.as_one and press.number == len(found.readings):
            # What was left out between the blocks is part of the whole.
            whole = replace(found.as_one, name=found.as_one.name or found.readings[0].name)
            reading = _name_reading(Found(()), whole, name)
        else:
            reading = _name_reading(found, found.readings[press.number], name)
        await replace_pressed(
            interaction, await compute(interaction, preview_page, table, review, reading)
        )

    @button("import-page", "import-guess")
    async def review(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        review = await review_on(interaction, table)
        reading, page = review.found.readings[0], press.detail
        if press.kind == "import-guess":
            reading, page = reading.choose_meaning(press.number, press.detail, table.rules), 0
        card = await compute(interaction, preview_page, table, review, reading, press.number, page)
        await replace_pressed(interaction, card)

    @button("reopen-paste")
    async def reopen(self, interaction: Interaction, press: Press) -> None:
        await self._forms.reopen(interaction, press.number)

    @button("save", *ROLES)
    async def save(self, interaction: Interaction, press: Press) -> None:
        seen, data = await self.bot.peek_table(interaction), await download_card_file(interaction)
        reading = await compute(
            interaction,
            lambda: read_character(parse_json(data.decode()), seen.state.game, seen.rules),
        )
        async with self.bot.open_table(interaction) as table:
            name, role = reading.name or "", ROLES.get(press.kind, "player")
            outcome = imports.save(table, name, reading.sheet, reading.stated, press.number, role)
        await post(interaction, outcome, retire=True)

    @command(
        "character export",
        name="The character; your active one if left out",
        format="json (the default) or text",
    )
    async def export(
        self, interaction: Interaction, name: Own | None = None, format: Format = "json"
    ) -> None:
        """Download a character as a file that imports to the same character."""
        table = await self.bot.peek_table(interaction)
        who = table.acting(name)
        sheet = table.viewer.filter_sheet(who)
        if pick(format, ("json", "text"), _("format")) == "json":
            file = File(file_name(who.name, "json"), character_json(who.name, sheet))
        else:
            text = await compute(interaction, character_text, who.name, sheet, table.rules)
            file = File(file_name(who.name, "txt"), text.encode())
        note = Line(
            _("`/character import` reads this in any {game} campaign.", game=who.sheet.title)
        )
        await send(interaction, Card(who.name, [note], files=[file]))
