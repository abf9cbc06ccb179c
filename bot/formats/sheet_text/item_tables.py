"""A table of weapons, armor or gear, whose headers say what each number is."""

import re
from dataclasses import dataclass
from typing import Self

from bot.formats.sheet_text.grid_cells import Row
from bot.formats.sheet_text.markup import SourceLine
from bot.formats.sheet_text.punctuation import keyboard
from bot.formats.sheet_text.rosters import role_of
from bot.formats.sheet_text.vocabulary import Vocabulary
from bot.formats.sheet_text.wielding import WIELDED
from bot.rules.sheet.labels import ARMOR, SHIELD, Carried
from bot.rules.text.messages import _, shorten
from bot.rules.text.names import fold

_NUMBER = re.compile(r"[+-]?[0-9]{1,3}")
_TOTAL = re.compile(r".*\b(?:odf|ddf|damage|dmg|factor|total|protection|prot)\b.*")
_FACTOR = re.compile(r"size|sharp(?:ness)?")
"""Fudge adds these up to a weapon's bonus."""
_SKILL = re.compile(r"(?:attack|skill)(?: level)?|to hit")
_DETAIL = re.compile(
    r"range|reach|length|hands|weight|wt|mass|bulk|encumbrance|price|ammo|shots|rof|speed"
    r"|parry|defen[cs]e|covers|coverage|location|where|material|penalty|special|properties|uses"
)
_YES = ("yes", "y", "x", "✓")


def _is_column(header: str) -> bool:
    key = fold(header).rstrip(":.")
    return bool(role_of(header)) or any(
        each.fullmatch(key) for each in (_TOTAL, _FACTOR, _SKILL, _DETAIL)
    )


@dataclass(frozen=True, slots=True)
class ItemTable:
    words: Vocabulary
    heading: str
    label: Carried
    headers: Row
    """Those after the first, which is over the names."""

    @classmethod
    def headed(cls, row: Row, above: str, words: Vocabulary) -> Self | None:
        """The table that `Weapon, Size` starts, or `Name, Size` with `Weapons` above it."""
        heading = above if above and role_of(row[0]) in ("name", "kind") else row[0]
        label, headers = words.heading(heading), [cell for cell in row[1:] if cell]
        if not isinstance(label, Carried) or not headers or words.grammar.level(headers[0]):
            return None
        if any(role_of(cell) == "name" for cell in headers):
            return None
        # A second list beside it has a heading of its own.
        if any(words.heading(cell) and not _is_column(cell) for cell in headers):
            return None
        known = sum(map(_is_column, headers))
        return cls(words, heading, label, row[1:]) if 2 * known >= len(headers) else None

    def holds(self, row: Row) -> bool:
        """`Shield, +1` may be a row of armor, but `Skills` or `Gift, Lucky` ends the table."""
        heading = self.words.heading(row[0])
        if heading is None:
            return bool(row[0]) and not self._is_trait(row)
        numbered = any(_NUMBER.fullmatch(keyboard(cell)) for cell in row[1:2])
        return isinstance(heading, Carried) and numbered

    def _is_trait(self, row: Row) -> bool:
        """Whether a row such as `Climbing, Good` has left the table with no heading to say so."""
        words, header = self.words, self.headers[0]
        if words.is_attribute(row[0]) or words.labelled(row[0]):
            return True
        if any(trait.worded and trait.firm for trait in words.grammar.traits(row[0])):
            return True
        level = words.grammar.level(row[1]) if row[1:] and not any(row[2:]) else None
        return bool(level and level.worded) and not self._is_skill(header)

    def line(self, row: Row) -> SourceLine:
        name = row[0]
        columns = zip(self.headers + [""] * len(row), row[1:], strict=False)
        cells = [(header.rstrip(":"), cell) for header, cell in columns if cell.strip("-–—")]
        bonus, used = self._bonus(cells) if self.label.rated == "signed" else (None, [])
        details, count = list[str](), ""
        for header, cell in (each for each in cells if each not in used):
            level = self.words.grammar.level(cell)
            if role_of(header) == "count" and cell.isdigit():
                count = f"x{cell}"
            elif level and level.worded and self._is_skill(header):
                details.insert(0, re.sub(r" ?\(.*", "", cell))
            elif level or fold(cell) in (*_YES, "no"):
                details.append(f"{header}: {re.sub(r' ?[(].*', '', cell)}".lstrip(": "))
            else:
                details.append(cell)
        remark = ""
        if bonus is None and self.label.rated == "signed" and "+" not in name:
            remark = _("{name} has no bonus in its row, so it counts as +0.", name=shorten(name))
        parts = [name, "" if bonus is None else f"{bonus:+}"]
        parts += [f"({', '.join(details)})" if details else "", count]
        text = " ".join(filter(None, parts))
        return SourceLine(text, under=self.heading, whole=True, remark=remark)

    def _is_skill(self, header: str) -> bool:
        named = _SKILL.fullmatch(fold(header)) or role_of(header) == "level"
        return bool(named) and self.label in WIELDED

    def _bonus(self, cells: list[tuple[str, str]]) -> tuple[int | None, list[tuple[str, str]]]:
        """The bonus and the cells that gave it: a total, or else its factors added up."""
        numbers = [each for each in cells if _NUMBER.fullmatch(keyboard(each[1]))]
        factors = [each for each in numbers if _FACTOR.fullmatch(fold(each[0]))]
        totals = [each for each in numbers if _TOTAL.fullmatch(fold(each[0]))]
        totals += [each for each in numbers if role_of(each[0]) == "level"]
        if self.label in (ARMOR, SHIELD):
            totals += [each for each in numbers if fold(each[0]).startswith("def")]
        if totals:
            return int(keyboard(totals[0][1])), [totals[0], *factors]
        sharp = [x for x in cells if fold(x[0]).startswith("sharp") and fold(x[1]) in _YES]
        if not factors:
            return None, []
        return sum(int(keyboard(cell)) for __, cell in factors) + len(sharp), [*factors, *sharp]
