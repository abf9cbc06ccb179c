"""Finding the items of a large JSON object's lists, so that each can be parsed by itself.

Parsed whole, a document takes up to thirty times its size in memory.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from bot.formats.decoding import decoded
from bot.formats.documents import MAX_DEPTH, BrokenJson, parsed
from bot.rules.refusal import Refusal

MAX_MEMBERS = 100
MAX_PIECE = 16 << 20

_STRING = rb'"(?:[^"\\]++|\\.)*+"'


def _nested(depth: int) -> bytes:
    """A list or an object whose brackets close. What lies between is for the parser to judge."""
    inner = b"|" + _nested(depth - 1) if depth > 1 else b""
    return rb'[\[{](?:[^"\[\]{}]++|%b%b)*+[\]}]' % (_STRING, inner)


_VALUE = re.compile(rb"\s*+(%b|%b|[-+.\w]++)" % (_STRING, _nested(MAX_DEPTH)))
_NAME = re.compile(rb"\s*+(%b)\s*+:" % _STRING)
_MARK = re.compile(rb"\s*+([\[\]{},]|\Z)")


@dataclass(frozen=True, slots=True)
class Piece:
    data: bytes
    start: int
    end: int

    def parsed(self) -> Any:
        if self.end - self.start > MAX_PIECE:
            raise Refusal(
                "One part of that JSON is too large: the limit is {limit} MB.",
                limit=MAX_PIECE >> 20,
            )
        text = decoded(self.data[self.start : self.end])
        try:
            return parsed(text)
        except BrokenJson:
            # Put back in its place, the fault has the line and column that it has in the file.
            lines = self.data.count(b"\n", 0, self.start)
            columns = self.start - self.data.rfind(b"\n", 0, self.start) - 1
            return parsed("\n" * lines + " " * columns + text)


class _Scanner:
    def __init__(self, data: bytes) -> None:
        self._data, self._place = data, 0

    def takes(self, mark: bytes) -> bool:
        found = _MARK.match(self._data, self._place)
        if found is None or found[1] != mark:
            return False
        self._place = found.end()
        return True

    def expect(self, mark: bytes) -> None:
        if not self.takes(mark):
            raise self._fault()

    def piece(self, pattern: re.Pattern[bytes]) -> Piece:
        if (found := pattern.match(self._data, self._place)) is None:
            raise self._fault()
        self._place = found.end()
        return Piece(self._data, *found.span(1))

    def items(self, name: str, most: int) -> list[Piece]:
        items: list[Piece] = []
        while not self.takes(b"]"):
            if items:
                self.expect(b",")
            items.append(self.piece(_VALUE))
            if len(items) > most:
                raise Refusal(
                    "That file can have up to {most:,} items in its `{name}`.", most=most, name=name
                )
        return items

    def _fault(self) -> Refusal:
        line = self._data.count(b"\n", 0, self._place) + 1
        return Refusal(
            "That JSON is broken, cut short or nested over {limit} levels deep, at or after line "
            "{line}. Export it again.",
            limit=MAX_DEPTH,
            line=line,
        )


def split(data: bytes, lists: Mapping[str, int]) -> tuple[dict[str, Any], dict[str, list[Piece]]]:
    """An object's members, parsed, apart from these lists, which may have so many items each."""
    scanner, members = _Scanner(data), dict[str, Piece]()
    pieces: dict[str, list[Piece]] = {name: [] for name in lists}
    scanner.expect(b"{")
    count = 0
    while not scanner.takes(b"}"):
        if count:
            scanner.expect(b",")
        if (count := count + 1) > MAX_MEMBERS:
            raise Refusal(
                "That JSON can have up to {limit} fields at its top level.", limit=MAX_MEMBERS
            )
        name = scanner.piece(_NAME).parsed()
        if name in lists and scanner.takes(b"["):
            pieces[name] = scanner.items(name, lists[name])
        else:
            members[name] = scanner.piece(_VALUE)
    scanner.expect(b"")
    return {name: piece.parsed() for name, piece in members.items()}, pieces
