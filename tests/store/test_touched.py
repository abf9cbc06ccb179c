"""The migration fills the columns that undo and loot cards search, on either database."""

import sqlite3
from contextlib import closing

import pytest
import sqlalchemy as sa
from alembic import command

import models
from bot.store import rows
from bot.store.address import normalize_url
from bot.store.engine import connect
from bot.store.migrate import configuration
from bot.store.touched import read_paths
from bot.table.changes import Fields
from bot.table.history import footprint, sheet_of
from tests.fixtures.database import FOLDER


def load_release(connection, release):
    config = configuration()
    config.attributes["connection"] = connection
    command.upgrade(config, str(release))
    path = FOLDER / f"database-revision-{release}-format-{release}.db"
    with closing(sqlite3.connect(f"file:{path}?immutable=1", uri=True)) as old:
        old.row_factory = sqlite3.Row
        for name in ("campaigns", "characters", "entries"):
            table = sa.Table(name, sa.MetaData(), autoload_with=connection)
            connection.execute(table.insert(), [*map(dict, old.execute(f"SELECT * FROM {name}"))])


@pytest.mark.parametrize("release", [1, 2])
async def test_old_entries_list_all_that_they_touched(open_store, database_url, release):
    engine = connect(normalize_url(database_url), maintenance=True)
    async with engine.execution_options(writing=True).begin() as connection:
        await connection.run_sync(load_release, release)
    await engine.dispose()
    store = await open_store(database_url)
    query = sa.select(models.entries).where(models.entries.c.has_changes)
    found = await store.read(lambda connection: connection.execute(query).all())
    assert len(found) > 30
    for row in found:
        entry, listed = rows.entry_of(row), Fields(read_paths(row.touched))
        assert all(listed.meet([p]) for p in (*footprint(entry), *map(sheet_of, entry.wounded)))
        assert (row.kind == "loot") == ('"kind":"take' in row.body)
