"""Judging entries that could be two things."""

import re

from bot.formats.sheet_text import prose
from bot.formats.sheet_text.outline import Scope
from bot.formats.sheet_text.phrases import Phrase
from bot.formats.sheet_text.punctuation import at_colon, is_quoted, keyboard, masked
from bot.formats.sheet_text.traits import Grammar, Rated
from bot.formats.sheet_text.vocabulary import TRAITS, Part, Vocabulary
from bot.formats.sheet_text.wielding import wielded
from bot.rules.sheet.counter_label import COUNTER
from bot.rules.sheet.labels import DEFENSE, FAULT, GIFT, RANGED, SHIELD, TRACK, Label, Listed, Prose
from bot.rules.sheet.private_notes import SECRET
from bot.rules.text.messages import _, shorten
from bot.rules.text.names import fold, near_misses


def is_trait_named_like(heading: Scope, level: Rated | None, scope: Scope) -> bool:
    """`Power: Great` and `Luck: Good` are traits, while `Fault: Poor` and `Luck: 2` are not."""
    if level is None or heading is Part.NAME or isinstance(heading, Prose):
        return level is not None and heading is SECRET
    if heading in (TRACK, COUNTER, RANGED, SHIELD, DEFENSE):
        return True
    if isinstance(heading, Label) and heading.name in (GIFT.name, FAULT.name):
        return False
    if isinstance(heading, Listed) and not level.worded:
        return heading.rated == "no" or (heading.rated == "signed" and scope in TRAITS)
    return level.worded or not isinstance(heading, Label)


def is_home_made_level(label: Label, text: str, grammar: Grammar) -> bool:
    """`Guns: Very Good` is a skill at a level that we lack, and not a gun."""
    hedge, __, word = fold(text).partition(" ")
    rated = isinstance(label, Listed) and label.rated == "signed"
    return rated and hedge in prose.HEDGES and word in grammar.ladder.spellings


def is_armed(text: str, label: Label | Part, grammar: Grammar) -> bool:
    """Whether it has a weapon's bonus as well as a level, and so is more than a trait."""
    found = wielded(text, label, grammar)
    return found is not None and found.armed


def is_item(
    entry: Phrase, label: Label, grammar: Grammar, *, inline: bool, listed: bool = False
) -> bool:
    """Whether an entry is one more for a list. An `inline` list ends at the first trait.

    A `listed` entry follows a plural and a comma, as in `Gifts: Lucky, Rank 2`.
    """
    if is_armed(entry.text, label, grammar):
        return True
    traits = grammar.traits(entry.text)
    if not traits:
        head, rest = at_colon(entry.text) or ("", "")
        slip = head and rest.isalpha() and (inline or grammar.hints(rest))
        return not slip
    trait, rated = traits[0], label.rated if isinstance(label, Listed) else "level"
    if trait.worded:
        return not (trait.firm or inline)
    if listed or not inline:
        return rated != "no" or not trait.firm
    if label is COUNTER:
        return False
    signed = re.search(r"[+-][0-9]", keyboard(entry.text)) is not None
    return (
        rated != "no" and (signed or rated != "signed") and not (trait.firm and entry.joint == ";")
    )


def is_prose(entry: Phrase, trait: Rated, scope: Scope) -> bool:
    """Whether `dirt poor`, with no colon, is part of a sentence."""
    if trait.firm or scope in TRAITS:
        return False
    return entry.in_prose or (isinstance(scope, Prose) and trait.worded and entry.joint != ";")


def carries_on_note(entry: Phrase, note: str, words: Vocabulary, *, loose: bool) -> bool:
    """Whether what follows `Notes: Hates orcs;` is more of the note."""
    text, grammar = entry.text, words.grammar
    if words.labelled(text) or words.counted(text) or keyboard(text[0]) in '-"':
        return False
    if ":" in text:
        return not (loose or grammar.traits(text) or grammar.hints(text))
    if not (traits := grammar.traits(text)):
        return text[0].islower() or not (loose or grammar.hints(text) or "/" in text)
    # Someone who writes capitals gives a trait one. `sword +2` is a trait in any company.
    short = len(traits[0].name.split()) == 1 and not traits[0].worded
    short = short and not grammar.is_unsigned(traits[0])
    return text[0].islower() and not (traits[0].firm or short or note.islower())


def takes_levels(label: Label) -> bool:
    """Whether each of its entries has a level, as a vessel does and a gift need not."""
    leveled = isinstance(label, Listed) and label.rated == "level"
    return leveled and label.name not in (GIFT.name, FAULT.name)


def is_remark(text: str, label: Label, *, wary: bool = False) -> bool:
    """Whether it is prose in a list of things that have numbers, such as Songs or weapons.

    A `wary` reading takes a long run of small words for prose, even with no verb that it knows.
    """
    if not isinstance(label, Listed) or label.rated == "no" or is_quoted(text):
        return False
    if label.name in (GIFT.name, FAULT.name):
        return False
    mask = re.sub(r" ?\(_*\)", "", masked(text))
    if label.rated == "signed" and ("+" in text or not prose.ends_sentence(text)):
        return False
    return not re.search(r"/ ?[0-9]|[0-9] gifts?", fold(text)) and prose.is_remark(mask, wary=wary)


def fault_in(entry: Phrase, scope: Scope, grammar: Grammar) -> str:
    """Why an entry that looks like a trait is none; nothing if it does not look like one."""
    head, rest = at_colon(entry.text) or ("", entry.text)
    ladder, words = grammar.ladder, prose.words_of(rest)
    example = f"`{shorten(head or 'Sword', 30).replace('`', '')}: {grammar.example}`"
    levels = re.findall(rf"(?<![^\W\d])(?:{grammar.words})(?![^\W\d])", fold(rest[:200]))
    if len(levels) > 1 and not prose.is_sentence(rest):
        return _("That is more than one level. Choose one, as in {example}.", example=example)
    if head:
        named = words and len(head.split()) < 6 and not prose.has_grammar(head)
        if not named or not (len(words) < 3 or words[0] in ladder.spellings or scope in TRAITS):
            return ""
        near = near_misses(rest, ladder.words)
        if near:
            return _(
                "“{text}” is not a level. Did you mean {level}?", text=shorten(rest), level=near[0]
            )
        known = ", ".join(ladder.words)
        return _("“{text}” is not a level. Use {levels}.", text=shorten(rest), levels=known)
    if prose.has_grammar(rest):
        return ""
    if len(words) < 5 and (scope in TRAITS or grammar.hints(rest)):
        return _("It needs one level, as in {example}.", example=example)
    if len(words) < 3 and not entry.near_prose and not prose.ends_sentence(rest):
        return _("It needs a level or a label, as in {example} or `Gift: Lucky`.", example=example)
    return ""
