"""Erasure takes one person's part, and leaves all that the others did."""

import pytest

from tests.cogs.privacy.test_privacy import BLANK, erase, found, stored
from tests.support.club import fudge

HERS = ("Wren", "Falconry", "Moonblade", "Mana", "lullaby")


async def log_of(club, who):
    download = await club.tap(who, await club.run(who, "log"), "Download")
    return (await download.file())[1].decode()


@pytest.fixture
async def club(club):
    await club.start("fudge")
    sheet = "Falconry: Good; Weapon: Moonblade +2 (Falconry); Mana: 6/6"
    await club.player(club.ana, "Wren", sheet)
    await club.player(club.ben, "Aldous", "Sword: Good; Weapon: Sword +2")
    await club.npc("Thug", "Sword: Fair")
    await club.run(club.gm, "session start")
    return club


async def test_a_fight_stays_with_a_placeholder_for_her(club):
    gm, ana, ben = club.gm, club.ana, club.ben
    await club.run(gm, "fight start", order="Wren, Aldous, Thug")
    await club.run(ana, "attack", fudge(0, 0), target="Thug", with_="Falconry", note="a lullaby")
    await club.run(ben, "attack", fudge(0, 0), target="Thug", note="for Wren")
    await club.run(ben, "attack", target="Wren")
    await club.run(ana, "defend", fudge(2, 0))
    await club.run(gm, "fight end")
    stats = (await club.run(ben, "stats", character="Aldous")).text
    assert found(await log_of(club, gm), HERS) == list(HERS)

    await erase(club, ana)
    assert found(await stored(club), (*HERS, ana.id)) == []
    log = await log_of(club, gm)
    told = [
        "[erased] attacks Thug",
        "Aldous attacks Thug",
        "for [erased]",
        "Aldous attacks [erased]",
    ]
    assert found(log, told) == told
    assert log.count(BLANK) == 1
    assert (await club.run(ben, "stats", character="Aldous")).text == stats
    (await club.run(ben, "recap")).says("[erased] and Aldous fought Thug")


async def test_what_others_did_beside_her_still_undoes_and_adjusts(club):
    gm = club.gm
    award = await club.run(gm, "luck give", target="party", points=2)
    await club.run(gm, "fight start", order="Aldous, Wren, Thug")
    blow = await club.run(club.ben, "attack", fudge(0, 0), target="Thug")
    await club.run(gm, "fight next")
    ended = await club.run(gm, "fight end")
    await erase(club, club.ana)

    await club.run(gm, "undo", entry=ended.number)
    (await club.run(gm, "fight next")).says("Aldous is up")
    (await club.run(gm, "adjust", entry=blow.number, modifier=1)).says("Aldous attacks Thug")
    (await club.sheet("Aldous")).says("Luck 2")
    await club.run(gm, "undo", entry=award.number)
    (await club.sheet("Aldous")).says("Luck 0")


async def test_what_cannot_be_done_without_her_is_refused_and_says_why(club):
    gm = club.gm
    await club.run(gm, "gear add", target="stash", items="90 Gold")
    split = await club.run(gm, "gear split", item="Gold")
    await club.run(gm, "attack", target="Wren", character="Thug", with_="Sword")
    blow = await club.run(club.ana, "defend", fudge(2, 0))
    await erase(club, club.ana)
    (await club.refused(gm, "undo", entry=split.number)).says("erased")
    (await club.refused(gm, "adjust", entry=blow.number, modifier=1)).says("erased")
    (await club.run(club.ben, "recap")).says("Gold 45").omits("Gold 90")


async def test_the_secrets_about_her_go_too(club):
    gm, secrets = club.gm, ["changeling", "Cursed", "Lycanthropy"]
    await club.run(gm, "character edit", name="Wren", changes="GM notes: a changeling")
    await club.run(gm, "condition add", target="Wren", name="Cursed", modifier=-1, secret=True)
    await club.run(club.ana, "contest", fudge(0, 0), what="Falconry", against="Thug")
    await club.run(gm, "ask", fudge(0), what="Lycanthropy", who="Wren", secret=True)
    assert found(await log_of(club, gm), secrets) == secrets
    await erase(club, club.ana)
    assert found(await stored(club), secrets) == []


async def test_what_an_erased_gm_prepared_stays_but_their_notes_go(club):
    gm, ben = club.gm, club.ben
    await club.run(gm, "campaign gm", user=ben)
    await club.set("stances", "on")
    loot = await club.run(gm, "gear add", target="stash", items="Lantern")
    await club.run(gm, "note", text="my own diary")
    roll = await club.run(gm, "roll", fudge(0), what="Sword", character="Thug", note="my aside")
    await club.run(gm, "attack", target="Aldous", character="Thug", with_="Sword", note="my taunt")
    typed = ["my own diary", "my aside", "my taunt", gm.id]
    assert found(await stored(club), typed) == typed

    await erase(club, gm)
    assert found(await stored(club), typed) == []
    prepared = ["Thug added", "stances", "Lantern", "Thug rolls Sword"]
    assert found(await log_of(club, ben), prepared) == prepared
    (await club.run(ben, "log")).says("Thug attacks Aldous").omits("<@")
    (await club.run(ben, "defend", fudge(0, 0))).says("Thug attacks Aldous")
    await club.run(ben, "adjust", entry=roll.number, modifier=1)
    (await club.tap(club.ana, loot, "Take Lantern")).says("Wren")


@pytest.mark.parametrize("restored", [False, True])
async def test_a_word_of_her_sheet_stays_in_what_is_told_of_others(club, restored):
    gm, ana, ben = club.gm, club.ana, club.ben
    await club.run(ana, "character edit", changes="Club: Great; Zither: Good; Gear: Lamp")
    await club.npc("Brute", "Club: Fair")
    await club.run(gm, "fight start", order="Aldous, Wren, Brute")
    await club.run(ben, "attack", fudge(0, 0), target="Brute")
    await club.run(gm, "fight end")
    await club.run(gm, "npc remove", name="Brute")
    await club.run(ana, "contest", what="Zither", against="Aldous")
    await club.run(ben, "defend", fudge(0, 0))
    await club.run(ana, "gear give", item="Lamp", to="Aldous")
    if restored:
        file = await (await club.run(gm, "campaign export")).file()
        club.channel = club.guild.create_text_channel("copy")
        await club.run(gm, "campaign import", file=file)
    assert "Wren · Zither Good" in await log_of(club, gm)

    await erase(club, ana)
    log = await log_of(club, gm)
    told = ["Brute · Club Fair", "Aldous · Zither Poor", "Zither is not on", "Lamp to Aldous"]
    assert found(log, told) == told and "Zither Good" not in log


async def test_her_gauges_and_her_share_of_a_group_roll_go(club):
    gm, ana = club.gm, club.ana
    await club.run(ana, "character edit", changes="Gear: Lamp")
    await club.run(ana, "gear give", item="Lamp", to="Aldous")
    await club.run(gm, "attack", target="Wren", character="Thug", with_="Sword")
    await club.run(ana, "defend", fudge(3, 0))
    await club.run(gm, "ask", fudge(0, 0), what="Sword", vs="Good", secret=True)
    hers = ["no Lamp left", "■", "Sword is not on", "Failure"]
    assert found(await log_of(club, gm), hers) == hers
    await erase(club, ana)
    assert found(await log_of(club, gm), [*hers, "Success"]) == ["Success"]


async def test_a_fight_that_ends_after_her_erasure_keeps_the_placeholder(club):
    await club.run(club.gm, "fight start", order="Aldous, Wren, Thug")
    await erase(club, club.ana)
    await club.run(club.gm, "fight end")
    (await club.run(club.ben, "recap")).says("Aldous and [erased] fought Thug", "It ended")


@pytest.mark.parametrize("restored", [False, True])
async def test_her_powers_lose_their_names_and_still_read_as_sentences(club, restored):
    gm, ana = club.gm, club.ana
    club.channel = club.guild.create_text_channel("heaven")
    await club.start("in-nomine")
    sheet = "Choir: Cherub; Celestial Forces: Good; Vessel: 2; Song: Corporeal Healing (2 Gifts)"
    await club.player(ana, "Sariel", sheet)
    await club.player(club.ben, "Grox", "Band: Calabite; Celestial Forces: Good; Vessel: 2")
    await club.run(gm, "wound", target="Grox", damage="6")
    await club.run(ana, "resonance", fudge(2), target="Grox", essence=1)
    healing = await club.run(ana, "song", fudge(1), name="Corporeal Healing", target="Grox")
    await club.tap(gm, healing, "Heal")
    song = await club.run(ana, "song", fudge(3), name="Corporeal Healing", target="Grox")
    if restored:
        file = await (await club.run(gm, "campaign export")).file()
        club.channel = club.guild.create_text_channel("copy")
        await club.run(gm, "campaign import", file=file)
    hers = ["Cherub", "Corporeal Healing"]
    assert found(await stored(club), hers) == hers and "Essence 8" in await log_of(club, gm)

    await erase(club, ana)
    assert found(await stored(club), hers) == []
    log = await log_of(club, gm)
    told = ["[erased] · [erased] resonance on Grox", "[erased] · [erased] Song on Grox vs Fair"]
    assert found(log, told) == told and "[erased] · Essence" not in log
    ruling = await club.tap(gm, await club.run(gm, "pending"), "For the GM")
    ruling.says("corporeal damage by the [erased] Song")
    if not restored:
        await club.run(gm, "undo", entry=song.number)
