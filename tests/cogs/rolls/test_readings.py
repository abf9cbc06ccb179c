"""The private question about unclear text, and **Roll again**, on the real cogs."""

from tests.support.club import Seen, fudge


async def test_each_reading_is_a_button_that_outlives_a_restart_and_works_once(club):
    await club.start("fudge")
    await club.player(club.ana, "Ilse", "Stealth: Great; Sword: Good; Experience: 2")
    await club.npc("Rat", "Bite: Fair")
    asked = await club.refused(club.ana, "roll", what="Stealth quietly", vs="Good", note="a `b`")
    assert asked.buttons == ["Stealth", "Untrained: Stealth quietly"]
    await club.restart()
    rolled = await club.tap(club.ana, asked, "Stealth", fudge(0))
    rolled.public.says("→ Great", "Success", "quietly · a `b`")
    assert not club.now(asked, club.ana).buttons
    (await club.tap(club.ana, rolled, "Roll again", fudge(-2))).public.says("→ Fair", "Failure")

    asked = await club.refused(club.ana, "roll", what="Stealth secret:True")
    hushed = await club.tap(club.ana, asked, "Stealth, in secret", fudge(0))
    assert not hushed.says("→ Great").public.messages
    assert not (await club.refused(club.ana, "check", what="Stealth secret:True")).buttons

    asked = await club.refused(club.ana, "attack", target="Rat", with_="Swrod+1")
    (await club.tap(club.ana, asked, "Sword", fudge(0, 0))).public.says("Ilse attacks Rat")
    asked = await club.refused(club.ana, "contest", what="Good manners", against="Fair")
    (await club.tap(club.ana, asked, "Good", fudge(0, 0))).public.says("manners", "Ilse wins by 1")
    asked = await club.refused(club.gm, "ask", what="Stelth check")
    (await club.tap(club.gm, asked, "Stealth")).public.says("Stealth", "Waiting for Ilse")
    asked = await club.refused(club.ana, "fudge advance", trait="Knife: Great")
    (await club.tap(club.ana, asked, "Buy Knife as a new skill")).public.says("Knife Mediocre")


async def test_with_no_campaign_the_card_itself_remembers_the_roll(club):
    rolled = await club.run(club.ana, "roll", [3, 4], what="2x d6", note="`/campaign start`")
    rolled.says("→ 3", "→ 4")
    await club.restart()
    (await club.tap(club.ben, rolled, "Roll again", [1, 2])).says("ben makes 2 rolls", "→ 2")
    direct = await club.ana.user.slash("roll", what="Graet")
    assert Seen([direct.response.message]).buttons == ["Great"]


async def test_spoiler_marks_lead_to_a_secret_roll_and_nothing_public(club):
    await club.start("fudge")
    for options in ({"what": "||4dF+2||"}, {"what": "4dF+2", "note": "||at the duke||"}):
        asked = await club.refused(club.ana, "roll", **options)
        hushed = await club.tap(club.ana, asked, asked.buttons[0], fudge(1))
        assert not hushed.says("→ Superb", "total +3").public.messages
    asked = await club.refused(club.ana, "roll", what="Fair", rolled="1 1 1 1")
    (await club.tap(club.ana, asked, "All plus")).public.says("[+][+][+][+]")


async def test_a_bracket_with_the_wrong_number_gets_a_button_for_each_meaning(club):
    await club.start("fudge")
    await club.player(club.ana, "Ilse", "Sword: Good")
    asked = await club.refused(club.ana, "roll", what="Sword vs Good (+2)")
    assert asked.buttons == ["+2 to the roll, vs Good", "vs Good", "vs Great"]
    asked = await club.refused(club.ana, "roll", what="Sword", vs="Good (+2)")
    (await club.tap(club.ana, asked, "vs Great", fudge(0))).public.says("vs Great", "Failure")
    await club.refused(club.ana, "saved add", name="Lunge", what="Sword vs Good (+2)")
