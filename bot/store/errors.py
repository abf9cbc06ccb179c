"""The ways a database says no, in words for the person at the table and for the operator."""

import logging
import sqlite3
import ssl
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy import URL
from sqlalchemy import exc as sql

from bot.rules.refusal import Refusal
from bot.rules.text.messages import N_

log = logging.getLogger(__name__)

FULL, LOCKED, READ_ONLY = "is full", "is locked", "is read-only"
DAMAGED, BAD_DISK, UNREACHABLE = "is damaged", "cannot use its disk", "cannot be reached"
_UNCHANGED = {
    FULL: N_("My database is full, so nothing was changed."),
    LOCKED: N_("My database is locked, so nothing was changed."),
    READ_ONLY: N_("My database is read-only, so nothing was changed."),
    DAMAGED: N_("My database is damaged, so nothing was changed."),
    BAD_DISK: N_("My database cannot use its disk, so nothing was changed."),
    UNREACHABLE: N_("My database cannot be reached, so nothing was changed."),
}
_UNSURE = {
    BAD_DISK: N_("My database cannot use its disk, so that may or may not have been saved."),
    UNREACHABLE: N_("My database cannot be reached, so that may or may not have been saved."),
}

_SQLITE_CODES = {
    sqlite3.SQLITE_FULL: FULL,
    sqlite3.SQLITE_BUSY: LOCKED,
    sqlite3.SQLITE_LOCKED: LOCKED,
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: DAMAGED,
    sqlite3.SQLITE_IOERR: BAD_DISK,
    sqlite3.SQLITE_CANTOPEN: UNREACHABLE,
    sqlite3.SQLITE_PERM: UNREACHABLE,
}
# A whole SQLSTATE, or the two characters of its class.
_POSTGRES_CODES = {
    "53100": FULL,
    "55P03": LOCKED,
    "25006": READ_ONLY,
    "42501": READ_ONLY,
    "XX": DAMAGED,
    **dict.fromkeys(("08", "28", "3D", "53", "55", "57", "58"), UNREACHABLE),
}
_PROTOCOL_VIOLATION = "08P01"
_UNTRUSTED = (
    "its certificate could not be verified, so check the host's name, and add "
    "sslrootcert=FILE to the database URL with the certificate that your provider publishes"
)
_POOLED = "it is behind a connection pooler, so add pgbouncer=true to the database URL"


class CountedAlready(Refusal):
    """Another process has carried this interaction out, and answers it."""


class Conflict(Refusal):
    """Another process changed the campaign first."""

    def __init__(self) -> None:
        super().__init__(
            N_("The campaign changed just then, so nothing was done. Please try again.")
        )


class Overtaken(Conflict):
    """The same, for a command that can be run again with no risk of counting twice."""


class Unavailable(Refusal):
    """The database cannot be used for now."""


class Unusable(Exception):
    """The database cannot be used as it is. The text is one sentence for the operator."""


def _find_original(error: BaseException) -> BaseException:
    return getattr(error, "orig", None) or error


def _read_sqlstate(error: BaseException) -> str:
    return str(getattr(_find_original(error), "sqlstate", None) or "")


def outage(error: BaseException) -> str | None:
    """Return what is wrong with the database, unless the fault lies with one statement."""
    if code := getattr(_find_original(error), "sqlite_errorcode", None):
        return _SQLITE_CODES.get(code & 0xFF)
    if state := _read_sqlstate(error):
        return _POSTGRES_CODES.get(state) or _POSTGRES_CODES.get(state[:2])
    lost = isinstance(error, sql.DBAPIError) and error.connection_invalidated
    return UNREACHABLE if lost or isinstance(error, OSError | sql.TimeoutError) else None


def _describe_error(error: BaseException) -> str:
    # Only the first line: PostgreSQL's details can quote a row.
    original = _find_original(error)
    if isinstance(original, ssl.SSLCertVerificationError):
        return _UNTRUSTED
    if isinstance(original, TimeoutError):
        return "it did not answer in time"
    if _read_sqlstate(error) == _PROTOCOL_VIOLATION and "lock_timeout" in str(original):
        return _POOLED
    return str(original).partition("\n")[0].rstrip(".") or type(original).__name__


@contextmanager
def explain_outages(*, committing: bool = False) -> Iterator[None]:
    """Turn an outage into a refusal, and tell the operator."""
    try:
        yield
    except Exception as error:
        if _read_sqlstate(error).startswith("40"):
            # PostgreSQL broke a deadlock between two processes by rolling this one back.
            raise Conflict from error
        if (cause := outage(error)) is None:
            raise
        log.warning("The database %s: %s", cause, _describe_error(error))
        if committing and cause in _UNSURE:
            advice = N_("{fault} Look in `/log` before you try again.")
            raise Unavailable(advice, fault=Refusal(_UNSURE[cause])) from error
        advice = N_("{fault} Try again in a moment, and tell whoever hosts the bot if it goes on.")
        raise Unavailable(advice, fault=Refusal(_UNCHANGED[cause])) from error


def describe_url(url: URL) -> str:
    """Return where a database is, with no password in it."""
    if url.get_backend_name() == "sqlite":
        return str(url.database)
    return URL.create("postgresql", None, None, url.host, url.port, url.database).render_as_string()


@contextmanager
def explain_to_operator(failure: str) -> Iterator[None]:
    """Turn any complaint from a database or a disk into `Unusable`, after the words `failure`."""
    try:
        yield
    except Exception as error:
        if _read_sqlstate(error) or isinstance(error, sql.DBAPIError | sqlite3.Error | OSError):
            raise Unusable(f"{failure}: {_describe_error(error)}.") from error
        raise
