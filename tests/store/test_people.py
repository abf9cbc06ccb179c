"""The index of people, and erasure by the page."""

import asyncio
import shutil
from functools import partial

import pytest
from sqlalchemy import event, select

import models
from bot.features.privacy.people import concerned_by, people_in
from bot.store import concerns, erasure
from bot.store.plan import WHOLE_CAMPAIGN
from bot.table.table import Seat
from tests.fixtures.database import FOLDER, SHEETS, seats
from tests.support.hall import ANA, BEN, CHANNEL, GM, Hall
from tests.support.shelf import sql, table_of


async def test_a_released_database_gets_the_index_that_play_would_have_made(
    open_store, sqlite_url, tmp_path
):
    shutil.copy(FOLDER / "database-revision-1-format-1.db", tmp_path / "fudgebot.db")
    store, expected = await open_store(sqlite_url), set()
    for ruleset in SHEETS:
        gm = seats(ruleset)[0]
        campaign = await store.peek(await store.home(gm.channel))
        expected |= {(user, campaign.id, WHOLE_CAMPAIGN) for user in people_in(campaign)}
        async for entry in store.journal.everything(table_of(campaign, gm.user)):
            expected |= {(user, campaign.id, entry.number) for user in concerned_by(entry)}
    assert any(entry for *_, entry in expected)
    assert set(map(tuple, await sql(sqlite_url, select(models.concerns)))) == expected


async def test_finding_a_person_scans_no_table(open_store, sqlite_url):
    store, steps = await open_store(sqlite_url), []

    def explain(connection):
        def note(_connection, cursor, statement, parameters, *_):
            found = cursor.connection.execute(f"EXPLAIN QUERY PLAN {statement}", parameters)
            steps.extend(step for *_, step in found)

        event.listen(connection, "before_cursor_execute", note)
        concerns.campaigns_with(connection, 1)
        concerns.entries_with(connection, 1, 1)
        concerns.entries_about(connection, 1, [1])
        concerns.run_by(connection, 1, 1)

    await store.read(explain)
    assert len([step for step in steps if step.startswith("SEARCH")]) >= 8
    assert [step for step in steps if step.startswith("SCAN")] == []


@pytest.fixture
async def hall(database_url, monkeypatch):
    """Ana's character has been renamed, mentioned and deleted, over several pages."""
    monkeypatch.setattr(erasure, "PAGE", 2)
    async with Hall(database_url) as hall:
        await hall.run(GM, "campaign start", ruleset="fudge")
        await hall.run(BEN, "character create", name="Ted", sheet="Sword: Good")
        await hall.run(ANA, "character create", name="Vesper", sheet="Falconry: Good")
        await hall.run(GM, "character edit", name="Vesper", changes="Name: Quillon")
        await hall.run(GM, "luck give", target="Quillon")
        await hall.run(GM, "character delete", name="Quillon")
        for name in ("Vesper", "Quillon", "Vesper"):
            await hall.run(BEN, "roll", what="Sword", note=f"To avenge {name}")
        yield hall


async def leftovers(url):
    tables = [await sql(url, select(table)) for table in models.metadata.sorted_tables]
    return [
        word for word in ("Vesper", "Quillon", "Falconry", ANA.user) if str(word) in str(tables)
    ]


async def erase(hall, progress=None):
    store = hall.bot.store
    for identity in await store.read(partial(concerns.campaigns_with, user=ANA.user)):
        await erasure.erase(store, identity, Seat(user=ANA.user), hall.bot.roll_die, progress)


async def test_the_table_plays_on_between_pages(hall, database_url):
    shares = []

    async def play(share):
        shares.append(share)
        assert not hall.bot.store.lock((await hall.campaign(CHANNEL)).id).locked()
        if len(shares) < 12:
            await hall.run(BEN, "roll", what="Sword", note="For Quillon")

    await erase(hall, play)
    assert len(shares) > 12 and shares[-1] > shares[0]
    assert await leftovers(database_url) == []
    assert "For [erased]" in (await hall.run(BEN, "log")).text.replace("\\", "")


@pytest.mark.parametrize("steps", [6, 8, 9])
async def test_an_erasure_that_is_cut_short_misses_nothing_the_second_time(
    hall, database_url, steps
):
    left = iter(range(steps - 1, -1, -1))

    async def crash(_):
        if not next(left):
            raise asyncio.CancelledError

    with pytest.raises(asyncio.CancelledError):
        await erase(hall, crash)
    assert await leftovers(database_url)
    await erase(hall)
    assert await leftovers(database_url) == []
