"""A table with a row for each character, and what any table's headers mean."""

import re
from collections.abc import Callable, Iterator
from itertools import zip_longest

from bot.formats.sheet_text.grid_cells import Row
from bot.formats.sheet_text.markup import SourceLine, is_rule
from bot.formats.sheet_text.prose import says_nothing
from bot.formats.sheet_text.punctuation import quoted, separated
from bot.formats.sheet_text.vocabulary import TRAITS, Vocabulary
from bot.rules.text.messages import _
from bot.rules.text.names import fold

_COLUMNS = {
    word: role
    for role, words in {
        "kind": "type kind category section group",
        "name": "name trait field key",
        "level": "level rating rank value score adjective modifier mod bonus damage dmg odf ddf",
        "count": "qty quantity",
        "cost": "cost points pts levels ep xp spent # no. id",
        "comment": "notes note description comment comments details effect difficulty source",
    }.items()
    for word in words.split()
}
SAMPLED_ROWS = 20
_TRAIT_COLUMNS = ("trait", "skill")
_SUMS = ("total", "totals", "sum", "grand total")
_BRACKETED = re.compile(r"\([0-9]+\)")
_CHARACTERS = re.compile(r"(?:npc|monster|creature|foe|enemy|character|who)s?(?: name)?|names?|")


def _names_characters(cell: str) -> bool:
    return _CHARACTERS.fullmatch(fold(cell).rstrip(":")) is not None


def _name_column(names: Row) -> int | None:
    """A first column with no header holds names too."""
    headed = (place for place, name in enumerate(names) if name and _names_characters(name))
    return next(headed, None if names[0] else 0)


def role_of(cell: str) -> str:
    return _COLUMNS.get(fold(cell).rstrip(":").rpartition(" ")[2], "")


def _by_character(header: Row, rows: list[Row]) -> Iterator[Row]:
    """A table with a row for each trait of each character, as one character after another."""
    name = ""
    yield header[1:]
    for first, *rest in rows:
        if first and first != name:
            name = first
            yield [f"Name: {quoted(name)}"]
        yield rest or [""]


class Roster:
    """`cell` reads one value under its column's name.

    `Name, Sword` may head a roster or name a character. It heads one if one is `expected`.
    """

    def __init__(
        self, words: Vocabulary, cell: Callable[[str, str], Iterator[SourceLine]], *, expected: bool
    ) -> None:
        self._words, self._level, self._cell = words, words.grammar.level, cell
        self._expected = expected

    def upright(self, rows: list[Row]) -> list[Row]:
        """A table with a column for each character, turned to have a row for each."""
        top, *rest = rows or [[]]
        if len(top) > 2 and top[0] and _names_characters(top[0]) and fold(top[1]) in _TRAIT_COLUMNS:
            return list(_by_character(top, rest))
        names = [cell for cell in top[1:] if cell]
        known = (role_of, self._level, self._words.is_entry, self._words.is_attribute)
        if len(names) < 2 or any(test(name) for name in names for test in known):
            return rows
        if not (_names_characters(top[0]) or role_of(top[0]) or self._words.heading(top[0])):
            return rows
        attributes = [row for row in rest if self._words.is_attribute(row[0])]
        levels = [[self._level(cell) for cell in row[1:] if cell] for row in attributes]
        if not levels or not all(all(each) and len(each) > 1 for each in levels):
            return rows
        columns = zip_longest(["Name", *top[1:]], *rest, fillvalue="")
        return [list(column) for column in columns if column[0]]

    def is_across(self, names: Row, below: list[Row]) -> bool:
        """Whether the traits' names run along one row, with their levels in the rows below."""
        words, named = self._words, any(_names_characters(name) for name in names if name)
        if not below or any(self._level(n) or (role_of(n) == "level" and not named) for n in names):
            return False
        # In `Name, Odo, Player, Ana`, each value stands beside its label.
        label = below[0][0].rstrip(":")
        if words.is_attribute(label) or words.heading(label) or words.facts.is_name(label):
            return False
        if (
            named
            and all(names[:2])
            and any(names[3:])
            and not any(row[2:3] != [""] for row in (names, below[0]))
        ):
            return False
        rated = self.rated(names, below if named else below[:1])
        if names[0] and named and any(map(self._holds_traits, below[0][1:])):
            return not self._holds_traits(below[0][0]) and self._holds_traits(below[0][1])
        if len(rated) != 1 or not named:
            return len(rated) > 1
        own_rows = any(words.is_attribute(row[0]) or words.heading(row[0]) for row in below)
        if (
            self._expected
            and len(below) > 1
            and not own_rows
            and "level" not in map(role_of, names)
        ):
            return True
        return words.is_attribute(*rated) or (
            sum(map(bool, names)) > 2 and all(names[:3]) and "level" not in map(role_of, names)
        )

    def _holds_traits(self, cell: str) -> bool:
        """Whether a cell is sheet text, such as `Sword Good, Dodge Fair`."""
        first = separated(cell[:200])[:1]
        return any(trait.worded for __, text in first for trait in self._words.grammar.traits(text))

    def rated(self, names: Row, rows: list[Row]) -> set[str]:
        """The columns that hold levels."""
        return {
            name
            for row in rows
            for name, value in zip(names, row, strict=False)
            if name and self._level(value) and not role_of(name) and not self._words.heading(name)
        }

    def is_character(self, names: Row, row: Row) -> bool:
        if row == names or self._words.heading(row[0]):
            return False
        filled = [value for name, value in zip(names, row, strict=False) if name and value]
        return any(map(self._level, row)) or (len(filled) > 1 and _name_column(names) is not None)

    def character(
        self, names: Row, rated: set[str], row: Row, *, first: bool
    ) -> Iterator[SourceLine]:
        column = _name_column(names)
        if not first and any(fold(cell) in _SUMS for cell in row):
            return
        if column is not None and any(row[column : column + 1]):
            yield SourceLine(f"Name: {quoted(row[column])}", whole=True)
        elif not first:
            yield SourceLine(", ".join(filter(None, row)), fault=_("This row has no name."))
            return
        for place, (name, value) in enumerate(zip(names, row, strict=False)):
            if place == column or is_rule(value) or says_nothing(value):
                continue
            if name in rated and not (self._level(value) or self._words.facts.are_all(f"{name} 1")):
                yield from self._no_level(name, value)
            elif (heading := self._words.heading(name)) in TRAITS:
                yield SourceLine(value, under=name)
            elif heading is None and self._holds_traits(value):
                yield SourceLine(value)
            else:
                yield from self._cell(name, value)

    def _no_level(self, name: str, value: str) -> Iterator[SourceLine]:
        """Among skills, a cell that is no level is named as unread, and never taken for prose."""
        fault = (
            _("Brackets may mean a minus. Give it a sign.") if _BRACKETED.fullmatch(value) else ""
        )
        yield SourceLine(f"{name}: {value}", under="Skills", whole=True, fault=fault)
