"""The grammar of a trait: a name, a level, and whatever people write around them."""

import re
from dataclasses import dataclass, replace

from bot.formats.sheet_text.prose import HEDGES, LINKS, has_grammar, words_of
from bot.formats.sheet_text.punctuation import is_quoted, keyboard, masked, unquoted, without_stop
from bot.rules.sheet.ladder import Ladder
from bot.rules.sheet.traits import Learning
from bot.rules.text.messages import _, shorten
from bot.rules.text.names import fold, near_misses

LEARNING: dict[str, Learning] = {
    **dict.fromkeys(("easy", "e"), "easy"),
    **dict.fromkeys(("hard", "h"), "hard"),
    **dict.fromkeys(("very hard", "vh", "v. hard"), "very hard"),
    **dict.fromkeys(("average", "most"), ""),
    "non-existent": "non-existent",
}

_NUMBER = r"[+-]?[0-9]{1,4}"
_NONE = "non-? ?existent"
_BRACKETS = r"(?: ?(?:\([^()]*+\)|\[[^\[\]]*+\]))*"
_FIRM = r" ?[:=] ?| ?\.(?: ?\.){1,80}+ ?| ?--{1,80}+ ?| - |(?<=\w)- "
_TAG = re.compile(r" ?[(\[]([^()\[\]]*+)[)\]]")
_COST = re.compile(rf"(?:cost:? ?)?{_NUMBER}(?: ?(?:levels?|points?|pts?\.?|ep|xp))?|")
_SKILLED = re.compile(" (?:at|with|w/|in|and|but) ", re.IGNORECASE)
_SPEAKER = re.compile(r"^(?:and )?(?:s?he|i|they)(?: is| am| are|['’](?:s|m|re)) ", re.IGNORECASE)
_ARTICLE = re.compile(r"^(?:(?:at|with|in) )?(?:an? |the )?", re.IGNORECASE)
_PRICE = re.compile(r"[0-9]{1,2} ?(?:levels?|points?|pts?\.?)")
_LONGEST = 6
"""The most words in a name that has no colon after it; with more, it is prose."""


@dataclass(frozen=True, slots=True)
class Rated:
    """A trait as it was written. A `firm` one has a colon or the like before its level."""

    name: str
    level: int | None
    firm: bool = True
    worded: bool = True
    learning: Learning | None = None
    comment: str = ""
    remark: str = ""
    written: str = ""
    literal: bool = False
    """Whether its name stood in quotes."""


class Grammar:
    def __init__(self, ladder: Ladder) -> None:
        self.ladder = ladder
        self.example = ladder.example
        self._last: tuple[str, list[Rated]] = "", []
        spellings = sorted({*ladder.spellings, *ladder.words}, key=lambda word: (-len(word), word))
        self.words = "|".join([*map(re.escape, spellings), _NONE])
        value = (
            rf"(?:(?:[+-][0-9] ?[/=]? ?|{_NUMBER} ?[/=] ?|(?<=: )[0-9] )?(?P<word>{self.words})"
            rf"(?P<offset> ?[+-] ?[0-9]{{1,3}})?(?: ?[/=] ?{_NUMBER}| [0-9]{{1,2}}(?= |$))?"
            rf"|(?P<number>{_NUMBER}))(?P<tags>{_BRACKETS})"
        )
        loose = r" at (?=[^\W\d])| |(?=\+)|(?<=[^\W\d])-(?=[a-z])"
        self._value = re.compile(value, re.IGNORECASE)
        self._mark = re.compile(rf"(?:(?P<firm>{_FIRM})|{loose}){value}(?= |\.?$)", re.IGNORECASE)
        self._claim = re.compile(
            rf"(?P<level>{self.words}) (?P<link>(?:at|with|in) (?:an? |the )?)?(?P<name>.+)",
            re.IGNORECASE,
        )
        self._next_claim = re.compile(
            rf"(?:^| )(?:and|but|&) (?:also )?| (?=(?:{self.words}) (?:at|with) )",
            re.IGNORECASE,
        )
        self._bracketed = re.compile(
            rf" ?[(\[]((?:{self.words})(?: ?[+-][0-9]+)?|{_NUMBER})(?:[,/ ]+{_NUMBER})?[)\]]",
            re.IGNORECASE,
        )

    def level(self, text: str) -> Rated | None:
        """A level that stands alone."""
        found = self._value.fullmatch(masked(text)) if len(text) < 200 else None
        return self._rated("", text, found) if found else None

    def traits(self, text: str) -> list[Rated]:
        """The traits that make up the whole of an entry: several, where line breaks were lost."""
        # Each entry is asked about several times in a row, as it is weighed and then read.
        known, found = self._last
        if text != known:
            found = self._run(text)
            if not found and (unwrapped := self._bracketed.subn(r" \1", keyboard(text)))[1]:
                found = self._run(unwrapped[0])
            self._last = text, found
        return found

    def level_first(self, text: str) -> Rated | None:
        """`Good Climbing`, `Great (+2) Will` or `Poor at Sums`."""
        found = self._value.match(masked(text))
        if not found or not text[found.end() :].startswith(" "):
            return None
        name = re.sub(r"^(?:at|in|with|-) ", "", text[found.end() + 1 :])
        words = words_of(name)
        if not 0 < len(words) < 5 or words[0] in LINKS or has_grammar(name) or ":" in name:
            return None
        signed = found["word"] or keyboard(text)[0] in "+-"
        return self._rated(name, text, found) if signed and not self.hints(name) else None

    def claims(self, text: str, carried: Rated | None = None) -> list[Rated]:
        """`good at climbing and great with knives`. A name with no level takes the one before."""
        if len(text) > 500 or ":" in text or not (carried or _SKILLED.search(text)):
            return []
        if len(sentences := text.split(". ")) > 1:
            each = [self.claims(sentence) for sentence in sentences]
            return [claim for claims in each for claim in claims] if all(each) else []
        text = text.replace(" w/ ", " with ")
        parts = [*filter(None, self._next_claim.split(without_stop(_SPEAKER.sub("", text))))]
        found: list[Rated] = []
        for part in parts:
            claim = self._claim.fullmatch(part)
            # With no `at`, a level alone makes a claim only in `good climbing and great knives`.
            if claim and not claim["link"] and not all(map(self._claim.fullmatch, parts[:2])):
                return []
            if claim and (claim["link"] or len(parts) > 1):
                carried, name = self.level(claim["level"]), claim["name"]
            else:
                name = _ARTICLE.sub("", part)
            words = words_of(name)
            if carried is None or not 0 < len(words) < 5 or has_grammar(name) or self.traits(name):
                return []
            own = bool(claim) and name != part
            if words[0] in LINKS | HEDGES or not (own or self._takes_a_level(words)):
                return []
            shared = (
                ""
                if own
                else _("“{name}” takes the level of the trait before it.", name=shorten(name))
            )
            found.append(replace(carried, name=name, written=part, remark=shared))
        return found

    def _takes_a_level(self, words: list[str]) -> bool:
        """`bad at lying` has a level of its own, although not one of the ladder's."""
        return words[0] not in self.ladder.spellings and not {"at", "with", "in"} & {*words}

    def holds_claim(self, text: str) -> bool:
        """Whether a claim is in it, as in `very good at climbing`."""
        return re.search(rf"(?i)\b(?:{self.words}) (?:at|with) ", text[:500]) is not None

    def is_unsigned(self, trait: Rated) -> bool:
        """Whether its level is a plain count such as `4`, on a ladder whose numbers have signs."""
        numbered = not (trait.worded or trait.literal) and self.ladder.lowest < 0
        return numbered and re.search(r"[ :=][1-9][0-9]*$", trait.written) is not None

    def hints(self, text: str) -> bool:
        """Whether a text ends in a level, or a slip for one."""
        last = re.findall(r"[^\W\d_]+|[0-9]+", fold(text))[-1:] or [""]
        return last[0].isdigit() or bool(near_misses(last[0], self.ladder.spellings))

    def _run(self, text: str) -> list[Rated]:
        mask = masked(text)
        marks = [mark for mark in self._mark.finditer(mask) if mark.start()]
        if not marks:
            return []
        last, comment = marks[-1], ""
        if mask[last.end() :] not in ("", "."):
            last = marks[0]
            dash, comment = mask[last.end() : last.end() + 3], text[last.end() + 3 :]
            if dash != " - " or not last["firm"] or self._value.match(masked(comment)):
                return []
            marks = [last]
        found, start, passed = [], 0, 0
        for mark in marks:
            name = text[start : mark.start()].strip().removeprefix("and ")
            alike = bool(mark["firm"]) == bool(last["firm"]) and (
                mark["firm"] or bool(mark["word"]) == bool(last["word"])
            )
            if (alike or mark is last) and self._is_name(name, firm=bool(mark["firm"])):
                written = text[start : mark.end()].strip()
                found.append(replace(self._rated(name, text, mark), written=written))
                start, passed = mark.end(), 0
            elif mark is last or (passed := passed + 1) > _LONGEST:
                return []
        if comment:
            found[-1] = replace(found[-1], comment=f"{found[-1].comment} {comment}".strip())
        return found

    def _is_name(self, name: str, *, firm: bool) -> bool:
        if is_quoted(name):
            return True
        words = words_of(masked(name))
        if not any(character.isalpha() for character in name) or words[0] in ("to", "or", "-", "/"):
            return False
        if firm:
            return not has_grammar(name) or len(words) <= _LONGEST
        ending = re.split(r"[/-]", words[-1].rstrip("/-"))[-1]
        if ending.isdigit() and words[-2:-1] and words[-2] in LINKS:
            return False
        if ending in LINKS | HEDGES or ending in self.ladder.spellings or not ending:
            return False
        return len(words) <= _LONGEST and not has_grammar(name) and words[0] not in ("a", "an")

    def _rated(self, name: str, text: str, found: re.Match[str]) -> Rated:
        word, learning, comments = fold(found["word"] or ""), None, []
        if not is_quoted(name):
            for tag in _TAG.finditer(name):
                if fold(tag[1]) in LEARNING:
                    name, learning = name.replace(tag[0], ""), LEARNING[fold(tag[1])]
                elif _PRICE.fullmatch(fold(tag[1])) and tag.start():
                    name = name.replace(tag[0], "")
        for tag in _TAG.finditer(text[found.start("tags") : found.end("tags")]):
            for part in map(str.strip, tag[1].split(",")):
                if fold(part) in LEARNING:
                    learning = LEARNING[fold(part)]
                elif not word and fold(part) in self.ladder.spellings:
                    word = fold(part)
                elif not _COST.fullmatch(fold(part)):
                    comments.append(part)
        level, doubtful = self._level(word, found)
        remark = ""
        if doubtful and level is not None:
            written = shorten(f"{name}{text[found.start() : found.end()]}")
            remark = _(
                "“{written}” is read as {level}.", written=written, level=self.ladder.name(level)
            )
        firm = bool(found.groupdict().get("firm"))
        rated = Rated(
            unquoted(name), level, firm, bool(word), learning, ", ".join(comments), remark
        )
        return replace(rated, literal=True) if is_quoted(name) else rated

    def _level(self, word: str, found: re.Match[str]) -> tuple[int | None, bool]:
        """The level, and whether it could have been meant otherwise."""
        ladder = self.ladder
        if not word:
            level = int(found["number"])
            minus = ladder.lowest < 0 < level and found.groupdict().get("firm") == " - "
            return level, minus or not ladder.lowest - 1 <= level <= ladder.highest + 1
        if word not in ladder.spellings:
            return None, False
        level, offset = ladder.spellings[word], found["offset"] or ""
        step = int(offset.replace(" ", "") or 0)
        spaced = offset.startswith(" ")
        if not step or (spaced and step == level):
            return level, False
        if (level >= ladder.highest and step > 0) or (level <= ladder.lowest and step < 0):
            return level + step, False
        return (level if spaced else level + step), True
