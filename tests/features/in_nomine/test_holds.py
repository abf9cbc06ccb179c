"""Holds on those who are hidden or gone."""

import pytest

from bot.features.characters import npcs
from bot.features.history.undo import undo
from bot.features.in_nomine import powers
from bot.rules.refusal import Refusal
from tests.features.in_nomine.test_secrets import seen
from tests.support.beings import being
from tests.support.club import fudge
from tests.support.tabletop import ANA, GM, Tabletop


def hide(top, name):
    top.do(GM, npcs.show, name, hidden=True)


def remove(top, name):
    top.do(GM, npcs.remove, name)


def holding(order, *names):
    top = Tabletop("in-nomine")
    top.player(ANA, "Iri", being(f"Choir: {order}"))
    for name in names:
        top.npc(name, being("Type: Soldier"))
        if order == "Lilim":
            top.do(ANA, powers.invoke_geas, name, 6, None, secret=False, dice=fudge(0))
        else:
            dice = fudge(1) if order in ("Cherub", "Djinn") else fudge(1, 0)
            top.do(ANA, powers.resonate, name, dice=dice)
    assert len(held(top)) == len(names)
    return top


def held(top):
    return [bond.other for bond in top.table().find("Iri").bonds.values()]


@pytest.mark.parametrize("user", [ANA, GM])
@pytest.mark.parametrize("vanish", [hide, remove])
@pytest.mark.parametrize("order", ["Cherub", "Djinn", "Kyriotate", "Shedite", "Lilim"])
def test_a_hold_is_released_without_naming_who_is_out_of_sight(order, vanish, user):
    top = holding(order, "Maud")
    vanish(top, "Maud")
    dice = fudge(1) if order in ("Cherub", "Djinn") else ()
    released = top.do(user, powers.release, None, 0, None, "Iri", dice=dice)
    assert not held(top) and not released.entry.secret
    undone = top.do(GM, undo, top.history(released))
    assert held(top) == [2]
    assert "someone out of sight" in seen(released) and "Maud" not in seen(released) + seen(undone)


def test_a_failed_roll_keeps_the_attunement():
    top = holding("Cherub", "Maud")
    hide(top, "Maud")
    assert "Failure" in seen(top.do(ANA, powers.release, None, None, None, None, dice=fudge(0)))
    assert held(top) == [2]


def test_one_of_several_holds_must_be_named():
    top = holding("Kyriotate", "Maud", "Otto", "Pell")
    hide(top, "Maud")
    hide(top, "Otto")
    for target in (None, "Mau"):
        with pytest.raises(Refusal) as refusal:
            top.do(ANA, powers.release, target, None, None, None)
        assert "Maud" not in str(refusal.value)
    names = list(powers.list_holds(top.table(ANA), top.table().find("Iri")))
    assert names == ["someone out of sight (1)", "someone out of sight (2)", "Pell"]
    top.do(ANA, powers.release, names[1], None, None, None)
    assert held(top) == [2, 4]
    assert "Maud" not in seen(top.do(ANA, powers.release, "maud", None, None, None))
    assert held(top) == [4]


@pytest.mark.parametrize("vanish", [hide, remove])
def test_control_does_not_name_a_host_who_is_out_of_sight(vanish):
    top = holding("Shedite", "Maud")
    vanish(top, "Maud")
    with pytest.raises(Refusal, match="Iri's host is out of sight"):
        top.do(ANA, powers.control_host, None, None, secret=False)
