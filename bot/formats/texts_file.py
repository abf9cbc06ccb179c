"""In Nomine's stored texts as one TOML file, with a table for each subject."""

import re
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import Any

from bot.formats.decoding import decoded, require_size
from bot.formats.toml_text import parsed, quoted
from bot.rules.refusal import Refusal
from bot.rules.text.messages import shorten
from bot.rules.text.names import tidy

FORMAT, VERSION = "fudgebot-texts", 1
MAX_FILE = 5 * 2**20
"""Room for the most texts at their longest, in any script."""
MAX_LINES = 10_000

Texts = Mapping[str, Mapping[int, str]]
"""Each subject's text for each check digit."""

_EXAMPLE = '1 = "What the lowest check digit tells."'
_BARE_HEADING = re.compile(r"^\[(\w[\w :()'-]{0,200})\]", re.MULTILINE)
_GUIDE = (
    "# Name a Choir, a Band, a Song with its realm, disturbance or artifact in square brackets.",
    "# Below it, give a text for any of the check digits 1 to 6:",
    '#   ["Corporeal Healing"]',
    f"#   {_EXAMPLE}",
)


@dataclass(frozen=True)
class TextsFile:
    texts: Texts
    custom: tuple[str, ...] = ()
    """The table's own Choirs and Bands, which would otherwise be taken for misspellings."""


def texts_toml(file: TextsFile) -> bytes:
    lines = [f"format = {quoted(FORMAT)}", f"version = {VERSION}"]
    if file.custom:
        lines.append(f"custom = [{', '.join(map(quoted, file.custom))}]")
    lines += ["", *_GUIDE]
    for subject, texts in file.texts.items():
        lines += ["", f"[{quoted(subject)}]"]
        lines += [f"{digit} = {quoted(text)}" for digit, text in texts.items()]
    return "\n".join([*lines, ""]).encode()


def read_texts(data: bytes) -> TextsFile:
    require_size(len(data), MAX_FILE)
    text = decoded(data)
    if text.count("\n") > MAX_LINES:
        raise Refusal("A file of texts can have up to {limit:,} lines.", limit=MAX_LINES)
    document = _document(text)
    if document.pop("format", None) != FORMAT:
        raise Refusal(
            'That is not a file of texts: it lacks the line `format = "{format}"`. '
            "`/innomine texts` gives you one to edit.",
            format=FORMAT,
        )
    version = document.pop("version", None)
    if type(version) is not int or version != VERSION:
        raise Refusal(
            "This Fudgebot reads files of texts with the line `version = {version}`.",
            version=VERSION,
        )
    custom = document.pop("custom", [])
    if not isinstance(custom, list) or not all(isinstance(name, str) for name in custom):
        raise Refusal('`custom` takes a list of names, as in `custom = ["Grigori"]`.')
    texts = {subject: dict(_digits(subject, table)) for subject, table in document.items()}
    return TextsFile(texts, tuple(custom))


def _document(text: str) -> dict[str, Any]:
    """A heading such as `[Corporeal Healing]` is read although TOML wants it in quotes."""
    try:
        return parsed(text, _EXAMPLE)
    except Refusal:
        return parsed(_BARE_HEADING.sub(r'["\1"]', text), _EXAMPLE)


def _digits(subject: str, table: object) -> Iterable[tuple[int, str]]:
    where = f"“{shorten(tidy(subject))}”"
    if not isinstance(table, dict):
        raise Refusal(
            "{where} must be a heading in square brackets, with its texts below.", where=where
        )
    for digit, text in table.items():
        if digit not in tuple("123456") or not isinstance(text, str):
            raise Refusal(
                "Under {where}, “{digit}” is not a check digit from 1 to 6 with a text in quotes. "
                "A line that works is `{example}`",
                where=where,
                digit=shorten(tidy(digit)),
                example=_EXAMPLE,
            )
        yield int(digit), text
