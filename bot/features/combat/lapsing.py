"""Withdrawing the challenges whose moment has passed."""

from collections.abc import Callable

from bot.features.combat.standing import has_lapsed
from bot.features.reminders.answers import withdraw
from bot.rules.facts import GM
from bot.rules.text.messages import _
from bot.table.campaign import Challenge
from bot.table.table import Table


def withdraw_challenges(table: Table, is_over: Callable[[Challenge], bool]) -> None:
    """Withdraw each waiting challenge that `is_over`, and say so. What it cost is given back."""
    for number, challenge in table.waiting(Challenge).items():
        if not is_over(challenge):
            continue
        target, entry = table.state[challenge.target], challenge.entry
        text = _(
            "{target} need not answer #{entry}: its moment has passed.",
            target=target.name,
            entry=entry,
        )
        if has_lapsed(table.campaign, challenge):
            text = _(
                "{target} need not answer #{entry}: whoever made it has fallen.",
                target=target.name,
                entry=entry,
            )
        withdraw(table, number)
        unseen = challenge.private and challenge.channel != table.seat.channel
        table.state.say(text, tone="aside", only=(target.owner or GM) if unseen else None)
