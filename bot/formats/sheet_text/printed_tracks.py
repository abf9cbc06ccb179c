"""The wound track as sheets print it. Only a box that is filled in is a wound."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import pairwise

from bot.formats.sheet_text.markup import is_rule
from bot.formats.sheet_text.punctuation import quoted
from bot.rules.refusal import Refusal
from bot.rules.sheet.wound_track import Track
from bot.rules.text.messages import shorten
from bot.rules.text.names import fold, tidy

_LONGEST = 300
_MOST_LINES = 30
_USUAL = (
    r"very hurt|v\.? ?hurt|hurt|scratch(?:e[sd])?|incap(?:ac(?:itated)?)?\.?|n(?:ea|)r\.? death"
    r"|dead|undamaged"
)
_FILLED = re.compile(r"[■☒☑●◼✗✘x*]", re.IGNORECASE)
_INLINE = re.compile(r"(?<=[.;,] )(?=(?:\w+ )?wounds:)", re.IGNORECASE)
_TOKENS = (
    r"(?P<name>(?:{names})(?![^\W\d]))"
    r"|(?P<label>(?:[a-z]+ )?wounds?(?: track| levels?| boxes)?\b|damage(?: track)?\b)"
    r"|(?P<boxes>(?: ?(?:[□☐○◯◻■☒☑●◼✗✘]|\[[ _x*]?\]|\([ x*]?\)|(?-i:[OX]++|[ox]++)(?!\w)))++)"
    r"|(?P<span>[0-9]{{1,2}}(?:[-–,][0-9]{{1,2}}|\+))|(?P<penalty>[-−][0-9])"
    r"|(?P<number>[0-9]{{1,2}})"
    r"|[-–—\s|:,;/·.()*#=+_]"
)

Token = tuple[str, str]
"""Its kind and its text."""


@dataclass(frozen=True, slots=True)
class _Line:
    text: str
    tokens: tuple[Token, ...]

    def of(self, kind: str) -> list[str]:
        return [text for own, text in self.tokens if own == kind]


def with_tracks_read(lines: list[str], track: Track, *, typed: bool) -> list[str]:
    """Each printed track as its wounds. Empty boxes say nothing, unless they were `typed`."""
    own = [re.escape(name) for name in sorted(track.names, key=len, reverse=True)]
    pattern = re.compile(_TOKENS.format(names="|".join([*own, _USUAL])), re.IGNORECASE)
    kept: list[str] = []
    run: list[_Line] = []
    for text in [part for line in lines for part in _parted(line, pattern)] + [None]:
        line = None if text is None else _tokenized(text, pattern)
        if run and (line is None or _starts_another(run, line)):
            kept += _read(run, len(track.wounds), typed=typed)
            run = []
        if line and (run or line.tokens):
            run.append(line)
        elif text is not None:
            kept.append(text)
    return kept


def _parted(text: str, pattern: re.Pattern[str]) -> list[str]:
    """A short stat block ends in its boxes: `Spear Good. Wounds: OOO/O`."""
    if len(text) > _LONGEST or '"' in text or len(parts := _INLINE.split(text)) != 2:
        return [text]
    last = _tokenized(parts[1], pattern)
    return [parts[0].rstrip(";, "), parts[1]] if last and last.of("boxes") else [text]


def _tokenized(text: str, pattern: re.Pattern[str]) -> _Line | None:
    """The line, if it holds nothing but parts of a track."""
    if len(text) > _LONGEST or not text.strip():
        return None
    tokens, place = [], 0
    while place < len(text):
        if not (found := pattern.match(text, place)):
            return _Line(text, ()) if is_rule(text) else None
        tokens += [(found.lastgroup, found[0])] if found.lastgroup else []
        place = found.end()
    # A number on a line of its own may be the level of the trait above it.
    lone = len(tokens) == 1 and tokens[0][0] in ("number", "span", "penalty")
    return None if lone else _Line(text, tuple(tokens))


def _starts_another(run: list[_Line], line: _Line) -> bool:
    labelled = bool(line.of("label")) and any(each.of("name") for each in run)
    return labelled or len(run) >= _MOST_LINES


def _read(run: list[_Line], columns: int, *, typed: bool) -> list[str]:
    end = max(place for place, line in enumerate(run) if line.tokens) + 1
    after = [line.text for line in run[end:]]
    whole = _Line(
        " ".join(tidy(line.text) for line in run[:end]),
        tuple(token for line in run for token in line.tokens),
    )
    names, labels = set(map(fold, whole.of("name"))), whole.of("label")
    # `2 x Scratch, Hurt ■` counts wounds.
    counts = whole.of("number") and not "".join(whole.of("boxes")).strip("x■□ ")
    drawn = (whole.of("boxes") and not counts) or whole.of("span") or _are_thresholds(whole)
    label = next((x for x in labels if re.fullmatch(r"(?i)\w+ wounds", x)), "Wounds")
    if (len(names) > 1 and drawn) or (labels and whole.of("boxes") and not names):
        return [*_marked(run, label, typed=typed), *after]
    if len(names) < max(3, columns if typed else min(columns, 4)) or whole.of("number"):
        return [line.text for line in run]
    if typed:
        raise Refusal(
            "“{text}” looks like a blank wound track. "
            "Leave it out, or give each wound its number, as in `{label}: {wound} 1`.",
            text=shorten(whole.text),
            label=label,
            wound=whole.of("name")[0],
        )
    return [f"Notes: {quoted(whole.text)}", *after]


def _are_thresholds(track: _Line) -> bool:
    """`Scratch 1, Hurt 3, Very Hurt 5, Incapacitated 7` gives the damage that makes each."""
    numbers = list(map(int, track.of("number")))
    return len(numbers) > 3 and all(low < high for low, high in pairwise(numbers))


def _marked(run: list[_Line], label: str, *, typed: bool) -> Iterator[str]:
    """Filled boxes that belong to no wound are left for the reader to name as not understood."""
    above: list[str] = []
    for line in run:
        names, boxes = line.of("name"), line.of("boxes")
        above = names or above
        pairs = _beside(line) if names else list(zip(above, boxes, strict=False))
        if (names and not line.of("number")) or (not names and len(above) == len(boxes)):
            for name, drawn in pairs:
                if (count := len(_FILLED.findall(drawn))) or typed:
                    yield f"{label}: {name.rstrip('.')} {count}"
        elif any(map(_FILLED.search, boxes)) or (typed and line.of("number") and names):
            yield f"{label}: {quoted(tidy(line.text))}"


def _beside(line: _Line) -> list[tuple[str, str]]:
    """Each wound with its boxes, which all stand after their names or all before."""
    tokens = [token for token in line.tokens if token[0] in ("name", "boxes")]
    pairs: list[tuple[str, str]] = []
    name = ""
    for kind, text in tokens if tokens[0][0] == "name" else reversed(tokens):
        if kind == "name":
            name = text
        elif pairs and pairs[-1][0] == name:
            pairs[-1] = name, pairs[-1][1] + text
        else:
            pairs.append((name, text))
    return pairs
