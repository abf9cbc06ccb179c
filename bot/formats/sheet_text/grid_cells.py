"""Finding the tables in a text: spreadsheets, Markdown tables and columns lined up with spaces."""

import csv
import re
from collections.abc import Callable, Iterator
from itertools import pairwise

from bot.formats.sheet_text.markup import is_rule, unmarked
from bot.formats.sheet_text.prose import ends_sentence
from bot.formats.sheet_text.punctuation import masked
from bot.formats.sheet_text.vocabulary import Vocabulary
from bot.rules.text.names import tidy

Row = list[str]

_SAMPLED_LINES = 200
_MAX_ROW_LINES = 50
_BULLETED = re.compile(r"\s*[-*•] [^\W\d]")
_THOUSANDS = re.compile(r"[0-9],[0-9]{3}(?![0-9])")
_COUNTED = re.compile(r"[-+]?[0-9]{1,3}(?:,[0-9]{3})+ ?[^\W\d]")
"""The comma of `1,200 gold pieces` parts no cells."""
_WHOLE_NUMBER = re.compile(r"^([-+−]?[0-9]{1,3})(?:[.,]0{1,2}|(?:\.0+)?[eE]\+0+)$")
"""A spreadsheet may save 2 as `2.0`, `2,00` or `2.0E+00`."""
_MINUS_LAST = re.compile(r"^([1-9])-$")


def _split(line: str, separator: str) -> Row:
    try:
        return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])
    except csv.Error:
        return line.split(separator)


def _is_entry(line: str, separator: str, words: Vocabulary) -> bool:
    """Whether a line is sheet text, so that its commas part entries and not cells."""
    text = tidy(line)
    first, found, _ = masked(text).partition(separator)
    if ":" in first and _THOUSANDS.match(text, max(len(first) - 1, 0)):
        return True
    if separator == "," and _COUNTED.match(text):
        return True
    labelled = words.labelled(text[: len(first)])
    return (not found and ":" in first) or bool(labelled and labelled[1])


def _is_row(line: str, separator: str, words: Vocabulary) -> bool:
    if separator not in line or _is_entry(line, separator, words) or _BULLETED.match(line):
        return False
    if ends_sentence(line) and f"{separator} " in line:
        return False
    first, *rest = cells = [tidy(cell) for cell in _split(line, separator)[:50]]
    if words.grammar.traits(first) and not (rest and words.grammar.level(rest[0])):
        return not any(rest) and len(rest) > 1
    if any(trait.worded for cell in rest for trait in words.grammar.traits(cell)):
        return False
    return bool(rest and words.heading(first)) or any(map(words.grammar.level, cells))


def _separator(lines: list[str], words: Vocabulary) -> str | None:
    """The comma or semicolon of a spreadsheet, if this text is one."""
    sample = [line for line in lines if line.strip(",; ")][:_SAMPLED_LINES]
    rows = {mark: sum(_is_row(line, mark, words) for line in sample) for mark in ";,"}
    best = max(rows, key=rows.__getitem__)
    tabbed = sum("\t" in line.strip() for line in sample)
    return best if rows[best] * 4 >= len(sample) and rows[best] > tabbed else None


def _records(lines: list[str], separator: str) -> Iterator[str]:
    """Lines, with those of a quoted cell that has line breaks put together again."""
    place = 0
    while place < len(lines):
        end = place
        if lines[place].count('"') % 2 and re.search(f'(?:^|{separator})"', lines[place]):
            later = range(place + 1, min(place + _MAX_ROW_LINES, len(lines)))
            end = next((n for n in later if lines[n].count('"') % 2), place)
        yield " ".join(lines[place : end + 1])
        place = end + 1


def _cut(line: str, starts: list[int]) -> Row:
    """Cut at the gap nearest before each column, since typed columns wander a little."""
    edges = [line.rfind(" ", 0, start + 1) + 1 if start < len(line) else start for start in starts]
    return [line[start:end] for start, end in pairwise([0, *edges, None])]


def rows_and_lines(
    lines: list[str], words: Vocabulary, heads_items: Callable[[Row], object]
) -> Iterator[Row | str]:
    """Each line as it is, or as its cells if it belongs to a table."""
    if lines and re.fullmatch(r"sep=.", lines[0].strip()):
        lines = lines[1:]
    separator = _separator(lines, words)
    columns: list[int] = []
    cells: Row = []
    of_items = False
    tabbed = any("\t" in line.strip() for line in lines)
    bordered = all(line.lstrip("> ").startswith("|") for line in lines if "|" in line)
    for line in _records(lines, separator or "\t") if separator or tabbed else lines:
        spans = list(re.finditer(r"\S+(?: \S+)*", line)) if len(line) < 200 else []
        if separator and not _is_entry(line, separator, words):
            cells = _split(line, separator)
        elif "\t" in line.strip() and not re.match(r"\s*(?:[-*+•]|[0-9]+\.)\t", line):
            cells = _split(line, "\t")
        elif len(cells) > 1 and line.strip() and line.count("\t") == len(cells) - 1:
            cells = _split(line, "\t")  # A row of the same table, with one cell filled.
        elif "|" in masked(tidy(line)):
            cells = line.lstrip("> ").split("|")[bordered:]
        elif len(spans) > 1 and (
            heads_items([span[0] for span in spans]) or all(words.heading(x[0]) for x in spans)
        ):
            of_items = not all(words.heading(span[0]) for span in spans)
            columns = [span.start() for span in spans[1:]]
            cells = _cut(line, columns)
        elif cells and line.strip() and is_rule(line):
            cells = [line]  # A ruled line does not end a table.
        elif columns and line.strip() and not (of_items and len(spans) < 2):
            cells = _cut(line, columns)
        else:
            columns, cells = [], []
            yield line
            continue
        yield [_WHOLE_NUMBER.sub(r"\1", _MINUS_LAST.sub(r"-\1", unmarked(cell))) for cell in cells]
