"""A session from its start to its download, and recaps with no session."""

import pytest

from tests.support.club import fudge

HOURS = 3_600


async def test_a_session_is_recapped_awarded_downloaded_and_outlives_a_pause(table):
    gm, ana = table.gm, table.ana
    await table.run(ana, "note", text="Long ago")
    await table.env.advance_time(7 * HOURS)
    await table.run(ana, "note", text="At dawn")
    await table.env.advance_time(5 * HOURS)
    await table.run(gm, "gear add", target="stash", items="120 Gold, Potion x2")
    latest = await table.run(table.cy, "recap")
    latest.says("At dawn", "The stash: gained Gold 120, Potion ×2").omits("Long ago")
    assert not latest.public.messages

    await table.run(gm, "session start", name="The mill")
    await table.run(gm, "note", text="The miller is missing @everyone")
    await table.run(gm, "note", text="He lies under the wheel", secret=True)
    ended = await table.run(gm, "session end")
    ended.public.says("The mill", "The miller is missing").omits("wheel", "At dawn")
    await table.restart()
    assert (await table.tap(ana, ended, "Award luck")).refused
    (await table.tap(gm, ended, "Award luck")).public.says("The party gains 1 luck point")
    name, data = await (await table.tap(ana, ended, "Download")).file()
    assert name.endswith(".md") and b"## Story\n\n- The miller" in data and b"wheel" not in data
    assert b"wheel" in (await (await table.tap(gm, ended, "Download")).file())[1]

    since = await table.run(ana, "recap")
    since.says("The mill, and what followed", "The miller is missing", "Luck 1 (+1)")
    assert b"Luck 1 (+1)" in (await (await table.tap(ana, since, "Download")).file())[1]
    (await table.run(ana, "recap", session="1")).omits("Luck", "followed")

    await table.env.advance_time(48 * HOURS)
    await table.run(ana, "check", what="Sword")
    (await table.run(ana, "recap")).says("The miller is missing")
    await table.run(ana, "note", text="On the road")
    (await table.run(ana, "recap")).says("On the road").omits("miller")
    assert await table.suggest(ana, "recap", "session") == ["Session 1: The mill"]
    (await table.run(ana, "recap", session="mill")).says("The miller is missing")


async def test_an_old_recap_still_tells_of_a_character_who_was_deleted_later(club):
    await club.start("grofzg")
    await club.player(club.ana, "Aria", "sword 4; Gold: 35")
    await club.run(club.gm, "session start")
    await club.run(club.ana, "counter", name="Gold", change="-5")
    await club.run(club.gm, "session end")
    await club.run(club.ana, "character edit", changes="Name: Arianne; Gold: 1")
    await club.run(club.ana, "character delete", name="Arianne")
    recap = await club.run(club.ben, "recap", session="1")
    recap.says("Arianne (who has since left): Gold 30 (−5)")


async def test_a_note_in_spoiler_marks_waits_for_its_author_to_say_who_reads_it(table):
    asked = await table.refused(table.ana, "note", text="I pocket ||the relic||")
    assert not asked.public.messages
    assert not (await table.tap(table.ana, asked, "In secret")).public.messages
    (await table.run(table.gm, "recap")).says("I pocket the relic (secret)")
    (await table.run(table.ben, "recap")).omits("relic")


TRACK = "Bruised 2 at 1, Down 1 at 6 (out)"


async def restore(club):
    file = await (await club.run(club.gm, "campaign export")).file()
    club.channel = club.guild.create_text_channel("copy")
    await club.run(club.gm, "campaign import", file=file)


@pytest.mark.parametrize(
    ("preset", "later", "news"),
    [
        (None, {"ladder": "A, B, C, *D, E, F, G", "track": TRACK}, "Very Hurt ■ · Penalty −2"),
        (None, {"wounds": "HP", "counters": "HP 10/10"}, "Very Hurt ■ · Penalty −2"),
        ("lite", {"wounds": "boxes"}, "Wounded"),
    ],
)
async def test_later_rules_and_sheets_leave_a_recap_as_it_was(club, preset, later, news):
    gm, ben = club.gm, club.ben
    await club.run(gm, "campaign start", ruleset="fudge", **({"preset": preset} if preset else {}))
    await club.player(ben, "Aldous", "Axe: Good")
    await club.npc("Thug", "Axe: Fair")
    await club.run(gm, "session start")
    for target in ("Aldous", "Thug"):
        await club.run(gm, "wound", target=target, damage="5")
    await club.run(ben, "character edit", changes="Axe: Great")
    await club.run(gm, "session end")
    told = await club.run(ben, "recap", session="1")
    told.says(f"Aldous: {news} (was Unhurt)", f"Thug: {news}", "Axe Great (was Axe Good)")

    for setting, value in later.items():
        await club.set(setting, value)
    await club.run(gm, "character edit", name="Thug", changes="Track: pawn")
    assert (await club.run(ben, "recap", session="1")).text == told.text
    await restore(club)
    assert (await club.run(ben, "recap", session="1")).text == told.text


async def test_new_wound_rules_in_a_session_invent_no_wounds_and_no_healing(club):
    gm, ben = club.gm, club.ben
    await club.start("fudge", counters="HP 10/10")
    await club.player(club.ana, "Wren", "Axe: Good")
    await club.player(ben, "Aldous", "Axe: Good")
    await club.npc("Thug", "Axe: Fair")
    for target in ("Aldous", "Thug"):
        await club.run(gm, "wound", target=target, damage="3")
    hurt, points = "Hurt ■ · Penalty -1", "HP 7/10 · Wounded"
    for way, own, outward in (
        ("HP", f"{points} (was {hurt})", f"Wounded (was {hurt})"),
        ("boxes", f"{hurt} (was {points})", f"{hurt} (was Wounded)"),
    ):
        await club.run(gm, "session start")
        await club.set("wounds", way)
        await club.run(gm, "session end")
        lines = (await club.run(ben, "recap")).text.splitlines()
        assert [x for x in lines if "•" in x] == [f"• Aldous: {own}", f"• Thug: {outward}"]


async def test_an_imported_result_says_why_it_cannot_be_changed(club):
    gm, ben = club.gm, club.ben
    await club.start("fudge")
    await club.player(club.ana, "Wren", "Axe: Good")
    await club.player(ben, "Aldous", "Axe: Good")
    alone = await club.run(ben, "roll", fudge(0), what="Axe")
    asked = await club.run(ben, "attack", target="Wren", with_="Axe")
    blow = await club.run(club.ana, "defend", fudge(2, 0))
    await restore(club)
    for erased in (False, True):
        if erased:
            await club.tap(club.ana, await club.run(club.ana, "privacy delete"), "Delete")
        for entry in (alone, asked, blow):
            refusal = await club.refused(gm, "adjust", entry=entry.number, modifier=1)
            refusal.says("came with the imported log")
            (await club.refused(gm, "undo", entry=entry.number)).says("came with the imported log")
