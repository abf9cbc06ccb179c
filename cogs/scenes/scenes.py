"""Scenes: who is in this channel or thread."""

from typing import Annotated

from bot.features.scenes import scenes
from bot.features.scenes.scenes import Place
from bot.rules.text.lines import Line
from bot.rules.text.messages import _, join_and, shorten
from bot.table.entry import Offer
from bot.table.table import Table
from bot.ui.autocomplete import Suggest, crowds
from bot.ui.cog import Cog, button, command
from bot.ui.drawing.card import Card, Item, Row, paged
from bot.ui.drawing.markup import Markup, escape
from bot.ui.host import Interaction, Press
from bot.ui.sending.long_jobs import in_thread_if_crowded
from bot.ui.sending.reply import replace_pressed, send
from cogs.results import post

Cast = Annotated[str, Suggest(lambda table, o: [*crowds(table, o, "cast"), scenes.NO_SCENE])]


class Scenes(Cog):
    @command("scene", cast="GM: names, groups or party, split by commas; none ends the scene")
    async def scene(self, interaction: Interaction, cast: Cast | None = None) -> None:
        """See or say who is in this channel or thread. A GM can bring another's scene here."""
        if cast is None:
            table = await self.bot.peek_table(interaction)
            await send(interaction, paged(scene_card(table), 0, "scenes"))
            return
        async with self.bot.open_table(interaction) as table:
            outcome = await in_thread_if_crowded(interaction, scenes.set_scene, table, cast)
        await post(interaction, outcome)

    @button("scenes")
    async def turn_page(self, interaction: Interaction, press: Press) -> None:
        card = scene_card(await self.bot.peek_table(interaction))
        await replace_pressed(interaction, paged(card, press.detail, "scenes"))

    @button("bring-here")
    async def bring_here(self, interaction: Interaction, press: Press) -> None:
        async with self.bot.open_table(interaction) as table:
            outcome = scenes.bring_here(table, (press.number, press.detail))
        await post(interaction, outcome, retire=True)

    @button("end-there")
    async def end_there(self, interaction: Interaction, press: Press) -> None:
        async with self.bot.open_table(interaction) as table:
            outcome = scenes.end(table, (press.number, press.detail))
        await post(interaction, outcome)


def _row(table: Table, place: Place) -> Row:
    names = join_and(shorten(table.state[who].name) for who in place.cast)
    facts = [f"<#{place.channel}>" if place.channel > 0 else "In no channel yet"]
    if place.fight:
        facts.append(f"Round {place.fight.round} of a fight")
    offers = (
        Offer("bring-here", _("Bring here"), *place.key),
        Offer("end-there", _("End"), *place.key),
    )
    return Row(Markup(f"{escape(names)}\n-# {' · '.join(facts)}"), offers)


def scene_card(table: Table) -> Card:
    items: list[Item] = [*scenes.described(table)]
    if table.gm and (others := scenes.elsewhere(table)):
        items += [Line(_("Elsewhere"), tone="heading"), *(_row(table, place) for place in others)]
    return Card(_("This scene"), items, campaign=table.opened.id)
