"""Moving a SQLite installation into PostgreSQL."""

import tempfile
from contextlib import AsyncExitStack
from pathlib import Path

from sqlalchemy import Table, insert, select
from sqlalchemy.ext.asyncio import AsyncConnection

import models
from bot.store.address import existing_file, normalize_url, sqlite_path
from bot.store.backup import back_up_file
from bot.store.engine import connect
from bot.store.errors import Unusable, describe_url, explain_to_operator
from bot.store.migrate import migrate, revision

ROWS_AT_ONCE = 1_000


async def copy(source_url: str, target_url: str) -> dict[str, int]:
    """Copy every row or none, leaving the source as it is. Returns how many each table had."""
    source, target = normalize_url(source_url), normalize_url(target_url)
    path = existing_file(source, "The database to copy from must be SQLite.")
    if sqlite_path(target):
        raise Unusable("The database to copy into must be PostgreSQL.")
    with explain_to_operator(f"{path} could not be copied to {describe_url(target)}"):
        async with AsyncExitStack() as stack:
            # An older source is migrated as a snapshot, so its own version can still open it.
            folder = Path(stack.enter_context(tempfile.TemporaryDirectory(dir=path.parent)))
            snapshot = source.set(database=str(folder / path.name))
            engines = [connect(url, maintenance=True) for url in (source, snapshot, target)]
            for engine in engines:
                stack.push_async_callback(engine.dispose)
            async with engines[0].connect() as connection:
                if await revision(connection) is None:
                    raise Unusable(f"{path} is not a Fudgebot database.")
            await migrate(target)
            await back_up_file(path, folder / path.name)
            await migrate(snapshot)
            async with engines[1].connect() as reading, engines[2].begin() as writing:
                return await _copy_tables(reading, writing)


async def _copy_tables(source: AsyncConnection, target: AsyncConnection) -> dict[str, int]:
    tables = models.metadata.sorted_tables
    # A bot that is already running on the target must not write between the check and the copy.
    await target.exec_driver_sql(f"LOCK {', '.join(t.name for t in tables)} IN EXCLUSIVE MODE")
    for table in tables:
        if (await target.execute(select(table).limit(1))).first():
            raise Unusable(
                f"The database at {describe_url(target.engine.url)} is in use already, "
                "so name an empty one to copy into."
            )
    return {table.name: await _copy_rows(table, source, target) for table in tables}


async def _copy_rows(table: Table, source: AsyncConnection, target: AsyncConnection) -> int:
    copied = 0
    async with source.stream(select(table)) as found:
        async for rows in found.mappings().partitions(ROWS_AT_ONCE):
            await target.execute(insert(table), [dict(row) for row in rows])
            copied += len(rows)
    return copied
