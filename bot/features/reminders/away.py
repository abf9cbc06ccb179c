"""A player's absence, during which nothing waits for them."""

from dataclasses import replace

from bot.features.combat.standing import is_decided, whose_turn
from bot.features.record import Outcome, record
from bot.features.reminders.absent_players import stand_in
from bot.features.reminders.waits import Wait, WaitEvent, awaited_users, list_waits
from bot.rules.refusal import Refusal, within
from bot.rules.sheet.character import NoCharacter
from bot.rules.sheet.post_settings import DAY
from bot.table.entry import Alias
from bot.table.fight import Fight
from bot.table.table import Table
from bot.table.timer import UNTIL_BACK

MAX_AWAY_DAYS = 365


def away(table: Table, days: int | None) -> list[Outcome]:
    """Return the notice and all that was done for them. With no `days`, one who is away is back."""
    user = table.seat.user
    if days == 0 or (days is None and table.is_away(user)):
        return come_back(table)
    if not (table.gm or table.active):
        raise NoCharacter("You have no character here, so nothing would wait for you.")
    until, headline = UNTIL_BACK, WaitEvent.AWAY()
    if days is not None:
        until = table.seat.at + DAY * within(days, 0, MAX_AWAY_DAYS, "`days`")
        headline = WaitEvent.AWAY_FOR_DAYS(number=days)
    table.change(away=table.campaign.away | {user: until})
    table.state.record(WaitEvent.STANDING_IN())
    outcomes = [record(table, headline, alias=Alias(user, table.seat.name))]
    for key in list_waits(table.campaign):
        # One answer can end or change what else waits.
        if (wait := list_waits(table.campaign).get(key)) and _waits_for_player(table, user, wait):
            outcomes += stand_in(table, wait, user)
    return [replace(outcome, campaign=table.campaign) for outcome in outcomes]


def _waits_for_player(table: Table, user: int, wait: Wait) -> bool:
    """The NPCs' turns wait for a GM who is away, or for a co-GM."""
    if isinstance(fight := wait.matter, Fight):
        owners = {table.state[who].owner for who in fight.up.fighters}
        return owners == {user} and not is_decided(table.campaign, fight)
    return user in awaited_users(table.campaign, wait)


def come_back(table: Table, user: int | None = None) -> list[Outcome]:
    """A button holds the `user` whose absence it ends.

    A fight of theirs may have stopped at another absentee's turn, for want of anyone to go to.
    """
    if user not in (None, table.seat.user):
        raise Refusal("That button is for the one who is away. A GM can undo their `/away`.")
    if not table.is_away(table.seat.user):
        raise Refusal("You are not away. `/away days:3` says that you will be.")
    table.change(
        away={u: until for u, until in table.campaign.away.items() if u != table.seat.user}
    )
    alias = Alias(table.seat.user, table.seat.name)
    outcomes = [record(table, WaitEvent.BACK(), alias=alias)]
    for fight in table.campaign.fights.values():
        player = whose_turn(table.campaign, fight)
        theirs = any(table.state[who].owner == table.seat.user for who in fight.fighters)
        turn = Wait(fight.turn, fight)
        if (
            theirs
            and not fight.closing
            and table.is_away(player)
            and _waits_for_player(table, player, turn)
        ):
            outcomes += stand_in(table, turn, player)
    return outcomes
