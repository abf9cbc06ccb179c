"""A person's library, across campaigns and servers."""

import json

from bot.store import library


async def test_copies_go_from_one_server_to_another_and_come_under_privacy(club, monkeypatch):
    gm, ana, ben = club.gm, club.ana, club.ben
    await club.start("fudge")
    await club.player(ana, "Aria", "Sword: Good; Gold: 35; Gear: Torch x3")
    await club.npc("Wight", "Chill: Great")
    await club.refused(ben, "library save", name="Aria")
    await club.refused(ana, "library save", name="Wight")
    assert not (await club.run(gm, "library save", name="Wight")).public.messages
    await club.run(ana, "library save", name="Aria")
    await club.run(ana, "character edit", changes="Sword: Great")
    monkeypatch.setattr(library, "MAX_COPIES", 1)
    asked = await club.run(ana, "library save", name="Aria")
    (await club.tap(ana, asked, "Replace")).says("replaces")
    (await club.refused(gm, "library save", name="Aria")).says("holds 1")
    await club.run(ana, "character edit", changes="Sword: Superb")
    await club.restart()

    club.channel = club.guild.create_text_channel("other game")
    await club.start("grofzg")
    (await club.refused(ana, "library use", name="Aria")).says("Fudge character")
    (await club.run(ana, "library list")).says("Fudge Aria").omits("Wight")

    elsewhere = club.env.create_guild()
    gm, ana = (elsewhere.add_member(each.user) for each in (gm, ana))
    club.channel, club.gm = elsewhere.create_text_channel("sequel"), gm
    await club.start("fudge", sheets="locked")
    (await club.refused(ana, "library use", name="Aria")).says("locked")
    await club.set("sheets", "open")
    await club.refused(ana, "library use", name="Aria", count=2)
    await club.refused(ana, "library use", name="Wight")
    assert await club.suggest(ana, "library use", "name") == ["Aria"]
    (await club.run(ana, "library use", name="Aria")).public.says("Sword Great", "Torch ×3")
    (await club.refused(ana, "library use", name="Aria")).says("rename")
    (await club.run(ana, "library use", name="Aria", rename="Echo")).says("Echo joins the game")
    pack = await club.run(gm, "library use", name="Wight", count=2, hidden=True)
    assert not pack.public.messages
    (await club.run(ana, "party")).omits("Wight")
    (await club.sheet("Wight 2")).says("Chill Great")
    (await club.run(gm, "library use", name="Wight")).says("Wight added")
    (await club.run(gm, "library use", name="Wight")).says("Wight 3 added")

    (await club.refused(gm, "library remove", name="Wi")).says("whole name")
    _, file = await (await club.run(gm, "library remove", name="wight")).file()
    assert json.loads(file)["name"] == "Wight"
    (await club.run(gm, "library list")).says("It is empty")

    _, data = await (await club.run(ana, "privacy export")).file()
    assert "Sword Great" in data.decode().partition("== Your library ==")[2]
    (await club.tap(ana, await club.run(ana, "privacy delete"), "Delete")).says("library")
    (await club.run(ana, "library list")).says("It is empty")


async def test_a_namesake_is_saved_only_as_its_owner_chooses(club):
    gm = club.gm
    await club.start("fudge")
    await club.npc("Guard", "Axe: Superb")
    await club.run(gm, "library save", name="Guard")
    assert not (await club.run(gm, "library save", name="Guard")).buttons
    club.channel = club.guild.create_text_channel("second")
    await club.start("fudge")
    await club.npc("Guard", "Spear: Poor")
    await club.tap(gm, await club.run(gm, "library save", name="Guard"), "Cancel")
    asked = (await club.run(gm, "library save", name="Guard")).says("Nothing is saved yet")
    await club.restart()
    (await club.tap(gm, asked, "Keep both")).says("Guard 2 is in your library")
    replaced = await club.tap(gm, await club.run(gm, "library save", name="Guard"), "Replace")
    assert b"Axe" in (await replaced.file())[1]
    await club.run(gm, "library use", name="Guard", rename="Sentry")
    (await club.sheet("Sentry")).says("Spear Poor")
