import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.games import GAMES
from bot.rules.games.fudge.sheet import STANDARD_TRACK, FudgeSheet
from bot.rules.games.in_nomine.capacity import Capacity

RULES = GAMES["fudge"].rules()
RANKS = st.lists(st.integers(0, 4), max_size=12)


def test_the_wound_chart():
    assert [STANDARD_TRACK.rank(damage) for damage in range(12)] == [
        None,
        0,
        0,
        1,
        1,
        2,
        2,
        3,
        3,
        4,
        4,
        4,
    ]


def test_a_filled_track_takes_a_week_for_each_box():
    sheet = FudgeSheet(wounds=(1, 2, 3, 4))
    assert [len(sheet.take_rest("weeks", weeks, RULES).wounds) for weeks in range(1, 5)] == [
        3,
        2,
        1,
        0,
    ]


@pytest.mark.parametrize("track", ["3/1/1/1/1", "1/1/3/2/1"])
@given(RANKS, st.integers(0, 5))
def test_no_wound_or_cure_overfills_a_box_and_no_cure_does_harm(track, ranks, levels):
    rules, sheet = FudgeSheet.rules({"track": track}), FudgeSheet()
    for rank in ranks:
        sheet = sheet.take_wound(rank, "corporeal", 0, rules).sheet
    healed = sheet.heal_by(levels, "corporeal", rules)
    for rank, wound in sheet.track(rules).columns.items():
        assert max(sheet.wounds.count(rank), healed.wounds.count(rank)) <= wound.boxes
    assert healed.penalty(rules) >= sheet.penalty(rules)


@given(RANKS, st.integers(0, 10))
def test_a_capacity_loses_what_the_chart_says_and_heals_level_for_level(ranks, levels):
    capacity = Capacity(3, ())
    for rank in ranks:
        capacity = capacity.struck(rank)
    assert capacity.level == 3 - sum(ranks) - ranks.count(0) // 3
    assert capacity.heal_by(levels).level == min(3, capacity.level + levels)
