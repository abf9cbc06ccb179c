"""Gear, money and the party's stash, by command."""

from typing import Annotated

from discord.app_commands import Namespace

from bot.features.gear import gear
from bot.features.gear.holders import STASH, Stash, any_holder, own_holder, seen_holder
from bot.formats.item_list import read_items
from bot.rules.sheet.belongings import carried_labels
from bot.table.table import Table
from bot.ui.autocomplete import Suggest, controlled, everyone, groups
from bot.ui.cog import Cog, command
from bot.ui.host import Interaction
from bot.ui.sending.reply import send
from cogs.gear.cards import gear_card
from cogs.results import post

WHOSE = "Whose it is, or stash; your active character's if left out"
COUNT = "How many; 1 if left out"


def _items(table: Table, options: Namespace) -> list[str]:
    return list(own_holder(table, options.character).by_name)


def _arms(*, stowed: bool) -> Suggest:
    def names(table: Table, options: Namespace) -> list[str]:
        kinds = [name for name, label in carried_labels(table.state.game).items() if label.stowable]
        items = own_holder(table, options.character).by_name.items()
        return [name for name, item in items if item.kind in kinds and item.stowed == stowed]

    return Suggest(names)


def _receivers(table: Table, options: Namespace) -> list[str]:
    own = controlled(table, options)
    return [STASH, "party", *own, *groups(table, options)] if table.gm else [*own, STASH]


Held = Annotated[str, Suggest(_items)]
Ready = Annotated[str, _arms(stowed=False)]
Stowed = Annotated[str, _arms(stowed=True)]
Stashed = Annotated[str, Suggest(lambda table, _: Stash(table).by_name)]
Receivers = Annotated[str, Suggest(_receivers)]
OwnOrStash = Annotated[str, Suggest(lambda t, o: [STASH, *controlled(t, o)])]
AnyoneOrStash = Annotated[str, Suggest(lambda t, o: [STASH, *everyone(t, o)])]


class Gear(Cog):
    groups = {"gear": "Items, money and the party's stash"}

    @command(
        "gear add",
        items="Such as 120 Gold, Potion x2, Weapon: Flame Sword +4",
        target="A character, a group, party or stash; your active character if left out",
    )
    async def add(
        self, interaction: Interaction, items: str, target: Receivers | None = None
    ) -> None:
        """Add items or money. In the stash, they become loot to take by tapping."""
        async with self.bot.open_table(interaction) as table:
            gear.require_right_to_add(table)
            found = read_items(items, table.state.game, table.rules)
            outcome = gear.add(table, found.items, target, found.remarks)
        await post(interaction, outcome)

    @command("gear remove", item="What is used up, lost or sold", count=COUNT, character=WHOSE)
    async def remove(
        self,
        interaction: Interaction,
        item: Held,
        count: int | None = None,
        character: OwnOrStash | None = None,
    ) -> None:
        """Use up an item, or drop it."""
        async with self.bot.open_table(interaction) as table:
            holder = own_holder(table, character)
            outcome = gear.remove(table, holder, holder.portion(item, count))
        await post(interaction, outcome)

    @command(
        "gear give",
        item="An item, or money such as Gold",
        to="A character, or stash",
        count=COUNT,
        character=WHOSE,
    )
    async def give(
        self,
        interaction: Interaction,
        item: Held,
        to: AnyoneOrStash,
        count: int | None = None,
        character: OwnOrStash | None = None,
    ) -> None:
        """Hand over an item or money, or take it from the stash."""
        async with self.bot.open_table(interaction) as table:
            giver, taker = own_holder(table, character), any_holder(table, to)
            outcome = gear.give(table, giver, giver.portion(item, count), taker)
        await post(interaction, outcome)

    @command("gear stow", item="A weapon or a piece of armor")
    async def stow(
        self, interaction: Interaction, item: Ready, character: OwnOrStash | None = None
    ) -> None:
        """Pack a weapon or armor away, so that it does not count."""
        await self._stow(interaction, item, character, stowed=True)

    @command("gear ready", item="A stowed weapon or piece of armor")
    async def ready(
        self, interaction: Interaction, item: Stowed, character: OwnOrStash | None = None
    ) -> None:
        """Take out a stowed weapon, or put on stowed armor."""
        await self._stow(interaction, item, character, stowed=False)

    async def _stow(
        self, interaction: Interaction, item: str, character: str | None, *, stowed: bool
    ) -> None:
        async with self.bot.open_table(interaction) as table:
            holder = own_holder(table, character)
            outcome = gear.stow(table, holder, holder.find(item), stowed=stowed)
        await post(interaction, outcome)

    @command("gear split", item="An item or money in the stash")
    async def split(self, interaction: Interaction, item: Stashed) -> None:
        """Share something in the stash evenly, with one share for each player."""
        async with self.bot.open_table(interaction) as table:
            outcome = gear.split(table, Stash(table).find(item))
        await post(interaction, outcome)

    @command("gear show", target="A character, or stash; your active character if left out")
    async def show(self, interaction: Interaction, target: AnyoneOrStash | None = None) -> None:
        """See what someone carries, and use it or hand it over by tapping."""
        table = await self.bot.peek_table(interaction)
        await send(interaction, gear_card(seen_holder(table, target)))
