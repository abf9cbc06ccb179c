"""The `touched` column, which lists the fields that an entry touched.

Undo may have to look through a whole journal, nearly all of it beside the point. This column tells
it which entries to read. A path that is cut short only costs a needless reading.
"""

from collections.abc import Iterable
from functools import lru_cache
from urllib.parse import quote, unquote

from bot.table.changes import Path


@lru_cache(maxsize=4_096)
def _write_step(step: int | str) -> str:
    return f"#{step}/" if isinstance(step, int) else f"{quote(step, safe='')}/"


def write_path(path: Path) -> str:
    """Return a path as in `characters/#3/sheet/`, with no comma in it."""
    return "".join(map(_write_step, path))


@lru_cache(maxsize=4_096)
def _read_path(text: str) -> Path:
    steps = text.split("/")[:-1]
    return tuple(int(step[1:]) if step[:1] == "#" else unquote(step) for step in steps)


def write_paths(paths: Iterable[Path]) -> str:
    return "," + ",".join(map(write_path, dict.fromkeys(paths)))


def read_paths(text: str) -> Iterable[Path]:
    return map(_read_path, text[1:].split(","))
