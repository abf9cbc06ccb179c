"""Remarks, repeats, advantage and **Roll again**, and the odds of each."""

from fractions import Fraction
from itertools import product

import pytest

from bot.features.characters import characters
from bot.features.combat import attacks, fights
from bot.features.combat.attacks import AttackOptions
from bot.features.history import luck
from bot.features.in_nomine import powers
from bot.features.reminders import answers as waiting
from bot.features.rolls import contests, rolls
from bot.features.rolls.odds import OddsQuestion, odds
from bot.features.wounds import conditions
from bot.rules.actions.action import Response
from bot.rules.dice.distribution import percent
from bot.rules.refusal import Refusal, Unclear
from tests.support.club import fudge
from tests.support.tabletop import ANA, BEN, GM, Tabletop, shown, told

WAYS = dict(zip(range(-4, 5), (1, 4, 10, 16, 19, 16, 10, 4, 1), strict=True))


@pytest.fixture
def top():
    top = Tabletop()
    extras = "Luck: 1; Experience: 9; Mana: 3/3; Saved roll: Zap = Stealth+1 (uses Mana)"
    top.player(ANA, "Ilse", f"Stealth: Great; Sword: Good; {extras}")
    top.player(BEN, "Pia", "Dodge: Superb; Haggling: Good")
    return top


def contest(table, *arguments, **options):
    return contests.contest(table, contests.declare_contest(table, *arguments, **options))


def figure(top, user, what, **options):
    found = odds(top.table(user), OddsQuestion(what=what, **options))
    return "\n".join([found.title, *map(str, found.lines)])


def test_a_remark_joins_the_note_on_a_roll_a_check_and_a_contest(top):
    rolled = top.do(ANA, rolls.roll, "Sword to cut the rope", note="fast", dice=fudge(0))
    assert "to cut the rope · fast" in told(rolled) and "→ Good" in told(rolled)
    assert "on tiptoe" in told(top.do(ANA, rolls.check, "Stealth # on tiptoe", None, None))
    assert "to slip by" in told(top.do(ANA, contest, "Stealth to slip by", "Pia"))
    answered = told(top.do(BEN, waiting.answer, 1, Response("Dodge to block"), dice=fudge(0, 0)))
    assert all(words in answered for words in ("to slip by", "to block", "Pia wins by 1"))


def test_repeats_give_each_result_its_own_verdict_and_pay_each_cost(top):
    rolled = top.do(ANA, rolls.roll, "Zap x2 vs Superb; 2d6 harm", dice=[*fudge(0, -1), 6, 5])
    rows = [str(line) for line in shown(rolled).lines]
    assert rows[0].endswith("→ Superb") and rows[2].endswith("→ Great") and "vs Superb" in rows[0]
    assert (rows[1], rows[3], rows[4]) == ("Success", "Failure", "harm · 2d6 [6, 5] → 11")
    assert "Mana 1/3" in told(rolled)
    assert not any(offer.kind.startswith(("luck", "adjust")) for offer in shown(rolled).offers)
    with pytest.raises(Refusal, match="several rolls"):
        luck.spend(top.table(ANA), top.table().find("Ilse"), "raise", top.history(rolled))
    with pytest.raises(Refusal, match="Mana"):
        top.do(ANA, rolls.roll, "Zap x2", dice=fudge(0))


@pytest.mark.parametrize(("word", "result"), [("adv", "Superb"), ("dis", "Fair")])
def test_advantage_keeps_one_of_two_throws_and_counts_both_as_thrown(top, word, result):
    rolled = top.do(ANA, rolls.roll, f"Sword {word}", dice=fudge(-1, 2))
    assert f"→ {result}" in told(rolled) and "advantage, in place of" in told(rolled)
    assert len(rolled.entry.dice) == 2
    once = Fraction(50, 81)
    chance = 1 - (1 - once) ** 2 if word == "adv" else once**2
    assert f"Success {percent(chance)}" in figure(top, ANA, f"Sword {word} vs Good")


@pytest.mark.parametrize("what", ["Sword adv", "Sword+2dF", "Sword x2"])
def test_a_contest_refuses_dice_that_it_would_not_roll(top, what):
    with pytest.raises(Refusal, match=r"once|several"):
        top.do(ANA, contest, what, "Good")


def test_the_card_says_how_it_read_a_rule_that_bots_disagree_on(top):
    rolled = told(top.do(ANA, rolls.roll, "2d6r2", dice=[1, 5, 3]))
    assert "[(1) 5, 3] → 8" in rolled and "rerolled once on 1 to 2" in rolled


def test_small_print_stands_under_the_roll_that_it_is_about(top):
    mixed = told(top.do(ANA, rolls.roll, "d6p1; d6", dice=[4, 1]))
    assert mixed.index("→ 4") < mixed.index("is dropped") < mixed.index("→ 1")
    assert told(top.do(ANA, rolls.roll, "2x d6p1", dice=[4, 1])).count("is dropped") == 1


def test_rolling_again_is_a_fresh_roll_by_whoever_may_make_it(top):
    first = top.do(ANA, rolls.roll, "Sword # rope", vs="Good", secret=True, dice=fudge(0)).entry
    again = top.do(ANA, rolls.roll_again, first, dice=fudge(-1))
    assert again.entry.secret and "rope" in told(again) and again.entry.succeeded is False
    with pytest.raises(Refusal, match="another character's"):
        top.do(BEN, rolls.roll_again, first)
    dice = top.do(ANA, rolls.roll, "d20", dice=[3]).entry
    assert shown(top.do(BEN, rolls.roll_again, dice, dice=[9])).title == "Pia rolls"
    physical = top.do(ANA, rolls.roll, "Sword", rolled="++++").entry
    with pytest.raises(Refusal, match="cannot be rolled again"):
        top.do(ANA, rolls.roll_again, physical)


@pytest.mark.parametrize(
    ("against", "their", "rolled"),
    [("Spy", "perc", "Perception Good"), ("Spy", "Lore", "Lore (Elves) Great")],
)
def test_their_takes_part_of_a_name(top, against, their, rolled):
    top.npc("Spy", "Perception: Good; Lore (Elves): Great; Poisoning: Superb")
    assert rolled in told(top.do(ANA, contest, "Stealth", against, their=their, dice=fudge(0, 0)))
    top.do(ANA, contest, "Stealth", "Pia", their="hagg")
    assert top.campaign.waiting[1].action.target.trait == "Haggling"


@pytest.mark.parametrize("their", ["Pois", "Poisonnig", "P...g"])
def test_their_tells_a_player_nothing_of_an_npcs_sheet(top, their):
    top.npc("Spy", "Poisoning: Superb")
    top.npc("Cook", "Baking: Superb")
    answers = []
    for against in ("Spy", "Cook"):
        with pytest.raises(Refusal) as raised:
            top.do(ANA, contest, "Stealth", against, their=their)
        answers.append(str(raised.value).replace(against, ""))
    assert answers[0] == answers[1] and "Poisoning" not in answers[0]


def test_advancing_raises_the_named_trait_and_asks_about_a_new_one(top):
    top.do(ANA, advance, "Sword: Great")
    with pytest.raises(Unclear, match="new skill"):
        top.do(ANA, advance, "Knife: Great")
    top.do(ANA, advance, '"Knife"')
    levels = {trait.name: trait.level for trait in top.sheet("Ilse").traits.values()}
    assert levels == {"Stealth": 2, "Sword": 2, "Knife": -1}


@pytest.mark.parametrize("typed", ["Sword (Great)", "Sword skill", "Swrod"])
def test_advancing_offers_the_trait_that_a_text_holds_before_a_purchase(top, typed):
    with pytest.raises(Unclear) as raised:
        top.do(ANA, advance, typed)
    assert [each.label for each in raised.value.readings] == [
        "Sword",
        f"Buy {typed} as a new skill",
    ]


def test_a_condition_is_not_hung_on_a_trait_that_nobody_has(top):
    with pytest.raises(Unclear, match="Did you mean Stealth"):
        top.do(GM, conditions.add_condition, "Ilse", "lame", -1, "Stealth checks", None)


def test_a_fights_order_is_rolled_on_the_trait_that_was_meant(top):
    for typed in ("Stealth quietly", "Stealth secret:True", "Great # jump", "Stealth+1", "1d20"):
        with pytest.raises(Refusal):
            top.do(GM, fights.start, trait=typed)
    started = top.do(GM, fights.start, trait="Stealth check", order="Ilse, Pia", dice=fudge(0, 0))
    assert "Ilse · Stealth Great" in told(started)


def test_odds_of_repeats_are_those_of_each_and_say_where_they_stop(top):
    assert "each of the 3 rolls" in figure(top, ANA, "3x4dF")
    assert "Not quite exact" in figure(top, ANA, "2d4e4")
    with pytest.raises(Refusal, match="Ask about each"):
        figure(top, ANA, "2d6; d20")


@pytest.fixture
def heaven():
    top = Tabletop("in-nomine")
    forces = "Corporeal Forces: Good; Ethereal Forces: Good; Celestial Forces: Good"
    top.player(ANA, "Iri", f"Choir: Seraph; {forces}; Perception: Great; Song: Celestial Charm")
    top.player(BEN, "Vex", f"Band: Habbalite; {forces}; Will: Good")
    top.npc("Vane", f"Band: Balseraph; {forces}")
    return top


def test_the_odds_of_a_resonance_are_those_of_its_own_roll(heaven):
    shown = figure(heaven, ANA, "resonance")
    assert "Seraph resonance vs Good" in shown and "Success 81.5%" in shown
    assert f"check digit 2 {percent(Fraction(32, 81))}" in shown
    assert "Success 93.8%" in figure(heaven, ANA, "Seraph resonance", boost=1)
    with pytest.raises(Refusal, match="`/resonance`"):
        heaven.do(ANA, rolls.roll, "resonance")


def test_the_odds_of_a_resisted_song_match_singing_it_with_every_throw(heaven):
    start, worked = heaven.campaign, 0
    options = {"essence": None, "bonus": None, "negate": False, "character": "Iri", "secret": True}
    for mine, theirs in product(WAYS, repeat=2):
        heaven.campaign, dice = start, fudge(mine, theirs) if mine >= 0 else fudge(mine)
        sung = heaven.do(GM, powers.sing, "Charm", target="Vex", dice=dice, **options)
        worked += WAYS[mine] * WAYS[theirs] * sung.entry.succeeded
    heaven.campaign = start
    for what in ("Celestial Charm", "Song of Charm", "Celestial Song of Charm", "charm"):
        shown = figure(heaven, ANA, what, target="Vex")
        assert f"Success {percent(Fraction(worked, 81**2))} · Resisted" in shown
    with pytest.raises(Refusal, match="only a GM"):
        figure(heaven, ANA, "Celestial Charm", target="Vane")


def test_a_weapons_name_takes_a_modifier_and_a_remark_as_a_traits_does():
    top = Tabletop()
    top.player(ANA, "Ilse", "Shooting: Great; Gun: Pistol +2 (Shooting)")
    top.npc("Rat", "Dodge: Fair")
    options = AttackOptions(trait="Pistol+1 to wing it")
    shot = told(top.do(ANA, attacks.attack, "Rat", options, dice=fudge(0, 0)))
    assert all(words in shot for words in ("to wing it", "Shooting Great", "ODF 2"))


def test_repeats_with_advantage_show_players_no_more_of_an_npcs_forces(heaven):
    what = "Celestial Forces adv x2"
    entry = heaven.do(GM, rolls.roll, what, character="Vane", dice=fudge(1, 0, 2, 1)).entry
    seen = " ".join(
        str(x)
        for x in (*shown(entry, heaven.campaign).lines, *shown(entry, heaven.campaign).reasons)
        if x.readable(ANA)
    )
    assert "→ Great" in seen and "→ Superb" in seen
    whole = " ".join(map(str, shown(entry, heaven.campaign).lines))
    assert "Good" in whole and "[" in whole
    assert "Good" not in seen and "[" not in seen


def advance(table, trait):
    return characters.advance(table, table.acting(None), trait)


@pytest.mark.parametrize(
    ("game", "sheet", "accepted", "doubted", "label"),
    [
        ("fudge", "Knife: Fair; Experience: 9", "Knife: Good", "Knife: Superb", "Good"),
        ("fudge", "Knife: Fair; Experience: 9", "Knife: Fair", "Knife Poor", "Good"),
        ("fudge", "Knife: Good; Experience: 9", "Knife +1", "Knife to Good", "Great"),
        ("in-nomine", "Knife: Fair; Experience: 9", "Knife to Good", "Knife +3", "Good"),
        ("grofzg", "Knife 4; Advancement: 1", "Knife 5", "Knife 7", "great (5)"),
    ],
)
def test_advancing_asks_about_a_level_that_is_not_the_next(game, sheet, accepted, doubted, label):
    top = Tabletop(game)
    for user, name in ((ANA, "Ilse"), (BEN, "Pia")):
        top.player(user, name, sheet)
    before = top.sheet("Ilse").traits["knife"].level
    with pytest.raises(Unclear, match="by one level") as raised:
        top.do(ANA, advance, doubted)
    [reading] = raised.value.readings
    assert reading.label == f"Raise it to {label}"
    top.do(ANA, advance, reading.text)
    top.do(BEN, advance, accepted)
    assert {top.sheet(name).traits["knife"].level for name in ("Ilse", "Pia")} == {before + 1}


def test_secret_typed_into_the_note_is_not_rolled_in_public(top):
    with pytest.raises(Refusal, match="note's box"):
        top.do(ANA, rolls.roll, "Stealth", note="past the guard secret:True")
    assert "a secret: gold" in told(
        top.do(ANA, rolls.roll, "Stealth", note="a secret: gold", dice=fudge(0))
    )
