"""Reading lines onto a sheet: what an entry is depends on the heading that it stands under."""

import re
from dataclasses import replace

from bot.formats.sheet_text import ambiguity, prose
from bot.formats.sheet_text.counters import read_counter
from bot.formats.sheet_text.draft import Draft
from bot.formats.sheet_text.labelled import Labelled
from bot.formats.sheet_text.markup import SourceLine
from bot.formats.sheet_text.meanings import as_note
from bot.formats.sheet_text.outline import Inline, Outline, Scope, parts_of_title
from bot.formats.sheet_text.phrases import Phrase, items_of, phrases_of
from bot.formats.sheet_text.private_notes import Sifter
from bot.formats.sheet_text.punctuation import (
    at_colon,
    is_quoted,
    masked,
    separated,
    unquoted,
)
from bot.formats.sheet_text.removals import Removals
from bot.formats.sheet_text.traits import Rated
from bot.formats.sheet_text.unlabelled import Unlabelled
from bot.formats.sheet_text.vocabulary import TRAITS, Part, vocabulary
from bot.rules.refusal import Refusal
from bot.rules.sheet.labels import GIFT, Label, Listed, Prose
from bot.rules.sheet.ladder import NumberedLadder
from bot.rules.sheet.private_notes import PrivateNotes
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.messages import N_, _, shorten
from bot.rules.text.names import fold

MAX_FAULTS = 20
_MAX_DEPTH = 4
_KEPT_SECRET = N_(
    "“{text}” is kept under `Secret`, which only the character's player and the GMs read. "
    "To show it to everyone, put it in quotes after `Notes:`."
)


class Reader:
    """`typed` text is a list of changes, in which a dash removes. `ours` is an export."""

    def __init__(
        self,
        sheet: Sheet,
        rules: Ruleset,
        lines: list[SourceLine],
        *,
        typed: bool = False,
        ours: bool = False,
    ) -> None:
        self._words = vocabulary(type(sheet), rules)
        self._grammar = self._words.grammar
        sifted = Sifter(lines, self._words, rules, typed=typed)
        lines, self._private = sifted.public, sifted.notes
        self._lines, self._typed, self._rules = lines, typed, rules
        self._signed = any(line.bullet == "+ " for line in lines)
        self.outline = Outline(self._words, lines, typed=typed)
        self.draft = Draft(
            sheet, rules, sheet.dialect("\n".join(line.text for line in lines), rules)
        )
        for text in sifted.assumed:
            self.draft.remark(_(_KEPT_SECRET, text=shorten(text)), private=True)
        self._removals = Removals(self.draft)
        self._unlabelled = Unlabelled(self.draft, self.outline, foreign=not (typed or ours))
        self._labelled = Labelled(self.draft, self._unlabelled, ours=ours)
        self.ruleset: str | None = None

    @property
    def given_up(self) -> bool:
        """Typed text is refused for one fault, so there is no use in finding hundreds."""
        return self._typed and len(self.draft.unread) >= MAX_FAULTS

    def read(self) -> None:
        for line in self._lines:
            if self.given_up:
                return
            self.draft.remark(line.remark)
            if line.fault:
                with self.draft.trying(line.text):
                    raise Refusal(line.fault)
            elif line is self.outline.first and (self._is_dialect(line) or self._introduces(line)):
                continue
            elif self.outline.takes(line):
                self.outline.inline = Inline()
                if line is self.outline.first and self.outline.title:
                    self.entitle(self.outline.title)
            elif self.outline.takes_unknown(line):
                self.outline.inline = Inline()
                self.draft.head(line.text)
            elif not self._tells_a_story(line):
                self._read_line(line)
            self.draft.end_line()
        self._unlabelled.doubt_odd_numbers()
        self.draft.finish()
        for label, text in self._private:
            self.draft.put(label, text)

    def entitle(self, title: str) -> None:
        """Take in a title, which may say what they are as well as who: `Oriel, Cherub of Stone`."""
        first, *rest = parts = parts_of_title(title)
        told = [part for part in parts if rest and self.draft.is_told(part)]
        self.outline.title = first if rest and told == rest else title
        if first not in told:
            self._hear(first)

    def _hear(self, name: str) -> None:
        """Take what a name says of its owner, as `Oriel the Cherub` does."""
        if self._unlabelled.foreign:
            self.draft.is_told(name, named=True)

    def _is_dialect(self, line: SourceLine) -> bool:
        """A game's own phrase at the top is no title."""
        if ":" in line.text or self._words.facts.are_all(line.text):
            return False
        try:
            return len(separated(line.text)) == 1 and self.draft.speaks(line.text, None)
        except Refusal:
            return False

    def _introduces(self, line: SourceLine) -> bool:
        """Take in a title such as `Oriel: Cherub of Stone`."""
        name, rest = at_colon(line.text) or ("", "")
        known = self._words.is_entry(name) or self._words.facts.is_name(name)
        if known or not (rest and self._unlabelled.foreign and self.draft.is_told(rest)):
            return False
        self.outline.title = name
        return True

    def _tells_a_story(self, line: SourceLine) -> bool:
        """Where a ladder's numbers are spoken, a sentence may carry them in brackets."""
        ladder = self._grammar.ladder
        heading, text = self._words.labelled(line.text) or (self.outline.section, line.text)
        if not isinstance(ladder, NumberedLadder) or not re.search(r"\([0-9]{1,2}\)", text):
            return False
        if is_quoted(text) or not (heading in (None, *TRAITS) or isinstance(heading, Prose)):
            return False
        if " than " not in text and not any(x.near_prose for x in phrases_of(text, self._words)):
            return False
        hero, traits = prose.story(text, ladder)
        with self.draft.trying(text):
            for trait in traits:
                self.draft.rate(Rated(trait.name, trait.level), None)
                self.draft.remark(_("Skills are named after the phrases before the numbers."))
            self.draft.note(text)
        self.outline.title = self.outline.title or hero
        return True

    def _read_line(self, line: SourceLine) -> None:
        outline = self.outline
        if not (outline.inline.plural and (line.rank > outline.inline.rank or line.bullet)):
            outline.inline = Inline()
        continued = outline.inline.plural
        section = outline.section if line.under is None else self._words.heading(line.under)
        entries = self._entries(line, outline.inline.scope or section, section)
        for entry in entries:
            if self.given_up:
                return
            with self.draft.trying(entry.text, outline.inline.scope or section):
                before = outline.inline.scope
                if self._carries_on(entry, entries[0], section):
                    continue
                in_list = (outline.inline.scope or section) is not None
                if not (self._typed and self._removals.take(entry, line, in_list=in_list)):
                    self._read(entry, line, section)
                    if isinstance(before, Listed):
                        self._labelled.doubt_trait_after(before, entry.text)
        # `Skills: Sword Good` starts a column of skills, while `Skills: A, B` is all of them.
        if outline.inline.plural and not continued and line.under is None:
            column = outline.inline.scope in TRAITS and len(entries) == 1
            outline.enter(outline.inline.scope if column else None, line)

    def _entries(self, line: SourceLine, scope: Scope, section: Scope) -> list[Phrase]:
        labelled = self._words.labelled(line.text)
        label, rest = labelled or (scope, line.text)
        one_sentence = not re.search("[;0-9]", rest)
        if isinstance(label, Label) and one_sentence and ambiguity.is_remark(rest, label):
            return [Phrase(line.text)]
        if (section is Part.MIXED or isinstance(section, Listed)) and not labelled:
            return items_of(line, self._words, section)
        heading = None if isinstance(scope, Rated) else scope
        return phrases_of(line.text, self._words, heading, whole=line.whole)

    def _carries_on(self, entry: Phrase, first: Phrase, section: Scope) -> bool:
        """Read an entry as more of the note or the claim before it, or else close that."""
        inline = self.outline.inline
        if not entry.joint or inline.plural or (entry.joint == "," and not inline.loose):
            return False
        if isinstance(inline.scope, Rated) and inline.loose and entry.joint == ",":
            traits = self._grammar.claims(entry.text, inline.scope)
            # `good at climbing, swimming` names a skill, but `good at climbing, tall` does not.
            if traits and (not traits[0].remark or traits[0].name.endswith(("ing", "s", "y"))):
                self._unlabelled.rate(traits, section)
                self.outline.inline = replace(inline, scope=traits[-1])
                return True
        if isinstance(inline.scope, Prose) and not inline.scope.state:
            note = (at_colon(first.text) or ("", ""))[1]
            if ambiguity.carries_on_note(entry, note, self._words, loose=inline.loose):
                self._labelled.doubt(
                    entry.text,
                    _(
                        "“{text}” is kept as part of the note, not as a trait.",
                        text=shorten(entry.text),
                    ),
                    as_note(entry.text),
                )
                self.draft.say(entry.text, entry.joint)
                return True
        self.outline.inline = Inline()
        return False

    def _read(self, entry: Phrase, line: SourceLine, section: Scope) -> None:
        inline = self.outline.inline
        text, scope = entry.text, inline.scope or section
        if self._labelled.is_outdated(text):
            self.draft.say(text, entry.joint)
            return
        if read_counter(self.draft, entry, scope, self._rules):
            return
        if self._labelled.rates_namesake(text, scope) or self._read_labelled(entry, line, section):
            return
        opened, listed = bool(inline.scope), inline.plural and entry.joint == ","
        if scope is Part.MIXED and ambiguity.is_item(entry, GIFT, self._grammar, inline=opened):
            kind = {"+ ": "gift", "- ": "fault"}.get(line.bullet, "") if self._signed else ""
            if tagged := re.fullmatch(r"(?i)(.+?) ?\((gift|fault)\)", text):
                text, kind = tagged.groups()
            if (scope := self._words.heading(kind)) is None:
                raise Refusal("Is it a gift or a fault? Put `Gift:` or `Fault:` before it.")
        if not (isinstance(scope, Label) and scope.many):
            self._unlabelled.read(entry, line, scope)
        elif not listed and self._words.facts.ends_a_list(text):
            self._unlabelled.read(entry, line, None)
        elif self._labelled.runs_on(scope, text, section, certain=False):
            return
        elif ambiguity.is_item(entry, scope, self._grammar, inline=opened, listed=listed):
            self._labelled.add(scope, text.removeprefix("and ") if entry.joint else text, entry)
        else:
            self._unlabelled.read(entry, line, scope)

    def _read_labelled(self, entry: Phrase, line: SourceLine, section: Scope) -> bool:
        """Read `Gift: Lucky`, `Skills: Sword Good`, `Great: Sword` or `Luck 2`."""
        scope = self.outline.inline.scope or section
        dashed = None if isinstance(scope, Label) else self._words.dashed(entry.text)
        head, rest = at_colon(entry.text) or dashed or ("", "")
        if not head:
            counted = self._words.counted(entry.text)
            if counted is None or ambiguity.is_trait_named_like(
                counted[0], self._grammar.level(counted[1]), scope
            ):
                return False
            self.draft.item(*counted)
            return True
        heading: Scope = self._words.heading(head) or self._grammar.level(head)
        plural = isinstance(heading, Rated) or self._words.is_plural(head)
        if heading is None and self._is_group(entry.text, scope):
            heading, plural = scope if scope in TRAITS else Part.SKILLS, True
        if heading is None or ambiguity.is_trait_named_like(
            heading, self._grammar.level(rest), scope
        ):
            return False
        self.draft.end_line()
        plural = plural and not isinstance(heading, Prose)
        if plural and (aside := re.match(r"\(_*\) ", masked(rest))):
            rest = rest[aside.end() :]  # As in `Skills: (30 levels) Sword: Good`.
        self.outline.inline = Inline(heading, plural, line.rank)
        if heading in (Part.NAME, Part.RULESET) or (
            isinstance(heading, Label) and not (heading.many or isinstance(heading, Prose))
        ):
            self.outline.inline = Inline()
        if heading is Part.RULESET:
            self.ruleset = unquoted(rest)
        elif isinstance(heading, PrivateNotes):
            self.draft.put(heading, unquoted(rest))
        elif isinstance(heading, Prose) and not heading.state:
            self.draft.say(unquoted(rest) if fold(head) in heading.spellings else entry.text, "")
        elif heading is Part.NAME:
            if not self._labelled.runs_on(heading, rest, section, certain=False):
                self.draft.call(unquoted(rest))
                self._hear(unquoted(rest))
        elif isinstance(heading, Label):
            self._labelled.put(heading, rest, entry, section, plural=plural)
        elif rest and entry.depth < _MAX_DEPTH:
            self._read(replace(entry, text=rest, depth=entry.depth + 1), line, section)
        elif rest:
            raise Refusal("It has more headings in a row than I can follow.")
        return True

    def _is_group(self, text: str, scope: Scope) -> bool:
        rest = None if isinstance(scope, Prose) else self._words.grouped(text)
        return bool(rest and (self._grammar.traits(rest) or self._grammar.level_first(rest)))
