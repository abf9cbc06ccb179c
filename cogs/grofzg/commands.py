"""What only Grofzg has: advancement points, and outcomes decided by routine or drama."""

from typing import Annotated

from bot.features.characters import characters
from bot.features.history import adjust
from bot.features.history.adjust import Adjustment
from bot.features.sessions import awards
from bot.rules.games.grofzg.sheet import GrofzgSheet
from bot.rules.text.messages import N_, _
from bot.rules.text.names import matches
from bot.ui.autocomplete import AnyoneOrParty, Own, OwnTrait, one_of
from bot.ui.cog import Cog, command
from bot.ui.host import Interaction
from bot.ui.jobs import run_command
from cogs.results import post

SPARING = ("no wound", "waive the wound", "waive wound")
Decision = Annotated[str, one_of("success", "failure", SPARING[0], "as rolled")]


class Grofzg(Cog):
    groups = {"grofzg": N_("Advancement and the GM's word, in Grofzg")}

    @command("grofzg award", target="A character, or party for every player's")
    async def award(
        self, interaction: Interaction, target: AnyoneOrParty, points: int | None = None
    ) -> None:
        """GM: give an advancement point."""
        async with self.bot.open_table(interaction) as table:
            table.require_game(GrofzgSheet)
            outcome = awards.award(table, target, points)
        await post(interaction, outcome)

    @command("grofzg advance", trait="The skill to raise by 1")
    async def advance(
        self, interaction: Interaction, trait: OwnTrait, character: Own | None = None
    ) -> None:
        """Spend an advancement point on a skill."""
        async with self.bot.open_table(interaction) as table:
            table.require_game(GrofzgSheet)
            outcome = characters.advance(table, table.acting(character), trait)
        await post(interaction, outcome)

    @command(
        "grofzg decide", outcome="success or failure for whoever acted, no wound, or as rolled"
    )
    async def decide(self, interaction: Interaction, outcome: Decision) -> None:
        """GM: declare the last action's outcome, because it is routine or the story needs it."""
        journal = self.bot.store.journal
        word = Adjustment(outcome=outcome)
        if matches(outcome, SPARING, shortest=4):
            word = Adjustment(spared=True)
        elif adjust.verdict_of(outcome) is None:
            word = Adjustment(outcome=outcome, spared=False)
        async with self.bot.open_table(interaction) as table:
            table.require_game(GrofzgSheet)
            table.require_gm(_("Only a GM can decide an outcome."))
            aftermath = await journal.aftermath(table, await journal.last_result(table))
            decided = await run_command(interaction, adjust.adjust, table, aftermath, word)
        await post(interaction, decided)
