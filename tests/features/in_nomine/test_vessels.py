"""Getting out of a vessel that is dead or down."""

import pytest

from bot.features.in_nomine import powers, symphony
from bot.features.wounds import wounds
from bot.rules.refusal import Refusal
from tests.support.beings import being
from tests.support.club import fudge
from tests.support.tabletop import ANA, GM, Tabletop, told

pytestmark = pytest.mark.parametrize(
    ("body", "blows"), [("boxes", ["Dead"]), ("boxes", ["9"]), ("capacity", ["9", "9"])]
)


def felled(body, blows, kind="Choir: Seraph"):
    top = Tabletop("in-nomine", wounds=body)
    top.player(ANA, "Iri", being(kind, "Vessel: Man 2; Vessel: Cat 1"))
    for damage in blows:
        top.do(GM, wounds.wound, "Iri", damage, None)
    assert not top.sheet("Iri").can_act(top.campaign.rules)
    return top


def test_an_angel_switches_to_another_vessel(body, blows):
    top = felled(body, blows)
    top.do(ANA, symphony.wear, "Cat", None)
    assert top.sheet("Iri").can_act(top.campaign.rules) and top.sheet("Iri").spare_vessels["Man"]


def test_an_angel_takes_celestial_form_and_acts_in_it(body, blows):
    top = felled(body, blows)
    assert "Failure" in told(top.do(ANA, symphony.take_form, None, None, dice=fudge(-1)))
    assert not top.sheet("Iri").can_act(top.campaign.rules)
    assert "Success" in told(top.do(ANA, symphony.take_form, None, None, dice=fudge(0)))
    assert "Success" in told(top.do(ANA, powers.resonate, None, dice=fudge(1)))
    top.do(ANA, symphony.leave_form, None)
    assert not top.sheet("Iri").can_act(top.campaign.rules)


def test_a_human_or_an_unconscious_mind_cannot(body, blows):
    unconscious = felled(body, blows)
    for _ in range(2):
        unconscious.do(GM, wounds.wound, "Iri", "9", "ethereal")
    for top in (unconscious, felled(body, blows, "Type: Soldier")):
        for command, first in ((symphony.wear, "Cat"), (symphony.take_form, None)):
            with pytest.raises(Refusal, match="too badly hurt"):
                top.do(ANA, command, first, None)
