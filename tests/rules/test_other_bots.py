"""Other dice bots' spellings are understood, asked about or refused, and never taken for words."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.actions.roll_parser import read_requests
from bot.rules.refusal import Refusal
from tests.rules.test_roll_parser import NAMES, RULES, meaning, readings, rows

MEANINGS = """
W20                              | d20
2W6+3 Schaden                    | 2d6+3 # Schaden
4wF+1                            | Fair +1
W%                               | d%
2D6+3                            | 2D6+3
2dé6                             | 2d6
!d20                             | d20
r d20                            | d20
5d10 t8f1                        | 5d10 t8f1
Sword+-1                         | Sword -1
Sword + (-1) vs Good             | Sword -1 vs 1
4dF - -1                         | Fair +1
Stealth vs Good sneaking past    | Stealth vs 1 # sneaking past
Stealth vs Good, sneaking past   | Stealth vs 1 # sneaking past
Good vs Great (a long jump)      | Good vs 2 # a long jump
Sword -2 blind                   | Sword -2(blind)
Stealth to open room B12         | Stealth # to open room B12
Sword # 2W6 t8f1                 | Sword # 2W6 t8f1
Sword [t8f1]                     | Sword # t8f1
"W20"                            | W20
Blind Fighting                   | Blind Fighting
4dF+2!                           | Fair +2
"""

QUESTIONS = """
5d10+1 t8f1   | 5d10t8f1+1 | 5d10+1 [t8f1]
2W6+1 kh      | 2d6kh+1 | 2d6+1 [kh]
2d6+1!        | 2d6!+1 | 2d6+1
+d%           | 2d%kl1 | 2d%kh1 | d%
-d8           | 2d8kl1 | -1d8
3d6++1        | 3d6+3 | 3d6+1
6d10 target 7 | 6d10 vs 7 | 6d10t7 | 6d10 [target 7]
2k6+1         | 2d6+1
1-100         | d100
ore#5d10      | 5d10 | ore # 5d10
fate+2        | Fair +2 | fate +2
sw8           | sw8
Sword (+1)    | Sword +1 | Sword
Swrod+-1      | Sword -1 | Swrod -1
"""

SECRETS = [
    *("||{}||", "`||{}||`", "{} # ||at the duke||", "s#{}", "p {}", "h {}", "gm {}", ".rh {}"),
    *("/gmroll {}", "/w gm {}", "/blindroll {}", "/broll {}", "/sr {}", "/r p {}", "!whisper {}"),
    *("{} -h", "{} --hidden", "{} hidden:true", "{} private=yes", "{} [hidden]", "{} # gm only"),
]
RULE_WORDS = [
    *("t8f1", "T8F1", "kh3", "kl", "k2s", "ie10t8", "b1", "ro<2", "cs>19cf1", "x>5", "xo", "mt"),
    *("ms>10", "c[>4]", "e[5]", "ns", "rep3", "adv1", "mi2", "2W6", "W20", "3T6", "&{tracker}"),
    *("take highest", "reroll ones", "exploding 5", "target 7", "times 2", "even", "-rr 2"),
]
SHORTCUTS = [
    *("sw8", "sr6", "ex5t8", "4cod", "vtm7h2", "dndstats", "CC<=50", "cc 50", "rd20", "sb3d6"),
    *("K20", "d 20", "3D+2", "4dF.1", "1L[a,b]", "floor(d20/2)", "d20+@str", "d20d", "fudge"),
]
ROLLS = ["4dF+2", "5d10+1", "d20", "Sword", "Sword+1", "Good", "Swimming", "2W6"]


@pytest.mark.parametrize(("text", "meant"), rows(MEANINGS))
def test_a_spelling_with_one_meaning_is_understood(text, meant):
    assert meaning(text) == meant


@pytest.mark.parametrize("row", rows(QUESTIONS), ids=lambda row: row[0])
def test_a_spelling_with_several_offers_each(row):
    assert [meaning(reading.text) for reading in readings(row[0])] == row[1:]


@pytest.mark.parametrize("spelling", SECRETS)
def test_a_secret_roll_is_never_made_in_public_unasked(spelling):
    for roll in ROLLS:
        secret, public = readings(spelling.format(roll))
        assert secret.options == (("secret", "True"),) and not public.options
        assert meaning(secret.text).startswith(meaning(roll)) and meaning(public.text)
    assert readings(spelling.format("4dF"), None)[0].options


@pytest.mark.parametrize(
    "text", [*SHORTCUTS, "Stealth vs Good Sword", "Stealth vs Good or Great", "Sword vs Good twice"]
)
def test_what_is_not_understood_is_not_rolled(text):
    with pytest.raises(Refusal):
        meaning(text)


@settings(max_examples=800)
@given(
    st.sampled_from(ROLLS),
    st.sampled_from(RULE_WORDS),
    st.sampled_from(["{} {}", "{1} {0}", "{} {} vs 2", "{} vs 2 {}", "2x {} {}", "{} {}; d6"]),
)
def test_a_rule_is_never_a_skill_a_note_or_a_modifiers_name(roll, rule, layout):
    try:
        attempts = [r.attempt for r in read_requests(layout.format(roll, rule), RULES, NAMES)]
    except Refusal:
        return
    for attempt in attempts:
        words = [attempt.trait, attempt.note, *(modifier.name for modifier in attempt.modifiers)]
        assert set(words) <= {"", "modifier", "Sword", "Swimming", "Good"}
