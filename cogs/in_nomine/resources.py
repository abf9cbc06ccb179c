"""Vessels, and the rolls that Roles, servants, artifacts, Advantages and Discord call for."""

from functools import partial
from typing import Annotated

from bot.features.in_nomine import symphony as commands
from bot.features.in_nomine import trials
from bot.rules.games.in_nomine import labels, resources
from bot.rules.text.messages import N_
from bot.ui.autocomplete import Difficulty, Own, suggest_features
from bot.ui.cog import Cog, command
from bot.ui.host import Interaction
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
        roll = partial(resources.roll_cover, name=name, essence=essence)
        await play(interaction, trials.attempt, roll, character)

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
        roll = partial(resources.roll_soul_link, level=level, essence=essence)
        await play(interaction, trials.attempt, roll, character)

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
        await play(interaction, trials.order_servant, name, will, abhorrent, character)

    @command("innomine discord", name=WHICH)
    async def discord(
        self,
        interaction: Interaction,
        name: Discord | None = None,
        essence: int | None = None,
        character: Own | None = None,
    ) -> None:
        """Try to resist a Discord or a Disadvantage."""
        roll = partial(resources.roll_discord, name=name, essence=essence)
        await play(interaction, trials.attempt, roll, character)

    @command("innomine locate", name=WHICH)
    async def locate(
        self,
        interaction: Interaction,
        name: Artifact | None = None,
        essence: int | None = None,
        character: Own | None = None,
    ) -> None:
        """Seek your corporeal artifact, once a day."""
        await play(interaction, trials.locate_artifact, name, essence, character)

    @command("innomine reaction", limited="Limited Charisma, such as Sex Appeal, applies here")
    async def reaction(
        self,
        interaction: Interaction,
        limited: bool = False,
        character: Own | None = None,
        secret: bool = False,
    ) -> None:
        """Roll how an NPC reacts to a character, with their Charisma."""
        roll = partial(resources.roll_reaction, applies=limited)
        await play(interaction, trials.attempt, roll, character, secret=secret)
