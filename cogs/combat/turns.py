"""Taking a turn by tapping its card."""

from bot.features.combat import pairing, turn_actions
from bot.features.combat.turn_offers import aim_of
from bot.features.record import Outcome
from bot.table.table import Table
from bot.ui.cog import Cog, button
from bot.ui.host import Interaction, Press
from cogs.combat.attack_plan import AttackPlan
from cogs.results import play, play_and_retire

EVERY_FOE = 0


def _strike(table: Table, turn: int, aim: int) -> Outcome:
    target, _ = aim_of(aim)
    try:
        if target == EVERY_FOE:
            return turn_actions.spread(table, turn, aim)
        return turn_actions.strike(table, turn, aim)
    except pairing.WhichTrait as question:
        plan = AttackPlan(attacker=question.bearer, target=target, turn=turn)
        raise question.with_plan("pair-strike", plan.packed) from None


class Turns(Cog):
    @button("strike", "spread")
    async def strike(self, interaction: Interaction, press: Press) -> None:
        await play(interaction, _strike, press.number, press.detail)

    @button("pair-strike")
    async def pair_and_strike(self, interaction: Interaction, press: Press) -> None:
        plan = AttackPlan.unpacked(press.number)
        async with self.bot.open_table(interaction) as table:
            pairing.pair(table, plan.attacker, press.detail)
        await play_and_retire(interaction, _strike, plan.turn, plan.target)

    @button("answer-own", "answer-own-with")
    async def answer_own(self, interaction: Interaction, press: Press) -> None:
        """A group's card has one button for all its targets, which stands for each one's own."""
        number = turn_actions.own_challenge(await self.bot.peek_table(interaction), press.number)
        kind = "answer" if press.kind == "answer-own" else "defenses"
        await self.bot.handler_of(kind)(interaction, Press(kind, number, 0))
