"""An entry with no label and no list to join: a trait, a fact or prose."""

import re
from dataclasses import replace

from bot.formats.sheet_text import ambiguity, meanings, prose
from bot.formats.sheet_text.claims import claims_within
from bot.formats.sheet_text.draft import Draft
from bot.formats.sheet_text.facts import DAMAGE_FACTOR
from bot.formats.sheet_text.markup import SourceLine
from bot.formats.sheet_text.outline import Inline, Outline, Scope
from bot.formats.sheet_text.phrases import Phrase
from bot.formats.sheet_text.punctuation import unquoted, without_stop
from bot.formats.sheet_text.scales import scaled
from bot.formats.sheet_text.traits import Rated
from bot.formats.sheet_text.vocabulary import TRAITS, Part
from bot.rules.refusal import Refusal
from bot.rules.sheet.labels import Label, Prose
from bot.rules.sheet.traits import Trait
from bot.rules.text.messages import _, shorten
from bot.rules.text.names import fold

_FAR = 3
"""How far above the ladder a bare number in a file can be, and still be a level."""


class Unlabelled:
    """In a `foreign` text, which is neither typed nor our own export, a number can be anything."""

    def __init__(self, draft: Draft, outline: Outline, *, foreign: bool) -> None:
        self._draft, self._outline, self.foreign = draft, outline, foreign
        self._words, self._grammar = draft.words, draft.words.grammar
        self._worded = 0
        self._unsigned: list[Rated] = []

    def read(self, entry: Phrase, line: SourceLine, scope: Scope) -> None:
        if not isinstance(scope, Prose) and (
            self._is_fact(entry, scope)
            or self._has_scale(entry, scope)
            or self._draft.speaks(entry.text, None)
            or self._is_spoken(entry, scope)
        ):
            return
        text, traits = entry.text, self._grammar.traits(entry.text)
        name = unquoted(without_stop(text.removeprefix("and ")))
        if self._are_facts(text):
            self._draft.say(text, entry.joint)
        elif traits and not ambiguity.is_prose(entry, traits[0], scope):
            self.rate(traits, scope)
        elif not isinstance(scope, Prose) and self._is_half_spoken(text):
            self._read_sentence(entry, scope)
        elif isinstance(scope, Prose) or entry.in_prose:
            self._draft.say(text, entry.joint)
        elif isinstance(scope, Rated) and ":" not in text and not prose.is_sentence(name):
            self.rate([replace(scope, name=name)], self._outline.section)
        elif rated := self._grammar.level_first(name):
            remark = _("“{text}” is read as a level and then a trait.", text=shorten(text))
            self.rate([rated if scope in TRAITS else replace(rated, remark=remark)], scope, text)
        elif scope in TRAITS or not self._draft.carries(text, times_only=self.foreign):
            self._keep_as_note(entry, line, scope)

    def rate(self, traits: list[Rated], scope: Scope, text: str = "") -> None:
        if isinstance(self._outline.inline.scope, Label):
            self._outline.inline = Inline()
        attribute = scope is Part.ATTRIBUTES if scope in TRAITS else None
        for trait in traits:
            if self._is_no_level(trait):
                self._keep_number(trait)
            elif self._is_total(trait) and fold(trait.name) == "damage":
                self.keep_damage(Phrase(text or trait.written, ","))
            elif self._is_total(trait):
                self._draft.note(f"{trait.name}: {trait.level}")
            else:
                trait = self._without_own_word(trait)
                self._draft.rate(replace(trait, written=text or trait.written), attribute)
                self._worded += trait.worded
                if self.foreign and not trait.remark and self._grammar.is_unsigned(trait):
                    self._unsigned.append(trait)

    def doubt_odd_numbers(self) -> None:
        """Where most levels are words, `Move: 4` may be a number of another kind."""
        for rated in self._unsigned if self._worded > len(self._unsigned) else ():
            if trait := self._draft.sheet.traits.get(fold(rated.name)):
                taken = meanings.as_trait(trait, self._grammar.ladder)
                remark = _(
                    "“{written}” is read as a trait: {label}.",
                    written=shorten(rated.written),
                    label=taken.label,
                )
                self._draft.guess(rated.written, remark, taken, [])

    def _is_total(self, trait: Rated) -> bool:
        """A fact that ran on from another entry, as in `Luck: 2 Max FP: 3`."""
        numbered = not (trait.worded or trait.literal)
        return numbered and self._are_facts(f"{trait.name}: {trait.level}")

    def _without_own_word(self, trait: Rated) -> Rated:
        """In `Agility: Heroic (+4)`, the word is from another ladder and no part of the name."""
        name, colon, word = trait.name.partition(": ")
        if not colon or trait.worded or trait.literal or not self._words.is_attribute(name):
            return trait
        return replace(trait, name=name, comment=word)

    def _is_no_level(self, trait: Rated) -> bool:
        far = (trait.level or 0) > self._grammar.ladder.highest + _FAR
        return self.foreign and far and not (trait.worded or trait.literal)

    def _keep_number(self, trait: Rated) -> None:
        text, ladder = trait.written or f"{trait.name} {trait.level}", self._grammar.ladder
        self._draft.note(text)
        remark = _("“{text}” is too high for a level, so it is kept as a note.", text=shorten(text))
        others = meanings.at_each_level(Trait(trait.name, 0), ladder)
        self._draft.guess(text, remark, meanings.as_note(text), others)

    def _are_facts(self, text: str) -> bool:
        """`Rank: 2` is a fact, unless the sheet already has a trait of that name."""
        if not self._words.facts.are_all(text):
            return False
        trait = self._could_be_rated(text)
        return trait is None or fold(trait.name) not in self._draft.sheet.traits

    def _is_fact(self, entry: Phrase, scope: Scope) -> bool:
        if not self._are_facts(entry.text):
            return False
        text = entry.text
        if re.match(rf"[od]df|damage|(?:{DAMAGE_FACTOR})\b", fold(text)):
            self.keep_damage(entry)
            return True
        self._draft.say(text, entry.joint)
        if trait := self._could_be_rated(text):
            remark = _(
                "“{text}” is kept as a note. For a trait, give its level as a word.",
                text=shorten(text),
            )
            other = meanings.as_trait(trait, self._grammar.ladder)
            self._draft.guess(text, remark, meanings.as_note(text), [other])
        elif self._outline.inline.scope is None and scope not in TRAITS and text[-1].isalpha():
            # `Appearance: tall, thin; walks with a limp` is one description.
            self._outline.inline = Inline(self._words.notes, loose=True)
        return True

    def keep_damage(self, entry: Phrase) -> None:
        """A damage factor that belongs to no item is most likely a total."""
        self._draft.say(entry.text, entry.joint)
        self._draft.remark(
            _(
                "“{text}” is kept as a note. "
                "Damage is worked out from the weapon, the armor and the attributes.",
                text=shorten(entry.text),
            )
        )

    def _could_be_rated(self, text: str) -> Trait | None:
        """`Pressure Points: 2` is named like a total, but its number is on the ladder."""
        traits, ladder = self._grammar.traits(text), self._grammar.ladder
        if len(traits) != 1 or self._words.facts.is_biography(text):
            return None
        on_ladder = ladder.lowest <= (traits[0].level or 0) <= ladder.highest
        return Trait(traits[0].name, traits[0].level) if on_ladder else None

    def _has_scale(self, entry: Phrase, scope: Scope) -> bool:
        if entry.in_prose or entry.text[0] in '"“':
            return False
        if not (found := scaled(entry.text, self._grammar)):
            return False
        self.rate(found.traits, scope)
        if isinstance(label := self._words.heading(found.label), Label):
            self._draft.item(label, found.number)
        else:
            owner = shorten(found.owner)
            self._draft.note(f"{found.owner}: Scale {found.number}")  # data
            self._draft.remark(
                _("The Scale of {owner} is a note, with no effect in play.", owner=owner)
            )
        return True

    def _is_spoken(self, entry: Phrase, scope: Scope) -> bool:
        """`good at climbing and great with knives`."""
        if entry.near_prose or not (traits := self._grammar.claims(entry.text)):
            return False
        self.rate(traits, scope)
        # More may follow, as in `good at climbing, swimming and riding`.
        if self._outline.inline.scope is None:
            self._outline.inline = Inline(traits[-1], loose=True)
        return True

    def _read_sentence(self, entry: Phrase, scope: Scope) -> None:
        """What someone types is about their traits, but a file's prose may be any story."""
        claims = [] if self.foreign else claims_within(entry.text, self._grammar)
        self.rate(claims, scope)
        self._draft.say(entry.text, entry.joint)
        if len(claims) < len(re.findall(r"(?i)\w (?:at|with) ", entry.text)):
            self._draft.remark(
                _(
                    "“{text}” is kept as a note. "
                    "For traits, give each one level, as in “{example} at climbing”.",
                    text=shorten(entry.text),
                    example=self._grammar.example,
                )
            )

    def _is_half_spoken(self, text: str) -> bool:
        return self._grammar.holds_claim(text) and (
            ". " in text or not self._grammar.level_first(text)
        )

    def _keep_as_note(self, entry: Phrase, line: SourceLine, scope: Scope) -> None:
        text = entry.text
        titular = line is self._outline.first and not (entry.joint or ":" in text)
        why = ambiguity.fault_in(entry, scope, self._grammar)
        if why and (not titular or self._grammar.hints(text)):
            raise Refusal(why)
        if scope in TRAITS:
            remark = _("“{text}” has no level, so it is kept as a note.", text=shorten(text))
            others = meanings.as_any_trait(text, self._grammar, attribute=scope is Part.ATTRIBUTES)
            self._draft.guess(text, remark, meanings.as_note(text), others)
        self._draft.say(text, entry.joint)
