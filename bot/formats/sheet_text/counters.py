"""Telling a counter that has no label, such as `Mana: 4/6` or `Gold 35`, from a trait."""

import re

from bot.formats.sheet_text import prose
from bot.formats.sheet_text.arms import ARMS
from bot.formats.sheet_text.draft import Draft
from bot.formats.sheet_text.outline import Scope
from bot.formats.sheet_text.phrases import Phrase
from bot.formats.sheet_text.punctuation import without_stop
from bot.formats.sheet_text.vocabulary import TRAITS, Part
from bot.rules.sheet.counter_label import COUNTER
from bot.rules.sheet.counters import COUNTERS, MAX_COUNTER_NAME, WOUND_COUNTER, CounterEntry
from bot.rules.sheet.labels import GEAR, Label, Listed
from bot.rules.sheet.ladder import NumberedLadder
from bot.rules.sheet.money import read_money, split_at_money
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.text.messages import _
from bot.rules.text.names import fold

_NAME = re.compile(r"[^\W\d_][^:\"/]*")
_CURRENT = re.compile("^current ", re.IGNORECASE)
_PURSE = re.compile(
    r"(?:money|cash|coins?|coinage|currency|purse|funds|wealth|treasure|gold|silver|copper) ?: ?",
    re.IGNORECASE,
)
_OWN_COINS = re.compile(r"(?i)(gold|silver|copper) ?: ?([0-9,]+) ?(?:pieces?|coins?)")
_LONGEST = 4


def read_counter(draft: Draft, phrase: Phrase, scope: Scope, rules: Ruleset) -> bool:
    """Put an entry on the sheet as a counter, if it is one."""
    return _read_named(draft, phrase, scope, rules) or _read_sum(draft, phrase, scope, rules)


def is_sum(text: str, rules: Ruleset) -> bool:
    """Whether an entry is money and nothing else."""
    text = without_stop(text)
    sums = text[purse.end() :] if (purse := _PURSE.match(text)) else text
    whole = _OWN_COINS.fullmatch(text) or read_money(text, rules)
    return bool(whole) or all(read_money(part, rules) for part in split_at_money(sums, rules))


def _read_sum(draft: Draft, phrase: Phrase, scope: Scope, rules: Ruleset) -> bool:
    """Read `90 gold pieces`, `Gold pieces: 90` or `Purse: 12 gp`."""
    text = without_stop(phrase.text)
    if own := _OWN_COINS.fullmatch(text):
        return draft.put_money(f"{own[2]} {own[1]} pieces")  # data
    if purse := _PURSE.match(text):
        return _put_sums(draft, text[purse.end() :], rules)
    if entry := CounterEntry.parse(text):
        key = fold(entry.name)
        if key in draft.sheet.traits or key in rules[COUNTERS].names or " " not in key:
            return False
    listed_elsewhere = isinstance(scope, Label) and scope not in (GEAR, ARMS)
    return not (phrase.in_prose or listed_elsewhere) and _put_sums(draft, text, rules)


def _put_sums(draft: Draft, text: str, rules: Ruleset) -> bool:
    """Read `12 gp and 5 sp`, unless any part of it is something else."""
    parts = split_at_money(text, rules)
    if len(parts) > 1 and not all(read_money(part, rules) for part in parts):
        return False
    return sum(map(draft.put_money, parts)) > 0


def _read_named(draft: Draft, phrase: Phrase, scope: Scope, rules: Ruleset) -> bool:
    entry = CounterEntry.parse(_CURRENT.sub("", phrase.text))
    if entry is None or not _NAME.fullmatch(entry.name) or len(entry.name) > MAX_COUNTER_NAME:
        return False
    if not entry.firm and (phrase.in_prose or (isinstance(scope, Label) and scope is not GEAR)):
        return False
    heading, key = draft.words.heading(entry.name), fold(entry.name)
    # `Essence: 7/9` and `Track: 4/2` are their labels', but no Power is called `4/6`.
    plain_list = isinstance(heading, Listed) and heading.rated == "no"
    if not (heading is None or heading is Part.SKILLS or plain_list):
        return False
    if key not in draft.sheet.counters and not _is_new(draft, entry, phrase, scope, rules):
        return False
    if entry.maximum is None and _is_a_level(entry, scope, rules):
        draft.remark(
            _(
                "{entry} is read as a trait. “Counter:” before it makes it a counter.",
                entry=entry.name,
            )
        )
        return False
    draft.sheet = COUNTER.put_unlabelled(draft.sheet, entry, rules)
    return True


def _is_new(
    draft: Draft, entry: CounterEntry, phrase: Phrase, scope: Scope, rules: Ruleset
) -> bool:
    key = fold(entry.name)
    listed = key in rules[COUNTERS].names or key == fold(rules[WOUND_COUNTER])
    if entry.maximum is not None or entry.tag:
        named = len(entry.name.split()) <= _LONGEST and not prose.has_grammar(entry.name)
        rated = draft.words.grammar.traits(entry.name)
        return listed or (named and not rated and not draft.words.facts.is_biography(phrase.text))
    if listed and key in draft.sheet.traits:
        draft.remark(
            _("{entry} is a trait here. “Counter:” before it makes it a counter.", entry=entry.name)
        )
        return False
    return listed and (entry.value >= 0 or scope in TRAITS)


def _is_a_level(entry: CounterEntry, scope: Scope, rules: Ruleset) -> bool:
    """Under a heading of traits, `Sanity: +2` is one, and so is Grofzg's `arrows 4`."""
    ladder = rules.ladder
    as_levels_are = entry.relative or isinstance(ladder, NumberedLadder)
    return scope in TRAITS and as_levels_are and ladder.lowest <= entry.value <= ladder.highest
