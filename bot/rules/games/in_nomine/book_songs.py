"""Songs as the original game lists them, converted by table 2.51."""

import re

from bot.rules.games.in_nomine.forces import REALMS
from bot.rules.refusal import within
from bot.rules.text.messages import _
from bot.rules.text.names import fold

REALM = r"cor(?:p(?:oreal)?)?|eth(?:er(?:eal|ial)?)?|cel(?:est(?:ial)?)?"
"""A realm's name, or the start of it that people write."""

_THEMES = (
    *("attraction", "charm", "dreams", "entropy", "form", "harmony", "healing", "light", "motion"),
    *("possession", "projection", "shields", "thunder", "tongues"),
)
THEME = "|".join(_THEMES)
"""The name of one of the rulebook's Songs."""
_ONE_VERSION = ("thunder", "possession")
_NO_SONG = re.compile(r"knowledge|lore|area|dodge|fighting", re.IGNORECASE)
"""Skills that are taken by realm."""
_WORD = rf"(?:{REALM}|all(?: three| realms)?)\b\.?"
_REALMS = re.compile(
    rf"({_WORD}(?: ?(?:[,/&]|and|, and) ?{_WORD})*) ?[/ :-]? ?([0-9])?", re.IGNORECASE
)
_BRACKETED = re.compile(r"([^()]+?)(?: ?/ ?([0-9]))? ?\(([^()]+)\)(?: ?/ ?([0-9]))?")
_LEVELED = re.compile(r"(.*[^\W\d].*?) ?/ ?([0-9])( ?\([^()]*\))?")
_WORKING = re.compile(r"(?<=[1-6]) (?:- [0-9]{1,2}(?: \([0-9 +]+\))?|\([0-9]{1,2}-\))$")
"""The target number after a level, and the sum that gave it."""
_NAMED = re.compile(rf"(?:the )?(?:({REALM})\.? )?(songs? of )?(.+)", re.IGNORECASE)


def song_gifts(level: int) -> int:
    return max(1, within(level, 1, 6, _("A Song's level in the book")) - 2)


def realm_named(word: str) -> str:
    return next(realm for realm in REALMS if realm[:3] == fold(word)[:3])


def _list_realms(text: str, shared: str | None) -> list[tuple[str, int]]:
    """Return each realm of `Corporeal, Ethereal/4, Cel/2` with its level."""
    if re.sub(r"[ ,;]|\band\b", "", _REALMS.sub("", text)):
        return []
    versions = []
    for names, level in _REALMS.findall(text):
        if not (level or shared):
            return []
        for word in re.findall(_WORD, names, re.IGNORECASE):
            realms = REALMS if fold(word).startswith("all") else [realm_named(word)]
            versions += [(realm, int(level or shared or 0)) for realm in realms]
    return versions


def find_songs(entry: str, *, listed: bool, book: bool) -> list[tuple[str, int]]:
    """Return each Song's name and level. One not `listed` under Songs must plainly be one."""
    entry = re.sub(r"^NC\b", "Numinous Corpus", _WORKING.sub("", entry))
    if book and listed:
        entry = re.sub(rf"(?i) ([1-6]) (?=\((?:{REALM}|all)\b)(?!.*gift)", r"/\1 ", entry)
    if group := _BRACKETED.fullmatch(entry):
        theme, before, inside, after = group.groups()
        inside = re.sub(r"(?i),? (?:(?:both|each) )?at (?:level )?/?", "/", inside)
        # A skill's level follows its brackets.
        plain = listed or fold(theme) in _THEMES or not (before or after or _NO_SONG.match(theme))
        if plain and (versions := _list_realms(inside, before or after)):
            return [(f"{theme} ({realm})", level) for realm, level in versions]
        kinds = [_LEVELED.fullmatch(part.strip()) for part in inside.split(",")]
        if all(kinds) and (listed or _is_song(theme)):
            return [(f"{theme}: {kind[1]}", int(kind[2])) for kind in kinds if kind]
    found = _LEVELED.fullmatch(entry)
    if not found and book:
        found = re.fullmatch(r"(.+?):? ([0-9])()", entry)
    if not found or not (listed or _is_song(found[1])):
        return []
    name = re.sub(rf"(?i)^({REALM})\.? ", lambda short: f"{realm_named(short[1])} ", found[1])
    return [(name + (found[3] or ""), int(found[2]))]


def _is_song(name: str) -> bool:
    found = _NAMED.fullmatch(fold(name))
    assert found
    realm, song_of, theme = found.groups()
    known = theme in (_THEMES if realm else _ONE_VERSION)
    return bool(song_of or known or theme.startswith("numinous corpus"))
