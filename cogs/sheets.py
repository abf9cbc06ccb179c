"""Writing sheets: creating and editing characters."""

from bot.formats.text import read_text
from bot.table import roster
from bot.ui.cog import Cog, command
from bot.ui.forms import Filled, Form, text_field, text_in
from bot.ui.host import Interaction
from bot.ui.options import Own
from bot.ui.results import post


class Sheets(Cog):
    @command(
        "character create",
        name="The character's name",
        sheet="Such as Sword: Good; Weapon: Sword +3. Leave it out for a form",
    )
    async def create(self, interaction: Interaction, name: str, sheet: str | None = None) -> None:
        """Make a character, from a line of text or a form."""
        if sheet is not None:
            await self._create(interaction, name, sheet)
            return
        table = await self.bot.peek_table(interaction)
        roster.require_open_sheets(table)

        async def submit(interaction: Interaction, filled: Filled) -> None:
            await self._create(interaction, name, text_in(filled, "sheet") or "")

        field = text_field("sheet", "Sheet", table.scene.game.template, long=True)
        await Form(name, [field], submit).show(interaction)

    async def _create(self, interaction: Interaction, name: str, text: str) -> None:
        async with self.bot.open_table(interaction) as table:
            outcome = roster.create(
                table, name, read_text(text, table.scene.game(), table.rules).sheet
            )
        await post(interaction, outcome)

    @command(
        "character edit",
        changes="Such as Sword: Great; -Swimming; Name: Will. Leave it out for a form",
        name="The character; your active one if left out",
    )
    async def edit(self, interaction: Interaction, changes: str, name: Own | None = None) -> None:
        """Change a sheet."""
        async with self.bot.open_table(interaction) as table:
            character = table.acting(name)
            reading = read_text(changes, character.sheet, table.rules)
            outcome = roster.rewrite(table, character, reading.sheet, reading.name)
        await post(interaction, outcome)
