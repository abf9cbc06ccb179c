"""Taking a sheet's private notes out of its lines, before any is read.

The reader quotes what it doubts, and keeps what it cannot place as public notes. So it never
meets a secret, and whatever may or may not be more of one stays in it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.formats.sheet_text import ambiguity, prose
from bot.formats.sheet_text.markup import PLAIN, SourceLine, line_of
from bot.formats.sheet_text.phrases import Phrase
from bot.formats.sheet_text.punctuation import at_colon, keyboard, masked, separated, unquoted
from bot.formats.sheet_text.vocabulary import Vocabulary
from bot.rules.sheet.labels import Prose
from bot.rules.sheet.private_notes import SECRET, PrivateNotes

Piece = tuple[str, str]
"""An entry, after the separator that stood before it."""

_NEXT_SENTENCE = re.compile(r"(?<=[.!?]) (?=([^.!?:]{1,30}):)")
_LABEL_END = re.compile(":| [-=] ")
_POOL = re.compile(r"[0-9]+ ?/ ?[0-9]+")


def _join(pieces: list[Piece]) -> str:
    spaced = {"": " ", ",": ", ", ";": "; "}
    rest = (spaced.get(joint, f" {joint} ") + text for joint, text in pieces[1:])
    return pieces[0][1] + "".join(rest)


class Sifter:
    """`public` holds the lines that are left, and `notes` each paragraph that was taken out."""

    def __init__(self, lines: list[SourceLine], words: Vocabulary, *, typed: bool) -> None:
        self._words, self._typed = words, typed
        self._section: PrivateNotes | None = None
        self._rank = PLAIN
        self._open: PrivateNotes | None = None
        """The label of a note that ran to the end of the line above."""
        self.notes: list[tuple[PrivateNotes, str]] = []
        self.public = [kept for line in lines for kept in self._sift(line)]

    def _label(self, head: str) -> PrivateNotes | None:
        heading = self._words.heading(head)
        return heading if isinstance(heading, PrivateNotes) else None

    def _sift(self, line: SourceLine) -> Iterator[SourceLine]:
        carried, self._open = None if line.spaced else self._open, None
        removal = self._typed and line.bullet == "-"
        if line.under is not None and (label := self._label(line.under)):
            self.notes.append((label, unquoted(line.text)))
        elif (label := self._label(line.text)) and not removal and self._is_heading(line):
            self._section, self._rank = label, line.rank
        elif line.under is not None or self._starts_another_part(line):
            self._section = None
            yield from self._sift_entries(line, None)
        else:
            yield from self._sift_entries(line, carried or self._section)

    def _is_heading(self, line: SourceLine) -> bool:
        """A bare `Secret` may be one of a list of faults."""
        marked = line.rank < PLAIN or line.text.endswith(":") or line.text.isupper()
        bare = re.sub(r" ?\(.*", "", line.text).casefold() == SECRET.name.casefold()
        return marked or not bare or (line.spaced and not line.bullet and "(" not in line.text)

    def _starts_another_part(self, line: SourceLine) -> bool:
        if line.rank < PLAIN:
            return self._section is None or line.rank <= self._rank
        outranked = self._section is not None and self._rank < PLAIN and not line.spaced
        heading = None if line.bullet else self._words.heading(line.text)
        return heading is not None and not (outranked and isinstance(heading, Prose))

    def _pieces(self, line: SourceLine) -> Iterator[Piece]:
        """Yield a line's entries. A private label also starts one after a full stop."""
        for joint, text in separated(line.text):
            for found in _NEXT_SENTENCE.finditer(masked(text)):
                if self._label(found[1]):
                    yield joint, text[: found.start()]
                    joint, text = ";", text[found.end() :]
                    break
            yield joint, text

    def _sift_entries(self, line: SourceLine, label: PrivateNotes | None) -> Iterator[SourceLine]:
        if label is None and not _LABEL_END.search(keyboard(line.text)):
            yield line
            return
        pieces = list(self._pieces(line))
        if pieces and self._typed and line.bullet == "-":
            pieces[0] = ("", f"-{pieces[0][1]}")
        kept: list[Piece] = []
        taken: list[tuple[PrivateNotes, list[Piece]]] = [(label, []) for label in [label] if label]
        for place, (joint, text) in enumerate(pieces):
            if opened := self._open_note(text, pieces[place + 1 : place + 2]):
                label, start = opened
                taken.append((label, [("", start)]))
            elif label and not self._ends_note(taken[-1][1], joint, text, bullet=line.bullet):
                taken[-1][1].append((joint, text))
            else:
                kept.append((";" if label else joint, text))
                label = None
        self._open = label
        self.notes += [(each, unquoted(_join(said))) for each, said in taken if said]
        if len(kept) == len(pieces):
            yield line
        elif kept:
            text = _join(kept)
            if self._typed and (dashed := line_of(text)).bullet.startswith("-"):
                line, text = replace(line, bullet=dashed.bullet), dashed.text
            yield replace(line, text=text)

    def _open_note(self, text: str, following: list[Piece]) -> tuple[PrivateNotes, str] | None:
        """Return the label and the first words of a note, if an entry starts one.

        `Secret: Good` is a trait, but `Secret: Poor, and hiding it` is a secret.
        """
        end = _LABEL_END.search(masked(text))
        if not end or not (label := self._label(text[: end.start()].strip())):
            return None
        rest = text[end.end() :].strip()
        if label is SECRET and self._words.grammar.level(rest):
            goes_on = any(joint == "," and not self._is_entry(more) for joint, more in following)
            return (label, rest) if goes_on else None
        return label, rest

    def _is_entry(self, text: str) -> bool:
        words = self._words
        return bool(words.labelled(text) or words.counted(text) or words.grammar.traits(text))

    def _ends_note(self, said: list[Piece], joint: str, text: str, *, bullet: str) -> bool:
        """Whether an entry is plainly no more of the note before it."""
        words = self._words
        if labelled := words.labelled(text):
            return not (self._section and isinstance(labelled[0], Prose))
        if words.counted(text) or (self._typed and re.match(r"-[^\s0-9]", keyboard(text))):
            return True
        rest = (at_colon(text) or ("", ""))[1]
        if not (traits := words.grammar.traits(text)):
            return _POOL.fullmatch(rest) is not None
        [first, *_] = traits
        if prose.has_grammar(first.name) and not first.literal:
            return False
        if first.firm or (bullet and not joint):
            return first.firm
        if said and ambiguity.carries_on_note(Phrase(text, joint), said[0][1], words, loose=False):
            return False
        # With no colon, `dirt poor` or `owes 3` may be part of the sentence.
        named = first.name[0].isupper() or (not first.worded and " " not in first.name)
        return len(first.name.split()) < 4 and (named or joint != ",")
