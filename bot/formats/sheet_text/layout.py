"""From a text as it was saved or pasted to one line for each heading or run of entries."""

import re
from collections.abc import Iterator
from dataclasses import replace
from itertools import groupby, zip_longest

from bot.formats.sheet_text import prose
from bot.formats.sheet_text.grid_cells import rows_and_lines
from bot.formats.sheet_text.grids import Grid
from bot.formats.sheet_text.item_tables import ItemTable
from bot.formats.sheet_text.legends import without_legend
from bot.formats.sheet_text.loose_cells import with_rows_joined
from bot.formats.sheet_text.markup import (
    PLAIN,
    SourceLine,
    bracket_spoilers,
    is_rule,
    is_web_page,
    line_of,
    unfenced,
    without_html,
)
from bot.formats.sheet_text.printed_tracks import with_tracks_read
from bot.formats.sheet_text.punctuation import is_quoted, masked, separated
from bot.formats.sheet_text.scales import with_scales_named
from bot.formats.sheet_text.vocabulary import TRAITS, Part, Vocabulary
from bot.rules.refusal import Refusal
from bot.rules.sheet.labels import Listed, Prose
from bot.rules.sheet.private_notes import PRIVATE_NOTES
from bot.rules.sheet.wound_track import Track

MAX_ENTRIES = 20_000
MAX_WORDS = 40_000
MAX_LINE = 50_000

_FACTOR_LINE = re.compile(r"(?:[od]df|damage):? [+-]?[0-9]{1,2}", re.IGNORECASE)
_SCORES_AND_A_NAME = re.compile(r"(?:/[0-9]|_\)), [^,/0-9]*[^\W\d]$")
_SCORE = re.compile(r"[^,/]{1,40}/[0-9]")
_OFFICE_BULLET = re.compile(r"^( *+)(?:[\uf000-\uf0ff][ \t]*|[o§·◦▪➢✓–]\t)")
"""Word's bullets are letters of a symbol font."""
_FULL_LINE = 50
"""A line this long may have been broken by the margin."""


def lines_of(
    text: str,
    words: Vocabulary,
    track: Track,
    room: int = 1,
    *,
    roster: bool = False,
    typed: bool = False,
) -> list[SourceLine]:
    """`room` is how many times one sheet's words and entries the text may have.

    With `roster`, a table of doubtful layout is taken to have a row for each character.
    """
    raw = bracket_spoilers(without_html(text) if is_web_page(text) else unfenced(text)).splitlines()
    # A forum's `[*]` starts an item wherever it stands, but quoted text is never markup.
    raw = [
        part
        for line in raw
        for part in (line if '"' in line else line.replace("[*]", "\n* ")).split("\n")
    ]
    raw = [_OFFICE_BULLET.sub(r"\1• ", line) for line in raw]
    # Spreadsheets pad a sheet with thousands of empty rows and cells.
    runs = groupby(raw, lambda line: bool(line.strip(",;\t ")))
    raw = [line for filled, run in runs for line in (run if filled else [""])]
    if any(len(line) > MAX_LINE for line in raw):
        raise Refusal("A line of a sheet can have up to {limit:,} characters.", limit=MAX_LINE)
    if sum(len(re.findall(r"[^,;\t|]+", line)) for line in raw) > MAX_ENTRIES * room:
        raise Refusal(
            "That text can have up to {limit:,} lines, entries and cells.", limit=MAX_ENTRIES * room
        )
    if sum(len(re.findall(r"\w+|[(\[]", line)) for line in raw) > MAX_WORDS * room:
        raise Refusal("That text can have up to {limit:,} words.", limit=MAX_WORDS * room)
    raw = with_tracks_read(with_rows_joined(without_legend(raw, words), words), track, typed=typed)
    lines = list(_laid_out(raw, words, roster=roster))
    return _respelled(lines, words)


def _respelled(lines: list[SourceLine], words: Vocabulary) -> list[SourceLine]:
    """Entries that stand alone. A note, or what is in quotes, stays as it was written."""
    free = []
    for place, line in enumerate(lines):
        label, rest = words.labelled(line.text) or (None, line.text)
        if not isinstance(label, Prose) and not is_quoted(rest):
            free.append(place)
    texts = words.dialect.standing_alone([with_scales_named(lines[place].text) for place in free])
    for place, text in zip(free, texts, strict=True):
        lines[place] = replace(lines[place], text=text)
    return [line for line in lines if line.text]


def _laid_out(raw: list[str], words: Vocabulary, *, roster: bool) -> Iterator[SourceLine]:
    above, private = "", False
    found = rows_and_lines(raw, words, lambda row: ItemTable.headed(row, "", words))
    for is_text, run in groupby(found, lambda part: isinstance(part, str)):
        parts = list(run)
        if not is_text:
            yield from Grid(words, above, roster=roster).lines(
                [row for row in parts if isinstance(row, list)]
            )
            above = ""
            continue
        for line in _unwrapped([line_of(part) for part in parts if isinstance(part, str)], words):
            if heading := words.heading(line.text) or (words.labelled(line.text) or (None,))[0]:
                private = heading in PRIVATE_NOTES
            pieces = words.unstuck(line.text, private=private)
            cut = [field for piece in pieces for field in words.fields(piece)]
            first, *rest = cut or [""]
            above = rest[-1] if rest else first
            yield replace(line, text=first)
            yield from (SourceLine(text, max(line.rank, PLAIN)) for text in rest)


def _unwrapped(lines: list[SourceLine], words: Vocabulary) -> Iterator[SourceLine]:
    """Put together again what a margin broke."""
    held: SourceLine | None = None
    spaced = False
    for line, below in zip_longest(lines, lines[1:], fillvalue=SourceLine("")):
        if is_rule(line.text):
            yield from [held] if held else []
            held = None
        elif held and len(held.text) < 2_000 and (joint := _joint(held, line, below, words)):
            held = replace(held, text=held.text.removesuffix(joint.strip()) + joint + line.text)
        else:
            yield from [held] if held else []
            held = replace(line, spaced=True) if spaced else line
        spaced = is_rule(line.text)
    yield from [held] if held else []


def _names_one_weapon(text: str, words: Vocabulary) -> bool:
    """Whether it is `Weapon: Axe` or `Armor: Mail`, with its number still to come."""
    label, name = words.labelled(text) or (None, "")
    rated = isinstance(label, Listed) and label.rated == "signed"
    return rated and re.fullmatch("[^0-9,;]+", name) is not None


def _breaks_off(text: str) -> bool:
    """Whether it is prose that stops in the middle of a sentence."""
    words = prose.words_of(text[-200:])
    if len(words) < 7 or prose.ends_sentence(text):
        return False
    return text[-4:].islower() and (words[-1] in prose.LINKS or words[-1].endswith("'s"))


def _joint(above: SourceLine, line: SourceLine, below: SourceLine, words: Vocabulary) -> str:
    """What joins a line to the one above, if it carries that one on."""
    grammar, mask = words.grammar, masked(above.text)
    if line.bullet or line.rank < PLAIN or words.heading(line.text) or words.labelled(line.text):
        return ""
    if words.heading(above.text) is Part.NAME and not words.is_entry(line.text):
        return ": "
    if _FACTOR_LINE.fullmatch(line.text) and _names_one_weapon(above.text, words):
        return ", "
    if grammar.level(line.text) and grammar.level(above.text):
        return ""  # The ladder itself is printed on many sheets.
    if grammar.level(line.text) and (line.rank == above.rank or above.rank < PLAIN):
        # A table copied from a web page has each cell on a line of its own.
        if any(trait.worded for trait in grammar.traits(above.text)):
            return "" if line.text[0].isalpha() else " / "
        return "" if words.heading(above.text) in TRAITS or ":" in mask[:-1] else ": "
    if above.rank < PLAIN or words.heading(above.text) or mask.endswith(":"):
        return ""
    rated = bool(grammar.traits(separated(line.text)[0][1]))
    firm = rated and ":" in line.text
    if mask.count("(") > mask.count(")") and not firm:
        return " "
    if mask.endswith(",") and not firm:
        return " "
    if "," in mask and grammar.level(separated(line.text)[0][1]):
        return " "
    if _SCORES_AND_A_NAME.search(mask[-100:]) and _SCORE.match(line.text) and ":" not in line.text:
        return " "
    if grammar.traits(separated(above.text)[-1][1]) and not line.text.startswith("("):
        return ""
    if _breaks_off(mask) and not rated and not re.search(r":|/[0-9]", line.text):
        return " "
    if len(mask) >= _FULL_LINE and not prose.ends_sentence(mask) and not firm:
        listing = words.labelled(above.text) and rated and "(" not in line.text
        if (line.text[0].islower() or line.text[0] == "(") and not listing:
            return " "
    hangs = line.rank > above.rank and (above.rank > PLAIN or above.bullet) and ":" not in mask
    return " " if hangs and not (rated and below.text and below.rank > above.rank) else ""
