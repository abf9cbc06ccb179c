"""A campaign moves as one file."""

import pytest

from tests.support.club import fudge


@pytest.fixture
async def club(club):
    await club.start("fudge", deadly="on")
    await club.player(club.ana, "Bill", "Sword: Good")
    await club.player(club.ben, "Ted", "Sword: Fair")
    return club


async def move(club, importer):
    file = await (await club.run(club.gm, "campaign export")).file()
    club.channel = club.guild.create_text_channel("new-home")
    restored = await club.run(importer, "campaign import", file=file)
    await club.restart()
    return restored


async def test_owners_settings_and_the_log_come_along(club):
    await club.run(club.ana, "roll", fudge(1), what="Sword")
    log = (await club.run(club.ana, "log")).text
    (await move(club, club.cy)).public.says("Fudge campaign is restored")
    assert (await club.run(club.ana, "log")).text == log
    assert (await club.run(club.ana, "roll", fudge(0), what="Sword")).says("Bill").number == 5
    for gm in (club.gm, club.cy):
        (await club.run(gm, "campaign show")).says("deadly: on")
        await club.run(gm, "luck give", target="Ted")


async def test_secrets_stay_secret(club):
    await club.npc("Spy", "Poison: Superb", hidden=True)
    await club.run(club.ana, "roll", fudge(1), what="Sword", note="for the diamonds", secret=True)
    (await move(club, club.gm)).omits("Spy")
    (await club.run(club.ben, "log")).omits("Spy", "Poison", "diamonds")
    (await club.run(club.ana, "log")).says("for the diamonds").omits("Spy")
    await club.refused(club.ben, "character show", name="Spy")


async def test_what_waits_can_still_be_answered(club):
    await club.run(club.ana, "attack", target="Ted", with_="Sword")
    await club.run(club.gm, "ask", what="Sword")
    await move(club, club.gm)
    (await club.run(club.ben, "defend", fudge(1, 0))).says("Bill wins by 2")
    pending = await club.run(club.ana, "pending")
    (await club.tap(club.ana, pending, "Roll", fudge(0))).says("Bill", "→ Good", "Waiting for Ted")


async def test_the_past_cannot_be_undone(club):
    wound = await club.run(club.gm, "wound", target="Bill", damage="3")
    await move(club, club.gm)
    (await club.refused(club.gm, "undo", entry=wound.number)).says("imported log")
    await club.refused(club.ana, "undo")
    (await club.sheet("Bill")).says("Hurt ■")


async def test_a_restored_campaign_can_be_exported_again(club):
    await club.run(club.ana, "roll", fudge(1), what="Sword")
    _, first = await (await club.run(club.gm, "campaign export")).file()
    await move(club, club.gm)
    _, second = await (await club.run(club.gm, "campaign export")).file()
    assert second == first


async def test_who_may_export_and_where_a_file_may_go(club):
    await club.refused(club.ana, "campaign export")
    export = await club.run(club.gm, "campaign export")
    assert not export.public.messages
    file = await export.file()
    (await club.refused(club.gm, "campaign import", file=file)).says("has a campaign already")
    (await club.refused(club.gm, "character import", file=file)).says("/campaign import")
    club.channel = club.guild.create_text_channel("empty")
    await club.refused(club.gm, "campaign import", file=("notes.txt", b"Sword: Good"))
    (await club.refused(club.gm, "campaign show")).says("No campaign")


async def test_an_entry_of_thousands_of_changes_comes_along(club):
    await club.npc("Orc", "Sword: Fair", count=200)
    await club.set("counters", ", ".join(f"Pool{n} 9/9" for n in range(26)))
    await move(club, club.gm)
    (await club.sheet("Orc 200")).says("Pool25 9/9")
