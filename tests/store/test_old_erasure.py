"""Erasing someone from the entries of earlier releases, which hold only lines."""

import shutil

import pytest
from sqlalchemy import select

import models
from bot.store import erasure
from bot.table.presenters import View
from bot.table.table import Seat
from tests.fixtures.database import FOLDER, SHEETS, seats
from tests.support.hall import Hall
from tests.support.shelf import sql, table_of


@pytest.mark.parametrize("ruleset", SHEETS)
@pytest.mark.parametrize("release", [1, 2])
async def test_an_old_log_loses_one_player_and_keeps_the_rest(
    sqlite_url, tmp_path, release, ruleset
):
    shutil.copy(
        FOLDER / f"database-revision-{release}-format-{release}.db", tmp_path / "fudgebot.db"
    )
    gm, ana, _ = seats(ruleset)
    async with Hall(sqlite_url) as hall:
        store, identity = hall.bot.store, (await hall.campaign(gm.channel)).id

        async def read_log():
            campaign = await store.peek(identity)
            entries = [e async for e in store.journal.everything(table_of(campaign, gm.user))]
            views = {entry.number: View(campaign, entry) for entry in entries}
            return {n: [v.title, *map(str, v.lines(v.entry.facts))] for n, v in views.items()}

        before = await read_log()
        await erasure.erase(store, identity, Seat(user=ana.user), hall.bot.roll_die)
        after = await read_log()
        query = select(models.entries).where(models.entries.c.campaign_id == identity)
        found = str(await sql(sqlite_url, query))
        assert "Bill" not in found and str(ana.user) not in found

        apart = [n for n, lines in before.items() if "Bill" not in str(lines)]
        assert len(apart) > 4 and [after[n] for n in apart] == [before[n] for n in apart]
        titles = [lines[0] for lines in after.values()]
        assert "[erased] attacks Guard 1" in titles and "Round 1 · [erased] is up" in titles
        await hall.run(gm, "undo", entry=3)
