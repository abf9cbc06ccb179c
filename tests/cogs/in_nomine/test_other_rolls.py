"""Essence, Interventions, dissonance, and the rolls of IN 1.33, 1.34 and 3."""

import pytest

from tests.support.beings import being
from tests.support.club import fudge


async def angel(club, *more, **forces):
    await club.player(club.ana, "Sariel", being("Choir: Seraph", *more, **forces))


async def test_essence_is_capped_spent_on_any_roll_and_never_overdrawn(club):
    await angel(club, "Reliquary: Ring (2 Gifts)", "Sword: Fair")
    await club.npc("Thug", "Sword: Fair")
    blow = await club.run(club.ana, "attack", fudge(0, 0), target="Thug", with_="Sword", essence=1)
    blow.says("Essence +1", "wins by 1", "Essence 10/11")
    (await club.run(club.ana, "essence spend", points=9, reason="a Rite")).says("Essence 1/11")
    (await club.refused(club.ana, "roll", what="Will", essence=2)).says("Essence 1/11")
    await club.refused(club.ana, "roll", what="Will", essence=-1)
    await club.refused(club.ana, "essence spend", points=-5)
    await club.refused(club.ana, "essence give", target="Sariel")
    await club.refused(club.ana, "character edit", changes="Essence: 11")
    (await club.run(club.gm, "essence give", target="party", points=50)).says("Essence 11/11")
    (await club.run(club.ana, "character edit", changes="-Ring")).says("Essence 9/9")


async def test_essence_can_cost_two_for_one(club):
    await angel(club)
    await club.set("essence-rate", "2")
    (await club.refused(club.ana, "resonance", essence=3)).says("even")
    (await club.run(club.ana, "resonance", fudge(0), essence=4)).says(
        "→ Great", "Check digit 3", "Essence 5/9"
    )


async def test_essence_on_a_waiting_attack_is_paid_at_once_and_comes_back_if_it_is_canceled(club):
    await angel(club)
    await club.player(club.ben, "Zax", being("Band: Djinn"))
    (await club.run(club.ana, "attack", target="Zax", with_="Strength", essence=2)).says(
        "Essence 7/9"
    )
    await club.run(club.ana, "essence spend", points=1)
    (await club.tap(club.gm, await club.run(club.gm, "pending"), "Cancel")).says("Essence 8/9")


@pytest.mark.parametrize(
    ("time", "kinds"),
    [
        ("sunrise", {"Angel", "Outcast"}),
        ("noon", {"Soldier", "Saint"}),
        ("sunset", {"Demon", "Renegade"}),
    ],
)
async def test_ruling_who_regains_essence_when(club, time, kinds):
    everyone = ["Angel", "Outcast", "Soldier", "Saint", "Demon", "Renegade", "Vampire", "Imp"]
    for kind in everyone:
        await club.npc(kind, being(f"Type: {kind}", "Essence: 0"))
    seen = await club.run(club.gm, "essence regain", time=time)
    assert {kind for kind in everyone if f"{kind} · Essence 1/9" in seen} == kinds
    seen.public.omits(*everyone)


@pytest.mark.parametrize(
    ("kind", "total", "omen"),
    [
        ("Choir: Seraph", 4, "Favorable Intervention! A Divine"),
        ("Choir: Seraph", -4, "Unfavorable Intervention! An Infernal"),
        ("Band: Djinn", 4, "Favorable Intervention! An Infernal"),
        ("Band: Djinn", -4, "Unfavorable Intervention! A Divine"),
    ],
)
async def test_an_intervention_names_a_players_side(club, kind, total, omen):
    await club.player(club.ana, "Zax", being(kind))
    (await club.run(club.ana, "roll", fudge(total), what="Will")).public.says(omen)


@pytest.mark.parametrize(
    ("vs", "level"),
    [
        ("Very Tough", "Great"),
        ("tough", "Good"),
        ("Average", "Fair"),
        ("Easy", "Mediocre"),
        ("very easy", "Poor"),
        ("check digit 1", "Superb"),
        ("CD 7", "Terrible"),
    ],
)
async def test_book_difficulties_and_check_digits_are_targets(club, vs, level):
    (await club.run(club.ana, "check", what="Fair", vs=vs)).says(f"vs {level}")


@pytest.mark.parametrize(
    ("setting", "notes", "target"),
    [
        ("steps", 1, "Poor"),
        ("steps", 4, "Good"),
        ("steps", 6, "Superb"),
        ("examples", 4, "Great"),
        ("examples", 6, "Superb+1"),
    ],
)
async def test_ruling_the_dissonance_target_follows_the_rule_unless_set_to_its_examples(
    club, setting, notes, target
):
    await angel(club)
    await club.set("dissonance", setting)
    await club.run(club.ana, "dissonance add", target="Sariel", notes=notes)
    await club.run(club.gm, "wound", target="Sariel", damage="5")
    (await club.run(club.ana, "dissonance roll", fudge(0))).says(f"vs {target}", "→ Fair")


async def test_ruling_a_natural_four_settles_a_dissonance_roll_and_failure_is_the_gms(club):
    await angel(club)
    failed = await club.run(club.ana, "dissonance roll", fudge(-4))
    (await club.tap(club.gm, failed.says("Failure"), "For the GM")).says("failed a dissonance roll")
    (await club.run(club.gm, "dissonance add", target="Sariel", notes=9)).says("Dissonance 9")
    (await club.run(club.ana, "dissonance roll", fudge(4))).says("Success")
    await club.refused(club.ana, "dissonance remove", target="Sariel")
    await club.refused(club.ana, "character edit", changes="Dissonance: 0")
    (await club.run(club.gm, "dissonance remove", target="Sariel", notes=20)).says("Dissonance 0")


async def test_the_invocation_table(club):
    await angel(club)
    targets = [
        "Superb+3",
        "Superb+2",
        "Superb+1",
        "Superb",
        "Great",
        "Good",
        "Fair",
        "Mediocre",
        "Poor",
        "Terrible",
        "Terrible",
    ]
    for number, target in enumerate(targets, 1):
        (await club.run(club.ana, "invoke", fudge(0), number=number)).says(f"vs {target}")
    (await club.run(club.ana, "invoke", fudge(-4), number=12)).says(
        "Success", "Unfavorable Intervention"
    )
    (await club.run(club.ana, "invoke", fudge(0), number=6, essence=1)).says("Success")
    await club.refused(club.ana, "invoke", number=0)


async def test_example_a_soldier_hears_a_balseraph_take_celestial_form(club):
    await club.player(club.ben, "Liar", being("Band: Balseraph", celestial="Good"))
    await club.player(club.ana, "Sam", being("Type: Soldier", "Gift: Symphonic Awareness"))
    await club.refused(club.ana, "innomine form")
    form = await club.run(club.ben, "innomine form", fudge(-1))
    form.says("→ Fair", "Success", "Disturbance 12", "Essence 8/10", "In celestial form")
    heard = await club.run(club.ana, "perceive disturbance", fudge(1), points=12, range=2)
    heard.says("→ Superb+2", "Check digit 5").omits("Awareness")
    await club.run(club.ben, "innomine form", leave=True)
    (await club.run(club.ben, "innomine form", fudge(-2))).says("Failure", "Essence 6/10").omits(
        "Disturbance"
    )


async def test_ruling_a_mortal_without_awareness_gets_a_note_and_digits_stay_in_the_table(club):
    await club.player(club.ana, "Sam", being("Type: Mundane"))
    faint = await club.run(club.ana, "perceive disturbance", fudge(-2), points=1)
    faint.says("Check digit 0", "Symphonic Awareness")
    (await club.run(club.ana, "perceive disturbance", fudge(0), points=40)).says("Check digit 6")


@pytest.mark.parametrize(("forces", "target"), [("Poor", "Great"), ("Great", "Poor")])
async def test_example_a_celestial_form_is_seen_against_its_inverted_forces(club, forces, target):
    await angel(club)
    await club.player(club.ben, "Zax", being("Band: Djinn", celestial=forces))
    (await club.run(club.ana, "perceive form", fudge(0), target="Zax")).says(
        f"vs {target}", "→ Fair"
    )
    await club.run(club.ana, "innomine form", fudge(0))
    seen = await club.run(
        club.ana, "perceive form", fudge(0), target="Zax", **{"leaving-host": True}
    )
    seen.says("leaving a host +2", "celestial form +2", "→ Superb+1")


async def test_example_a_demon_picks_up_a_relic(club):
    await club.player(club.ana, "Zax", being("Band: Djinn"))
    await club.set("forces-bonus", "half")
    (await club.run(club.ana, "perceive artifact", fudge(0), realm="celestial")).says(
        "→ Good", "Check digit 1"
    )
    await club.set("forces-bonus", "flat")
    (await club.run(club.ana, "perceive artifact", fudge(0), realm="ethereal", maker=True)).says(
        "Check digit 4"
    )


@pytest.mark.parametrize(
    ("entry", "command", "options", "expected"),
    [
        ("Role: Cop 1", "role", {}, "vs Great"),
        ("Role: Cop 2 (Status 1)", "role", {}, "vs Fair"),
        ("Role: Cop 3; Role: Nun 1", "role", {"name": "cop"}, "vs Poor"),
        ("Luck: 0", "soul-link", {"level": 1}, "vs Mediocre"),
        ("Luck: 0", "soul-link", {"level": 2}, "vs Good"),
        ("Luck: 0", "soul-link", {"level": 3}, "vs Superb"),
        ("Servant: Igor 4 (Will Poor)", "servant", {}, "vs Fair"),
        ("Servant: Igor 4 (extra +2)", "servant", {"will": "Fair"}, "vs Great"),
        ("Servant: Igor 4 (extra -1)", "servant", {"will": "Fair"}, "vs Mediocre"),
        ("Discord: Angry 2", "discord", {}, "vs Mediocre"),
        ("Type: Vampire", "discord", {"name": "Need"}, "vs Fair"),
        ("Artifact: Sword (1 Gift)", "locate", {}, "vs Fair"),
        ("Artifact: Sword (2 Gifts)", "locate", {}, "vs Poor"),
        ("Gift: Charisma 2", "reaction", {}, "→ Great"),
        ("Gift: Sex Appeal 2", "reaction", {"limited": True}, "→ Superb"),
        ("Gift: Sex Appeal 2", "reaction", {}, "→ Fair"),
    ],
)
async def test_the_rolls_that_resources_call_for(club, entry, command, options, expected):
    await angel(club, entry)
    (await club.run(club.ana, f"innomine {command}", fudge(0), **options)).says(expected)


async def test_only_the_gm_calls_an_order_abhorrent_or_rolls_a_servants_own_sheet(club):
    await angel(club, "Servant: Igor 4")
    await club.npc("Igor", "Will: Good")
    await club.refused(club.ana, "innomine servant", will="Poor", abhorrent=1)
    (await club.refused(club.ana, "innomine servant")).omits("Good")
    seen = await club.run(club.gm, "innomine servant", fudge(0), abhorrent=3, character="Sariel")
    seen.says("vs Terrible", "Will Good", "Success")


async def test_a_servant_with_no_sheet_rolls_under_its_own_name(club):
    await angel(club, "Servant: Igor 4 (Will Poor)")
    rolled = await club.run(club.ana, "innomine servant", fudge(0))
    rolled.says("Igor tries to disobey vs Fair", "Failure")
    adjusted = await club.run(club.gm, "adjust", outcome="success")
    (await club.tap(club.ana, adjusted.says("Igor tries", "Success"), "Why?")).says("Igor: Poor")


async def test_an_artifact_is_sought_once_a_day(club):
    await angel(club, "Artifact: Sword")
    await club.run(club.ana, "innomine locate", fudge(0))
    (await club.refused(club.ana, "innomine locate")).says("once a day")
    await club.run(club.gm, "essence regain", time="sunrise")
    await club.run(club.ana, "innomine locate", fudge(0))


@pytest.mark.parametrize(
    ("gifts", "own", "level"),
    [
        (1, "Luck: 0", "Great"),
        (1, "Driving: Poor", "Superb"),
        (3, "Luck: 0", "Superb+1"),
        (3, "Driving: Fair", "Superb+2"),
        (1, "Driving: Legendary", "Superb+1"),
    ],
)
async def test_example_a_driving_talisman(club, gifts, own, level):
    await angel(club, f"Talisman: Fuzzy Dice ({gifts} Gifts, Driving)", own)
    checked = await club.run(club.ana, "check", what="driving", vs="Fair")
    checked.says(f"→ {level}").omits("default")
