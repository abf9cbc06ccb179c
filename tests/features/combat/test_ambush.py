"""What players learn when a hidden NPC wounds them, or is wounded beside them."""

import pytest

from bot.features.wounds import wounds
from bot.rules.actions.attack import AttackEvent
from bot.rules.actions.damage import Damage, DamageEvent, Landed
from bot.rules.sheet.injury import Hurt
from bot.table.presenters import View
from bot.table.visibility import Viewer
from tests.support.fighting import Arena
from tests.support.tabletop import ANA, GM, shown

BILL, TED, HIDDEN = 1, 2, 3


def landings(outcome, user):
    return Viewer(user, gm=user == GM).filter_facts(outcome.entry.find(Landed))


def test_a_hidden_group_leaves_one_wound_on_the_card():
    arena = Arena("Sword: Fair")
    arena.npc("Ninja", "Sword: Fair", 3, hidden=True)
    arena.attack(3, 0, -1, 0, by=GM, target="Bill", character="Ninja")
    assert [each.damage.amount for each in landings(arena.last, GM) if each.damage] == [5, 2, 1, 5]
    assert landings(arena.last, ANA) == [Landed(BILL, Hurt("is", "Very Hurt"), Damage(5))]
    assert arena.last.entry.headline == AttackEvent.AMBUSH(whom=BILL)


def test_hit_points_lost_to_a_hidden_group_are_one_sum():
    arena = Arena("Sword: Fair; Counter: HP 20/20", wounds="HP")
    arena.npc("Ninja", "Sword: Fair", 3, hidden=True)
    arena.attack(3, 0, -1, 0, by=GM, target="Bill", character="Ninja")
    assert landings(arena.last, ANA) == [Landed(BILL, Hurt("points", "HP", 8), Damage(8))]


def test_a_hidden_group_leaves_one_button_for_the_gm():
    arena = Arena("sword 1", "sword 1", game="grofzg")
    arena.npc("Ninja", "sword 9", 6, hidden=True)
    arena.attack(by=GM, target="Bill", character="Ninja")
    assert len(arena.campaign.waiting) > 1
    assert [offer.kind for offer in shown(arena.last).offers].count("ruling") == 1


@pytest.mark.parametrize("hidden", [False, True])
def test_an_npcs_celestial_blow_never_shows_its_damage(hidden):
    arena = Arena("Will: Fair", game="in-nomine")
    arena.npc("Imp", "Will: Great", hidden=hidden)
    arena.attack(*[2, 0] * hidden, by=GM, target="Bill", character="Imp", realm="celestial")
    if not hidden:
        arena.defend(2, 0, by=ANA)
    [damage] = arena.last.entry.find(Damage)
    assert damage.amount > 0 and not damage.readable(ANA)
    assert [each.damage for each in landings(arena.last, ANA)] == [None]


def test_visible_victims_stay_on_the_card_beside_a_hidden_one():
    arena = Arena()
    arena.npc("Duke", "Sword: Fair", hidden=True)
    outcome = arena.do(GM, wounds.wound, "Bill, Duke, Ted", "3", None)
    entry, view = outcome.entry, View(outcome.campaign, outcome.entry)
    assert [each.who for each in landings(outcome, GM)] == [BILL, HIDDEN, TED]
    assert [(each.who, each.damage.amount) for each in landings(outcome, ANA)] == [
        (BILL, 3),
        (TED, 3),
    ]
    assert not entry.secret and entry.headline == DamageEvent.TAKEN((BILL, TED))
    seen = Viewer(ANA).filter_facts(entry.facts)
    assert "Duke" in str(view.lines(entry.facts))
    assert "Duke" not in str([view.lines(seen), view.reasons(seen)])
