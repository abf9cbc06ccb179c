"""Paying a debt for someone absent: with the usual defense or roll, or by passing their turn."""

from dataclasses import replace

from bot.features.combat import fights
from bot.features.combat.standing import slot_name
from bot.features.combat.turns import AWAY_TURN
from bot.features.perform import AWAY_ANSWER
from bot.features.record import Outcome
from bot.features.reminders import answers
from bot.features.reminders.waits import Wait, channel_of
from bot.features.rolls import calls
from bot.rules.actions.action import Response
from bot.rules.refusal import Refusal
from bot.rules.text.messages import N_
from bot.table.campaign import Call, Challenge
from bot.table.fight import Fight
from bot.table.table import Table

LATE_ANSWER = N_("The deadline passed, so I answered for {name} in the usual way.")
LATE_ROLL = N_("The deadline passed, so I rolled for {name}.")
LATE_TURN = N_("The deadline passed, so I passed {name}'s turn.")
DORMANT = N_("Nobody has played for a whole round, so the next turn has no deadline.")


def stand_in(table: Table, wait: Wait, absentee: int | None = None) -> list[Outcome]:
    """Act for one `absentee`, or else for all who missed the deadline, in the debt's channel.

    If the rules refuse, nothing is done and the debt stays.
    """
    campaign = table.campaign
    seat = replace(table.seat, channel=channel_of(campaign, wait), private=wait.matter.private)
    if not seat.channel:
        return []
    draft = Table(campaign, seat, table.state.roll_die)
    try:
        outcomes = _pay(draft, wait, absentee)
    except Refusal:
        return []
    table.campaign = table.recorded = draft.campaign
    table.entries += draft.entries
    return outcomes


def _pay(table: Table, wait: Wait, absentee: int | None) -> list[Outcome]:
    campaign, state = table.campaign, table.state
    match wait.matter:
        case Challenge(target=target):
            reason = AWAY_ANSWER if absentee else LATE_ANSWER
            state.say(reason.format(name=state[target].name), tone="aside")
            return [answers.settle(table, wait.number, Response())]
        case Call() as call:
            reason = calls.AWAY_ROLL if absentee else LATE_ROLL
            owing = (who for who in campaign.owing(call) if absentee in (None, state[who].owner))
            return [calls.roll_for(table, wait.number, who, reason) for who in owing]
        case Fight() as fight:
            reason = AWAY_TURN if absentee else LATE_TURN
            state.say(reason.format(name=slot_name(campaign, fight.up)), tone="aside")
            if not absentee and campaign.timers[wait.key].idle_if_passed >= len(fight.order):
                state.say(DORMANT, tone="aside")
            return [fights.pass_turn(table, fight)]
    return []
