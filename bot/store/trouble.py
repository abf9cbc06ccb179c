"""The ways a database says no, in words for the person at the table."""

import logging
from collections.abc import Iterator
from contextlib import contextmanager

from sqlalchemy.exc import InterfaceError, OperationalError

from bot.rules.refusal import Refusal

log = logging.getLogger(__name__)

_CAUSES = {"full": "is full", "locked": "is locked", "readonly": "is read-only"}


class Conflict(Refusal):
    """Another process changed the campaign first."""

    def __init__(self) -> None:
        super().__init__("The campaign changed just then, so nothing was done. Please try again.")


class Unavailable(Refusal):
    """The database cannot be used for now."""


@contextmanager
def explained() -> Iterator[None]:
    """Turn an outage into a refusal, and tell the operator."""
    try:
        yield
    except (OperationalError, InterfaceError, OSError) as error:
        reason = str(getattr(error, "orig", error))
        cause = next((c for word, c in _CAUSES.items() if word in reason), "cannot be reached")
        log.warning("The database %s: %s", cause, reason)
        raise Unavailable(
            f"My database {cause}, so nothing was changed. "
            "Try again in a moment, and tell whoever hosts the bot if it goes on."
        ) from error
