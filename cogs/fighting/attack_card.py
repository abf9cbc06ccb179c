"""Attacking by tapping, and the answers to what someone fights with."""

from bot.table.commands.fighting import arming, combat, pairing, turn_actions
from bot.table.perform import perform
from bot.table.record import Outcome
from bot.table.table import Table
from bot.ui.cog import Cog, button
from bot.ui.fighting.attack_card import PAGE_KINDS, AttackCard, first_plan
from bot.ui.fighting.attack_plan import AttackPlan
from bot.ui.host import Interaction, Press
from bot.ui.readings import run_instead
from bot.ui.results import post
from bot.ui.sending.reply import replace_pressed, send
from bot.ui.typed import commands_on


def _carry_out(table: Table, plan: AttackPlan) -> Outcome:
    _, target = plan.fighters(table)
    if plan.turn:
        turn_actions.open_turn(table, plan.turn)
    try:
        attack = combat.declared(table, plan.attackers(table), target, plan.options(table))
    except pairing.WhichTrait as question:
        raise question.resuming("pair-plan", plan.packed) from None
    if plan.turn:
        turn_actions.spend_turn(table, plan.turn, attack)
    return perform(table, attack)


class AttackByTapping(Cog):
    @button("attack")
    async def open_card(self, interaction: Interaction, press: Press) -> None:
        table = await self.bot.peek_table(interaction)
        plan = first_plan(table, press.number, press.detail)
        await send(interaction, AttackCard(table, plan, {}).card())

    @button("plan", *PAGE_KINDS)
    async def choose(self, interaction: Interaction, press: Press) -> None:
        table, plan = await self.bot.peek_table(interaction), AttackPlan.unpacked(press.number)
        card = AttackCard(table, plan, {press.kind: press.detail}).card()
        await replace_pressed(interaction, card)

    @button("plan-done")
    async def attack(self, interaction: Interaction, press: Press) -> None:
        async with self.bot.open_table(interaction) as table:
            outcome = _carry_out(table, AttackPlan.unpacked(press.number))
        await post(interaction, outcome, retire=True)

    @button("pair")
    async def pair(self, interaction: Interaction, press: Press) -> None:
        async with self.bot.open_table(interaction) as table:
            outcome = pairing.pair(table, press.number, press.detail)
        if interrupted := commands_on(interaction):
            await run_instead(interaction, interrupted[0])
        else:
            await post(interaction, outcome, retire=True)

    @button("fights-with", "shoots")
    async def arm(self, interaction: Interaction, press: Press) -> None:
        change = arming.make_shooter if press.kind == "shoots" else arming.name_fighting_trait
        async with self.bot.open_table(interaction) as table:
            outcome = change(table, press.number, press.detail)
        await post(interaction, outcome)

    @button("pair-plan")
    async def pair_and_attack(self, interaction: Interaction, press: Press) -> None:
        """The answer is an entry of its own, so that undoing the attack does not forget it."""
        plan = AttackPlan.unpacked(press.number)
        async with self.bot.open_table(interaction) as table:
            pairing.pair(table, plan.attacker, press.detail)
        async with self.bot.open_table(interaction) as table:
            outcome = _carry_out(table, plan.paired(press.detail))
        await post(interaction, outcome, retire=True)
