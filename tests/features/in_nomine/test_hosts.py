"""Whose side a Kyriotate's or a Shedite's host is on."""

import pytest

from bot.features.combat import allegiance, attackers, fights, standing
from bot.features.combat.fight_facts import Foes
from bot.features.combat.turn_offers import controls
from bot.features.history.undo import undo
from bot.features.in_nomine import powers
from bot.features.wounds import wounds
from tests.features.in_nomine.test_secrets import resist
from tests.support.beings import being
from tests.support.club import fudge
from tests.support.tabletop import ANA, GM, Tabletop, told


def fight_of(top):
    [fight] = top.campaign.fights.values()
    return fight


def foes(top):
    return [foe.name for foe in standing.foes(top.campaign, fight_of(top))]


def brawl(order, more=""):
    top = Tabletop("in-nomine")
    top.player(ANA, "Iri", being(f"Choir: {order}; Fighting: Good"))
    top.npc("Thug", being(f"Type: Soldier; Fighting: Fair{more}"), 2)
    top.do(GM, fights.start, order="Iri, Thug")
    top.do(ANA, powers.resonate, "Thug 1", dice=fudge(1, 0))
    return top


@pytest.mark.parametrize("order", ["Kyriotate", "Shedite"])
def test_a_host_is_on_the_partys_side_until_it_is_released(order):
    top = brawl(order)
    buttons = controls(top.campaign, fight_of(top))
    assert buttons.offers[0].label.startswith("Attack Thug 2")
    assert [offer.label for offer in buttons.targets] == ["Thug 2", "Thug 1 (same side)"]
    table = top.table(ANA)
    assert attackers.list_targets(table, table.find("Iri"))[0].name == "Thug 2"
    top.do(GM, fights.next_turn)
    assert foes(top) == ["Thug 2"]
    top.do(GM, wounds.wound, "Thug 2", "9", None)
    assert standing.is_decided(top.campaign, fight_of(top))
    top.do(ANA, powers.release, None, None, None, None)
    assert not standing.is_decided(top.campaign, fight_of(top)) and foes(top) == ["Iri"]


def test_a_host_sits_out_its_groups_attack():
    top = brawl("Kyriotate", "; Track: pawn")
    top.do(GM, fights.next_turn)
    assert [c.name for c in standing.list_attackers(top.campaign, fight_of(top))] == ["Thug 2"]
    assert foes(top) == ["Iri", "Thug 1"]
    top.do(GM, fights.next_turn)
    assert fight_of(top).up.fighters == (2,) and foes(top) == ["Thug 2"]


def imps():
    top = Tabletop("in-nomine")
    top.player(ANA, "Iri", being("Choir: Kyriotate; Fighting: Good"))
    top.npc("Imp", being("Type: Soldier; Fighting: Fair; Track: pawn"), 3)
    return top


def slots(top):
    return [standing.slot_name(top.campaign, slot) for slot in fight_of(top).order]


def test_a_host_from_a_group_of_pawns_starts_a_fight_in_a_turn_of_its_own():
    top = imps()
    top.do(ANA, powers.resonate, "Imp 1", dice=fudge(1, 0))
    started = top.do(GM, fights.start)
    assert started.entry.find(Foes) == [Foes(((3, 2),))]
    assert "Against the party: Imp ×2." in told(started)
    assert slots(top) == ["Iri", "Imp 1", "Imp ×2"]


def test_a_host_taken_in_a_fight_leaves_its_groups_turn_until_that_is_undone():
    top = imps()
    top.do(GM, fights.start)
    taken = top.do(ANA, powers.resonate, "Imp 1", dice=fudge(1, 0))
    assert slots(top) == ["Iri", "Imp ×2", "Imp 1"]
    top.do(GM, fights.next_turn)
    top.do(GM, undo, top.history(taken))
    assert slots(top) == ["Iri", "Imp ×3"] and fight_of(top).place == 1


def test_newcomers_join_their_group_and_not_a_freed_host_as_well():
    top = imps()
    top.do(GM, fights.start)
    top.do(ANA, powers.resonate, "Imp 1", dice=fudge(1, 0))
    top.do(ANA, powers.release, None, None, None, None)
    top.npc("Imp 4", being("Type: Soldier; Track: pawn"))
    top.do(GM, fights.join, "Imp 4")
    assert slots(top) == ["Iri", "Imp ×3", "Imp 1"]


def test_a_cast_is_searched_for_hosts_once():
    top = brawl("Kyriotate")
    hosts = allegiance.find_friendly_hosts(top.campaign)
    assert hosts == {2} and allegiance.find_friendly_hosts(top.campaign) is hosts


def test_a_new_fight_does_not_list_a_host_as_a_foe():
    top = brawl("Kyriotate", "; Track: pawn")
    top.do(GM, fights.end)
    assert "Against the party: Thug 2." in told(top.do(GM, fights.start))
    top.do(GM, wounds.wound, "Thug", "9", None)
    assert [c.name for c in standing.list_fallen_npcs(top.campaign, (2, 3))] == ["Thug 2"]


def test_a_foes_host_keeps_its_side_and_is_not_its_target():
    top = Tabletop("in-nomine")
    top.player(ANA, "Iri", being("Type: Soldier"))
    top.npc("Vane", being("Band: Shedite"))
    top.do(GM, fights.start, order="Vane, Iri")
    top.do(GM, powers.resonate, "Iri", character="Vane", dice=fudge(1))
    resist(top, fudge(0))
    assert not foes(top) and not standing.is_decided(top.campaign, fight_of(top))
    top.do(GM, fights.next_turn)
    assert foes(top) == ["Vane"]
