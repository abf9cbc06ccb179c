import random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.actions.roll_parser import read_request
from bot.rules.actions.rolling import throw
from bot.rules.actions.state import GameState
from bot.rules.dice import formula, notation
from bot.rules.games import GAMES
from bot.rules.refusal import Refusal
from tests.support.club import ScriptedDice


@pytest.mark.parametrize(
    ("text", "dice", "value"),
    [
        ("2d6+3", [6, 2], 11),
        ("D20 − 1", [20], 19),
        ("4d6kh3", [6, 1, 4, 3], 13),
        ("4d6dl1", [6, 1, 4, 3], 13),
        ("2d20kl", [17, 4], 4),
        ("3d6dh1", [5, 2, 3], 5),
        ("3d6!", [6, 6, 1, 2, 3], 18),
        ("2d6!kh1", [6, 1, 5], 7),
        ("d%", [100], 100),
        ("(1d8+2)*2-d4", [3, 4], 6),
        ("2+3x[d6]", [2], 8),
        ("3d6/2", [1, 2, 4], 3),
        ("-d4+10", [3], 7),
        ("2dF+1d6", [3, 3, 4], 6),
        ("5d8 k2", [8, 1, 4, 3, 2], 12),
        ("3d10d1", [2, 9, 5], 14),
        ("4d6 dh1 dl1", [6, 1, 4, 3], 7),
        ("5d6 d1 k2", [6, 1, 4, 3, 5], 11),
        ("2d4e4", [4, 4, 1, 2], 11),
        ("2d6!>4", [5, 1, 2], 8),
        ("2d6r1", [1, 1, 3], 4),
        ("2d6 r2", [1, 5, 2, 6], 11),
        ("2d6rr1", [1, 1, 5, 3], 8),
        ("2d6ro<3", [2, 1, 3], 4),
        ("4d6r1kh3", [1, 6, 2, 3, 4], 13),
        ("3d6mi2ma5", [1, 3, 6], 10),
        ("6d10>=7", [7, 1, 10, 6, 2, 3], 2),
        ("3d10>7", [7, 8, 10], 2),
        ("4d10 t8 f1", [8, 1, 10, 9], 2),
        ("2d10 t8 ie10", [10, 8, 3], 2),
        ("(d8, d6+1)kh1", [4, 4], 5),
        ("{d8, d6}", [4, 3], 7),
        ("2d6 [fire] + d4[cold] // 2", [1, 2, 4], 5),
        ("[2d6khx2)", [1, 2], 4),
        ("4f", [3, 3, 2, 1], 1),
        ("4d6-L+1", [6, 1, 4, 3], 14),
        ("3d20km1", [20, 2, 9], 9),
        ("5d6 km2", [6, 5, 4, 2, 1], 6),
        ("2d6 adv1", [1, 5, 3], 8),
        ("2d6 dis2", [1, 5, 3, 6], 4),
        ("4d6k>3", [6, 1, 4, 3], 10),
        ("4d6k<3", [6, 1, 4, 2], 3),
        ("4d6p1", [1, 1, 4, 3], 7),
        ("4d6d<4", [6, 1, 4, 3], 10),
        ("2d6ra6", [6, 6, 6], 18),
        ("2d6ra6", [5, 1], 6),
        ("2d6 rg5", [5, 6, 2], 8),
        ("2d6 irg5", [5, 6, 1, 2], 3),
        ("3d10 tl4", [4, 5, 1], 2),
        ("d20%3", [17], 2),
        ("d%%10", [47], 7),
        ("2d6*1.5+1", [3, 4], 11),
        ("2d6 / .5", [3, 4], 14),
        ("2d6÷2", [3, 4], 3),
        ("3d6sd+1", [1, 2, 3], 7),
        ("(d4,)", [3], 3),
    ],
)
def test_notation_rolls_as_everyone_expects(text, dice, value):
    script = ScriptedDice(dice)
    assert notation.looks_like_dice(text)
    assert formula.roll(notation.parse(text), script).value == value
    assert not script.script


@pytest.mark.parametrize(
    ("text", "limit"),
    [
        ("101d6", "100"),
        ("60d6+60d6", "100 dice"),
        ("0d6", "from 1"),
        ("d10001", "10,000"),
        ("d6+1000001", "1,000,000"),
        ("2d6kh3", "from 1 to 2"),
        ("d1!", "explode"),
        ("(" * 11 + "d6" + ")" * 11, "10 deep"),
        ("d6+" * 70 + "1", "200 characters"),
        ("(2d6", "never closed"),
        ("2d6+", "stop short"),
        ("2d6 3", "“3”"),
        ("d6rr<7", "never stop"),
        ("d6e1", "never stop"),
        ("4d6r1r2", "repeats a rule"),
        ("5d10f1", "successes"),
        ("4d6p1kl2", "by rank"),
        ("4d6k=3", "k=3"),
        ("2d6! adv1", "plain dice"),
        ("99d6 adv2", "100 dice"),
    ],
    ids=lambda value: value[:14],
)
def test_limits_are_refused_before_any_die_is_rolled(text, limit):
    with pytest.raises(Refusal, match=limit):
        notation.parse(text)


def test_dice_that_explode_for_ever_are_stopped():
    with pytest.raises(Refusal, match="100 explosions"):
        formula.roll(notation.parse("d6!"), lambda sides: sides)


PIECES = [
    *"dF%!()+-*/ x0123456789",
    "kh",
    "kl",
    *(
        "p",
        "k",
        "ra",
        "km",
        "-L",
        "adv1",
        ".5",
        "r",
        "rr",
        "e",
        "t",
        ">",
        "=",
        "[",
        "]",
        ",",
        ";",
        "#",
        " adv",
        " to ",
        ":",
    ),
    "4dF",
    "2d6",
    "999",
    " vs ",
    " as ",
    "Good",
    "Sword",
    '"',
    "−",
    "²",
    "٣",
]


@settings(max_examples=1500)
@given(
    st.one_of(st.text(), st.lists(st.sampled_from(PIECES), max_size=14).map("".join)),
    st.sampled_from(list(GAMES.values())),
    st.sampled_from([None, ["Sword", "Swimming"]]),
)
def test_any_text_is_rolled_or_refused(text, game, names):
    generator, thrown = random.Random(0), []

    def roll_die(sides):
        thrown.append(sides)
        return generator.randint(1, sides)

    try:
        roll = throw(
            GameState(game, game.rules(), roll_die), read_request(text, game.rules(), names).attempt
        )
    except Refusal as refusal:
        assert 0 < len(str(refusal)) < 500
    else:
        assert abs(roll.result) <= formula.MAX_TOTAL + game.rules().ladder.middle
    assert len(thrown) <= notation.MAX_DICE + formula.MAX_EXPLOSIONS + formula.MAX_REROLLS
