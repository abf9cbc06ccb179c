"""Sheets in the original game's numbers, converted by tables 1.31.1 and 1.32.1."""

import re
from bisect import bisect_left
from dataclasses import replace
from typing import Any

from bot.rules.games.fudge.sheet import TERRIBLE
from bot.rules.games.in_nomine import labels
from bot.rules.games.in_nomine.beings import AWARENESS, BLESSED
from bot.rules.games.in_nomine.book_lines import standing_alone
from bot.rules.games.in_nomine.book_songs import REALM, find_songs, realm_named, song_gifts
from bot.rules.games.in_nomine.book_titles import Titles
from bot.rules.games.in_nomine.forces import ATTRIBUTES, REALMS
from bot.rules.refusal import Refusal
from bot.rules.sheet.dialect import Dialect, Understood
from bot.rules.sheet.guesses import Guess, Meaning
from bot.rules.sheet.labels import NOTES, Label
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.traits import Trait
from bot.rules.text.messages import (
    N_,
    _,
    shorten,
)
from bot.rules.text.names import fold, plain

_LONGEST = 300
_TOP_TARGETS = (3, 5, 6, 8, 10, 12, 15)
"""The highest target number of each skill level from Terrible to Superb; the rest is Legendary."""
_USUAL_SKILLS = {
    "Strength": "fighting, large weapon",
    "Agility": "acrobatics, climbing, dodge, escape, move silently, running, swimming, throwing",
    "Precision": "driving, electronics, engineering, lockpicking, medicine, ranged weapon, "
    "small weapon",
    "Will": "fast-talk, seduction, survival",
    "Perception": "artistry, detect lies, emote, singing, tracking",
}
"""A guess at each skill's characteristic, which is why a remark always names it."""

_SHORT = {
    **{name[:3].lower(): name for realm in REALMS.values() for name in realm.pair},
    **{"agl": "Agility", "prec": "Precision", "perc": "Perception", "intel": "Intelligence"},
}
_FULL = rf"(?:{'|'.join(REALMS)})(?: forces?)?|" + "|".join(
    name for realm in REALMS.values() for name in realm.pair
)
_NAME = rf"{_FULL}|(?:{REALM})\.?(?: forces?)?|(?:{'|'.join(_SHORT)})\.?"
_SCORED = r"(?<![^\W\d])({})(?: ?(?::|=|--) ?| - |- | )?([0-9]{{1,2}})(?![0-9])\*?"
_SCORE = re.compile(_SCORED.format(_NAME), re.IGNORECASE)
_FULL_SCORE = re.compile(_SCORED.format(_FULL), re.IGNORECASE)
_SCORES = re.compile(rf"(?:{_SCORE.pattern}[ ,/()-]*+)++(?P<aside>(?<=\().*\))?", re.IGNORECASE)
_SIGNED = re.compile(rf"\b(?:{_NAME}):? [+-][0-9]", re.IGNORECASE)
_SKILL = re.compile(r"(.*[^\W\d].*?)(?<! )/([0-9])\*?((?: ?[(\[][^()\[\]]*[)\]])*)")
_FIELDS = re.compile(r"([^()]+?) ?\(([^()]*/[0-9])\)")
_ASIDE = re.compile(r" ?[(\[]([^()\[\]]*)[)\]]")
_TARGET = re.compile(r"(?:(?:tn|target):? ?)([0-9]{1,2})-?|([0-9]{1,2})(?:-| or less)")
_NEXT = re.compile(r"(?:(?<=/[0-9])|(?<=/[0-9]\))) (?:and |& )?(?=[A-Z][^()]*(?:\(|$))")
"""The gap between two entries that have no comma between them."""
_VESSEL = re.compile(r"human(?: male| female)? ?/ ?[0-9]", re.IGNORECASE)
_RESOURCES = (labels.VESSEL, labels.ROLE, labels.SERVANT, labels.ARTIFACT)
_LEVEL_INSIDE = re.compile(
    r"([^()/0-9]+) \((?!status|charisma|toughness|class)([^(),/0-9]+)/([1-6])(?:, ([^()]+))?\)",
    re.IGNORECASE,
)
"""`Jo Bell (Reporter/3, Status/2)`, whose level is that of what the brackets say it is."""
_TOTALS = re.compile(r"(?:\w+[ -]){0,2}forces|body|mind|soul|max(?:imum)? essence")


def _find_attribute(name: str) -> str | None:
    """Return the Force or characteristic that a name, or the start of one, stands for."""
    word = fold(name).rstrip(".")
    if re.fullmatch(rf"(?:{REALM})\.?(?: forces?)?", word):
        return REALMS[realm_named(word)].force
    return _SHORT.get(word) or (word.capitalize() if word.capitalize() in ATTRIBUTES else None)


def _put_names_first(text: str) -> str:
    """Put the first number of `4 Corporeal Forces: Strength 8` after its name, like the rest."""
    return re.sub(rf"(?i)^([0-9]) ((?:{REALM}) forces?):?", r"\2 \1", text)


def _find_scores(text: str) -> dict[str, int]:
    """Short names count only in a run of scores, since prose has `once per 10 days`."""
    found = []
    for line in map(_put_names_first, map(plain, text.split("\n"))):
        found += _FULL_SCORE.findall(line)
        for part in map(str.strip, line.split(";")):
            if len(part) <= _LONGEST and (run := _SCORES.match(part)):
                found += _SCORE.findall(run[0])
    return {_find_attribute(name) or name: int(score) for name, score in found}


def _write_song(name: str, level: int) -> str:
    return f"{name} ({song_gifts(level)} Gifts)"  # data


def _is_force(name: str) -> bool:
    return ATTRIBUTES[name].force == name


def attribute_level(name: str, score: int) -> int:
    return TERRIBLE + (score if _is_force(name) else (score + 1) // 2)


def skill_level(target: int) -> int:
    return TERRIBLE + bisect_left(_TOP_TARGETS, target)


class Book(Dialect):
    """A Force with a bare number marks the book's scale, as does a score that is off Fudge's."""

    def __init__(self, text: str, rules: Ruleset) -> None:
        super().__init__(text, rules)
        self._titles = Titles(rules)
        self._scores = _find_scores(text)
        self._known_skills: set[str] = set()
        self._in_use = any(
            score > 4 or (_is_force(name) and (score or not _SIGNED.search(plain(text))))
            for name, score in self._scores.items()
        )

    @classmethod
    def standing_alone(cls, lines: list[str]) -> list[str]:
        return standing_alone(lines)

    @classmethod
    def is_total(cls, name: str) -> bool:
        return _TOTALS.fullmatch(name) is not None and _find_attribute(name) is None

    @classmethod
    def in_full(cls, name: str) -> str:
        return _SHORT.get(fold(name).rstrip("."), name)

    def read(self, sheet: Any, entry: str, label: Label | None) -> Understood | None:
        if len(entry) > _LONGEST:
            return None
        entry = plain(entry).removesuffix(".")
        if label not in (None, labels.SONG):
            return self._read_one(sheet, entry, label)
        remark, guesses = "", list[Guess]()
        for part in _NEXT.split(entry):
            if not (found := self._read_one(sheet, part, label)):
                return None
            sheet, remark = found.sheet, found.remark or remark
            guesses += found.guesses
        return Understood(sheet, remark, tuple(guesses))

    def read_title(self, sheet: Any, part: str) -> Understood | None:
        return self._titles.read(sheet, plain(part)) if len(part) <= _LONGEST else None

    def read_name(self, sheet: Any, name: str) -> Understood | None:
        return self._titles.read_name(sheet, plain(name)) if len(name) <= _LONGEST else None

    def _read_one(self, sheet: Any, entry: str, label: Label | None) -> Understood | None:
        if label in labels.ADVANTAGES and entry.lstrip("+") == "0":
            return Understood(sheet)
        if label is None and _VESSEL.fullmatch(entry):
            return Understood(labels.VESSEL.put(sheet, entry, self.rules))
        if label is None and fold(entry) in (fold(BLESSED), fold(AWARENESS)):
            return Understood(labels.GIFT.put(sheet, entry, self.rules))
        if label is labels.SONG:
            return self._read_songs(sheet, entry, listed=True)
        if isinstance(label, labels.Shorthand) and re.search(r"/ ?[0-9]$", entry):
            return self._read_songs(sheet, f"{label.start} {entry}", listed=True)
        if label in (labels.CHOIR, labels.BAND):
            return self._titles.read_labelled(sheet, entry, label)
        if label in _RESOURCES and (found := _LEVEL_INSIDE.fullmatch(entry)):
            name, kind, level, rest = found.groups()
            about = ", ".join(x for x in (kind, rest) if x and fold(x) != fold(label.name))
            name = re.sub(r'^"(.+)"$', r"\1", name)
            return Understood(label.put(sheet, f"{name}/{level} ({about})", self.rules))
        if label is not None:
            return None
        return (
            self._read_attributes(sheet, entry)
            or self._read_songs(sheet, entry, listed=False)
            or self._read_skills(sheet, entry)
            or self._titles.read(sheet, entry)
        )

    def meanings(self, entry: str, label: Label | None) -> list[Meaning]:
        """Return a Song that names no realm, in each realm."""
        listed = label is labels.SONG
        if not (listed or label is None) or len(entry) > _LONGEST:
            return []
        try:
            found = find_songs(plain(entry).removesuffix("."), listed=listed, book=self._in_use)
            if not (found or listed):
                return []
            texts = [_write_song(name, level) for name, level in found] or [entry]
            songs = [labels.SONG.read(f"{realm} {texts[0]}") for realm in REALMS]
        except Refusal:
            return []
        return [
            Meaning(_("Song: {song}", song=shorten(song.name)), features=(song,)) for song in songs
        ]

    def _read_attributes(self, sheet: Any, entry: str) -> Understood | None:
        entry = _put_names_first(entry)
        if not (self._in_use and (run := _SCORES.fullmatch(entry))):
            return None
        for typed, score in _SCORE.findall(entry.removesuffix(run["aside"] or "")):
            name = _find_attribute(typed) or typed
            sheet = sheet.with_trait(Trait(name, attribute_level(name, int(score))))
        return Understood(
            sheet, _("Forces and characteristics are converted from the book's numbers.")
        )

    def _read_skills(self, sheet: Any, entry: str) -> Understood | None:
        """Read `Dodge/2`, `Pottery (Will)/2`, `Swimming/2 (08-)` or `Lore (Trains/2, Stamps/1)`."""
        if self._in_use:
            entry = re.sub(r"(?<=[\w)])(?::| --?)? (?:/ ?)?([1-6])(?=$| \()", r"/\1", entry)
        if aside := re.fullmatch(r"(.+ \([0-9]{1,2}-\)) (\(.+\))", entry):
            entry = aside[1]
            sheet = NOTES.put(sheet, aside[0], self.rules)
        group = _FIELDS.fullmatch(entry)
        remark, guesses = "", []
        for part in group[2].split(",") if group else [entry]:
            found = _SKILL.fullmatch(part.strip())
            if not found or self.rules.ladder.read(re.split("[ :]", found[1])[-1]) is not None:
                return None
            name = f"{group[1]} ({found[1]})" if group else found[1]
            guess = self._guess_skill(sheet, name + found[3], int(found[2]))
            # Some sheets list a skill under each characteristic that it is rolled with.
            if fold(guess.text) in self._known_skills:
                remark = _(
                    "{skill} is listed more than once; the first counts.", skill=shorten(guess.text)
                )
                continue
            self._known_skills.add(fold(guess.text))
            guesses.append(guess)
            sheet = guess.meaning.put_on(sheet, self.rules)
        return Understood(sheet, remark, tuple(guesses))

    def _guess_skill(self, sheet: Any, written: str, level: int) -> Guess:
        """A skill's brackets may give its characteristic, its target number or its field."""
        name, basis, target = written, None, None
        for aside in _ASIDE.finditer(written):
            parts = [part.strip() for part in aside[1].split(",")]
            named = next(filter(None, map(_find_attribute, parts)), None)
            stated = next(filter(None, (_TARGET.fullmatch(fold(part)) for part in parts)), None)
            if named and _is_force(named):
                continue
            basis, target = named or basis, int(stated[1] or stated[2]) if stated else target
            if named or stated or not any(map(str.isalpha, aside[1])):
                name = name.replace(aside[0], "")

        def at(total: int, label: str, basis: object) -> Meaning:
            trait = replace(sheet.trait(name, self.rules), level=skill_level(total))
            word = self.rules.ladder.name(skill_level(total))
            return Meaning(_(label, level=word, basis=basis), (trait,))

        others = {
            each: at(self._find_score(sheet, each) + level, N_("{level}, with {basis}"), each)
            for each in ATTRIBUTES
            if not _is_force(each)
        }
        if target is not None:
            taken = at(target, N_("{level}, from its target number of {basis}"), target)
        elif basis:
            taken = others[basis]
        else:
            usual = _find_usual_characteristic(name)
            taken = at(
                self._find_score(sheet, usual) + level, N_("{level}, assuming {basis}"), usual
            )
        remark = _(
            "{name}/{level} is {meaning}.", name=shorten(name), level=level, meaning=taken.label
        )
        return Guess(f"{name}/{level}", remark, (taken, *others.values()))

    def _find_score(self, sheet: Any, name: str) -> int:
        """Return a characteristic's number: the text's, or else the top of its level's range."""
        if self._in_use and name in self._scores:
            return self._scores[name]
        return int(2 * (sheet.attribute(name) - TERRIBLE))

    def _read_songs(self, sheet: Any, entry: str, *, listed: bool) -> Understood | None:
        if not (songs := find_songs(entry, listed=listed, book=self._in_use)):
            return None
        for name, level in songs:
            sheet = labels.SONG.put(sheet, _write_song(name, level), self.rules)
        return Understood(sheet, _("Songs are converted from the book's levels to Gifts."))


def _find_usual_characteristic(skill: str) -> str:
    usual = (
        n for n, names in _USUAL_SKILLS.items() if fold(skill).startswith(tuple(names.split(", ")))
    )
    return next(usual, "Intelligence")
