"""Acting for someone absent: with the usual defense or roll, or by passing their turn."""

from dataclasses import replace

from bot.features.combat import fights
from bot.features.combat.standing import label_slot
from bot.features.perform import ActionEvent
from bot.features.record import Outcome
from bot.features.reminders import answers
from bot.features.reminders.waits import Wait, WaitEvent, channel_of
from bot.features.rolls import calls
from bot.rules.actions.action import Response
from bot.rules.refusal import Refusal
from bot.table.campaign import Call, Challenge
from bot.table.fight import Fight, Turn
from bot.table.table import Table


def stand_in(table: Table, wait: Wait, absentee: int | None = None) -> list[Outcome]:
    """Act for one `absentee`, or else for all who missed the deadline, in the wait's channel.

    If the rules refuse, nothing is done and it still waits.
    """
    campaign = table.campaign
    seat = replace(table.seat, channel=channel_of(campaign, wait), private=wait.matter.private)
    if not seat.channel:
        return []
    draft = Table(campaign, seat, table.state.roll_die)
    try:
        outcomes = _end_wait(draft, wait, absentee)
    except Refusal:
        return []
    table.campaign = table.recorded = draft.campaign
    table.entries += draft.entries
    return outcomes


def _end_wait(table: Table, wait: Wait, absentee: int | None) -> list[Outcome]:
    campaign, state = table.campaign, table.state
    match wait.matter:
        case Challenge(target=target):
            event = ActionEvent.ANSWERED_WHILE_AWAY if absentee else WaitEvent.ANSWERED_LATE
            state.record(event(target))
            return [answers.settle(table, wait.number, Response())]
        case Call() as call:
            owing = (
                who for who in campaign.list_owing(call) if absentee in (None, state[who].owner)
            )
            reason = calls.CallEvent.ROLLED_WHILE_AWAY if absentee else WaitEvent.ROLLED_LATE
            return [calls.roll_for(table, wait.number, who, reason(who)) for who in owing]
        case Fight() as fight:
            state.record(Turn(label_slot(campaign, fight.up), "away" if absentee else "late"))
            if not absentee and campaign.timers[wait.key].idle_if_passed >= len(fight.order):
                state.record(WaitEvent.DORMANT())
            return [fights.pass_turn(table, fight)]
    return []
