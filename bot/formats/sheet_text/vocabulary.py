"""The words that give one game's sheets their structure: labels, headings and levels."""

import re
from enum import Enum
from functools import lru_cache
from itertools import pairwise

from bot.formats.sheet_text.arms import ARMS, KINDS
from bot.formats.sheet_text.facts import Facts
from bot.formats.sheet_text.punctuation import at_colon, keyboard, masked
from bot.formats.sheet_text.traits import Grammar
from bot.rules.sheet.labels import GEAR, Count, Detail, Label, Listed, Prose
from bot.rules.sheet.ladder import Ladder
from bot.rules.sheet.private_notes import PrivateNotes
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.names import fold


class Part(Enum):
    """What a heading can name, other than one of the game's labels."""

    ATTRIBUTES = "attribute, stat, characteristic, ability score"
    SKILLS = "skill, trait, ability, abilities, spell"
    MIXED = "gifts and fault, gifts & fault, gifts/fault, advantages and disadvantage"
    NAME = "name, character name, character"
    RULESET = "ruleset"


Heading = Part | Label
TRAITS = (Part.ATTRIBUTES, Part.SKILLS)

_MAIN = ("attributes", "skills", "gifts", "faults", "supernormal powers")
_STORY = "history, story, backstory, biography, bio, personality, character story, quote, limits"
_GROUPS = (
    "combat social physical mental athletic athletics covert urban scouting outdoor professional "
    "general manipulative technical attack attacks"
)
"""Groups of skills. Unlike `Knowledge: History`, `Combat: Sword` is not one skill's name."""
_TOPICS = frozenset(  # data
    f"{_GROUPS} knowledge magic languages language crafts craft other misc miscellaneous primary "
    "secondary tactics appearance stat stats statistics block game summary info information "
    "details basic basics main sheet attacks special overview front back page and & / of".split()
)
"""The words of a heading that starts a part of a sheet, and never another character."""
_FIELDED = re.compile(
    r"(?:\w+ )?(?:knowledge|lore|languages?|crafts?|science|art|artistry|profession|performance"
    r"|survival|instrument|history|melee|ranged|pilot|drive|ride|perform|hobby|sport|spell"
    r"|(?!halfling|changeling|viking|\w*(?:king|thing)$)\w{3,}ing|cooking|tracking)"
)
"""A skill that is taken in one field, as in `Riding: Mule` or `Lore: Tides`."""
_ASIDES = re.compile(
    r"(?:\S+ )?(?:appearance|quirks|contacts|allies|enemies|friends|family|relationships|goals"
    r"|motivations?|oaths|aspects|secrets|behaviou?r|habitat|movement):?"
)
"""A heading over things that the rules have no use for."""
_COUNTED = re.compile(r"(.+?) ?[ /=] ?([+-]?[0-9]+(?:/[0-9]+)?)( \(.+\))?")
_PRICED = re.compile(
    r"(?:^|[(\[]|- )(?:[0-9]|one|two|three|four) ?(?:points?|pts?)\b[^()]*[)\]]?$"
    r"|^(?P<name>.+) [(\[][0-9][)\]]$"
)
_SECRET_LABEL = re.compile(r"\bsecrets?(?: [\w'-]{1,20}){0,2} ?:", re.IGNORECASE)
_QUALIFIER = (
    r"(?:Special|Starting|Other|Magical|Supernatural|Racial|Personal|Unspent|Current|Remaining"
    r"|Regular|Extra|Additional|Melee) "
)


class Vocabulary:
    def __init__(self, game: type[Sheet], ladder: Ladder) -> None:
        self.grammar = Grammar(ladder)
        self.facts = Facts(self.grammar, game.dialect)
        self.dialect = game.dialect
        self._attributes = set(map(fold, game.attributes(game.rules())))
        self.notes = next(label for label in game.labels if isinstance(label, Prose))
        self._headings: dict[str, Heading] = {
            word + s: part for part in Part for word in part.value.split(", ") for s in ("", "s")
        }
        self._headings |= dict.fromkeys(_STORY.split(", "), self.notes)
        self._headings |= {word: label for label in game.labels for word in label.spellings}
        known = "|".join(map(re.escape, sorted(self._headings, key=len, reverse=True)))
        # Added last, since `Corporeal Forces:` is a trait and never a heading stuck to a word.
        self._headings["forces"] = Part.ATTRIBUTES
        self._stuck = re.compile(
            rf"(?<![A-Z_/-])(?:{_QUALIFIER})?(?=[A-Z])(?P<word>(?i:{known}))(?P<colon> ?:|(?= |$))"
        )
        self._after_level = re.compile(rf"(?:\b(?:{self.grammar.words})|[0-9).]) ?$", re.IGNORECASE)

    def heading(self, text: str) -> Heading | None:
        """What `Gifts`, `Skills (30 levels):` or `Combat Skills` stands for."""
        if len(text) > 150:
            return None
        key = re.sub(r":? ?(?:\(_*\)|\[_*\])?:?$", "", fold(masked(text)))
        key = re.sub(f"(?i)^{_QUALIFIER}|^(?:strength ?[/&] ?mass|size) (?=scale)", "", key)
        key = re.sub(r"(?<=[a-z])_(?=[a-z])", " ", key)
        if key in self._headings:
            return self._headings[key]
        # A form for angels and demons alike says `Choir/Band`.
        either = [self._headings.get(part.strip()) for part in re.split("[/&]| and ", key)]
        if all(isinstance(each, Detail) for each in either) and "/" in key:
            return either[0]
        if all(each in KINDS for each in either):
            return either[0] if len(set(either)) == 1 else ARMS
        group = re.fullmatch(r"[^\W\d]+(?:[ /-][^\W\d]+)? (skills|attributes)", key)
        return self._headings[group[1]] if group else None

    def labelled(self, text: str) -> tuple[Heading, str] | None:
        """The heading of `Gifts: Lucky`, and the rest."""
        head, rest = at_colon(text) or ("", "")
        heading = self.heading(head) if head else None
        return (heading, rest) if heading else None

    def dashed(self, text: str) -> tuple[str, str] | None:
        """A list's label with a dash for its colon: `Gift - Night vision`."""
        found = re.fullmatch(r"(.{1,30}?) [-–—] (.+)", text)
        label = self.heading(found[1]) if found else None
        if not found or not isinstance(label, Listed):
            return None
        bonus = label.rated == "signed" and re.fullmatch(r".+ \+[0-9]+", found[2])
        rated = self.grammar.level(found[2]) or (self.grammar.traits(text) and not bonus)
        return None if rated else (found[1], found[2])

    def counted(self, text: str) -> tuple[Label, str] | None:
        """A label and its number with no colon between them: `Luck 2`, `Vessel/3`, `Armor +1`."""
        found = _COUNTED.fullmatch(keyboard(text)) if len(text) < 50 else None
        label = self.heading(found[1]) if found else None
        if not found or not isinstance(label, Label) or isinstance(label, Detail | Prose):
            return None
        if isinstance(label, Listed):
            takes = label.rated == "level" or (label.rated == "signed" and "+" in found[2])
            return (label, found[2] + (found[3] or "")) if takes else None
        return None if label.many or found[3] else (label, found[2])

    def is_plural(self, head: str) -> bool:
        heading, word = self.heading(head), re.split(r" ?[:(\[]", fold(head))[0]
        mass = heading in (GEAR, ARMS) and word not in ("item", "possession")
        return mass or word.endswith("s")

    def is_entry(self, text: str) -> bool:
        return bool(self.heading(text) or self.labelled(text) or self.grammar.traits(text))

    def is_attribute(self, name: str) -> bool:
        """Whether it is one of the game's usual attributes."""
        return fold(name) in self._attributes

    def is_list_heading(self, text: str) -> bool:
        heading = self.heading(text)
        return (heading in TRAITS or isinstance(heading, Listed)) and self.is_plural(text)

    def is_topic(self, text: str) -> bool:
        """Whether it is a heading such as `Combat (2 points)` or `Other details`."""
        words = re.sub(r"\(_*\)|[0-9:]", " ", fold(masked(text))).split()
        return bool(words) and all(word in _TOPICS for word in words)

    def takes_a_field(self, text: str) -> bool:
        return self.is_topic(text) or _FIELDED.fullmatch(fold(text)) is not None

    def is_aside(self, text: str) -> bool:
        """Whether it is a heading such as `Quirks` or `Known allies`."""
        return _ASIDES.fullmatch(fold(text)) is not None

    def touches_topic(self, text: str) -> bool:
        """Whether a heading such as `Combat Tricks` or `Spells Known` has a sheet's own word."""
        words = set(re.findall(r"\w+", fold(text))) - {"and", "of"}
        return any(word in _TOPICS or self.is_list_heading(word) for word in words)

    def grouped(self, text: str) -> str | None:
        """The traits in `Combat: Sword Fair` or `Scouting (1 point): Tracking Good`."""
        head, rest = at_colon(text) or ("", "")
        priced = _PRICED.search(fold(head))
        name = priced["name"] if priced else fold(head)
        if (name is not None and name not in _GROUPS.split()) or self.grammar.level(rest):
            return None
        return rest or None

    def fields(self, text: str) -> list[str]:
        """A form's line cut before each of its fields: `Name: Bryn Player: Sam`."""
        mask, starts = masked(text), [0]
        if len(text) > 300 or not self._is_field(mask.partition(":")[0], first=True):
            return [text]
        for found in re.finditer(r"(?<=:) [^:;,]+(?=:)", mask):
            gaps = [found.start() + gap.end() for gap in re.finditer(" ", found[0])]
            starts += [n for n in gaps[1:][-3:] if self._is_field(mask[n : found.end()])][:1]
        return [text[start:end].strip() for start, end in pairwise([*starts, len(text)])]

    def _is_field(self, name: str, *, first: bool = False) -> bool:
        heading = self.heading(name)
        if heading is None:
            return name[:1].isupper() and self.facts.is_biography(f"{name}:")
        single = isinstance(heading, Detail) or (
            isinstance(heading, Count | PrivateNotes) and not first
        )
        return name[:1].isupper() and (heading is Part.NAME or single)

    def unstuck(self, text: str, *, private: bool = False) -> list[str]:
        """A line cut before each heading that has lost its line break.

        A `private` line may be part of a Secret or of GM notes from its start.
        """
        mask, parts, start = masked(text), list[str](), 0
        labels = _SECRET_LABEL.finditer(mask)
        secret = next((x for x in labels if not self._starts_with_level(mask, x.end())), None)
        for found in self._stuck.finditer(mask):
            if secret and secret.start() <= found.start():
                private, secret = True, None
            before, after = mask[max(start, found.start() - 200) : found.start()], found.end()
            # What is cut off a secret is posted, so a word that only may be a heading stays in it.
            if private and not (found["colon"] and self._after_level.search(before)):
                continue
            if isinstance(self.heading(found["word"]), PrivateNotes):
                if before and not (found["colon"] or self._after_level.search(before)):
                    continue
                private = bool(found["colon"])
            if not found["colon"] and (
                aside := re.match(r" \(_*\)(?= [A-Z])", mask[after : after + 200])
            ):
                after += aside.end()
            # A line that has lost one break may end in the next heading too.
            last = bool(parts) and after == len(mask) and fold(found["word"]) in _MAIN
            if last or self._starts_a_part(found, before, mask[after : after + 200].strip()):
                parts.append(text[start : found.start()])
                start = found.start()
                if not found["colon"]:
                    parts.append(text[start:after])
                    start = after
        return [part.strip() for part in [*parts, text[start:]] if part.strip()]

    def _starts_with_level(self, text: str, start: int) -> bool:
        entry = re.split(r"[;,]| (?=[A-Z]{4})", text[start : start + 100].strip())[0]
        return self.grammar.level(entry) is not None

    def _starts_a_part(self, found: re.Match[str], before: str, after: str) -> bool:
        word = found["word"]
        main = word.lower() in _MAIN
        follows_level = self._after_level.search(before) is not None
        if self.grammar.level(re.split("[;,]", after)[0].strip()) and not follows_level:
            return False
        if found["colon"]:
            if not before or before.rstrip().endswith((";", ",", ":", "-")):
                return False
            listing = word.lower().endswith("s") or word.lower() == "equipment"
            return follows_level or (listing and not self.heading(before + word))
        if word.isupper() and len(word) > 3 and not after.split(" ")[0].isupper():
            return not self.grammar.level(after.split(" ")[0]) and not self.heading(
                before + word + " " + after
            )
        opens = not before and after[:1].isupper()
        return main and (follows_level or opens)


_known = lru_cache(maxsize=64)(Vocabulary)


def vocabulary(game: type[Sheet], rules: Ruleset) -> Vocabulary:
    """Its patterns are slow to compile, so campaigns with the same ladder share one."""
    return _known(game, rules.ladder)  # type: ignore[arg-type]
