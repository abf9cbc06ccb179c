"""What only Fudge and its descendants have: experience."""

from bot.features.characters import characters
from bot.features.sessions import awards
from bot.rules.games.fudge.sheet import FudgeSheet
from bot.rules.text.messages import N_
from bot.ui.autocomplete import Advance, AnyoneOrParty, Own
from bot.ui.cog import Cog, command
from bot.ui.host import Interaction
from cogs.results import post


class Fudge(Cog):
    groups = {"fudge": N_("Experience, in Fudge and Fudge In Nomine")}

    @command(
        "fudge award", target="A character, or party for every player's", points="Experience points"
    )
    async def award(self, interaction: Interaction, target: AnyoneOrParty, points: int) -> None:
        """GM: give experience points."""
        async with self.bot.open_table(interaction) as table:
            table.require_game(FudgeSheet)
            outcome = awards.award(table, target, points)
        await post(interaction, outcome)

    @command("fudge advance", trait="The trait to raise one level, or a gift to buy: Gift: Lucky")
    async def advance(
        self, interaction: Interaction, trait: Advance, character: Own | None = None
    ) -> None:
        """Spend experience to raise a trait or buy a gift."""
        async with self.bot.open_table(interaction) as table:
            table.require_game(FudgeSheet)
            outcome = characters.advance(table, table.acting(character), trait)
        await post(interaction, outcome)
