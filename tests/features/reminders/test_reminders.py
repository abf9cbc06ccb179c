"""Clocks, reminders, deadlines and absences, on a table whose time is set by hand."""

import pytest

from bot.features.characters import characters
from bot.features.combat import attacks, fights, turn_actions
from bot.features.combat.standing import format_heading
from bot.features.history.undo import undo
from bot.features.in_nomine import powers
from bot.features.reminders import answers, away, reminders
from bot.features.reminders.waits import WaitEvent
from bot.features.rolls import calls, rolls
from bot.features.wounds import wounds
from bot.rules.actions.action import Response
from bot.rules.refusal import Refusal
from bot.rules.sheet.post_settings import DAY, HOUR, REMIND
from tests.support.club import fudge
from tests.support.fighting import Arena
from tests.support.tabletop import ANA, BEN, GM, Tabletop, told

BOT = 9


@pytest.fixture
def top():
    top = Tabletop()
    top.now = 1_000 * DAY
    top.player(ANA, "Bill", "Sword: Good; Weapon: Sword +1")
    top.player(BEN, "Cade", "Sword: Fair")
    top.npc("Imp", "Sword: Fair; Track: pawn", 2)
    return top


def after(top, hours, dice=()):
    """What the bot does if it next looks then, with every reminder delivered."""
    top.now += hours * HOUR
    overdue = top.do(BOT, reminders.act_on_overdue, {1, 2}, dice=dice)
    top.do(BOT, reminders.note_delivery, [wait.key for wait in overdue.reminders], ())
    return overdue


def up(top):
    [fight] = top.campaign.fights.values()
    return format_heading(top.campaign, fight)


@pytest.mark.parametrize(("text", "hours"), [("12h", 12), ("2 Days", 48), ("1w", 168), ("off", 0)])
def test_a_period_is_read(text, hours):
    assert REMIND.read(text) == hours * HOUR


@pytest.mark.parametrize("text", ["24", "0h", "-2d", "1.5d", "30m", "91d", "soon", "9" * 99 + "h"])
def test_an_unclear_period_is_refused(text):
    with pytest.raises(Refusal, match="from `1h` to `90d`"):
        REMIND.read(text)


def test_nothing_is_due_by_default_and_a_new_setting_gives_a_whole_period(top):
    top.do(ANA, attacks.attack, "Cade")
    assert top.campaign.due == 0
    top.now += 30 * DAY
    top.set("deadline", "3d")
    assert top.campaign.due == top.now + 3 * DAY
    top.set("deadline", "off")
    assert top.campaign.due == 0


def test_reminders_come_once_a_period_three_times_however_late_the_bot_is(top):
    top.set("remind", "12h")
    top.do(ANA, attacks.attack, "Cade")
    sent = [len(after(top, hours).reminders) for hours in (11, 1, 500, 11, 1, 12, 500)]
    assert sent == [0, 1, 1, 0, 1, 0, 0]
    assert top.campaign.due == 0


@pytest.mark.parametrize(
    "end",
    [
        lambda top, _: top.do(BEN, answers.answer, 1, Response(), dice=fudge(0, 4)),
        lambda top, _: top.do(GM, answers.cancel, 1),
        lambda top, attack: top.do(ANA, undo, top.history(attack)),
        lambda top, _: top.do(BEN, lambda table: characters.delete(table, table.find("Cade"))),
    ],
)
def test_a_due_time_dies_with_what_it_waits_for(top, end):
    top.set("remind", "24h")
    attack = top.do(ANA, attacks.attack, "Cade")
    assert top.campaign.due
    end(top, attack)
    assert (top.campaign.due, top.campaign.timers) == (0, {})


def test_a_deadline_answers_in_place_of_a_reminder_and_undoing_it_starts_the_wait_afresh(top):
    top.set("remind", "24h")
    top.set("deadline", "24h")
    top.channel = 2
    top.do(ANA, attacks.attack, "Cade")
    top.channel = 1
    overdue = after(top, 24, fudge(0, 0))
    [answer] = overdue.outcomes
    assert "The deadline passed, so I answered for Cade" in told(answer)
    assert (answer.entry.user, answer.entry.channel, overdue.reminders) == (BOT, 2, [])
    top.now += HOUR
    top.do(GM, undo, top.history(answer))
    assert top.campaign.due == top.now + DAY


def test_a_deadline_rolls_only_for_those_who_have_not(top):
    top.set("deadline", "3d")
    top.do(GM, calls.ask, "Sword", "Fair", secret=False)
    top.do(ANA, calls.answer_call, 1, dice=fudge(0))
    [roll] = after(top, 72, fudge(1)).outcomes
    results = top.campaign.waiting[1].results[roll.entry.cast[0]]
    assert results[-1] == WaitEvent.ROLLED_LATE(top.table().find("Cade").number)
    assert top.campaign.due == 0


def test_a_deadline_answers_a_groups_attacks_and_the_next_turn_gets_its_own(top):
    top.set("deadline", "3d")
    top.do(GM, fights.start, None, "Imp, party")
    top.do(GM, turn_actions.spread, top.campaign.last_turn)
    assert len(after(top, 900, fudge(-4, 0, -4, 0)).outcomes) == 2
    assert (up(top), top.campaign.due) == ("Round 1 · Bill is up", top.now + 3 * DAY)


def test_a_fight_that_all_have_left_rests_after_one_round(top):
    top.set("deadline", "24h")
    top.do(GM, fights.start)
    passed = [outcome for _ in range(9) for outcome in after(top, 24).outcomes]
    assert len(passed) == 3 and "whole round" in told(passed[-1])
    assert (up(top), top.campaign.due) == ("Round 2 · Bill is up", 0)
    top.do(ANA, fights.next_turn)
    assert top.campaign.due == top.now + DAY


def test_a_fight_that_is_won_is_left_for_the_gm_to_end(top):
    top.set("deadline", "24h")
    top.do(GM, fights.start, None, "Bill, Imp 1")
    top.do(GM, wounds.wound, "Imp 1", "9", None)
    assert top.campaign.due == 0


def test_a_backlog_of_deadlines_is_spread_out(top):
    top.set("deadline", "24h")
    for _ in range(7):
        top.do(ANA, attacks.attack, "Cade")
    assert len(after(top, 99, fudge(-4, 0) * 5).outcomes) == 5
    assert top.campaign.due == top.now + 60
    assert len(after(top, 1, fudge(-4, 0) * 2).outcomes) == 2


def test_going_away_pays_all_that_waits_for_that_player_alone(top):
    top.do(ANA, attacks.attack, "Cade")
    top.do(GM, calls.ask, "Sword", None, secret=False)
    top.do(GM, fights.start, None, "Cade, Imp, Bill")
    _, *paid = top.do(BEN, away.away, 2, dice=fudge(-4, 0, 0))
    assert len(paid) == 3 and all("Cade's player is away" in told(each) for each in paid)
    assert top.campaign.list_owing(top.campaign.waiting[2]) == [top.table().find("Bill").number]
    assert up(top) == "Round 1 · Imp ×2 is up"


def test_nothing_waits_for_one_who_is_away_until_the_days_are_over(top):
    top.do(BEN, away.away, 2)
    assert top.do(GM, calls.ask, "Sword", None, secret=False, who="Cade", dice=fudge(0))
    assert [entry.ping for entry in top.entries.values() if entry.ping] == []
    top.do(GM, fights.start, None, "Imp, Cade, Bill")
    spread = top.do(GM, turn_actions.spread, top.campaign.last_turn, dice=fudge(-4, 0))
    assert "Cade's player is away" in told(spread)
    last = top.do(ANA, answers.answer, 2, Response(), dice=fudge(-4, 0))
    assert last.entry.turns[0].lines[0].how == "away"
    assert up(top) == "Round 1 · Bill is up"
    top.now += 2 * DAY
    assert top.do(ANA, attacks.attack, "Cade").entry.ping == BEN


def test_a_turn_waits_if_everyone_is_away(top):
    top.do(ANA, away.away, None)
    top.do(BEN, away.away, None)
    top.set("remind", "12h")
    top.do(GM, fights.start, None, "Bill, Cade")
    assert (up(top), top.campaign.due) == ("Round 1 · Bill is up", 0)
    with pytest.raises(Refusal, match="is away"):
        top.do(GM, reminders.nudge, f"turn {top.campaign.last_turn}")
    top.do(BEN, away.away, None)
    assert (up(top), top.campaign.due) == ("Round 1 · Cade is up", top.now + 12 * HOUR)


@pytest.mark.parametrize(("user", "days"), [(BEN, 0), (BEN, -1), (BEN, 366), (77, 2)])
def test_an_absence_that_makes_no_sense_is_refused(top, user, days):
    with pytest.raises(Refusal):
        top.do(user, away.away, days)


def test_each_debt_can_be_nudged_once_an_hour(top):
    top.do(ANA, attacks.attack, "Cade")
    top.do(ANA, attacks.attack, "Cade")
    top.do(ANA, reminders.nudge, "waiting 1")
    top.do(ANA, reminders.nudge, "waiting 2")
    top.now += HOUR - 61
    with pytest.raises(Refusal, match="in 2 minutes"):
        top.do(GM, reminders.nudge, "waiting 1")
    top.now += 61
    assert top.do(GM, reminders.nudge, "waiting 1").number == 1


def test_a_deadline_takes_the_usual_stance_in_an_exchange():
    arena = Arena(rival=True, stances="on", deadline="24h")
    arena.attack(stance=2)
    [answer] = after(arena, 24, fudge(0, 0)).outcomes
    assert "I answered for Ted" in told(answer) and arena.wounds("Ted")


def test_a_deadline_resists_a_resonance():
    top = Tabletop("in-nomine", deadline="24h")
    top.player(ANA, "Liar", "Band: Balseraph; Will: Superb; Vessel: 1")
    top.player(BEN, "Dupe", "Choir: Seraph; Will: Fair; Vessel: 1")
    options = dict.fromkeys(("essence", "modifier", "realm", "character"))
    top.do(ANA, powers.resonate, "Dupe", **options, secret=False, dice=fudge(0))
    [answer] = after(top, 24, fudge(0)).outcomes
    assert "I answered for Dupe" in told(answer) and len(answer.entry.action.rolls) == 2


def test_a_turn_is_not_owed_while_its_typed_attack_waits_for_the_defender(top):
    top.set("remind", "24h")
    top.do(GM, fights.start)
    top.do(ANA, attacks.attack, "Cade")
    assert [wait.is_turn for wait in after(top, 25).reminders] == [False]
    top.do(BEN, answers.answer, 1, Response(), dice=fudge(0, 4))
    assert [wait.is_turn for wait in after(top, 25).reminders] == [True]


def test_a_fight_does_not_rest_while_someone_plays_and_only_forgets_to_end_their_turn(top):
    top.set("deadline", "1d")
    top.do(GM, fights.start, None, "Bill, Cade")
    for _ in range(3):
        top.do(ANA, rolls.roll, "Sword", dice=fudge(0))
        for name in ("Cade", "Bill"):
            [passed] = after(top, 25).outcomes
            assert f"{name} is up" in told(passed) and "Nobody has played" not in told(passed)
