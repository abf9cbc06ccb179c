"""Each of the fourteen resonances, through the real cog (IN 2.6)."""

import pytest

from tests.support.beings import being
from tests.support.club import fudge


async def meet(club, actor, victim=None):
    """Ana's Zax, with Good Will and Perception, and an NPC called Mark."""
    await club.player(
        club.ana, "Zax", being(actor, celestial="Good") if ";" not in actor else actor
    )
    await club.npc("Mark", victim or being("Type: Soldier"))


async def resonate(club, *totals, **options):
    return await club.run(club.ana, "resonance", fudge(*totals), target="Mark", **options)


async def test_example_and_ruling_a_seraphs_check_digit_comes_from_the_dice(club):
    await meet(club, being("Choir: Seraph", "Perception: Great"))
    (await resonate(club, -1)).public.says("Seraph resonance", "→ Good", "Success", "Check digit 2")


@pytest.mark.parametrize("choir", ["Seraphim", "elohite", "Malakim", "Mercurians"])
async def test_the_plain_choirs_roll_perception_and_nobody_resists(club, choir):
    await meet(club, f"Choir: {choir}")
    (await resonate(club, 0)).says("Perception Good", "vs Good", "Success", "Check digit 1")
    (await resonate(club, -2)).says("Failure", "Check digit 3")


async def test_ruling_what_raises_the_result_and_what_the_check_digit(club):
    await meet(club, "Choir: Seraph")
    await club.run(club.gm, "wound", target="Zax", damage="Hurt")
    (await resonate(club, 1, essence=1, modifier=2)).says(
        "→ Great", "Check digit 5", "Essence 9/10"
    )
    (await resonate(club, 3, essence=4)).says("Check digit 8", "the table stops at 6")
    (await resonate(club, 1, modifier=-5)).says("Check digit 1")


async def test_a_botch_has_check_digit_six_whatever_was_spent(club):
    await meet(club, being("Choir: Seraph", "Perception: Fair", "Luck: 1"))
    (await resonate(club, -3, essence=1)).says("→ Poor", "Failure", "Check digit 6")
    (await resonate(club, -4, essence=6)).says("→ Great", "Failure", "Check digit 6")
    await club.refused(club.ana, "luck spend", use="succeed")


async def test_a_cherub_attunes_and_needs_good_will_to_let_go(club):
    await meet(club, "Choir: Cherub")
    (await resonate(club, 0)).says("Zax is attuned to Mark")
    (await club.run(club.ana, "innomine release", fudge(-1))).says("vs Good", "Failure")
    (await club.sheet("Zax")).says("Attuned to: Mark")
    (await club.run(club.ana, "innomine release", fudge(0), target="Mark")).says("Success")
    (await club.sheet("Zax")).omits("Attuned")


async def test_a_djinn_adds_the_days_left_to_letting_go(club):
    await meet(club, "Band: Djinn")
    (await resonate(club, 0)).says("Will Good", "attuned")
    (await club.refused(club.ana, "innomine release")).says("days")
    (await club.run(club.ana, "innomine release", fudge(1), days=2)).says("vs Superb", "Failure")


@pytest.mark.parametrize("what", ["Agility", "Dodge as Agility", "Area Knowledge (Paris)"])
async def test_an_ofanite_adds_the_check_digit_to_one_fitting_roll(club, what):
    await meet(club, "Choir: Ofanim")
    await resonate(club, 2)
    (await club.run(club.ana, "roll", fudge(0), what="Dodge")).omits("Ofanite")
    (await club.run(club.ana, "roll", fudge(0), what=what)).says("Ofanite resonance +3")
    (await club.run(club.ana, "roll", fudge(0), what=what)).omits("Ofanite")


@pytest.mark.parametrize(
    ("what", "total", "notes"),
    [
        ("Agility", -4, 1),
        ("Agility", -3, 1),
        ("Agility vs Poor", -3, 0),
        ("Agility vs Good", -2, 0),
        ("Area Knowledge", -4, 0),
    ],
)
async def test_an_ofanite_who_botches_the_hastened_roll_takes_dissonance(club, what, total, notes):
    await meet(club, "Choir: Ofanite")
    await resonate(club, 0)
    await club.run(club.ana, "roll", fudge(total), what=what)
    (await club.sheet("Zax")).says(f"Dissonance {notes}")


async def test_ruling_a_kyriotates_check_digit_is_the_margin_plus_one_and_a_tie_is_the_victims(
    club,
):
    await meet(club, "Choir: Kyriotates")
    (await resonate(club, 0, 1)).says("Will Good", "Resisted")
    (await resonate(club, 0, -2)).says("Check digit 4", "takes Mark as a host").omits("Resisted")
    (await club.run(club.ana, "innomine release")).says("Zax lets Mark go")


@pytest.mark.parametrize(
    ("victim", "total", "resisted", "notes"),
    [
        ("Type: Soldier", 0, False, 0),
        ("Type: Soldier", 3, True, 0),
        ("Type: Soldier; Will: Poor", 4, True, 1),
        ("Choir: Seraph", 2, True, 1),
        ("Type: Soldier; Gift: Blessed", -3, True, 0),
    ],
)
async def test_a_balseraph_is_resisted_at_good_and_stung_above_superb(
    club, victim, total, resisted, notes
):
    await meet(club, "Band: Balseraph", being(victim))
    nature = victim.split("; Will")[0].split()[-1]
    (await club.sheet("Mark")).says(nature)
    seen = await resonate(club, 3, total)
    assert nature not in seen
    assert ("Resisted" in seen) == resisted
    (await club.sheet("Zax")).says(f"Dissonance {notes}")


async def test_example_a_calabite_does_four_damage(club):
    await meet(
        club,
        being("Band: Calabite", corporeal="Great", celestial="Good"),
        being("Choir: Cherub", corporeal="Great"),
    )
    (await resonate(club, 1, -1)).says("Strength → Good", "Check digit 2", "Damage 4", "Hurt ■")


async def test_a_calabite_can_strike_at_the_soul(club):
    await meet(club, "Band: Calabim", being("Choir: Cherub", "Armor: Mail +3"))
    await club.refused(club.ana, "resonance", target="Mark", realm="ethereal")
    (await resonate(club, 1, 0, realm="celestial")).says("Will → Fair", "Damage 3")
    (await club.sheet("Mark")).says("Celestial capacity Fair", "Hurt □")


@pytest.mark.parametrize(("bonus", "level"), [("flat", "Poor"), ("half", "Mediocre")])
async def test_a_habbalite_clouds_the_mind_until_it_is_cleared(club, bonus, level):
    await club.set("forces-bonus", bonus)
    await meet(club, "Band: Habbalah")
    await resonate(club, 0, 0)
    await club.run(club.gm, "fight end")
    for trait in ("Intelligence", "Precision"):
        (await club.run(club.gm, "check", what=trait, character="Mark")).says(f"→ {level}")
    await club.run(club.gm, "condition remove", target="Mark")
    (await club.run(club.gm, "check", what="Precision", character="Mark")).says("→ Fair")


@pytest.mark.parametrize(("level", "needed", "total"), [(1, "Mediocre", -1), (6, "Superb+1", 4)])
async def test_example_a_lilim_spots_a_need_and_her_geas_is_resisted_by_its_level(
    club, level, needed, total
):
    await meet(club, "Band: Lilim")
    (await resonate(club, 0)).says("Perception Good", "Success")
    geas = {"target": "Mark", "level": level}
    (await club.run(club.ana, "innomine geas", fudge(total), **geas)).says(needed, "Resisted")
    (await club.run(club.ana, "innomine geas", fudge(total - 1), **geas)).omits("Resisted")
    (await club.sheet("Zax")).says("Geas on: Mark")
    await club.refused(club.gm, "innomine geas", target="Zax", level=1, character="Mark")


async def test_a_shedite_keeps_its_check_digit_while_the_host_slowly_notices(club):
    await meet(club, "Band: Shedim")
    await club.refused(club.ana, "innomine control")
    (await resonate(club, 1, 0)).says("possesses Mark")
    (await club.run(club.ana, "innomine control", fudge(0, 2))).says(
        "possession +2", "Mark fails to resist"
    )
    await club.refused(club.ana, "innomine host", target="Mark")
    (await club.run(club.gm, "innomine host", fudge(2), target="Mark")).says("vs Superb", "Failure")
    (await club.run(club.gm, "innomine host", fudge(2), target="Mark")).says("vs Great", "Success")
    (await club.run(club.ana, "innomine control", fudge(0, 1))).says("→ Superb", "Resisted")
    await club.run(club.gm, "innomine sleep", target="Mark")
    (await club.run(club.ana, "innomine control", fudge(0, 1))).says("fails to resist")
    await club.run(club.gm, "innomine host", fudge(2), target="Mark")
    await club.run(club.gm, "rest", time="days")
    (await club.run(club.ana, "innomine control", fudge(0, 1))).says("fails to resist")
    for _ in range(5):
        day = await club.run(club.gm, "innomine host", fudge(-4), target="Mark")
    day.says("day 8 vs Terrible")


@pytest.mark.parametrize(
    ("ethereal", "celestial", "target"),
    [("Mediocre", "Good", "Superb"), ("Superb", "Superb", "Superb+6")],
)
async def test_example_an_impudites_target_is_the_victims_forces(club, ethereal, celestial, target):
    await meet(club, "Band: Impudite")
    await club.player(
        club.ben, "Prey", being("Choir: Seraph", ethereal=ethereal, celestial=celestial)
    )
    await club.refused(club.ana, "resonance")
    (await club.run(club.ana, "resonance", fudge(0), target="Prey")).says(f"vs {target}", "Failure")


@pytest.mark.parametrize(
    ("victim", "totals", "thief", "mark"),
    [
        ("Type: Soldier", (0,), 9, 2),
        ("Type: Soldier", (3,), 6, 5),
        ("Type: Soldier", (4,), 3, 8),
        ("Choir: Elohite", (0, 1), 6, 5),
        ("Choir: Mercurian; Essence: 1", (0, 0), 7, 0),
        ("Choir: Cherub; Essence: 8", (-1, 4), 5, 9),
    ],
)
async def test_ruling_where_an_impudites_essence_goes(club, victim, totals, thief, mark):
    kind, _, pool = victim.partition("; ")
    await meet(
        club,
        being("Band: Impudite", "Essence: 6", celestial="Good"),
        being(kind, pool or "Essence: 5"),
    )
    nature = kind.split()[-1]
    (await club.sheet("Mark")).says(nature)
    seen = await resonate(club, 2, *totals)
    (await club.run(club.gm, "why", entry=seen.number)).says("vs Superb")
    seen.omits("vs Superb", nature)
    (await club.sheet("Zax")).says(f"Essence {thief}/10")
    (await club.sheet("Mark")).says(f"Essence {mark}/9")


async def test_a_custom_choir_names_its_characteristic_and_some_have_no_resonance(club):
    await meet(club, "Choir: Grigori (Precision)")
    (await resonate(club, 1)).says("Grigori resonance", "Precision Fair", "Success")
    for kind in ("Remnant", "Reliever"):
        await club.run(club.gm, "character edit", name="Zax", changes=f"Type: {kind}")
        (await club.refused(club.ana, "resonance")).says("no resonance")


async def test_example_a_player_resists_with_essence_or_declines(club):
    await meet(club, "Band: Balseraph")
    await club.player(club.ben, "Sam", being("Type: Soldier"))
    failed = await club.run(club.ana, "resonance", fudge(-1), target="Sam")
    assert "Resist" not in failed.buttons
    waiting = await club.run(club.ana, "resonance", fudge(0), target="Sam")
    await club.refused(club.ana, "undo")
    await club.restart()
    await club.refused(club.ben, "defend", with_="Strength")
    card = await club.tap(club.ben, await club.tap(club.ben, waiting, "Resist with…"), "Essence 2")
    resisted = await club.tap(club.ben, card, "Resist", fudge(1))
    resisted.says("→ Superb", "Resisted", "Essence 7/9", "Symphonic Awareness")
    waiting = await club.run(club.ana, "resonance", fudge(0), target="Sam")
    (await club.tap(club.ben, waiting, "Let it happen")).says("lets it happen").omits("Resisted")


async def test_luck_that_turns_a_failure_opens_the_challenge(club):
    await meet(club, being("Band: Habbalite", "Luck: 2"))
    await club.player(club.ben, "Sam", being("Type: Soldier"))
    await club.run(club.ana, "resonance", fudge(0), target="Sam", essence=0)
    waiting = await club.run(club.ana, "luck spend")
    (await club.tap(club.ben, waiting, "Resist", fudge(0))).says("clouded mind −2")
    await resonate(club, -1, essence=1)
    await club.run(club.ana, "essence spend", points=1)
    (await club.run(club.ana, "luck spend", fudge(1), use="succeed")).says("Resisted")
    (await club.sheet("Zax")).says("Essence 7/9", "Luck 0")


async def test_the_gms_text_for_a_check_digit_reaches_only_the_roller(club):
    await meet(club, "Choir: Seraph")
    text = {"subject": "Seraphim", "digit": 6, "text": "You know it all"}
    await club.refused(club.ana, "innomine text", **text)
    assert not (await club.run(club.gm, "innomine text", **text)).public.messages
    (await resonate(club, 0)).omits("You know")
    seen = await resonate(club, 3, essence=3)
    seen.says("You know it all").public.omits("You know")
    (await club.run(club.ben, "log")).omits("You know")
    (await club.run(club.gm, "innomine texts")).says("Seraph 6 You know it all")
    await club.refused(club.ana, "innomine texts")
    await club.run(club.gm, "innomine text", subject="seraph", digit=6)
    (await resonate(club, 3, essence=3)).omits("You know")
