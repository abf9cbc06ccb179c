"""Treating wounds, and the Song of Healing."""

import pytest

from bot.features.history import luck
from bot.features.history.adjust import Adjustment, adjust
from bot.features.history.undo import undo
from bot.features.in_nomine import powers
from bot.features.reminders import answers
from bot.features.wounds import wounds
from bot.features.wounds.treatment import treat
from bot.rules.refusal import Refusal
from tests.support.club import fudge
from tests.support.tabletop import ANA, BEN, GM, Tabletop, shown, told

SCRATCH, HURT, VERY_HURT, INCAPACITATED, NEAR_DEATH = range(5)


def ward(ruleset="fudge", patient="Sword: Good; Luck: 1", **settings):
    top = Tabletop(ruleset, **settings)
    top.player(ANA, "Aria", "First Aid: Poor; Medicine: Good; Luck: 1")
    top.player(BEN, "Borin", patient)
    return top


def harm(top, *damage, realm=None):
    return [top.do(GM, wounds.wound, "Borin", str(each), realm) for each in damage][-1]


def tend(top, roll):
    return top.do(ANA, treat, "Borin", None, None, dice=fudge(roll))


def refused(top, why):
    with pytest.raises(Refusal, match=why):
        top.do(ANA, treat, "Borin", None, None)


@pytest.mark.parametrize(
    ("roll", "left"),
    [
        (-1, (SCRATCH, NEAR_DEATH)),
        (0, (INCAPACITATED,)),
        (1, (VERY_HURT,)),
        (2, (HURT,)),
        (4, (HURT,)),
    ],
)
def test_a_treatment_heals_by_its_result_and_only_once(roll, left):
    top = ward()
    refused(top, "no lasting wound")
    harm(top, 1, 9)
    assert "uses Medicine by default" in told(tend(top, roll))
    assert top.sheet("Borin").wounds == left
    refused(top, "treated once already")


def test_a_new_wound_does_not_earn_an_old_one_a_second_treatment():
    top = ward()
    harm(top, 7)
    tend(top, 0)
    harm(top, 1)
    tend(top, 2)
    assert top.sheet("Borin").wounds == (VERY_HURT,)


def test_a_lowered_wound_takes_the_box_of_a_treated_one():
    top = ward()
    harm(top, 5)
    tend(top, 0)
    harm(top, 5)
    tend(top, 0)
    assert top.sheet("Borin").wounds == (HURT,)


def test_a_wound_stays_treated_as_it_heals_and_its_successor_is_fresh():
    top = ward()
    harm(top, 3, 5)
    tend(top, -1)
    top.do(GM, wounds.rest, "weeks", 1, None)
    refused(top, "treated once already")
    top.do(GM, wounds.rest, "weeks", 1, None)
    harm(top, 3)
    tend(top, 0)
    assert top.sheet("Borin").wounds == ()


def test_luck_and_undo_reach_a_treatment_and_the_wound_beneath_it():
    top = ward()
    wound = harm(top, 7)
    failed = tend(top, -1)
    lucky = top.do(ANA, luck.spend, top.table().find("Aria"), "raise", top.history(failed))
    assert top.sheet("Borin").wounds == (VERY_HURT,)
    milder = top.do(GM, adjust, top.history(wound), Adjustment(modifiers={0: -2}))
    assert top.sheet("Borin").wounds == (HURT,)
    refused(top, "treated once already")
    for outcome in (milder, lucky, failed):
        top.do(GM, undo, top.history(outcome))
    tend(top, 1)
    assert top.sheet("Borin").wounds == (HURT,)


def test_hit_points_are_treated_once_each():
    top = ward(patient="HP: 20/20", wounds="HP")
    harm(top, 9)
    tend(top, 0)
    refused(top, "treated once already")
    harm(top, 1)
    tend(top, 2)
    assert top.sheet("Borin").counters["hp"].value == 13


def test_grofzg_heals_from_its_own_good():
    top = Tabletop("grofzg")
    top.player(ANA, "Aria", "healing 4")
    top.player(BEN, "Borin", "sword 4")
    harm(top, 3)
    top.do(ANA, treat, "Borin", None, None, dice=[2, 2, 2])
    assert top.sheet("Borin").wounds == (1,)


def test_a_player_names_a_trait_and_an_odd_one_is_pointed_out():
    top = ward()
    harm(top, 3)
    with pytest.raises(Refusal, match="Only a GM names a level"):
        top.do(ANA, treat, "Borin", "Superb", None)
    odd = top.do(BEN, treat, "Borin", "Sword", None, dice=fudge(0))
    assert "Sword is not a usual healing trait" in told(odd)


SINGER = "Choir: Seraph; Ethereal Forces: Good; Song: Ethereal Healing"


def sing(top, user, character, roll):
    options = {"essence": None, "bonus": None, "negate": False, "secret": False}
    options |= {"target": "Borin", "character": character}
    return top.do(user, powers.sing, "Ethereal Healing", dice=fudge(roll), **options)


def test_a_song_of_healing_is_not_resisted_and_the_gm_heals_once_in_its_realm():
    top = ward("in-nomine", "Choir: Cherub; Ethereal Forces: Superb")
    top.player(ANA, "Iri", SINGER)
    harm(top, 3)
    harm(top, 7, realm="ethereal")
    assert "Heal" not in [offer.label for offer in shown(sing(top, ANA, "Iri", -1)).offers]
    [heal] = [offer for offer in shown(sing(top, ANA, "Iri", 1)).offers if offer.label == "Heal"]
    with pytest.raises(Refusal):
        top.do(BEN, answers.rule, heal.number, heal.detail)
    top.do(GM, answers.rule, heal.number, heal.detail)
    assert (top.sheet("Borin").mind, top.sheet("Borin").wounds) == ((1,), (HURT,))
    assert not top.campaign.waiting


def test_an_npcs_song_of_healing_is_not_named_to_the_players():
    top = ward("in-nomine", "Choir: Cherub")
    top.npc("Vane", SINGER)
    entry = sing(top, GM, "Vane", 0).entry
    seen = [
        shown(entry, top.campaign).title,
        *(o.label for o in shown(entry, top.campaign).offers),
        *(str(x) for x in shown(entry, top.campaign).lines if x.only is None),
    ]
    assert "For the GM" in seen and "heal" not in " ".join(seen).lower()


@pytest.mark.parametrize("ruleset", ["fudge", "grofzg", "in-nomine"])
def test_healing_says_whom_it_did_no_good(ruleset):
    top = Tabletop(ruleset)
    top.player(ANA, "Aria", "Luck: 1")
    top.npc("Borin", "Luck: 1")
    nothing = told(top.do(GM, wounds.heal, "Borin", None, None))
    assert "Borin is not healed" in nothing and "wound to heal" in nothing
    harm(top, 3)
    assert "Borin needs a longer rest" in told(top.do(GM, wounds.rest, "minutes", None, "Borin"))
    some = told(top.do(GM, wounds.heal, "Aria, Borin", None, None))
    assert some.startswith("Borin is treated for 1 level") and "Aria has no" in some


@pytest.mark.parametrize("ruleset", ["fudge", "in-nomine"])
def test_the_dead_are_neither_treated_nor_rested(ruleset):
    top = ward(ruleset)
    harm(top, 3, "Dead")
    healed = top.do(GM, wounds.heal, "Borin", 3, None)
    assert shown(healed).title == "Borin is not healed" and not healed.entry.changes
    rested = top.do(GM, wounds.rest, "weeks", 2, "Borin")
    assert shown(rested).title == "Nobody rests"
    for outcome in (healed, rested, top.do(GM, wounds.rest, "days", None, None)):
        assert "Borin is dead, and past all healing." in told(outcome)
    refused(top, "past all treatment")
