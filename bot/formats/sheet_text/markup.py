"""Lines without their Markdown, forum tags, HTML and ruled boxes."""

import html
import re
from dataclasses import dataclass

from bot.formats.sheet_text.punctuation import keyboard, quotes_masked
from bot.rules.text.names import tidy

PLAIN = 10
"""The rank of a line that is not marked as a heading; indenting adds to it."""
BOLD = PLAIN - 1

_TAGS = "b|i|u|s|em|strong|code|pre|span|font|size|colou?r|center|quote|spoiler|list|url|a|ul|ol"
_BLOCKS = "p|div|br|li|tr|td|th|h[1-6]|table|tbody|thead|html|body"
_MARKS = re.compile(
    r"\\(?P<escaped>[^\w\s]|_)|(?P<entity>&#?\w{1,8};)"
    rf"|\[/?(?:{_TAGS})(?:=[^\[\]]{{0,200}})?\]|</?(?:{_TAGS}|{_BLOCKS})(?: [^<>]{{0,500}})?/?>"
    r"|\[(?P<link>[^\[\]]{1,200})\]\(https?://[^() ]{1,500}\)"
    r"|\*\*+|`+|\'{3,}|(?<!\w)__(?=[^\W_])|(?<=[^\s_])__(?!\w)"
    r"|(?<![\w*])(?P<mark>[*_])(?P<stressed>[^\s*_][^*_]{0,1000}+)(?P=mark)(?!\w)",
    re.IGNORECASE,
)
_BULLET = re.compile(r"(?:[*+•◦▪‣·●○]|[0-9]{1,2}[.)]) |[•◦▪●]|-(?![0-9-]) ?")
_HEADING = re.compile(r"(#{1,6}) ?|={2,6} ?|-{2,}+ ?(?=[^\W\d])")
_BOLD = re.compile(r"\*\*[^*]+\*\*|\[b\][^\[]+\[/b\]", re.IGNORECASE)
_FRAMED = re.compile(r"(?:~|::|\[(?=[A-Z]))[~: ]*+([^\W\d][\w &/'’-]{2,60}?) ?(?:~+|::+|\])")
_WEB_PAGE = re.compile(r"\s*<(?:!doctype html|html|body|div|table|h[1-6]|p)\b", re.IGNORECASE)
_SPOILER = re.compile(
    r"(?<![\w|])\|\|([^\s|][^|]*+)(?<!\s)\|\|(?!\|)|(?<!\|)\|\|([^|\n]++)\|\|(?= *+(?:[;.]|$))",
    re.MULTILINE,
)
SPOILED = re.compile(r"\[Spoiler: ([^\[\]]*+)\]")
"""What `bracket_spoilers` leaves."""


@dataclass(frozen=True, slots=True)
class SourceLine:
    text: str
    rank: int = PLAIN
    """A heading governs the lines of a higher rank than its own."""
    bullet: str = ""
    under: str | None = None
    """The heading of a table's column or row, which holds for this line alone."""
    whole: bool = False
    """Whether it is one entry, whatever commas it has."""
    fault: str = ""
    """Why it is not to be read at all."""
    spaced: bool = False
    """Whether a blank or ruled line is above it."""
    remark: str = ""
    """What had to be assumed to make it."""


def _kept(found: re.Match[str]) -> str:
    if found["entity"]:
        return html.unescape(found["entity"])
    return found["escaped"] or found["link"] or found["stressed"] or ""


def unmarked(text: str) -> str:
    """One line with no emphasis or tags. What stands in quotes is left exactly as it is."""
    text, parts, start = tidy(text), [], 0
    for span in re.finditer(r'"_+"', quotes_masked(text)):
        parts += [_MARKS.sub(_kept, text[start : span.start()]), text[span.start() : span.end()]]
        start = span.end()
    return tidy("".join([*parts, _MARKS.sub(_kept, text[start:])]))


def is_rule(text: str) -> bool:
    """Whether a line is only decoration."""
    return not any(character.isalnum() or character == '"' for character in text)


def line_of(raw: str) -> SourceLine:
    spaced = raw.expandtabs(4)
    rank, text = PLAIN + len(spaced) - len(spaced.lstrip()), tidy(raw).lstrip("> ")
    bullet = ""
    if found := _HEADING.match(text):
        rank, text = len(found[1] or "##"), text[found.end() :].rstrip("#=- ")
    elif found := _BULLET.match(keyboard(text[:5])):
        bullet, text = found[0], text[found.end() :]
    elif found := _FRAMED.fullmatch(text):
        rank, text = BOLD, found[1]
    elif _BOLD.fullmatch(text):
        rank = BOLD
    return SourceLine(unmarked(text), rank, bullet)


def without_html(text: str) -> str:
    """A scrap of HTML as lines of text, with tabs between a table's cells."""
    text = re.sub(r"(?i)</t[dh]>", "\t", " ".join(text.split()))
    text = re.sub(r"(?i)<h([1-6])\b[^<>]*+>", lambda found: f"\n{'#' * int(found[1])} ", text)
    text = re.sub(r"(?i)<(?:br|/p|/div|/li|/tr|/h[1-6])\b[^<>]*+>", "\n", text)
    text = re.sub(r"(?i)<(?:style|script|title)\b[^<>]*+>[^<]*+|<[^<>]*+>", "", text)
    return re.sub(r"&#?\w{1,10};", lambda found: html.unescape(found[0]), text)


def unfenced(text: str) -> str:
    """A text without the marks of Markdown's code blocks, in which sheets are often posted."""
    return re.sub(r"(?<![^\r\n])```[a-z]*+ *+(?![^\r\n])", "", text) if "```" in text else text


def bracket_spoilers(text: str) -> str:
    """Put Discord's `||spoilers||` in brackets, so that their bars are not read as a table's."""
    if "||" not in text:
        return text
    mask = "\n".join(map(quotes_masked, text.split("\n")))
    # A row of a table may have empty cells, or double bars between them.
    mask = re.sub(
        r"(?m)^ *+\|(?:[^|]|(?:\|[^|\n]++\|){2}\|).*", lambda row: "_" * len(row[0]), mask
    )
    parts, start = [], 0
    for found in _SPOILER.finditer(mask):
        inside = tidy(text[found.start() + 2 : found.end() - 2]).replace("[", "(").replace("]", ")")
        parts += [text[start : found.start()], f"[Spoiler: {inside}]"]  # data
        start = found.end()
    return "".join([*parts, text[start:]])


def is_web_page(text: str) -> bool:
    return _WEB_PAGE.match(text) is not None
