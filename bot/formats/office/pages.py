"""What any file comes to: pages of plain text."""

import csv
import io
from collections.abc import Iterable, Sequence
from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Page:
    """A whole text, or one sheet of a workbook with the name on its tab."""

    text: str
    tab: str = ""


@dataclass(frozen=True, slots=True)
class Opened:
    pages: tuple[Page, ...]
    remarks: tuple[str, ...] = ()
    """What was left out."""
    assumed: str = ""
    """The encoding of a text or a web page, if it is not Unicode."""


def join_cells(rows: Iterable[Sequence[str]]) -> str:
    """Return a table as a spreadsheet would copy it."""
    text = io.StringIO()
    writer = csv.writer(text, delimiter="\t", lineterminator="\n")
    for row in rows:
        if len(row) > 1:
            writer.writerow(row)
        else:
            text.write("".join(row) + "\n")
    return text.getvalue()
