"""A sheet's Secret is for its player and the GMs, and its GM notes are for the GMs."""

import pytest

from bot.rules.games import GAMES
from tests.cogs.characters.test_import import upload


async def start(club, game="fudge"):
    await club.start(game)
    made = await club.player(club.ben, "Odo", "Knife: 2; Secret: I am the duke's spy")
    made.says("spy").public.says("Odo joins").omits("spy", "Secret")
    noted = await club.run(club.gm, "character edit", name="Odo", changes="GM notes: the lost heir")
    assert not noted.says("heir").public.messages
    return made


@pytest.fixture
async def odo(club):
    return await start(club)


async def file_of(club, who, command, **options):
    return (await (await club.run(who, command, **options)).file())[1].decode()


async def log_of(club, who):
    page = await club.run(who, "log")
    return page.text + (await (await club.tap(who, page, "Download")).file())[1].decode()


@pytest.mark.parametrize("game", GAMES)
async def test_each_reader_gets_their_part_of_the_sheet_and_the_log(club, game):
    await start(club, game)
    for who, known in ((club.gm, {"spy", "heir"}), (club.ben, {"spy"}), (club.ana, set())):
        texts = [(await club.run(who, "character show", name="Odo")).text, await log_of(club, who)]
        for form in ("json", "text") if known else ():
            texts.append(await file_of(club, who, "character export", name="Odo", format=form))
        for text in texts:
            assert {word for word in ("spy", "heir") if word in text} == known
        (await club.run(who, "recap")).omits("spy", "heir")
    copy = await file_of(club, club.ben, "privacy export")
    assert "spy" in copy and "heir" not in copy
    posted = await club.tap(club.gm, await club.sheet("Odo"), "Post to channel")
    posted.public.says("Knife").omits("spy", "heir")


async def test_a_player_neither_writes_nor_drops_gm_notes(club, odo):
    await club.player(club.ana, "Ann", "Knife: Good")
    for who in (club.ana, club.ben):
        for changes in ("GM notes: mine", "-GM notes"):
            (await club.refused(who, "character edit", changes=changes)).says("Only a GM")
    await club.refused(club.cy, "character create", name="Cy", sheet="Bow: Good; GM notes: mine")
    form = await club.run(club.ben, "character edit")
    text = club.proposed(form)["sheet"]
    assert "spy" in text and "heir" not in text
    assert (await club.fill(club.ben, form, sheet=f"{text}\nGM notes: mine")).refused
    form = await club.run(club.ben, "character edit")
    edited = await club.fill(club.ben, form, sheet="Bow: Good\nSecret: a twin")
    edited.says("spy", "twin").omits("heir").public.says("Bow Good").omits("spy", "twin")
    (await club.sheet("Odo")).says("twin", "heir").omits("spy", "mine")
    undone = await club.run(club.ben, "undo", entry=edited.number)
    undone.says("spy").omits("heir").public.omits("spy", "twin")
    (await club.sheet("Odo")).says("spy", "heir")


async def test_an_import_keeps_the_private_notes_that_it_may_not_or_does_not_give(club, odo):
    preview = await upload(club, club.ben, "Name: Odo\nBow: Good\nGM notes: mine")
    preview.says("spy", "only a GM can write them").omits("heir", "mine")
    assert b"heir" not in (await preview.file())[1]
    (await club.tap(club.ben, preview, "Save")).omits("heir").public.omits("spy")
    (await club.sheet("Odo")).says("Bow Good", "spy", "heir").omits("mine")
    own = (await file_of(club, club.ben, "character export")).replace("Bow", "Axe")
    await club.tap(club.gm, await upload(club, club.gm, own), "Save")
    (await club.sheet("Odo")).says("Axe Good", "spy", "heir")
    whole = await file_of(club, club.gm, "character export", name="Odo")
    preview = await upload(club, club.ana, whole, name="Twin")
    (await club.tap(club.ana, preview, "Save")).public.omits("spy", "heir")
    (await club.sheet("Twin")).says("spy").omits("heir")


async def test_the_library_holds_what_its_owner_may_read(club, odo):
    for who, name in ((club.ben, "Twin"), (club.gm, "Double")):
        await club.run(who, "library save", name="Odo")
        (await club.run(who, "library use", name="Odo", rename=name)).public.omits("spy", "heir")
    (await club.sheet("Twin")).says("spy").omits("heir")
    (await club.sheet("Double")).says("spy", "heir")
    assert "heir" not in await file_of(club, club.ben, "library remove", name="Odo")


async def test_a_secret_goes_with_the_character(club, odo):
    given = await club.run(club.ben, "character give", user=club.ana)
    given.says("Secret goes with the sheet").public.omits("Secret", "spy")
    (await club.run(club.ana, "character show")).says("spy").omits("heir")
    await club.run(club.ana, "character edit", changes="Secret: a twin")
    (await club.run(club.ben, "character show", name="Odo")).omits("spy", "twin", "heir")
    assert "twin" not in await log_of(club, club.ben)


async def test_a_sheet_that_waits_for_approval_keeps_its_secret(club, odo):
    await club.set("sheets", "approved")
    for asked in (
        await club.player(club.ana, "Ann", "Bow: Good; Secret: a twin"),
        await club.run(club.ben, "character edit", changes="Secret: a twin"),
    ):
        asked.says("twin").omits("heir").public.omits("twin")
        (await club.tap(club.gm, asked, "Full audit")).says("twin")
        (await club.tap(club.gm, asked, "Approve")).public.omits("twin", "heir")
    (await club.sheet("Odo")).says("spy", "twin", "heir")
    assert "twin" not in await log_of(club, club.cy)


async def test_an_offered_npc_shows_its_secret_only_to_whoever_takes_it(club):
    await club.start("fudge")
    (await club.npc("Scout", "Bow: Good; Secret: a spy; GM notes: the heir")).says("spy", "heir")
    offer = await club.run(club.gm, "npc offer", name="Scout")
    (await club.tap(club.ana, offer, "Read the sheet")).says("Bow Good").omits("spy", "heir")
    (await club.run(club.ana, "character show", name="Scout")).omits("spy", "heir")
    (await club.tap(club.ana, offer, "Claim")).says("spy").omits("heir").public.omits("spy")


@pytest.mark.parametrize("command", ["npc import", "character import"])
async def test_an_import_takes_an_npc_off_offer(club, command):
    await club.start("fudge")
    await club.npc("Scout", "Bow: Good")
    offer = await club.run(club.gm, "npc offer", name="Scout")
    file = ("scout.txt", b"Name: Scout\nPoison: Superb")
    preview = (await club.run(club.gm, command, file=file)).says("off offer")
    saved = (await club.tap(club.gm, preview, "Save")).says("no longer on offer")
    (await club.sheet("Scout")).says("Poison")
    for label in ("Read the sheet", "Claim"):
        assert (await club.tap(club.ana, offer, label)).refused
    (await club.run(club.ana, "character show", name="Scout")).omits("Poison")
    await club.run(club.gm, "undo", entry=saved.number)
    (await club.tap(club.ana, offer, "Read the sheet")).says("Bow Good")


async def test_a_near_miss_is_kept_secret_and_only_its_writer_is_told(club):
    await club.start("fudge")
    made = await club.player(club.ben, "Odo", "Knife: Good; Notes: quiet; ||I am the spy||")
    made.says("spy", "is kept under").public.says("quiet").omits("spy", "Secret")
    assert "spy" not in await log_of(club, club.ana)


async def test_an_old_player_keeps_their_own_secret_and_gets_no_later_one(club, odo):
    await club.run(club.ben, "character give", user=club.ana)
    await club.run(club.ana, "character edit", changes="Bow: Good; Secret: a twin")
    for who in (club.ana, club.ben):
        for text in (await log_of(club, who), await file_of(club, who, "privacy export")):
            assert ("twin" in text) == (who is club.ana)
    assert "spy" in await log_of(club, club.ben)
