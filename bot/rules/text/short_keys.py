"""Numbers for names, short enough that one button can hold several."""

import zlib
from collections.abc import Iterable

from bot.rules.refusal import Refusal
from bot.rules.text.names import fold

KEYS = 2**20


def short_key(name: str | None) -> int:
    """Return a number below `KEYS`, which is 0 only for no name."""
    return zlib.crc32(fold(name).encode(errors="replace")) % (KEYS - 1) + 1 if name else 0


def find_by_key(key: int, names: Iterable[str]) -> str:
    """Return the name that a key stands for.

    Should two share it, neither is taken for the other.
    """
    found = {fold(name): str(name) for name in names if short_key(name) == key}
    if len(found) != 1:
        raise Refusal("That choice is no longer there. Type the command, or open a fresh card.")
    return found.popitem()[1]
