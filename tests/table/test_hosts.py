"""Whose side a Kyriotate's or a Shedite's host is on."""

import pytest

from bot.features.combat import attackers, fights, standing
from bot.features.combat.turn_offers import controls
from bot.features.in_nomine import powers
from bot.features.wounds import wounds
from tests.support.beings import being
from tests.support.club import fudge
from tests.support.tabletop import ANA, GM, Tabletop, told
from tests.table.test_secrets import resist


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
    assert attackers.targets_for(table, table.find("Iri"))[0].name == "Thug 2"
    top.do(GM, fights.next_turn)
    assert foes(top) == ["Thug 2"]
    top.do(GM, wounds.wound, "Thug 2", "9", None)
    assert standing.is_decided(top.campaign, fight_of(top))
    top.do(ANA, powers.release, None, None, None, None)
    assert not standing.is_decided(top.campaign, fight_of(top)) and foes(top) == ["Iri"]


def test_a_host_sits_out_its_groups_attack():
    top = brawl("Kyriotate", "; Track: pawn")
    top.do(GM, fights.next_turn)
    assert [c.name for c in standing.attackers(top.campaign, fight_of(top))] == ["Thug 2"]
    assert foes(top) == ["Iri"]


def test_a_new_fight_does_not_list_a_host_as_a_foe():
    top = brawl("Kyriotate", "; Track: pawn")
    top.do(GM, fights.end)
    assert "Against the party: Thug 2." in told(top.do(GM, fights.start))
    top.do(GM, wounds.wound, "Thug", "9", None)
    assert [c.name for c in standing.fallen_npcs(top.campaign, (2, 3))] == ["Thug 2"]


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
