"""Adjust and luck, with later play on top of the result that they change."""

from itertools import permutations

import pytest

from bot.features.characters import characters, npcs, switching
from bot.features.combat import attacks, fights
from bot.features.history import luck
from bot.features.history.adjust import Adjustment, adjust
from bot.features.history.undo import undo
from bot.features.reminders import answers
from bot.features.rolls import rolls
from bot.features.wounds import wounds
from bot.rules.actions.action import Response
from bot.rules.refusal import Refusal
from bot.table.entry import Objection
from tests.support.club import fudge
from tests.support.tabletop import ANA, BEN, GM, Tabletop, told

SCRATCH, HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH = range(5)


@pytest.fixture
def top():
    top = Tabletop()
    top.player(ANA, "Ilse", "Sword: Good; Weapon: Sword +2; Luck: 5")
    top.player(BEN, "Tam", "Sword: Fair; Weapon: Sword +2; Luck: 5")
    top.npc("Bandit", "Sword: Fair")
    return top


def strike(top, user, target, *totals):
    return top.do(user, attacks.attack, target, dice=fudge(*totals))


def bandit_strikes(top, *totals):
    top.do(GM, switching.make_active, GM, top.table().find("Bandit"))
    top.do(GM, lambda t: t.change(habits={t.find("Bandit").number: "Sword"}))
    strike(top, GM, "Ilse")
    number = max(top.campaign.waiting)
    return top.do(ANA, answers.answer, number, Response(), dice=fudge(*totals))


def harm(top, name, damage):
    return top.do(GM, wounds.wound, name, str(damage), None)


def change(top, outcome, /, **terms):
    return top.do(GM, adjust, top.history(outcome), Adjustment(**terms))


def spend(top, user, use, **options):
    def move(table):
        spender = table.acting(None)
        standing = (e for e in top.entries.values() if e.action and e.status == "standing")
        entry = luck.last_action(table, spender, use, list(standing))
        return luck.spend(table, spender, use, top.history(entry), **options)

    return top.do(user, move)


def test_a_later_blow_is_marked_again_and_can_then_be_reworked_itself(top):
    first, second = strike(top, ANA, "Bandit", 0, 0), strike(top, BEN, "Bandit", 0, 0)
    assert top.sheet("Bandit").wounds == (HURT, VERY_HURT)
    missed = change(top, first, outcome="failure")
    assert f"later damage of #{second.entry.number} is marked again" in told(missed)
    assert top.sheet("Bandit").wounds == (HURT,)
    spend(top, BEN, "raise")
    spend(top, BEN, "raise")
    assert top.sheet("Bandit").wounds == (VERY_HURT,)
    change(top, missed, outcome="as rolled")
    assert top.sheet("Bandit").wounds == (HURT, VERY_HURT)


@pytest.mark.parametrize("order", list(permutations(range(3))))
def test_wounds_reworked_in_any_order_end_as_if_they_had_been_so_at_first(top, order):
    blows = [harm(top, "Bandit", 3) for _ in range(3)]
    for extras in ((-9, 2, -2), (0, -9, 0)):
        for place in order:
            blows[place] = change(top, blows[place], modifiers={0: extras[place]})
    assert top.sheet("Bandit").wounds == (HURT, VERY_HURT)


def test_luck_reaches_a_blow_after_the_turn_has_passed_and_leaves_the_turn_alone(top):
    top.do(GM, fights.start, None, None)
    for user in (ANA, BEN):
        strike(top, user, "Bandit", 0, 0)
        top.do(user, fights.next_turn)
    fight = top.campaign.fights
    spend(top, ANA, "raise")
    spend(top, ANA, "raise")
    assert top.sheet("Bandit").wounds == (HURT, VERY_HURT)
    assert top.campaign.fights == fight


def test_undoing_a_reworking_puts_the_later_damage_back_as_it_was(top):
    first, second = harm(top, "Bandit", 3), harm(top, "Bandit", 3)
    worse = change(top, first, modifiers={0: 2})
    # The boxes are the same as before, but each now belongs to the other blow.
    with pytest.raises(Objection, match=f"#{worse.entry.number}"):
        top.do(GM, undo, top.history(second))
    top.do(GM, undo, top.history(worse))
    top.do(GM, undo, top.history(second))
    assert top.sheet("Bandit").wounds == (HURT,)


def test_a_blow_that_found_no_box_lands_once_there_is_one(top):
    first = harm(top, "Bandit", 9)
    harm(top, "Bandit", 9)
    assert top.campaign.waiting
    change(top, first, spared=True)
    assert top.sheet("Bandit").wounds == (NEAR_DEATH,) and not top.campaign.waiting


def test_a_wound_that_was_a_miss_goes_beneath_a_later_softened_one(top):
    first = harm(top, "Ilse", 0)
    harm(top, "Ilse", 5)
    spend(top, ANA, "soften")
    change(top, first, modifiers={0: 3})
    assert top.sheet("Ilse").wounds == (SCRATCH, HURT)


def test_a_later_attacker_need_not_be_in_the_campaign_still(top):
    first = harm(top, "Ilse", 3)
    bandit_strikes(top, 4, 0)
    top.do(GM, npcs.remove, "Bandit")
    change(top, first, spared=True)
    assert top.sheet("Ilse").wounds == (HURT,)


def test_an_edit_of_the_wounds_is_named_as_what_stands_in_the_way(top):
    first = harm(top, "Ilse", 3)
    ilse = top.table().find("Ilse")
    edit = top.do(
        GM, characters.rewrite, ilse, ilse.sheet.heal_by(1, "corporeal", top.table().rules)
    )
    with pytest.raises(Refusal, match=f"#{edit.entry.number}"):
        change(top, first, spared=True)


def test_later_damage_is_not_marked_again_under_other_rules(top):
    first = harm(top, "Bandit", 1)
    harm(top, "Bandit", 3)
    top.set("track", "Hurt 1 at 4")
    with pytest.raises(Refusal, match="Too much has changed"):
        change(top, first, spared=True)


def test_soften_outlasts_a_parry_the_end_of_the_fight_and_a_rest(top):
    top.do(GM, fights.start, None, [])
    harm(top, "Ilse", 1)
    harm(top, "Ilse", 5)
    bandit_strikes(top, -4, 0)
    top.do(GM, fights.end)
    top.do(GM, wounds.rest, "weeks", 1, None)
    assert top.sheet("Ilse").wounds == (HURT,)
    assert "still counts" in told(spend(top, ANA, "soften"))
    assert top.sheet("Ilse").wounds == ()


def test_soften_ends_when_the_victim_acts_but_not_when_an_older_act_is_adjusted(top):
    old = top.do(ANA, rolls.roll, "Sword", dice=fudge(0))
    harm(top, "Ilse", 5)
    change(top, old, vs="Good")
    spend(top, ANA, "soften")
    acted = top.do(ANA, rolls.roll, "Sword", dice=fudge(0))
    with pytest.raises(Refusal, match=f"has acted in #{acted.entry.number}"):
        spend(top, ANA, "soften")


def test_a_tap_that_would_buy_nothing_asks_first(top):
    top.do(ANA, rolls.roll, "Sword vs Superb", dice=fudge(0))
    with pytest.raises(Objection, match="as they are"):
        spend(top, ANA, "raise", ask=True)
    spend(top, ANA, "raise")
    assert "Success" in told(spend(top, ANA, "raise", ask=True))
    strike(top, ANA, "Bandit", 0, 0)
    with pytest.raises(Objection):
        spend(top, ANA, "raise", ask=True)
    top.do(ANA, rolls.roll, "Sword", dice=fudge(0))
    assert "Great" in told(spend(top, ANA, "raise", ask=True))


def test_a_bought_success_is_not_raised(top):
    top.do(ANA, rolls.roll, "Sword vs Superb", dice=fudge(0))
    spend(top, ANA, "succeed")
    with pytest.raises(Refusal, match="keep the point"):
        spend(top, ANA, "raise")


def test_only_a_wound_can_be_waived_and_as_rolled_brings_it_back(top):
    roll = top.do(ANA, rolls.roll, "Sword", dice=fudge(0))
    with pytest.raises(Refusal, match="no wound to waive"):
        change(top, roll, spared=True)
    spared = change(top, strike(top, ANA, "Bandit", 0, 0), spared=True)
    change(top, spared, outcome="as rolled")
    assert top.sheet("Bandit").wounds == (HURT,)


def test_numbered_dice_take_a_number_for_their_difficulty(top):
    roll = top.do(ANA, rolls.roll, "2d100+3", dice=[70, 80])
    with pytest.raises(Refusal, match="need a number"):
        change(top, roll, vs="Good")
    assert "vs 150" in told(change(top, roll, vs="150"))
