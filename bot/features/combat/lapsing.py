"""Withdrawing the challenges whose moment has passed."""

from collections.abc import Callable

from bot.features.combat.fight_facts import FightEvent
from bot.features.combat.standing import has_lapsed
from bot.features.reminders.answers import withdraw
from bot.rules.facts import GM
from bot.table.campaign import Challenge
from bot.table.table import Table


def withdraw_challenges(table: Table, is_over: Callable[[Challenge], bool]) -> None:
    """Withdraw each waiting challenge that `is_over`, and say so. What it cost is given back."""
    for number, challenge in table.waiting(Challenge).items():
        if not is_over(challenge):
            continue
        fell = has_lapsed(table.campaign, challenge)
        event = FightEvent.CHALLENGER_FELL if fell else FightEvent.CHALLENGE_PASSED
        withdraw(table, number)
        unseen = challenge.private and challenge.channel != table.seat.channel
        only = (table.state[challenge.target].owner or GM) if unseen else None
        table.state.record(event(challenge.target, entry=challenge.entry, only=only))
