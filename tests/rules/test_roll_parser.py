"""What people type after `/roll`, and what each text is taken to mean."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from bot.rules.actions.roll_parser import read_advance, read_choices, read_requests
from bot.rules.games import GAMES
from bot.rules.refusal import Refusal, Unclear
from bot.rules.sheet.labels import SAVED_ROLL
from bot.rules.sheet.traits import Implied

RULES = GAMES["fudge"].rules()
OWN = ["Stealth", "Sword", "Club/Mace", "Hand-to-Hand", "C#", "AK-47", "Style: Crane", "Sword x2"]
NAMES = [*OWN, Implied("Strength"), Implied("Agility")]
SAVED = [SAVED_ROLL.read("Lunge = Sword+1 vs Great"), SAVED_ROLL.read("Volley = 2x d6 # arrows")]


def meaning(text, names=NAMES):
    """Each roll as `subject modifiers vs difficulty # note`."""
    told = []
    for request in read_requests(text, RULES, names, None, SAVED if names else ()):
        a = request.attempt
        parts = [a.formula or a.trait or RULES.ladder.name(a.level)]
        parts += [f"{m.value:+}" + ("" if not m.name else f"({m.name})") for m in a.modifiers]
        parts += [f"{a.dice}dF"] if a.dice not in (None, 4) else []
        parts += [("", "adv", "dis")[a.edge]]
        parts += [] if request.difficulty is None else [f"vs {request.difficulty}"]
        told.append(" ".join(filter(None, [*parts, a.note and f"# {a.note}"])))
    return "; ".join(told)


def readings(text, names=NAMES):
    with pytest.raises(Unclear) as raised:
        meaning(text, names)
    return raised.value.readings


MEANINGS = """
Stealth check                         | Stealth # check
stealth roll +1 dark vs Good          | Stealth +1(dark) vs 1 # roll
roll for Stealth                      | Stealth
/roll Good                            | Good
Great # jump +2 vs Good               | Great # jump +2 vs Good
Great!jump                            | Great # jump
Great to jump                         | Great # to jump
Sword to cut the rope                 | Sword # to cut the rope
Sword to cut the rope!                | Sword # to cut the rope
Sword to cut 2-3 ropes as one +1      | Sword +1 # to cut 2-3 ropes as one
Sword+1 to cut vs Great               | Sword +1 vs 2 # to cut
Sword vs Great to cut                 | Sword vs 2 # to cut
Sword to hold out against the ogre    | Sword # to hold out against the ogre
Sword to gain advantage               | Sword # to gain advantage
Stealth to find the secret door       | Stealth # to find the secret door
Stealth [past the guard] +1           | Stealth +1 # past the guard
(Ambush) Stealth                      | Stealth # Ambush
club check                            | Club/Mace # check
Swimming check                        | Swimming # check
Resistance to Poison                  | Resistance to Poison
Weapon smithing                       | Weapon smithing
"Sword dancing" +1                    | Sword dancing +1
"Area 51"                             | Area 51
C# # compile                          | C# # compile
Style: Crane+1                        | Style: Crane +1
Sword x2                              | Sword x2
AK-47 -1                              | AK-47 -1
Sword >= Great                        | Sword vs 2
4dF+2 sneaking                        | Fair +2 # sneaking
4dF + 2 - sneaking                    | Fair +2 # sneaking
sneaking 4dF+2                        | Fair +2 # sneaking
4dF +1 aim -2 dark                    | Fair +1(aim) -2(dark)
4dF+1 to draw my sword                | Fair +1 # to draw my sword
(Stealth) 4dF+2                       | Fair +2 # Stealth
4dF+2 [Stealth]                       | Fair +2 # Stealth
4f                                    | Fair
3F-1                                  | Fair -1 3dF
4dF+Good                              | Good
4dF + 1 + Sword                       | Sword +1
4dF+Sword+1 to cut                    | Sword +1 # to cut
4dF Stealth                           | Stealth
Stealth 4dF                           | Stealth
Sword+4dF                             | Sword
Sword+1+2dF-2 vs Good                 | Sword +1 -2 2dF vs 1
4dF+d6                                | 4dF+d6
4dF*2                                 | 4dF*2
6dFkh4                                | 6dFkh4
4dF>=2                                | Fair vs 2
(Attack) 1d20+5                       | 1d20+5 # Attack
[Attack] 1d20+5                       | 1d20+5 # Attack
Attack: 1d20+5                        | 1d20+5 # Attack
attack 1d20+5 vs 15 on the orc        | 1d20+5 vs 15 # attack · on the orc
1d20+5 Stealth                        | 1d20+5 # Stealth
2d6 damage                            | 2d6 # damage
2d6 extra fire                        | 2d6 # extra fire
2d6 - sneak attack                    | 2d6 # sneak attack
3d6! damage                           | 3d6! # damage
4d6 ! Hello World!                    | 4d6 # Hello World!
3d6 [fire] + 1d4 [cold]               | 3d6 [fire] + 1d4 [cold]
[[1d20+5]]                            | [[1d20+5]]
5d8 k2                                | 5d8 k2
3d10 d1                               | 3d10 d1
6d10>=7                               | 6d10>=7
6d10 t7 vs 3                          | 6d10 t7 vs 3
1d20+5 >= 15                          | 1d20+5 vs 15
1d20+5 DC15                           | 1d20+5 vs 15
1d20+5 adv                            | 2d20kh1+5
dis d20                               | 2d20kl1
1d20+5 advantage                      | 2d20kh1+5
2d6+1 with advantage                  | (2d6, 2d6)kh1+1
Sword adv +1                          | Sword +1 adv
4dF+1 dis                             | Fair +1 dis
Sword +1 advantage                    | Sword +1(advantage)
4d6 drop lowest                       | 4d6dl
5d6, keep highest 3 plus 2 for luck   | 5d6kh3 +2 # for luck
2d6 reroll 1s                         | 2d6ro1
4d6 !                                 | 4d6 !
d20 keep calm                         | d20 # keep calm
Sword minus 1 twice                   | Sword -1; Sword -1
Sword×2                               | Sword; Sword
Sword (to cut the rope)               | Sword # to cut the rope
Stealth: skill check                  | Stealth # skill check
4dF+2 // sneaking                     | Fair +2 # sneaking
4dF+2 vs Good sneaking                | Fair +2 vs 1 # sneaking
ul 4d6 k3                             | 4d6 k3
2d6 piercing                          | 2d6 # piercing
2d6 rad damage                        | 2d6 # rad damage
3x4dF                                 | Fair; Fair; Fair
2#d20                                 | d20; d20
2 4d6k3                               | 4d6k3; 4d6k3
Stealth x2 vs Good # guards           | Stealth vs 1 # guards; Stealth vs 1 # guards
2x Stealth+1                          | Stealth +1; Stealth +1
4dFx2                                 | Fair; Fair
2d6 x2                                | 2d6; 2d6
3d6x10                                | 3d6x10
(1d8+2) x2                            | (1d8+2) x2
2d6; d20                              | 2d6; d20
d20 hit; Sword vs Good                | d20 # hit; Sword vs 1
Lunge-1 to finish it                  | Sword +1 -1 vs 2 # to finish it
Lunge x2 vs Good                      | Sword +1 vs 1; Sword +1 vs 1
Volley+1                              | d6 +1 # arrows; d6 +1 # arrows
"""

QUESTIONS = """
Swrod+1                    | Sword +1 | Swrod +1
Stelth check               | Stealth # check | Stelth # check
Stealth quietly -1         | Stealth -1 # quietly | Stealth quietly -1
Hand to Hand               | Hand-to-Hand | Hand to Hand
Sword Great                | Sword # Great | Sword vs 2 | Great # Sword | Sword Great
Good manners               | Good # manners | Good manners
Sword 3 | Sword | Sword +3 | Sword; Sword; Sword | Sword vs 3 | Superb # Sword | Sword 3
Essence weaving            | Essence weaving
+1 Stealth                 | Stealth +1 | Fair +1(Stealth)
4dF+2 Stealth              | Stealth +2 | Fair +2 # Stealth
Sword to cut; then run     | Sword # to cut · then run | Sword # to cut; then run
2d6 fire + 1d4 cold        | 2d6 [fire] + 1d4 [cold] | 2d6 # fire + 1d4 cold
1d20 to hit, 2d6 damage    | 1d20 # to hit; 2d6 # damage | 1d20 # to hit, 2d6 damage
2d6, d20                   | 2d6; d20 | 2d6 # d20
5d6 d4                     | 5d6 + d4 | 5d6; d4 | 5d6dl4
2 d6                       | 2d6 | d6; d6
3d6 x 2                    | 3d6 * 2 | 3d6; 3d6
adv                        | Fair adv | 2d20kh1
Stealth (quietly)          | Stealth # quietly | Stealth (quietly)
sneak (Stealth)            | Stealth # sneak | sneak (Stealth)
Sword modifier:2           | Sword +2 | Sword
+d20+5                     | 2d20kh1+5 | d20+5
-d20                       | 2d20kl1 | -1d20
d20+5>15                   | d20+5 vs 16 | d20+5 vs 15
1d10 cpr                   | 1d10 [cpr]
"""


def rows(table):
    return [[cell.strip() for cell in row.split("|")] for row in table.strip().splitlines()]


@pytest.mark.parametrize(("text", "meant"), rows(MEANINGS))
def test_a_plain_text_means_one_thing(text, meant):
    assert meaning(text) == meant


@pytest.mark.parametrize("row", rows(QUESTIONS), ids=lambda row: row[0])
def test_an_unclear_text_offers_each_reading(row):
    assert [meaning(reading.text) for reading in readings(row[0])] == row[1:]


@pytest.mark.parametrize(
    "text",
    [
        *("Stealth secret:True", "Stealth secret", "Swimming secret", "Stealth secret true"),
        *("4dF+2 secret", "2d6 in secret", "Stealth+1 secretly", "Good vs Great secret: true"),
        *("Great # jump secret:True", "Sword to cut SECRET:true", "what:Sword secret:True"),
        *("Great # secret", "Sword to cut the rope secret", "Stealth --secret"),
        *("p 4d6", "s p (Attack) d20", "gm 4dF+1", "/gmroll Stealth"),
    ],
)
def test_a_wish_for_secrecy_is_asked_about_and_offered_first(text):
    first = readings(text)[0]
    assert dict(first.options)["secret"].lower() == "true"
    assert "secret" not in meaning(first.text).lower()


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("Good+1d6", "2d6+3"),
        ("2d6+Str", "Str"),
        ("4dF-Good", "Good"),
        ("2d6 3", "3"),
        ("4d6 b1", "b1"),
        ("d20+1.5", "1.5"),
        ("(1+2)d6", "d6"),
        ("d20+5 <= 10", "<= 10"),
        ("2d6>=7", "vs"),
        ("21x d6", "20"),
        ("20x 6d6", "100 dice"),
        ("4d6k3 adv", "plain dice"),
        ("d20 adv dis", "once"),
        ("Sword to cut vs Graet", "no difficulty"),
    ],
)
def test_what_cannot_be_read_is_refused_with_its_cause(text, cause):
    with pytest.raises(Refusal, match=cause.replace("+", r"\+")):
        meaning(text)


def test_a_trait_is_found_though_a_number_is_joined_to_it():
    assert "Stealth x3" in [reading.text for reading in readings("Stealthx3")]


def test_other_options_are_moved_to_their_own_boxes():
    assert readings("Sword+1 essence 2")[0].options == (("essence", "2"),)
    assert readings("Sword vs:Good note:a b")[0].options == (("vs", "Good"), ("note", "a b"))


def test_with_no_sheet_a_level_is_still_found():
    assert meaning("Great to jump", None) == "Great # to jump"
    assert [meaning(r.text, None) for r in readings("Great jump", None)] == ["Great # jump"]


WORDS = ["Stealth", "sword", "Great", "secret", "Swimming", "check", "to", "the", "+1", "4dF", "x2"]
WORDS += ["2d6", "#", ";", "vs", "Good", "adv", "note:", "(hm)", "[so]", '"', "3", "-", "!", ","]


@settings(max_examples=600)
@given(st.lists(st.sampled_from(WORDS), min_size=1, max_size=5).map(" ".join))
def test_a_trait_level_or_option_is_never_rolled_as_an_unlisted_skill(text):
    try:
        requests = read_requests(text, RULES, NAMES)
    except Unclear as unclear:
        assert all(reading.text != text for reading in unclear.readings)
    except Refusal as refusal:
        assert str(refusal)
    else:
        unlisted = [r.attempt.trait for r in requests if r.attempt.trait not in NAMES]
        words = set(" ".join(unlisted).lower().split())
        assert '"' in text or not words & {"stealth", "sword", "great", "good", "secret"}


def test_a_choice_shares_its_difficulty_and_remark():
    first, second = read_choices("Sword+1 or agility to duck or run vs Good", RULES, NAMES)
    assert (first.attempt.trait, second.attempt.trait) == ("Sword", "Agility")
    assert (first.difficulty, second.attempt.note) == (1, "to duck or run")


@pytest.mark.parametrize("typed", ["Sword: Great", "sword great", "Sword to Superb", "Sword +1"])
def test_advancing_reads_the_trait_out_of_sheet_text(typed):
    assert read_advance(typed, NAMES, RULES).name == "Sword"


def test_advancing_asks_before_buying_a_skill_that_is_on_no_list():
    with pytest.raises(Unclear) as raised:
        read_advance("Knife: Great", NAMES, RULES)
    [reading] = raised.value.readings
    assert "starts at Mediocre" in str(raised.value)
    assert read_advance(reading.text, NAMES, RULES).name == "Knife"


@pytest.mark.parametrize(
    ("text", "roll", "options", "as_remark"),
    [
        ("Stealth [secret:True]", "Stealth", {"secret": "True"}, "Stealth # secret:True"),
        ("(secret:True) Stealth", "Stealth", {"secret": "True"}, "Stealth # secret:True"),
        ("Stealth (secret=yes)", "Stealth", {"secret": "yes"}, None),
        ("Stealth [secret]", "Stealth", {"secret": "True"}, "Stealth # secret"),
        ("(in secret) d20", "d20", {"secret": "True"}, 'd20 ["in secret"]'),
        ("[secret:True] d20+5", "d20+5", {"secret": "True"}, "d20+5 # secret:True"),
        ("Stealth [low] [secretly]", "Stealth [low]", {"secret": "True"}, None),
        ("Sword [low, vs:Great] +1", "Sword [low] +1", {"vs": "Great"}, None),
        ("d20 [secret] + 5", "d20 + 5", {"secret": "True"}, None),
        ("Sword # essence:2", "Sword", {"essence": "2"}, 'Sword # "essence:2"'),
        ("Sword # lunge modifier:2", "Sword +2 # lunge", {}, None),
        ("Sword // vs:Good secret:on", "Sword", {"vs": "Good", "secret": "on"}, None),
        ("2d6 [secret:True] + 1d4 [cold]", "2d6 + 1d4 [cold]", {"secret": "True"}, None),
    ],
)
def test_an_option_in_a_label_or_remark_is_asked_about(text, roll, options, as_remark):
    moved, kept = readings(text)
    assert (moved.text, dict(moved.options)) == (roll, options)
    assert not kept.options and meaning(kept.text) and meaning(moved.text)
    if as_remark:
        assert meaning(kept.text) == as_remark


@pytest.mark.parametrize("text", ["Stealth [the secret door]", 'Stealth ["secret:True"]'])
def test_a_label_that_is_plainly_words_is_not_asked_about(text):
    assert meaning(text).startswith("Stealth # ")
