"""Vessels, and the rolls that Roles, servants, artifacts, Advantages and Discord call for."""

from typing import Annotated

from bot.features.in_nomine import symphony as commands
from bot.rules.games.in_nomine import labels, resources
from bot.rules.games.in_nomine.power import InNomineState
from bot.rules.games.in_nomine.trial import Trial
from bot.rules.text.messages import (
    N_,
    _,
)
from bot.rules.text.names import fold
from bot.table.table import Table
from bot.ui.autocomplete import Difficulty, Own, suggest_features
from bot.ui.cog import Cog, command
from bot.ui.host import Interaction
from cogs.in_nomine.trials import attempt
from cogs.results import play

Role = Annotated[str, suggest_features(labels.ROLE)]
Servant = Annotated[str, suggest_features(labels.SERVANT)]
Discord = Annotated[str, suggest_features(labels.DISCORD, labels.FAULT)]
Artifact = Annotated[str, suggest_features(labels.ARTIFACT)]
Vessel = Annotated[str, suggest_features(labels.VESSEL)]
WHICH = N_("Which one, if the sheet has several")


class Resources(Cog):
    @command("innomine vessel", name="The vessel to wear")
    async def vessel(
        self, interaction: Interaction, name: Vessel, character: Own | None = None
    ) -> None:
        """Switch to another of your vessels. Each keeps its own wounds."""
        await play(interaction, commands.wear, name, character)

    @command("innomine role", name=WHICH)
    async def role(
        self,
        interaction: Interaction,
        name: Role | None = None,
        essence: int | None = None,
        character: Own | None = None,
    ) -> None:
        """Cover a disturbance with a Role."""
        await attempt(
            interaction,
            character,
            lambda __, state, who: resources.cover(state, who, name, essence),
        )

    @command(
        "innomine soul-link",
        level="The level of the human's Soul Link, 1 to 3",
        character="Who is asked the favor",
    )
    async def soul_link(
        self,
        interaction: Interaction,
        level: int,
        essence: int | None = None,
        character: Own | None = None,
    ) -> None:
        """Try to refuse a favor asked through a Soul Link."""
        await attempt(
            interaction,
            character,
            lambda __, state, who: resources.soul_link(state, who, level, essence),
        )

    @command(
        "innomine servant",
        name=WHICH,
        will="The servant's Will, if its entry or its own sheet does not say",
        abhorrent="GM: 1 to 3 levels easier, for an abhorrent order",
        character="The master, if not your active character",
    )
    async def servant(
        self,
        interaction: Interaction,
        name: Servant | None = None,
        will: Difficulty | None = None,
        abhorrent: int = 0,
        character: Own | None = None,
    ) -> None:
        """See whether a servant disobeys an order."""

        def trial(table: Table, state: InNomineState, who: int) -> Trial:
            if abhorrent:
                table.require_gm(_("Only a GM can call an order abhorrent."))
            servant = resources.listed_on(state[who].sheet, name, labels.SERVANT)
            own = (
                c.number
                for c in table.visible
                if table.controls(c) and fold(c.name) == fold(servant.name)
            )
            return resources.disobedience(state, who, servant, will or next(own, None), abhorrent)

        await attempt(interaction, character, trial)

    @command("innomine discord", name=WHICH)
    async def discord(
        self,
        interaction: Interaction,
        name: Discord | None = None,
        essence: int | None = None,
        character: Own | None = None,
    ) -> None:
        """Try to resist a Discord or a Disadvantage."""
        await attempt(
            interaction,
            character,
            lambda __, state, who: resources.discord(state, who, name, essence),
        )

    @command("innomine locate", name=WHICH)
    async def locate(
        self,
        interaction: Interaction,
        name: Artifact | None = None,
        essence: int | None = None,
        character: Own | None = None,
    ) -> None:
        """Seek your corporeal artifact, once a day."""
        await attempt(
            interaction,
            character,
            lambda table, state, who: resources.roll_to_locate(
                state, who, name, essence, again=table.gm
            ),
        )

    @command("innomine reaction", limited="Limited Charisma, such as Sex Appeal, applies here")
    async def reaction(
        self,
        interaction: Interaction,
        limited: bool = False,
        character: Own | None = None,
        secret: bool = False,
    ) -> None:
        """Roll how an NPC reacts to a character, with their Charisma."""
        await attempt(
            interaction,
            character,
            lambda __, state, who: resources.reaction(state, who, applies=limited),
            secret=secret,
        )
