"""Who defends with what, which weapon goes with which trait, and what a waiting card shows."""

import pytest

from bot.features.combat import attacks, pairing
from bot.features.rolls import contests, rolls
from bot.rules.refusal import Refusal
from tests.support.club import fudge
from tests.support.fighting import Arena
from tests.support.tabletop import ANA, BEN, GM, Tabletop, shown, told

ARCHER = "Archery: Great; Stealth: Good; Weapon: Longbow +2"
SPELLED_OTHERWISE = (
    *("Long Sword", "Battle Axe", "Club/Mace", "Swords"),
    *("Hand to Hand", "Knife Fighting", "Sword and Board"),
)


@pytest.mark.parametrize(
    ("sheet", "defense"),
    [
        ("Dodge: Superb; Swimming: Superb+1", "Dodge Superb"),
        ("Parry: Good; Dodge: Fair", "Parry Good"),
        ("Shield: Great; Sword: Good", "Shield Great"),
        ("Axe (Two-handed): Good", "Axe (Two-handed) Good"),
        ("Flensing: Good; Weapon: Hook +1 (Flensing)", "Flensing Good"),
        ("Dodge: Good; Axe: Good", "Axe Good"),
        ("Dodge: Superb; Axe: Fair; Defense: Axe", "Axe Fair"),
        ("Tentacles: Superb; Agility: Good", "Agility Good"),
        ("Axe: Terrible; Agility: Superb", "Axe Terrible"),
        ("Archery: Superb; Reflexes: Fair; Ranged: Bow +2 (Archery)", "Reflexes Fair"),
        ("Archery: Superb; Knife: Poor; Weapon: Longbow +2 (Archery)", "Knife Poor"),
        ("Agility: Mediocre; Weapon: Axe +2", "Agility Mediocre"),
        ("Cooking: Good; Weapon: Axe +2", "Axe Poor"),
        *((f"{name}: Good", f"{name} Good") for name in SPELLED_OTHERWISE),
    ],
)
def test_the_best_fighting_trait_defends_and_the_button_names_it(sheet, defense):
    arena = Arena(ted=sheet, rival=True)
    arena.attack()
    assert shown(arena.last).offers[0].label == f"Defend ({defense.rpartition(' ')[0]})"
    assert f"Ted · {defense}" in arena.defend(0, 0)


@pytest.mark.parametrize(
    "sheet",
    [
        "Archery: Superb; Ranged: Bow +2 (Archery)",
        "Tax Evasion: Good; Fire Fighting: Good; Long Bow: Good",
    ],
)
def test_with_neither_a_fighting_trait_nor_agility_the_default_defends(sheet):
    card = Arena(ted=sheet).attack(-2, 0)
    assert "Ted · Poor" in card and "No fighting trait is on the sheet" in card


def test_a_grofzg_peasant_does_not_borrow_the_attackers_skill():
    card = Arena("axe 4", "sword 1, dodge 1", game="grofzg").attack(trait="axe")
    assert "Ted · sword" in card and "Bill wins by 3" in card


def test_the_campaigns_own_list_counts_and_a_trait_last_attacked_with_does_not():
    arena = Arena(ted="Kung Fu: Great; Capoeira: Superb; Dodge: Good", fighting="Capoeira")
    assert "Ted · Capoeira Superb" in arena.attack(0, 0)
    arena.set("fighting", "none")
    arena.attack(by=GM, target="Bill", character="Ted", trait="Kung Fu")
    assert "Ted · Dodge Good" in arena.attack(0, 0)


def test_the_attackers_trait_defends_only_one_who_has_it_and_no_fighting_trait():
    monk = "Kung Fu: Great; Agility: Fair"
    assert "Ted · Kung Fu Great" in Arena(monk, monk).attack(0, 0, trait="Kung Fu")
    assert "Ted · Axe Poor" in Arena(monk, f"{monk}; Axe: Poor").attack(-4, 0, trait="Kung Fu")


def test_a_defender_with_nothing_to_go_on_is_said_to_take_the_default():
    assert "default" in Arena(ted="Cooking: Good").attack(-2, 0, trait="Fair")


def test_winning_an_exchange_by_dodging_wounds_nobody():
    arena = Arena(ted="Dodge: Superb; Sword: Good; Weapon: Sword +3", combat="exchange")
    assert "Ted wins by 3" in arena.attack(0, 0)
    assert "wounds nobody" in arena.why
    assert not arena.wounds("Bill")
    arena.attack(0, 0, by=GM, character="Bill", defense="Sword")
    assert arena.wounds("Bill") == ["Hurt"]


def test_dodging_in_another_realm_wounds_nobody_either():
    arena = Arena("Will: Poor", "Perception: Superb", game="in-nomine", rival=True)
    arena.attack(realm="celestial", style="exchange")
    arena.defend(0, 0, trait="Perception")
    assert arena.last.entry.wounded == ()


def test_the_waiting_card_shows_every_term_but_the_stance():
    arena = Arena("Sword: Good; Weapon: Needle +1 (Sword)", rival=True, stances="on")
    terms = {"maneuver": "called shot", "limit": "Hurt", "vs": "Good", "stance": 2}
    card = arena.attack(trait="Sword +1 flank", modifier=-2, chance=False, **terms)
    for term in ("flank +1", "modifier -2", "vs Good", "no dice", "Needle", "called shot", "Hurt"):
        assert term in card
    assert "+2" not in card + arena.why


def test_a_house_rule_keeps_chance_and_style_for_the_gm():
    arena = Arena(chance_and_style="gm")
    for option in ({"chance": False}, {"style": "exchange"}):
        with pytest.raises(Refusal, match="only a GM chooses"):
            arena.attack(**option)
    with pytest.raises(Refusal, match="only a GM chooses `chance`"):
        contests.declare_contest(arena.table(ANA), "Sword", "Ted", chance=False)
    assert "Tie" in arena.attack(0, 0, chance=True, style="strike")
    assert "Tie" in arena.attack(by=GM, character="Bill", chance=False, style="exchange")


@pytest.mark.parametrize("named", [{}, {"trait": "Archery"}, {"weapon": "Longbow"}])
def test_a_weapon_and_its_skill_are_paired_by_one_question(named):
    arena = Arena(ARCHER)
    with pytest.raises(pairing.WhichTrait, match="Which trait goes with Bill's Longbow") as asked:
        arena.attack(**named)
    archery, stealth, _ = asked.value.offers
    assert (archery.label, stealth.label) == ("Archery", "Stealth")
    with pytest.raises(Refusal, match="own player"):
        arena.do(BEN, pairing.pair, archery.number, archery.detail)
    arena.do(ANA, pairing.pair, archery.number, archery.detail)
    assert "Damage 4 (2 + ODF 2" in arena.attack(0, 0, **named)
    with pytest.raises(Refusal, match="answered already"):
        arena.do(ANA, pairing.pair, stealth.number, stealth.detail)


def test_a_weapon_can_stay_untrained_and_a_fist_asks_nothing():
    arena = Arena(f"{ARCHER}; Brawling: Fair")
    assert "ODF 0" in arena.attack(1, 0, trait="Brawling")
    with pytest.raises(pairing.WhichTrait) as asked:
        arena.attack(trait="Longbow")
    own = asked.value.offers[-1]
    arena.do(ANA, pairing.pair, own.number, own.detail)
    assert "Longbow is not on the sheet" in arena.attack(0, 0, trait="Longbow")


def test_naming_both_pairs_them_for_a_whole_group_and_keeps_the_cost():
    arena = Arena()
    arena.npc("Orc", "Archery: Good; Ranged: Bow +1 (uses Arrow); Gear: Arrow x5", 2)
    arena.attack(by=GM, target="Bill", character="Orc 1", trait="Archery", weapon="Bow")
    assert [weapon.detail for weapon in arena.sheet("Orc 2").weapons] == ["Archery, uses Arrow"]


@pytest.mark.parametrize(
    ("game", "sheet", "trait"),
    [
        ("fudge", "Stealth: Superb; Dodge: Superb; Knife: Fair; Axe: Good", "Axe"),
        ("fudge", "Archery: Great; Sword: Good; Weapon: Sword +2", "Archery"),
        ("fudge", "Cooking: Great", "Fighting"),
        ("grofzg", "swim 6, sword 5", "sword"),
        ("in-nomine", "Corporeal Forces: Superb; Fighting: Fair", "Fighting"),
    ],
)
def test_a_tap_attacks_with_the_best_fighting_trait(game, sheet, trait):
    table = Arena(sheet, sheet, game=game).table(ANA)
    bill, ted = table.find("Bill"), table.find("Ted")
    declared = attacks.declare_by(table, [bill], ted, attacks.USUAL, tapped=True)
    assert declared.actor.trait == trait


@pytest.mark.parametrize(("trait", "verdict"), [("Strength", "Ted wins by 5"), ("Agility", "Tie")])
def test_scale_counts_in_a_contest_of_strength_alone(trait, verdict):
    arena = Arena("Scale: -1", "Scale: 4")

    def contest(table):
        return contests.contest(table, contests.declare_contest(table, trait, "Ted"))

    card = told(arena.do(ANA, contest, dice=fudge(0, 0)))
    assert verdict in card
    assert "Scale +4" not in card


def test_a_weapons_name_stands_for_its_trait_in_any_roll():
    fencer = "Fencing: Great; Dodge: Superb; Weapon: Rapier +2 (Fencing)"
    arena = Arena(ted=fencer, rival=True)
    arena.attack()
    assert "Ted · Fencing Great" in arena.defend(0, 0, trait="Rapier")
    assert "Ted · Fencing Great" in Arena(ted=fencer).attack(
        0, 0, by=GM, character="Bill", defense="Rapier"
    )
    top = Tabletop()
    top.player(ANA, "Ilse", fencer)
    assert "Fencing Great" in told(top.do(ANA, rolls.roll, "rapier+1", dice=fudge(0)))
    assert "Rapier Poor" in told(top.do(ANA, rolls.roll, '"Rapier"', dice=fudge(0)))


def test_a_skill_that_is_only_like_a_weapons_name_is_asked_about():
    with pytest.raises(Refusal, match="Which trait goes with"):
        Arena("Swords: Great; Weapon: Sword +2").attack()
