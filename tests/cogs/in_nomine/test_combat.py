"""The three realms of combat (IN 4.5 to 4.7)."""

import pytest

from tests.support.beings import being
from tests.support.club import fudge


async def angel(club, *more, **forces):
    await club.player(club.ana, "Sariel", being("Choir: Seraph", *more, **forces))


async def wound(club, realm, *damages):
    for damage in damages:
        seen = await club.run(club.gm, "wound", target="Sariel", damage=str(damage), realm=realm)
    return seen


@pytest.mark.parametrize(
    ("body", "boxes"),
    [
        *(
            (f"Vessel: {n}", b)
            for n, b in enumerate(["311", "411", "421", "422", "522", "532", "533"])
        ),
        ("Type: Soldier; Gift: Toughness 2", "421"),
        ("Type: Soldier; Toughness: 1", "411"),
        ("Type: Saint", "422"),
    ],
)
async def test_the_table_of_wound_boxes(club, body, boxes):
    await angel(club, body)
    columns = zip(("Scratch", "Hurt", "Very Hurt"), boxes, strict=True)
    (await club.sheet("Sariel")).says(*(f"{name} {'□' * int(n)}" for name, n in columns))


async def test_ruling_armor_alone_reduces_damage(club):
    await angel(club, "Sword: Good", "Weapon: Sword +2", corporeal="Good")
    await club.npc(
        "Thug", being("Type: Soldier", "Sword: Fair", "Toughness: 2", "Protection: Vest +1")
    )
    (await club.run(club.ana, "attack", fudge(0, 0), target="Thug")).says(
        "Damage 3 (1 + ODF 3 − DDF 1)"
    )


async def test_each_vessel_keeps_its_own_wounds_and_charisma(club):
    await angel(club, "Vessel: Man 2 (Charisma 1)", "Vessel: Cat 1")
    await wound(club, "corporeal", 5)
    (await club.run(club.ana, "innomine reaction", fudge(0))).says("→ Good")
    (await club.run(club.ana, "innomine vessel", name="cat")).says(
        "Cat: Scratch □□□□", "Very Hurt □"
    )
    (await club.run(club.ana, "innomine reaction", fudge(0))).says("→ Fair")
    await club.refused(club.ana, "character edit", changes="-Man")
    await club.run(club.gm, "rest", time="weeks")
    (await club.run(club.ana, "innomine vessel", name="Man")).says("Hurt ■□", "Penalty −1")
    await club.refused(club.ana, "character edit", changes="-Man")
    await club.run(club.gm, "character edit", name="Sariel", changes="-Man")
    (await club.sheet("Sariel")).omits("■")


async def test_example_damage_capacity_is_strength_plus_the_vessel(club):
    await angel(club, "Vessel: 3", "Strength: Good")
    await wound(club, "corporeal", 5)
    await club.set("wounds", "capacity")
    (await club.sheet("Sariel")).says("Damage capacity Great (of Superb+1)").omits("Penalty")
    (await wound(club, "corporeal", 9)).says("Damage capacity Poor", "Penalty −2")
    (await wound(club, "corporeal", 5)).says("Cannot act", "for the GM")


@pytest.mark.parametrize(
    ("intelligence", "forces", "capacity"),
    [("Fair", "Fair", "Good"), ("Superb", "Superb", "Superb+3"), ("Great", "Good", "Superb+1")],
)
async def test_example_ethereal_capacities(club, intelligence, forces, capacity):
    await angel(club, f"Intelligence: {intelligence}", ethereal=forces)
    (await club.sheet("Sariel")).says(f"Ethereal capacity {capacity}")


async def test_example_the_sorcerers_ethereal_factor_is_three(club):
    await club.player(
        club.ana, "Mage", being("Type: Sorcerer", "Intelligence: Great", ethereal="Good")
    )
    await club.npc("Dream", being("Type: Ethereal", "Intelligence: Mediocre", "Precision: Good"))
    blow = await club.run(club.ana, "attack", fudge(-2, 0), target="Dream", realm="ethereal")
    blow.says("Intelligence Mediocre", "Damage 5").omits("DDF")
    (await club.tap(club.gm, blow, "Why?")).says("Damage 5 (1 + ODF 3 − DDF −1)")
    await club.run(club.gm, "attack", target="Mage", realm="ethereal", character="Dream")
    dodge = await club.run(club.ana, "defend", fudge(4, -1), with_="Precision")
    (await club.tap(club.gm, dodge.says("Precision Good"), "Why?")).says("DDF 3")


async def test_example_fair_will_and_good_forces_in_celestial_combat(club):
    await angel(club, "Will: Fair", celestial="Good")
    await club.npc("Imp", being("Type: Imp"))
    (await club.sheet("Sariel")).says("Celestial capacity Great")
    blow = await club.run(club.ana, "attack", fudge(2, 0), target="Imp", realm="celestial")
    (await club.tap(club.gm, blow, "Why?")).says("ODF 1")


async def test_ruling_what_each_wound_costs_and_the_worst_track_counts(club):
    await angel(club)
    (await wound(club, "ethereal", 1, 2)).says("Ethereal capacity Good (Scratches 2 of 3)")
    (await wound(club, "ethereal", 1)).says("Ethereal capacity Fair").omits("Penalty")
    (await wound(club, "ethereal", 3)).says("Ethereal capacity Mediocre", "Penalty −1")
    await wound(club, "corporeal", 5)
    (await club.run(club.ana, "check", what="Strength")).says("wounds −2")
    (await wound(club, "celestial", 9)).says("Celestial capacity Terrible", "Penalty −3")
    await club.run(club.gm, "rest", time="weeks")
    (await club.sheet("Sariel")).says("Ethereal capacity Fair", "Celestial capacity Poor", "Hurt ■")


async def test_a_capacity_that_is_low_by_nature_brings_no_penalty(club):
    await club.player(club.ana, "Sam", "Type: Mundane")
    (await club.run(club.ana, "check", what="Will")).says("→ Poor").omits("wounds")


async def test_a_mind_below_terrible_is_out_with_discord_and_safe_until_half_healed(club):
    await angel(club)
    (await wound(club, "ethereal", 9, 3)).says("unconscious", "Cannot act")
    (await club.sheet("Sariel")).says("Ethereal Discord 1")
    await club.refused(club.ana, "resonance")
    await club.run(club.gm, "heal", target="Sariel", realm="ethereal", levels=2)
    (await wound(club, "ethereal", 9)).says("beyond ethereal harm")
    (await club.run(club.gm, "heal", target="Sariel", realm="ethereal")).says(
        "Ethereal capacity Mediocre"
    )
    await wound(club, "ethereal", 7)
    (await club.sheet("Sariel")).says("Ethereal Discord 2")


async def test_ruling_the_gm_picks_the_force_that_a_broken_soul_loses(club):
    await angel(club, "Will: Fair", celestial="Good")
    broken = await wound(club, "celestial", 9, 5)
    broken.says("loses a Force", "Celestial capacity Great")
    await club.restart()
    choice = await club.tap(club.gm, broken, "For the GM")
    assert choice.buttons == ["Corporeal", "Ethereal", "Celestial"]
    (await club.tap(club.gm, choice, "Celestial")).public.says(
        "loses one Celestial Force", "Essence 9/9"
    )
    sheet = await club.sheet("Sariel")
    sheet.says(
        "Celestial Forces Fair", "Will Mediocre", "Perception Fair", "Celestial capacity Fair"
    )
    await club.run(club.gm, "undo")
    (await club.sheet("Sariel")).says("Celestial Forces Good", "Essence 10/10")


async def test_an_inner_realm_is_fought_with_its_own_characteristics(club):
    await angel(club, "Sword: Superb")
    await club.player(club.ben, "Zax", being("Band: Djinn", "Dodge: Superb"))
    await club.refused(club.ana, "attack", target="Zax", realm="celestial", with_="Sword")
    await club.run(club.ana, "attack", target="Zax", realm="celestial")
    (await club.refused(club.ben, "defend", with_="Dodge")).says("Will or Perception")


async def test_a_player_cannot_edit_their_way_into_another_vessel_or_celestial_form(club):
    await angel(club, "Vessel: 3 (Man)", "Vessel: 1 (Cat)")
    for changes in ("Wearing: Cat", "Celestial form: yes"):
        (await club.refused(club.ana, "character edit", changes=changes)).says("Only a GM")
    (await club.run(club.ana, "character edit", changes="Vessel: 4")).says("Man 4", "Scratch □□□□□")
