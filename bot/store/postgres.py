"""A PostgreSQL address as hosting providers spell it, turned into what asyncpg takes."""

import logging
import os
import ssl
from collections.abc import Mapping
from functools import cache
from pathlib import Path
from typing import Any

import truststore
from sqlalchemy import URL

from bot.store.errors import Unusable

log = logging.getLogger(__name__)

SILENCE_SECONDS = 15
"""How long a PostgreSQL server may say nothing before play counts it as gone."""

_YES, _NO = ("true", "1"), ("false", "0")
_MODES = dict.fromkeys((*_YES, "no-verify"), "require") | dict.fromkeys(_NO, "disable")
"""Other drivers' words for PostgreSQL's own."""
_CHOICES = {
    "ssl": ("disable", "allow", "prefer", "require", "verify-ca", "verify-full"),
    "channel_binding": ("disable", "prefer", "require"),
    "pgbouncer": (*_YES, *_NO),
    "schema": ("public",),
    "gssencmode": ("disable", "prefer"),
}
_FOR_ASYNCPG = {"host", "port", "user", "password", "passfile", "target_session_attrs"}
_FOR_THE_SERVER = {"application_name", "options"}
_FILES = {"sslrootcert", "sslcert", "sslkey"}
_FOR_OTHER_PROGRAMS = {
    *("connection_limit", "pool_timeout", "supa", "sslnegotiation", "uselibpqcompat"),
    *("keepalives", "keepalives_idle", "keepalives_interval", "keepalives_count"),
}
_KNOWN = {*_CHOICES, *_FOR_ASYNCPG, *_FOR_THE_SERVER, *_FILES, *_FOR_OTHER_PROGRAMS}


def check_url(url: URL) -> URL:
    """Return the address with one spelling for each option. No complaint quotes a value."""
    # Only a list of servers repeats an option. Otherwise the last counts, as in PostgreSQL.
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    # `ssl=true` beside a mode adds nothing to it, and must never weaken it.
    if "sslmode" in given:
        given["ssl"] = given.pop("sslmode")
    given |= {name: given[name].lower() for name in given.keys() & _CHOICES}
    if given.get("ssl") in _MODES:
        given["ssl"] = _MODES[given["ssl"]]
    query = given | {name: url.query[name] for name in given.keys() & {"host", "port"}}
    if unknown := sorted(query.keys() - _KNOWN - {"connect_timeout"}):
        raise Unusable(
            f"Take the option {unknown[0]} out of the database URL: it is not supported."
        )
    for name, choices in _CHOICES.items():
        if name in query and query[name] not in choices:
            raise Unusable(f"The database URL's option {name} must be one of {', '.join(choices)}.")
    if not str(query.get("connect_timeout", "0")).isdecimal():
        raise Unusable("The database URL's option connect_timeout must be a number of seconds.")
    if not all(port.isdecimal() for port in url.normalized_query.get("port", ())):
        raise Unusable("The database URL's option port must be a number.")
    return url.set(query=query)


def is_pooled(url: URL) -> bool:
    """Return whether each transaction may run on another server connection, as in PgBouncer."""
    return url.query.get("pgbouncer") in _YES


def bare(url: URL) -> URL:
    """Return the address without the options that `connect_arguments` stands for."""
    return url.set(query={name: url.query[name] for name in url.query.keys() & _FOR_ASYNCPG})


def connect_arguments(url: URL, settings: Mapping[str, str]) -> dict[str, Any]:
    """`settings` are for the server's session, which a pooled connection does not have."""
    given = {name: values[-1] for name, values in url.normalized_query.items()}
    named = {"application_name": "fudgebot"} | {k: given[k] for k in given.keys() & _FOR_THE_SERVER}
    arguments: dict[str, Any] = {
        "ssl": _choose_encryption(given),
        "timeout": int(given.get("connect_timeout", 0)) or SILENCE_SECONDS,
        "server_settings": named if is_pooled(url) else {**settings, **named},
    }
    if is_pooled(url):
        # A prepared statement would be left behind on a connection that someone else gets next.
        arguments |= {
            "statement_cache_size": 0,
            "prepared_statement_cache_size": 0,
            "prepared_statement_name_func": str,
        }
    if given.get("channel_binding") == "require" and given.get("ssl") != "verify-full":
        _warn_of_binding()
    return arguments


@cache
def _warn_of_binding() -> None:
    log.warning(
        "The PostgreSQL driver cannot do channel_binding. Set sslmode=verify-full in the "
        "database URL for the same protection against an impostor server."
    )


def _choose_encryption(given: Mapping[str, str]) -> ssl.SSLContext | str | None:
    """Return a mode's name where asyncpg's own reading of it will do, and otherwise a context."""
    root = given.get("sslrootcert")
    mode = given.get("ssl") or {None: None, "system": "verify-full"}.get(root, "verify-ca")
    if mode in ("disable", "allow", "prefer"):
        return mode
    verifying = mode in ("verify-ca", "verify-full")
    if not given.keys() & _FILES and (not verifying or _find_usual_root()):
        return mode
    root = root or _find_usual_root()
    try:
        if root and root != "system":
            context = ssl.create_default_context(cafile=Path(root).expanduser())
        else:
            context = truststore.SSLContext(ssl.PROTOCOL_TLS_CLIENT)
        if "sslcert" in given:
            context.load_cert_chain(given["sslcert"], given.get("sslkey"))
    except OSError:
        raise Unusable(
            "The database URL's sslrootcert, sslcert and sslkey must name readable PEM files."
        ) from None
    # Anyone can get a public authority's certificate for some name, so the name must be checked.
    context.check_hostname = mode == "verify-full" or root == "system" or (verifying and not root)
    if not (verifying or root):
        context.verify_mode = ssl.CERT_NONE
    return context


def _find_usual_root() -> str | None:
    """Return where PostgreSQL's own programs look for the authority to trust."""
    file = Path(os.path.expanduser("~/.postgresql/root.crt"))  # noqa: PTH111 - there may be no home
    return os.environ.get("PGSSLROOTCERT") or (str(file) if file.is_file() else None)
