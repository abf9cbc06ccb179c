"""Exporting and erasing one person, checked against the raw database."""

import discord
import pytest
from sqlalchemy import select

import models
from bot.store import erasure
from bot.store.address import sqlite_path
from bot.store.store import Store
from bot.table.table import Seat
from tests.support.club import Seen, fudge

BLANK = "Erased at someone's request"
HERS = ("Quillon", "Quentin", "Vesper", "Falconry", "Embroidery", "Moonblade", "Zenobia")
"""Her characters' names, words from their sheets, and her own name."""


async def stored(club):
    """Every value of every row."""
    async with club.env.bot.store.reading() as connection:
        tables = [await connection.execute(select(t)) for t in models.metadata.sorted_tables]
        return "\n".join(str(value) for rows in tables for row in rows for value in row)


def found(text, words):
    return [word for word in words if str(word).casefold() in text.casefold()]


async def erase(club, who):
    return await club.tap(who, await club.run(who, "privacy delete"), "Delete")


async def exported(club, who):
    seen = await club.run(who, "privacy export")
    assert not seen.public.messages
    return (await seen.file())[1].decode()


@pytest.fixture
async def zen(club):
    """A player who has left her mark in every way there is."""
    zen, gm, ben = club.guild.add_member(club.env.create_user("Zenobia")), club.gm, club.ben
    await club.start("fudge")
    await club.run(zen, "roll", fudge(1), what="Good")
    await club.run(gm, "adjust", modifier=1)
    await club.run(gm, "undo")
    await club.player(zen, "Vesper", "Embroidery: Great")
    await club.run(gm, "character delete", name="Vesper")
    await club.player(ben, "Ted", "Sword: Fair")
    await club.player(zen, "Quentin", "Falconry: Good; Sword: Good; Weapon: Moonblade +2 (Sword)")
    await club.run(zen, "character edit", changes="Name: Quillon")
    await club.npc("Stranger", "Poisoning: Superb; Sword: Fair")
    await club.run(gm, "campaign gm", user=zen)
    await club.run(gm, "campaign gm", user=zen, remove=True)
    await club.run(gm, "luck give", target="party")
    await club.run(gm, "fight start", order="Ted, Quillon, Stranger")
    await club.run(gm, "fight next")
    await club.run(zen, "contest", fudge(0, 0), what="Sword", against="Stranger", secret=True)
    await club.run(gm, "ask", fudge(4, 4), what="Perception", secret=True)
    for close in (True, False):
        call = await club.run(gm, "ask", what="Sword")
        await club.tap(zen, call, "Roll", fudge(0))
        if close:
            await club.tap(gm, await club.run(gm, "pending"), "Cancel")
    await club.run(gm, "condition add", target="Ted", name="Tripped by Quillon", modifier=-1)
    await club.run(gm, "condition remove", target="Ted")
    await club.run(ben, "roll", fudge(0), what="Sword", note="To avenge Vesper")
    await club.run(zen, "attack", target="Ted")
    await club.run(ben, "contest", what="Sword", against="Quillon")
    await club.run(ben, "roll", fudge(2), what="Sword", note="Practice")
    return zen


async def test_nothing_of_her_is_left_in_any_row_or_on_the_disk(club, zen):
    marks = (*HERS, zen.id)
    first = club.channel
    club.channel = club.guild.create_text_channel("second")
    await club.start("grofzg")
    await club.player(zen, "Vesper", "Embroidery 5")
    club.channel = first
    assert found(await stored(club), marks) == list(marks)

    (await erase(club, zen)).says("erased from 2 campaigns")
    assert found(await stored(club), marks) == []
    if path := sqlite_path(club.env.bot.store.url):
        disk = b"".join(file.read_bytes() for file in path.parent.glob(f"{path.name}*"))
        assert b"Poisoning" in disk
        assert found(disk.decode("latin-1"), marks) == []
    assert "Nothing." in await exported(club, zen)
    (await erase(club, zen)).says("Nothing was stored")


async def test_she_is_erased_from_an_imported_copy_too(club, zen):
    file = await (await club.run(club.gm, "campaign export")).file()
    club.channel = club.guild.create_text_channel("copy")
    await club.run(club.gm, "campaign import", file=file)
    assert (await exported(club, zen)).count("Embroidery") == 2
    (await erase(club, zen)).says("erased from 2 campaigns")
    assert found(await stored(club), (*HERS, zen.id)) == []


async def test_a_campaign_still_exports_and_imports_after_an_erasure(club, zen):
    await erase(club, zen)
    file = await (await club.run(club.gm, "campaign export")).file()
    club.channel = club.guild.create_text_channel("copy")
    await club.run(club.gm, "campaign import", file=file)
    (await club.run(club.ben, "log")).says(BLANK, "Practice")


async def test_the_others_play_on_and_no_number_is_reused(club, zen):
    last = (await club.run(zen, "roll", fudge(0), what="Good")).number
    await erase(club, zen)
    (await club.run(club.gm, "party")).says("Ted", "Luck 1").omits("Quillon")
    await club.restart()
    (await club.run(club.ben, "log")).says(BLANK, "Practice")
    await club.refused(club.ben, "defend")
    called = await club.tap(club.ben, await club.run(club.ben, "pending"), "Roll", fudge(0))
    called.says("Ted").omits(*HERS)
    (await club.run(club.ben, "log")).says(f"#{last + 1} Ted rolls Sword")
    (await club.run(club.gm, "fight next")).says("Ted is up")
    await club.run(club.gm, "wound", target="Ted", damage="Hurt")
    await club.run(club.gm, "undo")
    (await club.sheet("Ted")).says("Hurt □")


@pytest.mark.parametrize("order", [sorted, reversed], ids=["oldest first", "newest first"])
async def test_no_undo_or_adjustment_brings_anything_back(club, zen, order):
    last = (await club.run(club.ben, "roll", fudge(0), what="Good")).number
    await erase(club, zen)
    undone = 0
    for number in order(range(1, last + 1)):
        (await club.attempt(club.gm, "adjust", entry=number, modifier=2)).omits(*HERS)
        seen = (await club.attempt(club.gm, "undo", entry=number)).omits(*HERS)
        for label in (label for label in seen.buttons if label.startswith("Undo all")):
            seen = await club.tap(club.gm, seen, label)
        if not seen.refused:
            seen.says(f"Undid #{number}").omits(BLANK)
            undone += 1
    assert undone
    assert found(await stored(club), (*HERS, zen.id)) == []


async def test_it_asks_first_and_changes_nothing_until_then(club, zen):
    before = await stored(club)
    asked = await club.run(zen, "privacy delete")
    assert not asked.public.messages
    (await club.tap(zen, asked, "Keep it")).says("Nothing was changed")
    assert await stored(club) == before


async def test_a_campaign_whose_only_gm_is_erased_can_be_taken_over(club):
    await club.start("fudge")
    await club.player(club.ana, "Bill", "Sword: Good")
    await club.npc("Guard", "Sword: Fair")
    await club.run(club.ana, "fight start")
    await club.run(club.ana, "fight next")
    await erase(club, club.gm)
    assert str(club.gm.id) not in await stored(club)
    await club.refused(club.gm, "luck give", target="Bill")
    await club.refused(club.ana, "campaign takeover")
    await club.run(club.ana, "campaign show")
    await club.run(club.ana, "attack", fudge(0, 0), target="Guard", with_="Sword")
    role = club.guild.create_role("staff", permissions=discord.Permissions(manage_guild=True))
    admin = club.guild.add_member(club.env.create_user("admin"), roles=[role])
    await club.run(admin, "campaign takeover")
    (await club.run(admin, "character show", name="Guard")).says("Sword Fair")
    assert "<@0>" not in (await club.run(admin, "campaign show")).text


async def test_a_co_gm_steps_up(club):
    await club.start("fudge")
    await club.run(club.gm, "campaign gm", user=club.ben)
    await erase(club, club.gm)
    (await club.run(club.ben, "campaign handover", user=club.cy)).says("cy now runs")


async def test_a_character_belongs_to_whoever_played_it_last(club):
    await club.start("fudge")
    await club.player(club.ana, "Given", "Sword: Good")
    await club.player(club.ben, "Taken", "Juggling: Good")
    handover = await club.run(club.ana, "character give", user=club.ben)
    await club.run(club.ben, "character give", user=club.ana, name="Taken")
    await club.run(club.gm, "character delete", name="Taken")
    await erase(club, club.ana)
    await club.refused(club.gm, "undo", entry=handover.number)
    assert found(await stored(club), ["Given", "Taken", "Juggling", club.ana.id]) == ["Given"]


@pytest.mark.parametrize("name", ["Will", "Good", "Ted", "unopposed"])
async def test_a_name_that_is_also_a_word_of_the_game_takes_nothing_else_with_it(club, name):
    await club.start("fudge")
    await club.player(club.ana, name, "Sword: Good")
    await club.player(club.ben, "Ted Junior", "Will: Good")
    roll = await club.run(club.ben, "roll", fudge(0), what="Will")
    await erase(club, club.ana)
    (await club.run(club.ben, "log")).says("Ted Junior rolls Will", "→ Good")
    await club.run(club.gm, "undo", entry=roll.number)


@pytest.mark.parametrize(
    "name", ["Silver", "Torch", "Mana", "Axe", "dazzled", "Potion", "10", "Round 1", "is up"]
)
async def test_a_name_takes_nobody_elses_things_with_it(club, name):
    async def seen_by_the_gm():
        log = await club.tap(club.gm, await club.run(club.gm, "log"), "Download")
        stash = await club.run(club.gm, "gear show", target="stash")
        return (await log.file())[1].decode().partition("\n#5 ")[2], stash.text

    await club.start("fudge")
    await club.player(club.ben, "Ted", "Sword: Good; Weapon: Axe +1 (Sword)")
    await club.run(club.gm, "gear add", target="stash", items="Healing Potion x3")
    await club.player(club.ana, name, "Sword: Good")
    await club.run(club.ana, "character delete", name=name)
    await club.run(club.gm, "fight start")
    await club.run(club.gm, "gear add", target="stash", items="10 Silver, Torch")
    await club.run(club.gm, "gear remove", item="Torch", character="stash")
    await club.run(club.ben, "gear give", item="Healing Potion", to="Ted", character="stash")
    await club.run(club.ben, "character edit", changes="Counter: Mana 3/10")
    await club.run(club.gm, "condition add", target="Ted", name="dazzled", modifier=-1)
    await club.run(club.ben, "gear stow", item="Axe")
    before = await seen_by_the_gm()
    await erase(club, club.ana)
    assert "Round 1" in before[0] and await seen_by_the_gm() == before


async def test_a_passing_mention_loses_only_the_name(club):
    await club.start("fudge")
    await club.player(club.ana, "Quillon", "Sword: Good")
    await club.player(club.ben, "Ted", "Sword: Good")
    await club.run(club.gm, "wound", target="Quillon", damage="Incapacitated")
    await club.run(club.gm, "ask", what="Sword")
    await erase(club, club.ana)
    (await club.run(club.ben, "log")).says("[erased] cannot make this roll")


async def test_a_private_thread_forgets_its_viewer_and_stays_private(club):
    await club.start("fudge")
    await club.player(club.ana, "Quillon", "Sword: Good")
    parent = await club.enter_thread(private=True)
    hidden = await club.run(club.gm, "wound", target="Quillon", damage="1")
    await erase(club, club.ana)
    assert str(club.ana.id) not in await stored(club)
    club.channel = parent
    await club.refused(club.ben, "why", entry=hidden.number)


async def test_the_live_board_drops_the_character(club):
    await club.start("fudge")
    await club.player(club.ana, "Quillon", "Sword: Good")
    board = (await club.run(club.gm, "party", live=True)).public.says("Quillon")
    await erase(club, club.ana)
    await club.env.advance_time(10)
    club.now(board).says("Live").omits("Quillon")


async def test_another_process_notices_and_cannot_write_the_person_back(club, database_url):
    await club.start("fudge")
    await club.player(club.ana, "Quillon", "Sword: Good")
    other = Store(database_url)
    await other.open()
    identity = await other.home(club.channel.id)
    await erasure.erase(other, identity, Seat(user=club.ana.id), club.dice)
    await other.close()
    (await club.refused(club.gm, "luck give", target="Quillon")).says("There is no character")
    assert "Quillon" not in await stored(club)


async def test_erasure_never_overwrites_what_another_process_wrote(club, database_url):
    await club.start("fudge")
    await club.player(club.ana, "Quillon", "Sword: Good")
    await club.player(club.ben, "Tedric", "Sword: Good")
    other = Store(database_url)
    await other.open()
    await erasure.erase(other, await other.home(club.channel.id), Seat(user=club.ben.id), club.dice)
    await other.close()
    (await erase(club, club.ana)).says("erased from 1 campaign")
    assert found(await stored(club), ["Quillon", "Tedric"]) == []


async def test_the_export_has_all_of_hers_and_nobodys_secrets(club, zen):
    text = await exported(club, zen)
    assert found(text, (*HERS, zen.id)) == [*HERS, zen.id]
    assert "Quillon against Stranger" in text
    assert found(text, ["Poisoning", "Perception", "Practice"]) == []


async def test_a_gms_export_leaves_out_npc_sheets_and_blind_rolls_too(club, zen):
    text = await exported(club, club.gm)
    assert "You are a GM" in text
    assert "The GM calls for Sword" in text
    assert found(text, ["Poisoning", "Perception"]) == []


async def test_both_commands_work_in_a_direct_message(club, zen):
    user = zen.user
    await user.slash("privacy export")
    assert b"Falconry" in (await Seen(user.dm_channel.history(viewer=user)).file())[1]
    await user.slash("privacy delete")
    await user.click(user.dm_channel.history(viewer=user)[-1], label="Delete")
    assert "Falconry" not in await stored(club)


async def test_an_export_that_is_too_long_keeps_the_sheets_and_says_so(club, zen, monkeypatch):
    monkeypatch.setattr("cogs.privacy.privacy.MAX_FILE", 600)
    seen = (await club.run(zen, "privacy export")).says("stops short")
    _, data = await seen.file()
    assert b"Falconry" in data
    assert len(data) <= 600


async def test_without_attach_files_the_export_says_where_to_ask(club):
    denied = {club.guild.default_role: discord.PermissionOverwrite(attach_files=False)}
    club.channel = club.guild.create_text_channel("bare", overwrites=denied)
    (await club.refused(club.ana, "privacy export")).says("Attach Files", "direct message")


async def test_in_nomine_forgets_holds_and_waiting_resonances(club):
    await club.start("in-nomine")
    await club.player(club.ana, "Quillon", "Band: Balseraph; Will: Great")
    await club.player(club.ben, "Warden", "Choir: Cherub; Perception: Great")
    await club.run(club.gm, "innomine text", subject="Balseraph", digit=1, text="A white lie")
    await club.run(club.ben, "resonance", fudge(0), target="Quillon")
    await club.run(club.ana, "resonance", fudge(0), target="Warden")
    await club.run(club.gm, "essence regain", time="sunset")
    await erase(club, club.ana)
    assert found(await stored(club), ["Quillon", club.ana.id]) == []
    await club.refused(club.ben, "defend")
    (await club.sheet("Warden")).says("Cherub").omits("attuned")


async def test_a_name_opens_and_blanks_nobody_elses_entries(club):
    await club.start("fudge")
    await club.player(club.ana, "Bill", "Sword: Good")
    names = ("rolls", "the", "GM", "vault", "wins")
    strangers = [club.guild.add_member(club.env.create_user(name)) for name in names]
    for stranger in strangers[:3]:
        await club.run(stranger, "roll", fudge(0), what="Good")
        await club.player(stranger, stranger.name, "Sword: Fair")
    await club.run(strangers[4], "roll", fudge(0), what="Good")
    await club.player(strangers[3], "Locke", "Sword: Fair")
    note = "the GM says the vault code is 4471"
    roll = await club.run(club.ana, "roll", fudge(0), what="Sword", note=note)
    await club.run(club.ana, "contest", fudge(0, 0), what="Sword", against="Poor")
    for stranger in strangers:
        assert "4471" not in await exported(club, stranger)
        await erase(club, stranger)
    (await club.run(club.gm, "log")).says("Bill rolls Sword", note, "Bill wins by 3")
    await club.run(club.gm, "undo", entry=roll.number)


async def test_a_name_is_erased_from_notes_only_once_she_has_used_it(club):
    zen = club.guild.add_member(club.env.create_user("Zenobia"))
    await club.start("fudge")
    await club.run(club.ben, "roll", fudge(0), what="Good", note="Queen Zenobia of old")
    await club.run(zen, "roll", fudge(0), what="Good")
    later = await club.run(club.ben, "roll", fudge(0), what="Good", note="Thanks, Zenobia")
    await erase(club, zen)
    (await club.run(club.ben, "log")).says("Queen Zenobia of old", "Thanks, [erased]")
    (await club.run(club.gm, "adjust", entry=later.number, modifier=1)).omits("Zenobia")
