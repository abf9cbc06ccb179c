"""Mending a line's entries where its punctuation is not where they begin and end."""

import re
from dataclasses import dataclass, replace
from itertools import pairwise

from bot.formats.sheet_text import prose
from bot.formats.sheet_text.punctuation import is_quoted, keyboard, masked, without_stop
from bot.formats.sheet_text.vocabulary import TRAITS, Heading, Vocabulary
from bot.formats.sheet_text.wielding import wielded
from bot.rules.sheet.labels import GEAR, TRACK, Label, Listed

RUN_ON = " "
"""What parts two entries that had nothing between them."""

_FACTOR = re.compile(
    r"(?:(?P<before>[od]df|damage|dmg|bonus)[ :=]{0,3})?(?P<number>[+-]?[0-9]{1,2})"
    r"(?: (?:to )?(?P<after>[od]df|damage|dmg))?"
    r"(?P<aside> \(.*\)|(?(before) [^\W\d][^:+()]*?|(?!)))?\.?",
    re.IGNORECASE,
)
_SHARED = re.compile(
    r"(?:^| )(?:(?:all|both|each) at (?:level )?|\((?:all|both|each) (?:at )?|(?:all|at) (?=/))"
    r"(?P<value>/ ?[0-9]|[^ ()]+)\)?$",
    re.IGNORECASE,
)
_ADJUSTMENT = re.compile(r"[+-][0-9] [a-z][a-z .]*")
_MEASURE = re.compile(
    r"(?:range|reach|weight|cost|price|ammo|shots|rof|length):? [0-9][^:+()]*", re.IGNORECASE
)
_SLASH = re.compile(r"(?<=\+[0-9]) / (?=[^\W\d][^()]*$)")
_SCALE_LAST = re.compile(r"\w:? scale:? ?[+-]?[0-9]+$", re.IGNORECASE)


@dataclass(slots=True)
class _Piece:
    joint: str
    label: str
    """Its own label with the colon, if it has one."""
    body: str
    scope: Heading | None
    mended: bool = False

    @property
    def signed(self) -> bool:
        return isinstance(self.scope, Listed) and self.scope.rated == "signed"

    @property
    def of_traits(self) -> bool:
        return self.scope is None or self.scope in TRAITS


def is_factor(text: str) -> bool:
    """Whether it is a bonus with no item: `+2` or `ODF +2`."""
    return _FACTOR.fullmatch(keyboard(text)) is not None


def regrouped(
    pieces: list[tuple[str, str]], section: Heading | None, words: Vocabulary
) -> list[tuple[str, str]]:
    """`pieces` and the result hold each entry with the separator before it."""
    done: list[_Piece] = []
    scope, lasting = section, True
    for (joint, text), (_, after) in pairwise([*pieces, ("", "")]):
        if joint != "," and not lasting:
            scope = section
        body = text
        if not isinstance(scope, Label) and (dashed := words.dashed(text)):
            text = body = ": ".join(dashed)
        # The semicolon of `Armor: Mail, +3; Helm, +1` parts items, since the commas cannot.
        if joint == ";" and done and done[-1].mended and is_factor(after):
            joint, scope = ",", done[-1].scope
        if labelled := words.labelled(text):
            scope, body = labelled
            lasting = words.is_plural(text.partition(":")[0])
        piece = _Piece(joint, text[: len(text) - len(body)], body, scope)
        if not (_joins(done, piece, words, lasting=lasting) or _shares(done, piece, words)):
            done += _apart(piece, words)
    return [(piece.joint, piece.label + piece.body) for piece in done]


def _is_bare_name(piece: _Piece, words: Vocabulary) -> bool:
    body = piece.body
    if not body or len(body) > 200 or is_quoted(body) or prose.has_grammar(body):
        return False
    numbered = re.search(r"[ /+-][0-9]+$|/ ?[0-9]", keyboard(body))
    return not (numbered or words.grammar.traits(body) or words.grammar.level(body))


def _lacks_bonus(piece: _Piece, words: Vocabulary) -> bool:
    """Whether it is an item's name, perhaps with a level as in `Sword: Great`."""
    skilled = wielded(piece.body, piece.scope, words.grammar)
    body = skilled.item if skilled else re.sub(r"(?: \([^()+]*\))+$", "", piece.body[:201])
    return _is_bare_name(replace(piece, body=body), words)


def _describes(item: _Piece, piece: _Piece, words: Vocabulary, *, lasting: bool) -> bool:
    """Whether what follows a weapon's comma is more about it: `Great`, `+1 sharp`, `range 60`."""
    if not item.signed or not 0 < len(item.body) < 200 or is_quoted(item.body):
        return False
    level = words.grammar.level(re.sub(r"(?i)^skill:? ", "", without_stop(piece.body)))
    if (level and level.worded) or _MEASURE.fullmatch(piece.body):
        return True
    if not item.body[0].isupper():
        return False
    if _ADJUSTMENT.fullmatch(keyboard(piece.body)):
        # The `+1 dagger` of `Weapons: Sword +2, +1 dagger` is the next of a list.
        return not (lasting and "+" in masked(item.body))
    return item.mended and piece.body[0].islower() and _is_bare_name(piece, words)


def _joins(done: list[_Piece], piece: _Piece, words: Vocabulary, *, lasting: bool) -> bool:
    """A value with no name belongs to the name before it: `Axe, ODF +2` or `Sword, Good`."""
    if not done or piece.label:
        return False
    last = done[-1]
    # The commas of `Track: Bruised 2 at 1, Down 1 at 6` part wounds, and not entries.
    if last.scope is TRACK and piece.joint == "," and not words.grammar.level(last.body):
        last.body += f", {piece.body}"
        return True
    if factor := _FACTOR.fullmatch(keyboard(piece.body)):
        kind = (factor["before"] or factor["after"] or "").upper()
        if last.signed or (last.scope is GEAR and kind):
            kind = kind if kind in ("ODF", "DDF") else "" if last.signed else "ODF"
            value = f"{kind} {factor['number']}".strip()
            aside = re.sub(r"^ ([^(].*)", r" (\1)", factor["aside"] or "")
            return _rates_item(done, value, aside, words, lasting=lasting)
    if piece.joint != ",":
        return False
    if _describes(last, piece, words, lasting=lasting):
        last.body += f" ({without_stop(piece.body)})"
        return True
    level = words.grammar.level(without_stop(piece.body))
    if level is None:
        return False
    if last.of_traits:
        # With no heading, `tall, fair` is a description.
        plain = last.scope in TRAITS or not piece.body[0].islower()
        named = _is_bare_name(last, words) and ":" not in last.body
        fits = plain and (named or _SCALE_LAST.search(last.body[-40:]))
        fits = fits and not prose.is_sentence(last.body)
    else:
        leveled = isinstance(last.scope, Listed) and last.scope.rated == "level"
        fits = leveled and not level.worded and _is_bare_name(last, words)
    if fits:
        last.body += f" {piece.body}"
    return bool(fits)


def _rates_item(
    done: list[_Piece], value: str, aside: str, words: Vocabulary, *, lasting: bool
) -> bool:
    """Give the last item its bonus. In `Weapon: Axe, heavy, +2`, `heavy` describes the axe."""
    start = len(done) - 1
    while done[start].joint == "," and done[start].body[:1].islower() and not done[start].label:
        start -= 1
        if start < 0 or len(done) - start > 4:
            start = len(done) - 1
            break
    one_item = done[start].body[:1].isupper() and not (lasting and done[start].label)
    if not (one_item and all(_lacks_bonus(piece, words) for piece in done[start:])):
        start = len(done) - 1
    item, *details = done[start:]
    if not _lacks_bonus(item, words):
        return False
    if value[0] != "D" and wielded(item.body, item.scope, words.grammar):
        value = f"ODF {value.removeprefix('ODF ')}"  # data
    del done[start + 1 :]
    described = "".join(f" ({detail.body})" for detail in details) + aside
    bracketed = described or item.body.endswith(")") or item.scope is GEAR
    item.body += f"{described} ({value})" if bracketed else f" {value}"
    item.mended = item.signed
    return True


def _shares(done: list[_Piece], piece: _Piece, words: Vocabulary) -> bool:
    """`Running, Dodge all at /6` and `Sword, Bow (both Good)` give each name the one value."""
    text = without_stop(piece.body)
    found = _SHARED.search(keyboard(text))
    if not found or not (piece.of_traits or isinstance(piece.scope, Listed)):
        return False
    if text.count("(", 0, found.start()) > text.count(")", 0, found.start()):
        return False
    value = found["value"].replace(" ", "")
    last = _Piece(piece.joint, piece.label, text[: found.start()].strip(" -–—:"), piece.scope)
    if not (value[0] == "/" or words.grammar.level(value)) or prose.has_grammar(last.body):
        return False
    named = [last]
    while named[-1].joint == "," and not named[-1].label and done:
        if not _is_bare_name(done[-1], words):
            break
        named.append(done.pop())
    if not any(each.body for each in named):
        return False
    for each in reversed(named):
        joint, label = each.joint, each.label
        names = (
            re.split(r"(?:^| )(?:and|&) (?![^(]*\))", each.body) if each is last else [each.body]
        )
        for name in filter(None, (name.removeprefix("and ") for name in names)):
            body = name + value if value[0] == "/" else f"{name} {value}"
            done.append(_Piece(joint, label, body, each.scope))
            joint, label = ",", ""
    return True


def _apart(piece: _Piece, words: Vocabulary) -> list[_Piece]:
    """Numbers that were run together are read one by one, since they may be of several kinds."""
    if piece.signed and len(parts := _SLASH.split(piece.body)) > 1:
        others = (_Piece(",", "", part, piece.scope) for part in parts[1:])
        return [_Piece(piece.joint, piece.label, parts[0], piece.scope), *others]
    if not (piece.of_traits or piece.signed) or not re.search(r"[0-9] ", masked(piece.body)):
        return [piece]
    traits = words.grammar.traits(piece.body)
    if piece.signed:
        mixed = all(re.search(r"\+[0-9]+$", trait.written) for trait in traits)
    else:
        mixed = not words.facts.are_all(piece.body) and any(
            words.facts.is_named(trait) or (not trait.worded and words.heading(trait.name))
            for trait in traits
        )
    if len(traits) < 2 or not mixed:
        return [piece]
    first, *rest = (trait.written for trait in traits)
    joint = "," if piece.signed else RUN_ON
    return [
        _Piece(piece.joint, piece.label, first, piece.scope),
        *(_Piece(joint, "", text, piece.scope) for text in rest),
    ]
