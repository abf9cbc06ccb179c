"""Invocations, perceiving the Symphony, celestial form, and the rolls that Resources call for."""

from collections.abc import Callable
from dataclasses import replace
from typing import Annotated

from bot.rules.in_nomine import entries, resources, symphony
from bot.rules.in_nomine.forces import REALMS
from bot.rules.in_nomine.sheet import InNomineSheet
from bot.rules.in_nomine.trial import Trial
from bot.rules.in_nomine.working import Stage
from bot.rules.names import fold, pick
from bot.rules.refusal import Refusal
from bot.table import play
from bot.table.perform import perform
from bot.table.record import record
from bot.table.table import Table
from bot.ui.cog import Cog, command
from bot.ui.host import Interaction
from bot.ui.options import Difficulty, Other, Own, Realm, listed
from bot.ui.results import post

Role = Annotated[str, listed(entries.ROLE)]
Servant = Annotated[str, listed(entries.SERVANT)]
Discord = Annotated[str, listed(entries.DISCORD, entries.FAULT)]
Artifact = Annotated[str, listed(entries.ARTIFACT)]
Vessel = Annotated[str, listed(entries.VESSEL)]
WHICH = "Which one, if the sheet has several"


class Trials(Cog):
    groups = {"perceive": "Perceiving the Symphony, in Fudge In Nomine"}

    async def _try(
        self,
        interaction: Interaction,
        character: str | None,
        trial: Callable[[Table, Stage, int], Trial],
        *,
        secret: bool = False,
    ) -> None:
        async with self.bot.open_table(interaction) as table:
            scene = table.playing(InNomineSheet)
            outcome = perform(
                table, trial(table, scene, table.able(character).number), secret=secret
            )
        await post(interaction, outcome)

    @command("invoke", number="The original game's invocation number, with all its bonuses")
    async def invoke(
        self,
        interaction: Interaction,
        number: int,
        essence: int | None = None,
        character: Own | None = None,
    ) -> None:
        """In Nomine: invoke a Superior."""
        await self._try(
            interaction,
            character,
            lambda _, scene, who: symphony.invocation(scene, who, number, essence),
        )

    @command(
        "perceive disturbance",
        points="The size of the disturbance",
        range="The penalty for distance",
    )
    async def disturbance(
        self,
        interaction: Interaction,
        points: int,
        range: int = 0,
        essence: int | None = None,
        character: Own | None = None,
        secret: bool = False,
    ) -> None:
        """Listen for a disturbance in the Symphony."""
        await self._try(
            interaction,
            character,
            lambda _, scene, who: symphony.disturbance(scene, who, points, range, essence),
            secret=secret,
        )

    @command(
        "perceive form",
        target="Who may be in celestial form",
        leaving_host="They are seen leaving a mortal host",
        celestial="Whether you are in celestial form; as your sheet says if left out",
    )
    async def sight(
        self,
        interaction: Interaction,
        target: Other,
        leaving_host: bool = False,
        celestial: bool | None = None,
        essence: int | None = None,
        character: Own | None = None,
        secret: bool = False,
    ) -> None:
        """Try to see a celestial form."""

        def trial(table: Table, scene: Stage, who: int) -> Trial:
            seen = play.other_than(table, scene[who], target).number
            return symphony.sight(
                scene, who, seen, essence, leaving_host=leaving_host, manifest=celestial
            )

        await self._try(interaction, character, trial, secret=secret)

    @command(
        "perceive artifact",
        realm="The artifact's realm",
        maker="You have an Attunement to make such artifacts",
    )
    async def artifact(
        self,
        interaction: Interaction,
        realm: Realm,
        maker: bool = False,
        essence: int | None = None,
        character: Own | None = None,
        secret: bool = False,
    ) -> None:
        """Try to identify an artifact."""

        def trial(table: Table, scene: Stage, who: int) -> Trial:
            return symphony.artifact(scene, who, pick(realm, REALMS, "realm"), essence, maker=maker)

        await self._try(interaction, character, trial, secret=secret)

    @command("innomine form", leave="Go back to your vessel instead")
    async def form(
        self,
        interaction: Interaction,
        leave: bool = False,
        essence: int | None = None,
        character: Own | None = None,
    ) -> None:
        """Assume celestial form, for 2 Essence and a Will roll."""
        if not leave:
            await self._try(
                interaction,
                character,
                lambda _, scene, who: symphony.celestial_form(scene, who, essence),
            )
            return
        async with self.bot.open_table(interaction) as table:
            scene = table.playing(InNomineSheet)
            own = scene[table.acting(character).number]
            if not own.sheet.manifest:
                raise Refusal(
                    f"{own.name} is not in celestial form. Leave `leave` out to assume it."
                )
            scene.update(own.number, replace(own.sheet, manifest=False))
            outcome = record(
                table, f"{own.name} leaves celestial form", about=[own.number], secret=own.npc
            )
        await post(interaction, outcome)

    @command("innomine vessel", name="The vessel to wear")
    async def vessel(
        self, interaction: Interaction, name: Vessel, character: Own | None = None
    ) -> None:
        """Switch to another of your vessels. Each keeps its own wounds."""
        async with self.bot.open_table(interaction) as table:
            scene = table.playing(InNomineSheet)
            own = scene[table.able(character).number]
            sheet = own.sheet.wearing(name)
            if sheet.worn == own.sheet.worn:
                raise Refusal(f"{own.name} wears that vessel already. Name another.")
            scene.update(own.number, sheet)
            outcome = record(
                table, f"{own.name} switches to {sheet.worn}", about=[own.number], secret=own.npc
            )
        await post(interaction, outcome)

    @command("innomine role", name=WHICH)
    async def role(
        self,
        interaction: Interaction,
        name: Role | None = None,
        essence: int | None = None,
        character: Own | None = None,
    ) -> None:
        """Cover a disturbance with a Role."""
        await self._try(
            interaction, character, lambda _, scene, who: resources.cover(scene, who, name, essence)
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
        await self._try(
            interaction,
            character,
            lambda _, scene, who: resources.soul_link(scene, who, level, essence),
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

        def trial(table: Table, scene: Stage, who: int) -> Trial:
            if abhorrent:
                table.require_gm("call an order abhorrent")
            servant = resources.listed_on(scene[who].sheet, name, entries.SERVANT)
            own = (
                c.number
                for c in table.visible
                if table.controls(c) and fold(c.name) == fold(servant.name)
            )
            return resources.disobedience(scene, who, servant, will or next(own, None), abhorrent)

        await self._try(interaction, character, trial)

    @command("innomine discord", name=WHICH)
    async def discord(
        self,
        interaction: Interaction,
        name: Discord | None = None,
        essence: int | None = None,
        character: Own | None = None,
    ) -> None:
        """Try to resist a Discord or a Disadvantage."""
        await self._try(
            interaction,
            character,
            lambda _, scene, who: resources.discord(scene, who, name, essence),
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
        await self._try(
            interaction,
            character,
            lambda table, scene, who: resources.locating(scene, who, name, essence, again=table.gm),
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
        await self._try(
            interaction,
            character,
            lambda _, scene, who: resources.reaction(scene, who, applies=limited),
            secret=secret,
        )
