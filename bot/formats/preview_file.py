"""The file on an import's preview. It holds all that was read, so its buttons need no memory."""

import json
import zlib
from base64 import b64decode, b64encode
from dataclasses import dataclass, field, replace
from typing import Any, Self

from bot.formats.character_file import character_json, read_character
from bot.formats.documents import VERSION, load_checked
from bot.formats.reading import Found, Reading, Unread
from bot.rules.codec import dump
from bot.rules.refusal import Refusal
from bot.rules.sheet.guesses import Guess
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet

MAX_GUESSES = 500
"""In one file. The rest are still named, but cannot be tapped."""
_FIRST_VERSION = 2
"""The first whose previews had this file."""
MAX_PACKED = 2 << 20
"""The most that a preview carries of the file that it was read from."""


@dataclass(frozen=True)
class Upload:
    """A file that is not Unicode, which its preview keeps so as to read it in another encoding."""

    filename: str
    encoding: str
    packed: str
    """Empty for a file that is too large to keep."""

    @classmethod
    def pack(cls, filename: str, encoding: str, data: bytes) -> Self:
        packed = b64encode(zlib.compress(data)).decode()
        return cls(filename, encoding, packed if len(packed) <= MAX_PACKED else "")

    def unpack(self) -> bytes:
        return zlib.decompress(b64decode(self.packed))


@dataclass(frozen=True)
class _Read:
    sheet: dict[str, Any]
    name: str | None = None
    stated: tuple[str, ...] = ()
    unread: tuple[Unread, ...] = ()
    remarks: tuple[str, ...] = ()
    guesses: tuple[Guess, ...] = ()
    beyond: tuple[str, ...] = ()


@dataclass(frozen=True)
class _Review:
    version: int
    readings: tuple[_Read, ...]
    remarks: tuple[str, ...] = ()
    as_one: _Read | None = None
    options: dict[str, str] = field(default_factory=dict)
    upload: Upload | None = None


@dataclass(frozen=True)
class Review:
    """What was read, and the command's options that are still to be obeyed."""

    found: Found
    options: dict[str, str] = field(default_factory=dict)
    upload: Upload | None = None


def _store_reading(reading: Reading, room: int) -> _Read:
    return _Read(
        dump(reading.sheet, type(reading.sheet)),
        reading.name,
        tuple(sorted(reading.stated)),
        reading.unread,
        reading.remarks,
        reading.guesses[: max(room, 0)],
        tuple(sorted(reading.beyond)),
    )


def _restore_reading(read: _Read, game: type[Sheet]) -> Reading:
    sheet, stated = load_checked(read.sheet, game, "sheet"), frozenset(read.stated)
    beyond = frozenset(read.beyond)
    return Reading(sheet, read.name, stated, read.unread, read.remarks, read.guesses, beyond)


def review_file(review: Review, beside: dict[str, Any] | None = None) -> bytes:
    found, room, readings = review.found, MAX_GUESSES, []
    for reading in found.readings:
        readings.append(_store_reading(reading, room))
        room -= len(reading.guesses)
    as_one = _store_reading(found.as_one, MAX_GUESSES) if found.as_one else None
    stored = _Review(VERSION, tuple(readings), found.remarks, as_one, review.options, review.upload)
    body = dump(stored, _Review)
    return json.dumps((beside or {}) | {"review": body}, ensure_ascii=False).encode()


def read_review(data: bytes, game: type[Sheet]) -> Review:
    """This file is on the bot's own message, so it is not held to a stranger's limits."""
    body = json.loads(data).get("review", {})
    if body.get("version") not in range(_FIRST_VERSION, VERSION + 1):
        raise Refusal("That preview is from another version of Fudgebot. Import the file again.")
    review: _Review = load_checked(body, _Review, "review")
    readings = tuple(_restore_reading(read, game) for read in review.readings)
    as_one = _restore_reading(review.as_one, game) if review.as_one else None
    return Review(Found(readings, review.remarks, as_one), review.options, review.upload)


def for_preview(
    reading: Reading, sheet: Sheet, rules: Ruleset, review: Review | None = None
) -> tuple[bytes, Reading]:
    """Return the file for one character, and what Save will read in it.

    `sheet` is the reading's, with whatever it keeps of a character that it replaces.
    """
    data = json.loads(character_json(reading.name or "", sheet.normalize(rules), reading.stated))
    saved = read_character(data, type(sheet), rules)
    found = Found((reading,))
    return review_file(replace(review, found=found) if review else Review(found), data), saved
