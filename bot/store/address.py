"""Reading `DATABASE_URL`."""

from pathlib import Path

from sqlalchemy import URL, make_url
from sqlalchemy.exc import ArgumentError

from bot.store import postgres
from bot.store.errors import Unusable

_SQLITE, _POSTGRES = "sqlite+aiosqlite", "postgresql+asyncpg"
_DRIVERS = {
    **dict.fromkeys(("sqlite", _SQLITE), _SQLITE),
    **dict.fromkeys(("postgres", "postgresql", _POSTGRES), _POSTGRES),
}


def normalize_url(database_url: str) -> URL:
    """Return the URL with its asynchronous driver named."""
    # The text itself is never quoted back, since it may hold a password.
    malformed = Unusable(
        "The database URL must look like sqlite:///fudgebot.db or "
        "postgresql://user:password@host/name."
    )
    try:
        url = make_url(database_url)
        url = url.set(drivername=_DRIVERS[url.drivername])
    except (ArgumentError, KeyError, ValueError):
        raise malformed from None
    if url.drivername == _POSTGRES:
        if not 0 <= (url.port or 0) < 2**16:
            raise malformed
        return postgres.check_url(url)
    if url.host or url.port or url.username or url.database in (None, "", ":memory:"):
        raise Unusable("A SQLite URL must name a file after three slashes: sqlite:///fudgebot.db.")
    return url


def sqlite_path(url: URL) -> Path | None:
    return Path(url.database) if url.get_backend_name() == "sqlite" and url.database else None


def existing_file(url: URL, otherwise: str) -> Path:
    """Return the file of a SQLite database that exists.

    Another kind is refused with `otherwise`.
    """
    path = sqlite_path(url)
    if path is None:
        raise Unusable(otherwise)
    if not path.is_file():
        raise Unusable(f"There is no database at {path}.")
    return path
