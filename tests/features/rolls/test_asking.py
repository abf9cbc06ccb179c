"""Whom a call for a roll asks, and with which trait."""

import pytest

from bot.features.characters import switching
from bot.features.combat import fights
from bot.features.history.adjust import Adjustment, adjust
from bot.features.history.undo import undo
from bot.features.rolls import calls
from bot.features.wounds import conditions, wounds
from bot.rules.refusal import Refusal
from bot.table.entry import Objection
from bot.table.presenters import View
from bot.ui.drawing.card import BAD, GOOD, NEUTRAL
from cogs.results import entry_card
from tests.support.club import fudge
from tests.support.tabletop import ANA, BEN, GM, Tabletop, shown, told


@pytest.fixture
def top():
    top = Tabletop()
    top.player(ANA, "Aria", "Agility: Great; Climbing: Good")
    top.player(ANA, "Spare", "Climbing: non-existent")
    top.player(BEN, "Borin", "Climbing: Great")
    top.do(ANA, lambda table: switching.make_active(table, ANA, table.find("Aria")))
    return top


def owing(top, number=1):
    call = top.campaign.waiting[number]
    return [top.campaign.characters[who].name for who in top.campaign.list_owing(call)]


def results(top):
    facts = (fact for facts in top.campaign.waiting[1].results.values() for fact in facts)
    return " ".join(map(str, View(top.campaign).lines(facts)))


def test_a_call_asks_active_characters_unless_it_names_others(top):
    top.do(GM, calls.ask, "Agility", None, secret=False)
    assert owing(top) == ["Aria", "Borin"]
    named = top.do(
        GM, calls.ask, "Agility # duck", None, secret=False, who="spa, Aria,", note="now"
    )
    assert owing(top, 2) == ["Spare", "Aria"]
    assert named.entry.ping == ANA and "duck · now" in told(named)
    top.npc("Rat", "Bite: Fair")
    for who, cause in [("Rat", "no player"), ("Nobody", "no character"), ("Spare", "Spare cannot")]:
        with pytest.raises(Refusal, match=cause):
            top.do(GM, calls.ask, "Climbing", None, secret=False, who=who)


def test_each_rolls_their_better_trait_as_it_stands_when_they_roll(top):
    called = top.do(
        GM, calls.ask, "Climbing or Agility vs Good", None, secret=False, who="party, Spare"
    )
    assert shown(called).title == "The GM calls for Climbing or Agility vs Good"
    top.do(GM, conditions.add_condition, "Aria", "lame", -2, "Agility", None)
    top.do(GM, calls.answer_for_the_rest, 1, dice=fudge(0, 0, 0))
    for result in ("Aria · Climbing Good", "Borin · Climbing Great", "Spare · Agility Fair"):
        assert result in results(top)


def test_the_gm_rolls_for_one_and_the_fallen_are_passed_over(top):
    top.do(GM, calls.ask, "Climbing", None, secret=False, who="Aria, Borin")
    with pytest.raises(Objection) as raised:
        top.do(GM, calls.answer_call, 1)
    borin = raised.value.offers[-1]
    assert borin.label == "Roll for Borin"
    with pytest.raises(Refusal, match="Only a GM"):
        top.do(ANA, calls.answer_for_one, 1, borin.detail)
    top.do(GM, calls.answer_for_one, 1, borin.detail, dice=fudge(0))
    assert owing(top) == ["Aria"]
    with pytest.raises(Refusal, match="no longer owes"):
        top.do(GM, calls.answer_for_one, 1, borin.detail)
    top.do(GM, wounds.wound, "Aria", "Incapacitated", None)
    assert owing(top) == []
    with pytest.raises(Refusal, match="Everyone who can"):
        top.do(GM, calls.answer_for_the_rest, 1)


@pytest.mark.parametrize(
    ("what", "rolled"), [("Longbow", "Archery Great → Great"), ('"Longbow"', "Poor → Poor")]
)
def test_a_weapons_name_stands_for_each_bearers_own_trait(what, rolled):
    top = Tabletop()
    top.player(ANA, "Aria", "Archery: Great; Weapon: Longbow +2 (Archery)")
    top.player(BEN, "Borin", "Longbow: Good")
    top.do(GM, calls.ask, what, None, secret=False)
    top.do(GM, calls.answer_for_the_rest, 1, dice=fudge(0, 0))
    aria, borin = View(top.campaign).lines(x[0] for x in top.campaign.waiting[1].results.values())
    assert rolled in f"{aria.text} {aria.strong}" and borin.strong == "→ Good"
    secret = top.do(GM, calls.ask, what, None, secret=True, dice=fudge(0, 0))
    order = top.do(GM, fights.start, what, dice=fudge(0, 0))
    assert ("Archery" in told(secret)) == ("Archery" in told(order)) == ("Archery" in rolled)


@pytest.mark.parametrize(
    ("vs", "dice", "color"),
    [
        ("Great", (0, 1), GOOD),
        ("Great", (-1, -1), BAD),
        ("Great", (0, -1), NEUTRAL),
        (None, (4, 4), NEUTRAL),
    ],
)
def test_a_finished_call_is_colored_when_everyone_fared_alike(top, vs, dice, color):
    what = "Agility or Climbing"
    call = top.do(GM, calls.ask, what, vs, secret=False)
    top.do(GM, calls.answer_for_the_rest, 1, dice=fudge(*dice))
    secret = top.do(GM, calls.ask, what, vs, secret=True, dice=fudge(*dice))
    assert {entry_card(top.campaign, each.entry).color for each in (call, secret)} == {color}


def test_adjust_and_undo_change_a_finished_calls_color():
    top = Tabletop()
    top.player(ANA, "Aria", "Agility: Fair; Luck: 1")
    call = top.do(GM, calls.ask, "Agility", "Great", secret=False).entry
    failed = top.do(ANA, calls.answer_call, 1, dice=fudge(0))
    assert entry_card(top.campaign, call).color == BAD
    bought = top.do(GM, adjust, top.history(failed), Adjustment(outcome="success"))
    assert entry_card(top.campaign, call).color == GOOD
    top.do(GM, undo, top.history(bought))
    assert entry_card(top.campaign, call).color == BAD
