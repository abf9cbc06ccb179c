"""A tree of paragraphs and tables as text. Word, OpenDocument and HTML differ only in tags."""

import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from itertools import zip_longest
from typing import Any, Literal

from bot.formats.office.pages import Opened, Page, join_cells

Element = Any
"""One of lxml's."""


@dataclass(frozen=True, slots=True)
class ElementRole:
    """What an element is to the text."""

    kind: Literal["inline", "paragraph", "table", "row", "cell", "unseen"] = "inline"
    mark: str = ""
    """The Markdown that starts a heading or an item of a list."""
    text: str = ""
    """What an empty element stands for, such as a tab."""
    bold: bool = False


INLINE, PARAGRAPH, UNSEEN = ElementRole(), ElementRole("paragraph"), ElementRole("unseen")
TABLE, ROW, CELL = ElementRole("table"), ElementRole("row"), ElementRole("cell")
ITEM, BREAK, TAB = ElementRole("paragraph", "• "), ElementRole(text="\n"), ElementRole(text="\t")

Meaning = Callable[[Element], ElementRole]


def heading(level: int) -> ElementRole:
    return ElementRole("paragraph", "#" * min(max(level, 1), 6) + " ")


def as_text(root: Element, meaning: Meaning) -> Opened:
    return Opened((Page("\n".join(_Writer(meaning).lines(root))),))


class _Writer:
    def __init__(self, meaning: Meaning) -> None:
        self._meaning = meaning
        self._lines: list[str] = []
        self._runs: list[tuple[str, bool]] = []
        self._mark = ""

    def lines(self, root: Element) -> list[str]:
        self._write_content(root, bold=False)
        self._end_line()
        return self._lines

    def _find_role(self, element: Element) -> ElementRole:
        # A comment's tag is a function.
        return self._meaning(element) if isinstance(element.tag, str) else UNSEEN

    def _write_content(self, parent: Element, *, bold: bool) -> None:
        self._write(parent.text, bold=bold)
        for element in parent:
            role = self._find_role(element)
            if role.kind == "inline":
                self._write(role.text, bold=bold)
                self._write_content(element, bold=bold or role.bold)
            elif role.kind == "table":
                self._end_line()
                self._write_table(element)
            elif role.kind != "unseen":
                self._end_line()
                self._mark = role.mark or self._mark
                self._write_content(element, bold=bold or role.bold)
                self._end_line(blank=len(element) == 0 and not element.text)
                self._mark = ""
            self._write(element.tail, bold=bold)

    def _write(self, text: str | None, *, bold: bool) -> None:
        for place, run in enumerate((text or "").split("\n")):
            if place:
                self._end_line(blank=True)
            self._runs.append((run, bold))

    def _end_line(self, *, blank: bool = False) -> None:
        runs, self._runs = self._runs, []
        line = "".join(run for run, _ in runs).strip()
        if line and self._mark:
            line, self._mark = self._mark + " ".join(line.split()), ""
        elif line and "\t" not in line and all(bold or not run.strip() for run, bold in runs):
            line = f"**{line}**"
        if line or blank:
            self._lines.append(line)

    def _find_within(self, parent: Element, kind: str) -> Iterator[Element]:
        """Yield a table's own rows or a row's own cells, through whatever groups them."""
        for element in parent:
            role = self._find_role(element)
            if role.kind == kind:
                yield element
            elif role.kind not in ("unseen", "table"):
                yield from self._find_within(element, kind)

    def _write_table(self, table: Element) -> None:
        for row in self._find_within(table, "row"):
            cells = [_Writer(self._meaning).lines(cell) for cell in self._find_within(row, "cell")]
            self._lines += _format_row([[line for line in cell if line] for cell in cells])
        self._lines.append("")


def _format_row(cells: list[list[str]]) -> list[str]:
    lines = [line for cell in cells for line in cell]
    # A table that holds headings or other tables only lays out the page.
    if len(cells) == 1 or any("\t" in line or re.match("#+ ", line) for line in lines):
        return lines
    cells = [[line.removeprefix(ITEM.mark) for line in cell] for cell in cells]
    if sum(len(cell) == 1 for cell in cells) > 1:
        cells = [[" ".join(cell)] for cell in cells]
    return join_cells(zip_longest(*cells, fillvalue="")).splitlines()
