"""Gear that is known by its count: a bare `Torch x3`, and an edit's `Gear: +2 torches`."""

import re
from dataclasses import replace

from bot.formats.sheet_text import prose
from bot.rules.refusal import Refusal
from bot.rules.sheet.belongings import Pile, money, plain_stack, stack_item
from bot.rules.sheet.counters import COUNTERS
from bot.rules.sheet.labels import GEAR
from bot.rules.sheet.quantities import stem
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.traits import Feature
from bot.rules.text.names import fold

_PLAIN_NAME = re.compile(r"[^\W\d_][^\d:()+]*")
_TIMES = re.compile(r"[0-9] ?x |[ (]x ?[0-9]|×", re.IGNORECASE)
_SIGNED = re.compile(r"([-+−])([0-9]{1,9} .+)")
_NO_ITEMS = re.compile(
    r"\b(?:year|month|level|point|gift|fault|skill|attribute|force|wound|hit|attack|leg|arm)\b"
)
"""What sheets count that nobody carries."""
_LONGEST = 4


def counted_item(text: str, rules: Ruleset, *, times_only: bool) -> Feature | None:
    """The gear that `Torch x3` is. Unless `times_only`, `3 torches` and `120 Gold` count too."""
    try:
        item = GEAR.read(text)
    except Refusal:
        return None
    short = len(item.name.split()) <= _LONGEST and not prose.has_grammar(item.name)
    if item.name == text or not (short and _PLAIN_NAME.fullmatch(item.name)):
        return None
    times = _TIMES.search(text)
    if times_only and not times:
        return None
    for name in rules[COUNTERS].names.values():
        if stem(name) == stem(item.name):
            return money(name, item.count)
    plural = fold(item.name) != fold(text).partition(" ")[2]
    return item if times or (plural and not _NO_ITEMS.search(stem(item.name))) else None


def restocked(held: Pile, item: Feature) -> Feature | None:
    """One of the `held` stacks, as an entry that names it in another way leaves it.

    `Torches x5` sets the number of torches, and `+2 torches` or `-1 torch` moves it.
    """
    if item.key in held:
        return None
    signed = _SIGNED.fullmatch(item.name)
    meant = GEAR.read(signed[2]) if signed else item
    stack = plain_stack(held, meant.name)
    if stack is None:
        return None
    if not signed:
        return replace(stack, count=item.count)
    if signed[1] == "+":
        return stack_item(held, meant)
    if meant.count >= stack.count:
        raise Refusal(
            "The sheet has {held}. `-{stack}` takes all of it off.",
            held=GEAR.format_item(stack),
            stack=stack.name,
        )
    return replace(stack, count=stack.count - meant.count)
