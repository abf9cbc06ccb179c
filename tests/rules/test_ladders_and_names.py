from collections import Counter
from itertools import product

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.dice.faces import fudge_dice, read_faces
from bot.rules.games.fudge import sheet as fudge
from bot.rules.games.grofzg import sheet as grofzg
from bot.rules.refusal import Refusal
from bot.rules.text.messages import shorten
from bot.rules.text.names import matches, pick
from tests.support.club import ScriptedDice


@given(st.sampled_from([fudge.LADDER, grofzg.LADDER]), st.integers(-100, 100))
def test_every_level_reads_back_from_its_name(ladder, level):
    assert ladder.read(ladder.name(level)) == level


@pytest.mark.parametrize("text", ["", "Goodish", "Good 2", "Good+", "very good", "(3)", "1000"])
def test_other_words_are_no_level(text):
    assert fudge.LADDER.read(text) is None


def test_four_dice_fall_as_the_table_says():
    totals = Counter(
        sum(fudge_dice(4, ScriptedDice(dice))) for dice in product((1, 2, 3), repeat=4)
    )
    assert [totals[total] for total in range(-4, 5)] == [1, 4, 10, 16, 19, 16, 10, 4, 1]


def test_example_six_sided_dice_stand_in_for_fudge_dice():
    assert read_faces("1 2 3 4 5 6", 6) == (-1, -1, 0, 0, 1, 1)


NAMES = ["O'Neil", "Zoë", "Ted", "Teddy", "Guard 10", "Guard 2", "Old Mother Hubbard"]


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("o’neil", "O'Neil"),
        ("Zoe\u0308", "Zoë"),
        ("zoe", "Zoë"),
        ("TED", "Ted"),
        ("hub", NAMES[-1]),
        ("“Ted”", "Ted"),
    ],
)
def test_a_name_is_found_as_a_phone_types_it(typed, name):
    assert pick(typed, NAMES, "character") == name


@pytest.mark.parametrize(
    ("typed", "advice"),
    [("guard", "Guard 10 or Guard 2"), ("Guard 1", "Did you mean"), ("Tedy", "Teddy")],
)
def test_a_doubtful_name_is_refused_with_the_candidates(typed, advice):
    with pytest.raises(Refusal, match=advice):
        pick(typed, NAMES, "character")


def test_a_shortened_name_still_finds_its_owner():
    names = [f"{'Legionary ' * 15}{number}" for number in (1, 11)]
    assert [matches(shorten(name, 100), names) for name in names] == [[name] for name in names]
