"""What play by post and making a character leave behind: in a copy, a backup and an erasure."""

import json

from tests.cogs.privacy.test_privacy import erase, exported, found, stored

PORTRAIT = "https://pictures.invalid/a/long/way/down/through/the/folders/herface.png"
HERS = ("Zenobia", "Quillon", "Vesper", "Falconry", "Embroidery", "herface")


async def test_all_of_it_is_exported_restored_and_erased(club):
    zen, gm, ben = club.guild.add_member(club.env.create_user("Zenobia")), club.gm, club.ben
    await club.start("fudge", remind="24h")
    await club.player(zen, "Quillon", f"Falconry: Good; Portrait: {PORTRAIT}")
    await club.player(ben, "Ted", "Sword: Fair")
    await club.run(zen, "library save", name="Quillon")
    await club.run(zen, "say", text="Farewell")
    await club.run(zen, "away", days=3)
    await club.set("sheets", "approved")
    await club.player(zen, "Vesper", "Embroidery: Great")
    filled = await club.tap(zen, await club.run(zen, "character build"), "Fill in the rest")
    await club.enter_thread()
    await club.run(gm, "scene", cast="party")
    await club.run(gm, "ask", what="Sword", who="Ted", note="Catch Quillon for Zenobia")
    await club.npc("Rat", "Bite: Fair")
    await club.run(gm, "attack", target="Ted", character="Rat", with_="Bite", note="From Zenobia")
    await club.run(ben, "roll", [2] * 4, what="Sword # cheered by Zenobia")
    await club.run(ben, "roll", [2] * 4, what="Good", note="Zenobia's dice")
    await club.run(ben, "note", text="Zenobia will be back as Vesper")

    copy = await exported(club, zen)
    wanted = [PORTRAIT, "Quillon speaks", "Your library", "/away ends in 72 hours", "A draft from"]
    assert found(copy, wanted) == wanted
    assert "Embroidery Great" in copy.partition("Waiting for approval: Vesper")[2].split("==")[0]

    file = await (await club.run(gm, "campaign export")).file()
    club.channel = club.guild.create_text_channel("copy")
    await club.run(gm, "campaign import", file=file)
    again = await (await club.run(gm, "campaign export")).file()
    assert json.loads(again[1]) == json.loads(file[1])
    assert (await club.run(zen, "character build")).text == filled.text

    damaged = json.loads(file[1])
    damaged["drafts"][str(zen.id)]["picks"] *= 81
    club.channel = club.guild.create_text_channel("damaged")
    upload = "campaign.json", json.dumps(damaged).encode()
    (await club.refused(gm, "campaign import", file=upload)).says("its drafts")

    await erase(club, zen)
    assert found(await stored(club), (*HERS, zen.id)) == []
    assert "[erased] will be back as [erased]" in await stored(club)


async def test_a_gm_who_adjusts_a_roll_does_not_take_its_rollers_name_with_them(club):
    zen = club.guild.add_member(club.env.create_user("Zenobia"))
    await club.start("fudge")
    await club.player(club.ben, "Ted", "Sword: Fair")
    await club.run(zen, "roll", [2, 2, 2, 2], what="Good")
    await club.run(club.gm, "adjust", modifier=1)
    await club.run(club.ben, "note", text="Zenobia brought cake")
    await erase(club, club.gm)
    assert "Zenobia brought cake" in await stored(club)
