"""Gear by tapping: the buttons of gear cards and of loot."""

from dataclasses import replace

from bot.features.gear import gear
from bot.features.gear.holders import Carrier, Holder, Stash, own_holder, seen_holder
from bot.table.table import Table
from bot.ui.cog import Cog, button
from bot.ui.host import Interaction, Press
from bot.ui.sending.reply import replace_pressed, send
from cogs.gear.cards import STASH, TAGS, gear_card, item_card
from cogs.results import entry_card, post


def _seen(table: Table, number: int) -> Holder:
    return Stash(table) if number == STASH else seen_holder(table, table.seen(number).name)


def _own(table: Table, number: int) -> Holder:
    if number == STASH:
        return Stash.opened(table)
    return own_holder(table, table.controlled_number(number).name)


class GearCards(Cog):
    @button("open-gear", "open-stash")
    async def open(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        await send(interaction, gear_card(_seen(table, press.number)))

    @button("gear", "gear-page")
    async def turn(self, interaction: Interaction, press: Press) -> None:
        holder = _seen(await self.bot.peek_table(interaction), press.number)
        page, choices = (press.detail, 0) if press.kind == "gear-page" else (0, press.detail)
        await replace_pressed(interaction, gear_card(holder, page=page, choices=choices))

    @button("item")
    async def item(self, interaction: Interaction, press: Press) -> None:
        holder = _own(await self.bot.peek_table(interaction), press.number)
        await replace_pressed(interaction, item_card(holder, holder.tagged(press.detail)))

    @button("use-up", "stow", "ready", "give", "give-all")
    async def act(self, interaction: Interaction, press: Press) -> None:
        who, tag = divmod(press.detail, TAGS)
        async with self.bot.open_table(interaction) as table:
            holder = _own(table, press.number)
            held = holder.tagged(tag)
            some = held if press.kind == "give-all" else replace(held, count=1)
            if press.kind == "use-up":
                outcome = gear.remove(table, holder, some)
            elif press.kind in ("stow", "ready"):
                outcome = gear.stow(table, holder, held, stowed=press.kind == "stow")
            elif who == STASH:
                outcome = gear.give(table, holder, some, Stash(table))
            else:
                outcome = gear.give(table, holder, some, Carrier(table, table.seen(who).number))
        await replace_pressed(interaction, gear_card(holder))
        await post(interaction, outcome)

    @button(*gear.LOOT_KINDS)
    async def loot(self, interaction: Interaction, press: Press) -> None:
        """`number` is the loot's entry, or 0 on the stash's own card."""
        async with self.bot.open_table(interaction) as table:
            if press.kind == "split":
                outcome = gear.split(table, Stash(table).tagged(press.detail))
            else:
                outcome = gear.take(table, press.detail, everything=press.kind == "take-all")
        drawn = 0
        if not press.number:
            await replace_pressed(interaction, gear_card(Stash(table)))
        else:
            for entry in await self.bot.store.journal.numbered(table.opened.id, [press.number]):
                # Another tap may have been saved meanwhile.
                now = await self.bot.peek_table(interaction)
                if await replace_pressed(interaction, entry_card(now.opened, entry)):
                    drawn = entry.number
        await post(interaction, outcome, drawn=drawn)
