"""An older version took a resting server for a departed one, so its clocks must not run on."""

import shutil
import sqlite3
from contextlib import closing

import pytest

from bot.store import departures
from bot.store.store import Store
from tests.fixtures.database import FOLDER


@pytest.mark.parametrize("running", [True, False])
async def test_an_upgrade_keeps_every_server_that_has_a_campaign(sqlite_url, tmp_path, running):
    path = shutil.copy(FOLDER / "database-revision-2-format-2.db", tmp_path / "fudgebot.db")
    with closing(sqlite3.connect(path)) as database, database:
        database.execute("DELETE FROM departures")
        if running:
            database.execute("INSERT INTO departures SELECT DISTINCT guild_id, 1 FROM campaigns")
    store = Store(sqlite_url)
    await store.open()
    playing, left = await departures.known_servers(store)
    await store.close()
    assert playing and left == dict.fromkeys(playing, departures.NEVER)
