"""NPCs who fight beside the party, and what the one tap makes of them."""

import pytest

from bot.features.characters import ready_made
from bot.features.combat import fights, turn_actions
from bot.features.combat.turn_offers import controls
from bot.features.combat.turn_order import set_side
from bot.features.history.undo import undo
from bot.features.wounds import wounds
from bot.rules.refusal import Refusal
from tests.features.combat.test_turns import ARMED, fight, order, primary
from tests.support.club import fudge
from tests.support.tabletop import ANA, BEN, GM, Tabletop, told


@pytest.fixture
def top():
    top = Tabletop()
    top.player(ANA, "Bill", ARMED)
    top.npc("Squire", ARMED)
    top.npc("Goblin", f"{ARMED}; Track: pawn", 3)
    return top


def test_an_ally_is_no_foe_and_fights_the_foes(top):
    top.do(GM, set_side, "Squire", "party")
    top.do(GM, wounds.wound, "Squire", "1", None)
    assert "Against the party: Goblin ×3." in told(top.do(GM, fights.start))
    assert primary(top).label == "Attack Goblin 1 (Sword)"
    assert controls(top.campaign, fight(top)).targets[-1].label == "Squire (same side)"
    top.do(GM, fights.next_turn)
    assert primary(top).label == "Attack Goblin 1 (Sword)"
    top.do(GM, wounds.wound, "Goblin", "9", None)
    assert primary(top).label == "End the fight"


def test_the_fight_goes_on_while_an_ally_stands(top):
    top.do(GM, set_side, "Squire", "ally")
    top.do(GM, fights.start, None, "Goblin, Bill, Squire")
    top.do(GM, wounds.wound, "Bill", "9", None)
    assert primary(top).label == "Attack Squire (Sword)"


def test_a_ready_made_character_is_no_foe(top):
    top.do(GM, ready_made.offer, "Squire")
    top.do(GM, fights.start)
    assert order(top) == ["Bill", "Goblin ×3"]
    top.do(GM, fights.reorder, "Bill, Squire")
    assert primary(top).label == "Attack Goblin 1 (Sword)"
    with pytest.raises(Refusal, match="on offer"):
        top.do(GM, set_side, "Squire", "foes")


def test_a_change_of_side_calls_the_turn_again_and_can_be_undone(top):
    top.do(GM, fights.start)
    stale = primary(top)
    assert stale.label == "Attack Squire (Sword)"
    moved = top.do(GM, set_side, "Squire", "party")
    assert [(call.round, call.up) for call in moved.entry.turns] == [
        (1, top.table().find("Bill").number)
    ]
    with pytest.raises(Refusal, match="turn is over"):
        top.do(ANA, turn_actions.strike, stale.number, stale.detail)
    top.do(GM, undo, top.history(moved))
    assert primary(top) == stale


def test_a_turncoat_leaves_the_groups_turn_and_newcomers_join_their_own_side(top):
    top.do(GM, fights.start, None, "Bill, Goblin, Squire")
    top.do(GM, fights.next_turn)
    top.do(GM, fights.next_turn)
    top.do(GM, set_side, "Goblin 1", "party")
    assert order(top) == ["Bill", "Goblin ×2", "Goblin 1", "Squire"]
    assert fight(top).place == 3
    top.npc("Goblin", f"{ARMED}; Track: pawn", 2)
    top.do(GM, fights.join, "Goblin")
    assert order(top) == ["Bill", "Goblin ×4", "Goblin 1", "Squire"]


def test_a_blow_at_ones_own_side_is_said_to_be_one(top):
    top.do(GM, set_side, "Squire", "party")
    top.do(GM, fights.start)
    own = controls(top.campaign, fight(top)).targets[-1]
    blow = top.do(ANA, turn_actions.strike, own.number, own.detail, dice=fudge(0, 0))
    assert "Squire is on the same side." in told(blow)


def test_with_no_foes_the_card_says_that_each_fights_alone(top):
    top.player(BEN, "Cade", ARMED)
    top.do(GM, set_side, "Squire", "party")
    assert "each fights alone" in told(top.do(GM, fights.start, None, "Bill, Squire, Cade"))
    assert primary(top).label == "Attack Cade (Sword)"


def test_only_a_gm_chooses_a_side_and_a_hidden_npc_changes_it_in_secret(top):
    with pytest.raises(Refusal, match="GM"):
        top.do(ANA, set_side, "Squire", "party")
    top.npc("Spy", ARMED, hidden=True)
    assert top.do(GM, set_side, "Spy", "party").entry.secret


def test_a_fallen_ally_is_not_cleared_away(top):
    top.do(GM, set_side, "Squire", "party")
    top.do(GM, fights.start)
    rout = top.do(GM, wounds.wound, "Goblin, Squire", "9", None)
    top.do(GM, fights.clear_fallen, rout.entry)
    assert [each.name for each in top.campaign.characters.values()] == ["Bill", "Squire"]
