"""A sheet's outline: its title, its headings, and which of them is in force."""

import re
from dataclasses import dataclass
from itertools import pairwise

from bot.formats.sheet_text import arms, prose
from bot.formats.sheet_text.markup import PLAIN, SourceLine
from bot.formats.sheet_text.punctuation import masked, separated
from bot.formats.sheet_text.traits import Rated
from bot.formats.sheet_text.vocabulary import TRAITS, Heading, Part, Vocabulary
from bot.rules.sheet.labels import ARMOR, GEAR, SHIELD, WEAPON, Label, Listed, Prose
from bot.rules.sheet.private_notes import PRIVATE_NOTES
from bot.rules.text.names import fold

Scope = Heading | Rated | None
"""What entries stand under. In `Great: Sword, Bow` it is a level."""

_BANNER = re.compile(r"(?:\w+ ){0,3}(?:character sheet|character record)|sheet ?[0-9]*|character")


def is_banner(text: str) -> bool:
    return _BANNER.fullmatch(fold(text)) is not None


def name_in(title: str) -> str:
    """A title often goes on to say who they are: `Ned - retired officer`."""
    return re.split(" [-–—] ", title)[0]


def parts_of_title(title: str) -> list[str]:
    return [part for part in re.split(r", | [-–—] | \((?=.*\)$)|\)$", title) if part] or [title]


def titled(text: str) -> str:
    return re.sub(r"(?i)(?:['’]s)? (?:- )?character sheet$", "", text.rstrip(":"))


@dataclass(frozen=True, slots=True)
class Inline:
    """What a label opens within a line. A plural lasts past semicolons and into indented lines."""

    scope: Scope = None
    plural: bool = False
    rank: int = 0
    loose: bool = False
    """Whether no label opened it, so that it holds only what plainly carries it on."""


class Outline:
    """`typed` text has no title: it is a list of changes, or its name is given apart."""

    def __init__(self, words: Vocabulary, lines: list[SourceLine], *, typed: bool) -> None:
        self.section: Scope = None
        self.inline = Inline()
        self.title: str | None = None
        self._below = {id(line): below for line, below in pairwise(lines)}
        self._words, self._typed, self._rank = words, typed, PLAIN
        self._opening: SourceLine | None = None
        """The first line under the heading in force."""
        opening = [line for line in lines[:4] if not is_banner(line.text)]
        self.first = opening[0] if opening and len(lines) > 1 else None

    def enter(self, section: Scope, line: SourceLine) -> None:
        self.section, self._rank = section, line.rank
        self._opening = self._below.get(id(line))

    def takes(self, line: SourceLine) -> bool:
        """Take in a line that is a known heading, a banner or the title."""
        if line.under is not None or (line.bullet == "-" and self._typed):
            return False
        if heading := self._heading(line):
            self.enter(heading, line)
        elif line is self.first and self._is_title(line):
            self.title = titled(line.text)
        else:
            return not self._typed and is_banner(line.text)
        return True

    def takes_unknown(self, line: SourceLine) -> bool:
        """Take in a heading such as `## Combat`, which may be part of the section it is in."""
        text = re.sub(r": ?\(_*\)$", ":", masked(line.text))
        ends_list = self._ends_list(line)
        marked = line.rank < PLAIN or text.endswith(":") or ends_list
        marked = marked or (self.section in TRAITS and "(" in text and self._words.is_topic(text))
        if not marked or line.under is not None or len(text.split()) > 4:
            return False
        if ":" in text[:-1] or self._words.is_entry(line.text) or self._words.grammar.hints(text):
            return False
        if line.rank > self._rank and not ends_list:
            return not isinstance(self.section, Listed)
        if self._words.is_aside(line.text):
            self.enter(self._words.notes, line)
        elif self.section is not Part.SKILLS or line.rank < PLAIN:
            self.section = None
        return True

    def _ends_list(self, line: SourceLine) -> bool:
        """Whether a plain line is set off from a list's entries as their heading was."""
        first, below = self._opening, self._below.get(id(line))
        if not isinstance(self.section, Listed) or not first or not below or line is first:
            return False
        if line.bullet or not line.spaced or self._words.is_list_heading(below.text):
            return False
        capitals = line.text.isupper() and not (first.text.isupper() or below.text.isupper())
        outdented = line.rank < min(first.rank, below.rank) or bool(first.bullet and below.bullet)
        return capitals or outdented or (self._words.is_aside(line.text) and not below.spaced)

    def _heading(self, line: SourceLine) -> Scope:
        text, words = line.text, self._words
        heading = words.heading(text)
        if heading is None:
            return words.grammar.level(text.rstrip(":")) if _is_marked(line) else None
        if heading in (Part.NAME, Part.RULESET, *PRIVATE_NOTES):
            return None
        if not isinstance(heading, Label):
            return heading if heading in TRAITS or not words.grammar.traits(text) else None
        if not (heading.many or isinstance(heading, Prose)):
            return None
        if words.is_plural(text) or (_is_marked(line) and "(" not in text):
            return heading
        if "(" in text:
            below = self._below.get(id(line))
            return heading if below and below.rank > line.rank and not line.bullet else None
        return None if line.bullet or self._is_item(heading, line) else heading

    def _is_item(self, label: Label, line: SourceLine) -> bool:
        """Whether a bare `Armor` or `Gun` is one more of a list, and not the head of the next."""
        below, section = self._below.get(id(line)), self.section
        if not label.many or section is None:
            return False
        if below is None or self._words.heading(below.text) or self._words.labelled(below.text):
            return True
        set_off = (line.text.isupper() and not below.text.isupper()) or (
            (line.spaced and not below.spaced) or below.bullet or below.rank > line.rank
        )
        if set_off:
            return False
        bonus = re.search(r"\+[0-9]", below.text) is not None
        if not isinstance(section, Listed):
            return not bonus and bool(self._words.grammar.traits(below.text))
        if label is SHIELD and section is not SHIELD and arms.kind_guessed(below.text) is SHIELD:
            return False
        if section.rated == "signed":
            return label is section or (_is_signed(label) and label not in (WEAPON, ARMOR))
        return not (bonus and _is_signed(label)) and (section is GEAR or _is_signed(label))

    def _is_title(self, line: SourceLine) -> bool:
        if self._typed or line.bullet or len(line.text) > 80 or ":" in line.text[:-1]:
            return False
        pieces = [text for _, text in separated(line.text)]
        # One `Great Aunt Mabel` is a name, but `Good Archery, Poor Cooking` is not.
        levels = sum(self._words.grammar.level_first(text) is not None for text in pieces)
        claims = any(map(self._words.grammar.claims, pieces))
        if levels > 1 or claims or any(map(self._words.is_entry, pieces)):
            return line.rank < PLAIN
        sentence = prose.has_grammar(line.text) or prose.ends_sentence(line.text)
        return line.rank < PLAIN or not sentence


def _is_signed(label: Label) -> bool:
    return isinstance(label, Listed) and label.rated == "signed"


def _is_marked(line: SourceLine) -> bool:
    return line.rank < PLAIN or line.text.endswith(":")
