"""A copy of a SQLite database as it stood at one instant, taken while play goes on."""

import asyncio
import os
import sqlite3
import tempfile
from contextlib import closing
from datetime import UTC, datetime
from itertools import count
from pathlib import Path

from bot.store.address import existing_file, normalize_url
from bot.store.errors import Unusable, explain_to_operator


async def backup(database_url: str, destination: Path | None = None) -> Path:
    """Write a new file, or a dated one in a folder: by default, `backups` beside the database."""
    source = existing_file(normalize_url(database_url), "Back up PostgreSQL with its own pg_dump.")
    return await back_up_file(source, destination)


async def back_up_file(source: Path, destination: Path | None = None, note: str = "") -> Path:
    with explain_to_operator(f"The database at {source} could not be backed up"):
        return await asyncio.to_thread(_write, source, destination, note)


def _write(source: Path, destination: Path | None, note: str) -> Path:
    if destination is None or destination.is_dir():
        destination = _make_dated_path(destination or source.parent / "backups", source.stem, note)
    elif destination.exists():
        raise Unusable(f"{destination} exists already, so name a new file for the backup.")
    destination.parent.mkdir(parents=True, exist_ok=True)
    # Only a whole backup ever bears its name, and only its owner can read it.
    handle, name = tempfile.mkstemp(".partial", dir=destination.parent)
    partial = Path(name)
    try:
        with os.fdopen(handle, "wb") as file, closing(sqlite3.connect(source)) as database:
            database.execute("VACUUM INTO ?", (name,))
            os.fsync(file)
        return partial.replace(destination)
    finally:
        partial.unlink(missing_ok=True)


def _make_dated_path(folder: Path, stem: str, note: str) -> Path:
    name = "-".join(filter(None, [stem, f"{datetime.now(UTC):%Y%m%d-%H%M%S}", note]))
    paths = (folder / (f"{name}-{n}.db" if n > 1 else f"{name}.db") for n in count(1))
    return next(path for path in paths if not path.exists())
