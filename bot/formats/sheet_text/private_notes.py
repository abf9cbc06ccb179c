"""Taking a sheet's private notes out of its lines, before any is read.

The reader quotes what it doubts, and keeps what it cannot place as public notes. So it never
meets a secret, and whatever may or may not be more of one stays in it.
"""

import re
from collections.abc import Iterator
from dataclasses import replace

from bot.formats.sheet_text import ambiguity, prose
from bot.formats.sheet_text.counters import is_sum
from bot.formats.sheet_text.items import counted_item
from bot.formats.sheet_text.markup import PLAIN, SPOILED, SourceLine, line_of
from bot.formats.sheet_text.phrases import Phrase
from bot.formats.sheet_text.punctuation import (
    at_colon,
    is_quoted,
    keyboard,
    masked,
    quotes_masked,
    separated,
    unquoted,
    without_stop,
)
from bot.formats.sheet_text.vocabulary import Vocabulary
from bot.rules.sheet.counters import CounterEntry
from bot.rules.sheet.labels import Listed, Prose
from bot.rules.sheet.private_notes import SECRET, PrivateNotes
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.text.names import fold, near_misses, tidy

Piece = tuple[str, str]
"""An entry, after the separator that stood before it."""

_NEXT_SENTENCE = re.compile(r"(?<=[.!?]) (?=([^.!?:]{1,30}):)")
_LABEL_END = re.compile(":| [-=] ")
_POOL = re.compile(r"[0-9]+ ?/ ?[0-9]+")
_NEARLY_SECRET = re.compile(r"(?:[\w'-]+ ){0,3}secrets?(?: [\w'-]+){0,2}")
_OWN_SECRET = re.compile(r"(?:my|his|her|their|our|the|a) (?:\w+ )?secrets?(?: identity)?")
_SECRET_HEADING = re.compile(rf"{_OWN_SECRET.pattern}|dark secrets?|secret identity")
_ASIDE = re.compile(r"\[([^\[\]]*+)(?:\]|$)|\(((?:[^()]|\([^()]*+\))*+)(?:\)|$)")


def _join(pieces: list[Piece]) -> str:
    spaced = {"": " ", ",": ", ", ";": "; "}
    rest = (spaced.get(joint, f" {joint} ") + text for joint, text in pieces[1:])
    return pieces[0][1] + "".join(rest)


class Sifter:
    """`public` holds the lines that are left, and `notes` each paragraph that was taken out.

    `assumed` has the paragraphs that were not plainly labeled as a Secret.
    """

    def __init__(
        self, lines: list[SourceLine], words: Vocabulary, rules: Ruleset, *, typed: bool
    ) -> None:
        self._words, self._rules, self._typed = words, rules, typed
        self._listing = False
        """Whether the line is under a list's heading, such as `Faults`."""
        self._begun = False
        """Whether the present note has any text yet."""
        self.assumed: list[str] = []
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
        if heading := self._words.heading(line.text) or self._words.labelled(line.text):
            self._listing = isinstance(heading, Listed)
        if line.under is not None and (label := self._label(line.under)):
            self._take(label, line.text)
        elif line.under is not None and _SECRET_HEADING.fullmatch(fold(line.under)):
            self._assume(line.text)
            self._take(SECRET, line.text)
        elif (label := self._label(line.text)) and not removal and self._is_heading(line):
            self._section, self._rank, self._begun = label, line.rank, False
        elif line.rank < PLAIN and _SECRET_HEADING.fullmatch(fold(line.text)) and not self._section:
            self._assume(line.text)
            self._section, self._rank, self._begun = SECRET, line.rank, False
        elif line.under is not None or self._starts_another_part(line):
            self._section = None
            yield from self._sift_entries(line, None)
        else:
            yield from self._sift_entries(line, carried or self._section)

    def _take(self, label: PrivateNotes, text: str) -> None:
        self.notes.append((label, unquoted(text) if is_quoted(text) else SPOILED.sub(r"\1", text)))

    def _assume(self, text: str) -> None:
        self.assumed.append(SPOILED.sub(r"\1", text))

    def _is_heading(self, line: SourceLine) -> bool:
        """A bare `Secret` may be one of a list of faults."""
        if SPOILED.search(line.text):
            return False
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
                if self._label(found[1]) or self._is_nearly_secret(found[1], text[found.end() :]):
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
            following = pieces[place + 1 : place + 2]
            if opened := self._open_note(text, following, inside=label):
                label, start = opened
                taken.append((label, [("", start)]))
                self._begun = bool(start) and not start.endswith(":")
                if self._listing and not joint and (name := self._name_listed(start, text)):
                    kept.append((joint, name))
            elif label and not (
                self._ends_note(taken[-1][1], joint, text, bullet=line.bullet)
                or (self._begun and self._are_goods(joint, text, following, bullet=line.bullet))
            ):
                taken[-1][1].append((joint, text))
                self._begun = True
            else:
                if public := self._take_asides(text):
                    kept.append((";" if label else joint, public))
                label = None
        self._open = label
        for each, said in taken:
            if said:
                self._take(each, _join(said))
        if [text for __, text in kept] == [text for __, text in pieces]:
            yield line
        elif kept:
            text = _join(kept)
            if self._typed and (dashed := line_of(text)).bullet.startswith("-"):
                line, text = replace(line, bullet=dashed.bullet), dashed.text
            yield replace(line, text=text)

    def _open_note(
        self, text: str, following: list[Piece], inside: PrivateNotes | None = None
    ) -> tuple[PrivateNotes, str] | None:
        """Return the label and the first words of a note, if an entry starts one.

        `Secret: Good` is a trait, but `Secret: Poor, and hiding it` is a secret. Only a true label
        ends the note that the entry is `inside`, lest a GM's notes turn into a player's Secret.
        """
        if not (end := _LABEL_END.search(masked(text))):
            return None
        head, rest = text[: end.start()].strip(), text[end.end() :].strip()
        goes_on = any(joint == "," and not self._is_entry(more) for joint, more in following)
        if label := self._label(head):
            rated = label is SECRET and self._words.grammar.level(rest)
            return None if rated and not goes_on else (label, rest)
        if inside or end[0] != ":":
            return None
        if self._words.heading(head) is self._words.notes and ":" in rest:
            # As in `Notes: Secret: I spy`. One heading is looked under, and no more.
            nested = self._words.heading(rest.partition(":")[0]) is self._words.notes
            return None if nested else self._open_note(rest, following)
        own = _OWN_SECRET.fullmatch(fold(head))
        if not (self._is_nearly_secret(head, text) or (own and goes_on)):
            return None
        self._assume(text)
        return SECRET, rest if own and len(head.split()) == 2 else text

    def _is_nearly_secret(self, head: str, text: str) -> bool:
        """`Dark secret: I spy` is. `Secret Doors: Fair` is a trait, and so is its misspelling."""
        words = self._words
        if len(head) > 60 or not _NEARLY_SECRET.fullmatch(fold(head)) or words.heading(head):
            return False
        rest = (at_colon(text) or ("", ""))[1]
        if words.grammar.level(rest) or CounterEntry.parse(text):
            return False
        if _SECRET_HEADING.fullmatch(fold(head)):
            return True
        misspelled = " " not in rest and near_misses(rest, words.grammar.ladder.words)
        return not (words.grammar.traits(text) or (rest and misspelled))

    def _name_listed(self, start: str, text: str) -> str:
        """Return the fault that `Dark Secret: I spy` is too, in a list of them."""
        head = (at_colon(text) or ("", ""))[0]
        return head if start == text and not _OWN_SECRET.fullmatch(fold(head)) else ""

    def _take_asides(self, text: str) -> str:
        """Return a public entry without its spoilers, and any `(Secret: …)`."""
        parts, start = [], 0
        for found in _ASIDE.finditer(quotes_masked(text)):
            aside = text[found.start() : found.end()]
            inner = text[slice(*found.span(found.lastindex or 1))]
            if (public := self._take_aside(aside, inner)) != aside:
                parts += [text[start : found.start()].rstrip(), public and f" {public}"]
                start = found.end()
        if not parts:
            return text
        left = tidy("".join([*parts, text[start:]]))
        # A label with nothing left after it would be read as a heading over the next lines.
        return "" if not left.strip(".") or self._words.heading(left) else left

    def _take_aside(self, aside: str, inner: str) -> str:
        """Return what is public of one pair of brackets."""
        if spoiled := SPOILED.fullmatch(aside):
            head, rest = at_colon(spoiled[1]) or ("", "")
            label = self._label(head)
            if not label:
                self._assume(spoiled[1])
            self._take(label or SECRET, rest if label else spoiled[1])
            return ""
        for spoiler in SPOILED.finditer(inner):
            self._take_aside(spoiler[0], "")
        pieces = separated(SPOILED.sub("", inner)) if ":" in inner else []
        public = pieces
        for place, (__, text) in enumerate(pieces):
            if opened := self._open_note(text, pieces[place + 1 : place + 2]):
                public, note = pieces[:place], _join([("", opened[1]), *pieces[place + 1 :]])
                if opened[0] is SECRET:
                    self._assume(text)
                self._take(opened[0], note)
                break
        if public is pieces and not SPOILED.search(inner):
            return aside
        return f"({_join(public)})" if public else ""

    def _is_entry(self, text: str) -> bool:
        words = self._words
        known = words.labelled(text) or words.counted(text) or words.grammar.traits(text)
        return bool(known or self._is_counted(text))

    def _is_counted(self, text: str) -> bool:
        item = counted_item(without_stop(text), self._rules, times_only=False)
        return item is not None or is_sum(text, self._rules)

    def _are_goods(self, joint: str, text: str, following: list[Piece], *, bullet: str) -> bool:
        """Whether money or a counted item stands by itself, outside any sentence of the note."""
        if joint == "," or (bullet and self._section) or not self._is_counted(text):
            return False
        return not any(
            j == "," and prose.is_sentence(t) and not self._is_entry(t) for j, t in following
        )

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
