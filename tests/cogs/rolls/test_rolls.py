"""/roll, /check and /contest."""

import pytest

from tests.support.club import Seen, faces, fudge, markdown


@pytest.mark.parametrize(
    ("what", "total", "result"),
    [
        ("good", 1, "Great"),
        (" SUPERB + 2 ", 1, "Superb+3"),
        ("Good –1", 0, "Fair"),
        ("Good—2", 0, "Mediocre"),
        ("“Good”", 0, "Good"),
        ("‘Good+1’", 0, "Great"),
        ("Legendary+1", 0, "Superb+2"),
        ("Terrible", -4, "Terrible−4"),
        ("4DF + 1", 1, "Great"),
        ("(4dF+1)", 1, "Great"),
        ("-2", 0, "Poor"),
        ("Good +1 high ground -2 dark", 0, "Fair"),
    ],
)
async def test_a_level_rolls_with_no_campaign(club, what, total, result):
    seen = await club.run(club.ana, "roll", fudge(total), what=what)
    seen.public.says(f"→ {result}").omits("Success", "Undo")
    assert seen.buttons == ["Roll again"]


async def test_the_card_shows_the_faces_and_names_each_modifier(club):
    seen = await club.run(club.ana, "roll", faces("++0-"), what="Good +1 aim -2 dark vs Good")
    seen.says("[+][+][0][−] +1", "aim +1", "dark −2", "→ Good", "Success")


async def test_a_roll_works_in_a_direct_message(club):
    club.dice.script.extend(fudge(1))
    reply = await club.ana.user.slash("roll", what="Good")
    Seen([reply.response.message]).says("→ Great")
    refusal = await club.ana.user.slash("campaign start", ruleset="fudge")
    assert Seen([refusal.response.message]).refused


@pytest.mark.parametrize(
    ("what", "advice"),
    [
        ("Sword", "/roll Good"),
        ("Graet", "Great"),
        ("Good vs", "vs Good"),
        ("Good vs Splendid", "Splendid"),
        ("Good+1d6", "2d6+3"),
        ("Good+101", "100"),
        ("101dF", "100"),
        ("2d6 vs Good", "2d6+3 vs 9"),
        ("x" * 501, "500"),
        ("\u200b", "/roll Good"),
    ],
    ids=lambda value: value[:16],
)
async def test_an_unreadable_roll_says_what_to_type(club, what, advice):
    (await club.refused(club.ana, "roll", what=what)).says(advice)


async def test_ordinary_dice_show_every_die(club):
    seen = await club.run(club.ana, "roll", [6, 1, 4, 3, 2], what="4d6kh3 + d4 vs 15")
    seen.says("[6, (1), 4, 3] + [2]", "→ 15", "Success")


async def test_only_a_natural_four_is_critical_and_a_gm_can_silence_it(club):
    await club.start("fudge")
    (await club.run(club.ana, "roll", fudge(4), what="Poor")).says("Critical success", "→ Great")
    (await club.run(club.ana, "roll", fudge(-4), what="4dF")).says("Critical failure")
    (await club.run(club.ana, "roll", fudge(3), what="Superb+1")).omits("Critical")
    await club.set("criticals", "off")
    (await club.run(club.ana, "roll", fudge(4), what="Poor")).omits("Critical")


async def test_physical_dice_are_marked_and_can_be_forbidden(club):
    await club.start("fudge")
    (await club.run(club.ana, "roll", what="Fair", rolled="+0—")).says("→ Mediocre", "physical")
    (await club.run(club.ana, "roll", what="Fair", rolled="6,5,6,5")).says("Critical success")
    (await club.refused(club.ana, "roll", what="Fair", rolled="+++")).says("4 faces")
    await club.set("physical-dice", "off")
    await club.refused(club.ana, "roll", what="Fair", rolled="++++")


async def test_traits_are_found_by_name_and_default_when_unlisted(club):
    await club.start("fudge")
    sheet = "Sword: Good; Club/Mace: Great; AK-47: Fair; Lore of Elves: Good; Lore of Orcs: Poor"
    await club.player(club.ana, "Bill", f"{sheet}; Surgery: non-existent")
    for what, result in [("club/mace+1", "Superb"), ("AK-47 -1", "Mediocre"), ("club", "Great")]:
        (await club.run(club.ana, "roll", fudge(0), what=what)).says(f"→ {result}")
    (await club.run(club.ana, "roll", fudge(0), what="Swimming")).says("→ Poor", "default")
    (await club.run(club.ana, "roll", fudge(0), what="agility")).says("→ Fair", "default")
    (await club.refused(club.ana, "roll", what="Swrod")).says("Did you mean Sword")
    (await club.run(club.ana, "roll", fudge(0), what="“Sward”")).says("→ Poor")
    (await club.refused(club.ana, "roll", what="Lore")).says("Lore of Elves", "Lore of Orcs")
    (await club.refused(club.ana, "roll", what="Surgery")).says("non-existent")


async def test_ruling_wounds_weigh_on_traits_and_levels_but_not_on_dice(club):
    await club.start("fudge")
    await club.player(club.ana, "Bill", "Sword: Good")
    await club.run(club.ana, "wound", target="Bill", damage="Very Hurt")
    (await club.run(club.ana, "roll", fudge(0), what="Sword")).says("wounds −2", "→ Mediocre")
    (await club.run(club.ana, "roll", fudge(0), what="Good")).says("→ Mediocre", "wounds -2")
    (await club.run(club.ana, "roll", fudge(0), what="4dF+1")).says("→ Good", "total +1")


async def test_a_saved_roll_is_offered_and_takes_more_modifiers(club):
    await club.start("fudge")
    await club.player(club.ana, "Bill", "Knife: Fair")
    await club.run(club.ana, "saved add", name="Backstab", what="Knife+2 vs Great")
    assert await club.suggest(club.ana, "roll", "what", "back") == ["back", "Backstab"]
    (await club.run(club.ana, "roll", fudge(0), what="Backstab")).says("→ Great", "Success")
    (await club.run(club.ana, "roll", fudge(0), what="backstab -1")).says("→ Good", "Failure")
    for name in ("Knife", "Good", "Superb+1", "2d6"):
        await club.refused(club.ana, "saved add", name=name, what="Superb")
    await club.refused(club.ana, "saved add", name="Oops", what="4dF+")
    await club.run(club.ana, "saved remove", name="Backstab")
    assert await club.suggest(club.ana, "roll", "what", "back") == ["back"]


async def test_a_saved_roll_does_not_shadow_a_trait_that_takes_its_name(club):
    await club.start("fudge")
    await club.player(club.ana, "Bill", "Knife: Fair")
    await club.npc("Orc", "Dodge: Fair")
    await club.run(club.ana, "saved add", name="Axe", what="Knife+1")
    await club.run(club.ana, "character edit", changes="Axe: Superb; Weapon: Axe +1")
    for typed, label, rolled in (
        ("Axe", "The trait", "Axe Superb"),
        ("axe+1 to chop", "The saved roll", "Knife Fair → Great"),
    ):
        asked = await club.refused(club.ana, "roll", what=typed)
        (await club.tap(club.ana, asked, label, fudge(0))).public.says(rolled)
    await club.refused(club.ana, "attack", target="Orc", with_="Axe")
    for label, rolled in (
        ("Axe Superb", "Axe Superb"),
        ("Axe (saved) = Knife+1", "Knife Fair → Good"),
    ):
        sheet = await club.run(club.ana, "character show")
        (await club.tap(club.ana, sheet, label, fudge(0))).public.says(rolled)
    turn = await club.run(club.gm, "fight start")
    (await club.tap(club.ana, turn, "Attack Orc (Axe)", fudge(0, 0))).public.says("Axe Superb")


async def test_a_contest_with_a_difficulty_needs_the_winner_to_meet_it(club):
    await club.start("fudge")
    await club.player(club.ana, "Mara", "Haggle: Fair")
    short = await club.run(club.ana, "contest", fudge(1, 0), what="Haggle vs Great", against="Fair")
    short.says("Failure").omits("wins by")
    met = await club.run(
        club.ana, "contest", fudge(0, 2), what="Haggle", vs="Great", against="Fair"
    )
    met.says("The opposition wins by 2")


async def test_a_contest_waits_for_a_player_who_may_choose_the_trait(club):
    await club.start("fudge")
    await club.player(club.ana, "Mara", "Haggle: Great")
    await club.player(club.ben, "Ted", "Bluff: Superb")
    await club.refused(club.ana, "contest", what="Haggle", against="Ted", their="Knitting")
    await club.refused(club.ana, "contest", what="Haggle", against="Ted", their="Terrible")
    waiting = await club.run(club.ana, "contest", what="Haggle", against="Ted", their="Will")
    assert f"<@{club.ben.id}>" in markdown(waiting.messages[0])
    (await club.run(club.ben, "defend", fudge(0, 0), with_="Bluff")).public.says("Ted wins by 1")


async def test_a_secret_contest_resolves_at_once_out_of_sight(club):
    await club.start("fudge")
    await club.player(club.ana, "Mara", "Stealth: Great")
    await club.player(club.ben, "Ted", "Perception: Good")
    options = {"what": "Stealth", "against": "Ted", "their": "Perception", "secret": True}
    seen = await club.run(club.ana, "contest", fudge(0, 0), **options)
    assert not seen.says("Mara wins by 1").public.messages
    (await club.run(club.gm, "log")).says("Mara · Stealth Great", "wins by")
    (await club.run(club.ben, "log")).omits("Mara · Stealth Great", "wins by")
    (await club.run(club.gm, "log")).says("Mara wins by 1")


async def test_part_of_a_name_is_asked_about_and_never_guessed(club):
    await club.start("fudge")
    await club.player(club.ana, "Bill", "Swordfishing: Superb; Experience: 9")
    (await club.refused(club.ana, "roll", what="Sword")).says("Did you mean Swordfishing")
    (await club.refused(club.ana, "character edit", changes="-Sword")).says("Swordfishing")
    (await club.refused(club.ana, "roll", what="Strenght")).says("Did you mean Strength")
    for unlisted in ("Heal", "Wealth"):
        (await club.run(club.ana, "roll", fudge(0), what=unlisted)).says(f"{unlisted} Poor")
    (await club.refused(club.ana, "fudge advance", trait="Good")).says("is a level")
