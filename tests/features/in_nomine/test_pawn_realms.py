"""A pawn is no tougher in mind or soul than in body, or than a full NPC."""

from itertools import product

import pytest

from bot.features.wounds import wounds
from tests.support.beings import being
from tests.support.tabletop import GM, Tabletop

pytestmark = pytest.mark.parametrize("realm", ["ethereal", "celestial"])


def struck(realm, track, level, blows):
    top = Tabletop("in-nomine")
    top.npc("Imp", being("Band: Djinn", track, ethereal=level, celestial=level))
    for damage in blows:
        top.do(GM, wounds.wound, "Imp", str(damage), realm)
    return top


def state(top):
    """Worse is lower. A Force that is lost counts as being out."""
    sheet, rules = top.sheet("Imp"), top.campaign.rules
    return sheet.penalty(rules) if sheet.can_act(rules) and not top.campaign.waiting else -9


@pytest.mark.parametrize(("blows", "expected"), [([1], -1), ([4], -1), ([5], -9), ([1, 1], -9)])
def test_a_pawn_is_hurt_and_then_out(realm, blows, expected):
    top = struck(realm, "Track: pawn", "Superb", blows)
    assert state(top) == expected
    top.do(GM, wounds.heal, "Imp", 4, realm)
    assert top.sheet("Imp").can_act(top.campaign.rules)


def test_a_pawn_never_fares_better_than_a_full_npc(realm):
    for level, damage in product(["Terrible", "Poor", "Fair"], [1, 3, 5, 9]):
        pawn, full = (struck(realm, track, level, [damage]) for track in ("Track: pawn", ""))
        assert state(pawn) <= state(full), (level, damage)


def test_a_short_track_of_ones_own_is_no_shield(realm):
    short, full = (struck(realm, t, "Fair", [9]) for t in ("Track: Dazed 1 at 1, Gone 1 at 3", ""))
    assert state(short) == state(full) == -3
