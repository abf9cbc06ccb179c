"""Gauges are compared as data, and an entry keeps the ones that moved."""

import pytest

from bot.features.history.undo import undo
from bot.features.wounds import conditions, wounds
from bot.features.wounds.gauges import PoolsMoved
from bot.rules.facts import GM as GMS
from bot.rules.refusal import Refusal
from bot.rules.sheet.gauges import Boxes, Conditions, Gauge, Pool, SecretConditions, Signs
from bot.rules.sheet.wound_track import DEAD
from bot.table.visibility import PUBLIC
from tests.support.tabletop import ANA, GM, Tabletop, shown, told

BRUISES = "Bruised 2 at 1, Down 1 at 6 (out)"


def test_a_wound_records_the_box_that_was_marked():
    top = Tabletop()
    top.player(ANA, "Bill", "Sword: Good")
    blow = top.do(GM, wounds.wound, "Bill", "3", None)
    assert blow.entry.find(Gauge) == [Boxes(who=1, marks=(1,), penalty=-1)]


@pytest.mark.parametrize("sheet", ["Sword: Good", "Track: pawn", f"Track: {BRUISES}"])
def test_a_past_entry_keeps_its_track(sheet):
    top = Tabletop(track="4/2/2")
    top.npc("Ted", sheet)
    blow = top.do(GM, wounds.wound, "Ted", "3", None)
    top.set("track", "Nicked 1 at 1, Cut 3 at 2 (-1), Felled 1 at 4 (out)")
    assert "■" in told(blow)
    assert shown(blow.entry, top.campaign) == shown(blow)


def test_players_learn_of_an_npcs_hit_points_only_that_it_is_wounded():
    top = Tabletop(wounds="HP")
    top.npc("Ted", "HP: 9/9")
    entry = top.do(GM, wounds.wound, "Ted", "2", None).entry
    assert entry.find(PoolsMoved) == [
        PoolsMoved(1, (Pool(name="HP", value=7, maximum=9),), only=GMS)
    ]
    assert PUBLIC.filter_facts(entry.find(Gauge)) == [Signs(who=1, word="wounded")]


def test_a_secret_condition_is_in_no_gauge_that_players_get():
    top = Tabletop()
    top.player(ANA, "Bill", "Sword: Good")
    entry = top.do(GM, conditions.add_condition, "Bill", "cursed", -1, None, None, True).entry
    [gauge] = entry.find(Gauge)
    assert isinstance(gauge, SecretConditions) and gauge.conditions[0].name == "cursed"
    assert gauge.only == GMS
    assert top.table().find("Bill").read_gauges(top.campaign.rules)["conditions"] == Conditions()


@pytest.mark.parametrize(
    ("track", "boxes", "kills"),
    [
        (f"{BRUISES}, Dead at 10", (2, 1, 1), 10),
        (f"{BRUISES}, Dead 1 at 10", (2, 1, 1), 10),
        (f"{BRUISES}, dead", (2, 1, 1), 8),
        ("4/2/2, Dead at 12", (4, 2, 2, 1, 1, 1), 12),
        ("Scratch 4, Dead", (4, 1, 1, 1, 1, 1), 11),
    ],
)
def test_a_track_may_end_in_death_with_no_count_of_boxes(track, boxes, kills):
    top = Tabletop()
    top.set("track", track)
    read = top.campaign.rules.track
    assert read.boxes == boxes
    assert read.rank(kills) == DEAD != read.rank(kills - 1)
    assert read.wounds[-1].disables


def test_death_must_start_past_the_worst_wound():
    with pytest.raises(Refusal, match="more damage than the one before"):
        Tabletop().set("track", f"{BRUISES}, Dead at 5")


@pytest.mark.parametrize(("old", "new"), [("boxes", "capacity"), ("capacity", "boxes")])
@pytest.mark.parametrize("strength", ["Terrible", "Poor", "Fair", "Superb"])
@pytest.mark.parametrize("damage", ["1", "3", "5", "7", "9"])
def test_nobody_falls_or_gets_up_between_boxes_and_a_capacity(old, new, strength, damage):
    top = Tabletop("in-nomine")
    top.set("wounds", old)
    top.npc("Ted", f"Strength: {strength}")
    top.do(GM, wounds.wound, "Ted", damage, None)
    before, could_act = top.sheet("Ted"), top.sheet("Ted").can_act(top.campaign.rules)
    change = top.set("wounds", new)
    assert top.sheet("Ted").can_act(top.campaign.rules) == could_act
    assert top.sheet("Ted").wounds
    top.do(GM, undo, top.history(change))
    assert top.sheet("Ted") == before


def test_a_weak_npc_who_was_very_hurt_is_left_at_terrible_and_still_rests():
    top = Tabletop("in-nomine")
    top.npc("Ted", "Strength: Poor")
    top.do(GM, wounds.wound, "Ted", "Very Hurt", None)
    top.set("wounds", "capacity")
    health = top.sheet("Ted").read_health(top.campaign.rules)
    assert (health.level, health.full, health.out) == (-3, -2, False)
    top.do(GM, wounds.rest, "weeks", 1, None)
    assert not top.sheet("Ted").wounds


def test_a_spare_vessel_that_could_act_still_can_with_a_capacity():
    top = Tabletop("in-nomine")
    top.npc("Vane", "Band: Djinn; Strength: Terrible; Vessel: Man 1; Vessel: Cat 1")
    top.do(GM, wounds.wound, "Vane", "Very Hurt", None)
    table = top.table()
    table.state.update(1, top.sheet("Vane").switch_vessel("Cat"))
    top.campaign = table.campaign
    top.set("wounds", "capacity")
    worn = top.sheet("Vane").switch_vessel("Man")
    assert worn.wounds == (1,) and worn.can_act(top.campaign.rules)
