"""Checking the addresses that an operator types, and showing them without their passwords."""

from pathlib import Path
from urllib.parse import urlsplit

from bot.hosting.stopping import Fatal
from bot.store.address import normalize_url, sqlite_path
from bot.store.errors import Unusable, describe_url

# A mistyped URL must not become the name of a new, empty database.
_MEANT_AS_URL = ("sqlite:", "sqlite+", "postgres:", "postgresql:", "postgresql+", ":memory:")


def read_web_address(text: str, *schemes: str) -> str:
    parts = urlsplit(text.strip())
    if parts.scheme not in schemes or not parts.hostname or parts.port == 0 or parts.query:
        raise ValueError
    return parts.geturl().rstrip("/")


def read_database_address(text: str, name: str) -> str:
    """Return a URL for a URL or a SQLite file's path. `name` is what to call it if it is bad."""
    text = text.strip()
    if text and "://" not in text and not text.lower().startswith(_MEANT_AS_URL):
        path = Path(text).expanduser().absolute()
        return normalize_url("sqlite:///file").set(database=str(path)).render_as_string()
    try:
        url = normalize_url(text)
    except Unusable as error:
        raise Fatal(f"{name}: {error}") from None
    if not sqlite_path(url) and text.count("@") > 1:
        # The rest of the password would be taken for the host, and printed.
        raise Fatal(f"{name} has an @ in its user or password: write that one as %40.")
    return text


def describe_database(database_url: str) -> str:
    url = normalize_url(database_url)
    return str(path.absolute()) if (path := sqlite_path(url)) else describe_url(url)


def find_password(database_url: str) -> str | None:
    url = normalize_url(database_url)
    return url.password or next(iter(url.normalized_query.get("password", ())), None)
