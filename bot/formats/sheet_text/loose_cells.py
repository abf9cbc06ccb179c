"""A word processor's table that was pasted a cell to a line, with bars between the cells."""

import re
from collections.abc import Iterator
from itertools import groupby

from bot.formats.office.pages import join_cells
from bot.formats.sheet_text.vocabulary import Vocabulary

_FEWEST = 2
_ROW_END = re.compile(r"\|\s*\|")


def _is_loose(line: str) -> bool:
    """Whether it has bars at one end only, or is nothing else."""
    text = line.strip()
    inner = text.strip("| \t")
    return "|" in text and (not inner or ("|" not in inner and text[0] != text[-1]))


def with_rows_joined(lines: list[str], words: Vocabulary) -> list[str]:
    barred = [line for line in lines if "|" in line]
    loose = sum(map(_is_loose, barred))
    if loose < _FEWEST or loose * 2 <= len(barred):
        return lines
    marked = any(_is_loose(line) and _ROW_END.search(line) for line in barred)
    joined: list[str] = []
    for row in _rows(lines, marked=marked):
        # Where nothing marks a row's end, a heading still stands on a line of its own.
        for _, cells in groupby(row, lambda cell: not marked and words.is_list_heading(cell)):
            joined += join_cells([list(cells)]).splitlines() or [""]
    return joined


def _rows(lines: list[str], *, marked: bool) -> Iterator[list[str]]:
    """A row ends at a run of bars, or else, if none is `marked` so, at an empty cell."""
    row: list[str] = []
    closed = True
    for line in lines:
        text = line.strip()
        if not text and row and closed:
            continue
        if not text and not row:
            yield [""]
            continue
        cell = text.strip("| \t") if _is_loose(line) else text
        if cell:
            if not closed and not text.startswith("|"):
                yield row
                row = []
            row.append(cell)
            closed = _is_loose(line) and text.endswith("|")
        if not text or not _is_loose(line):
            continue
        if _ROW_END.search(text) or (not cell and closed and not marked):
            yield row
            row, closed = [], True
        elif not cell:
            row += [""] if closed and row else []
            closed = True
    yield row
