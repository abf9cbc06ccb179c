"""The original game's layouts whose entries lean on one another, as entries that stand alone."""

import re
from collections.abc import Iterator

from bot.rules.games.in_nomine.book_songs import REALM, THEME, realm_named
from bot.rules.games.in_nomine.forces import REALMS

_LONGEST = 300
_HEADING = re.compile(r"(?:known )?songs\b", re.IGNORECASE)
_THEME_ABOVE = re.compile(
    rf"(?:(?:the )?songs? of )?(?P<theme>{THEME})(?: ?/ ?[0-9])?(?P<about>(?: \(|: ).*|:)?",
    re.IGNORECASE,
)
_VERSION = re.compile(rf"({REALM})\.?(?P<mark> ?/ ?|:? )([1-6])(?: \(.*\))?", re.IGNORECASE)
_LEVELS = rf"(?:(?:{REALM}|all)\.?(?: ?/ ?[0-9])?, )*(?:{REALM}|all)\.? ?/ ?[0-9]"
_THEME_FIRST = re.compile(rf"\b({THEME})(?::| [-–—]) ({_LEVELS})", re.IGNORECASE)
_REALM_FIRST = re.compile(
    rf"(?:songs: )?({REALM})\.?(?: songs?(?::| [-–—]) |(?::| [-–—]) (?=(?:{THEME}) ?/? ?[0-9]))"
    r"((?:[^\W\d][\w ]*?[ /] ?[0-9](?:, |\.?$))++)",
    re.IGNORECASE,
)
_ALIAS_FIRST = re.compile(
    r"^(roles?: )[\"“]?([^,/()\"“”:]+)(?:,[\"”]?|[\"”],?) (?!status)([^,/()]+/[0-9])", re.IGNORECASE
)
_CLOSED_DASH = re.compile(r"(?<=[a-z])—(?=[0-9]{1,2}(?: [A-Z]|,|$))")
_SONG_RULE = re.compile(r"(?i)essence (?:requirement|cost):|(?:degree of )?disturbance:")
_FORCES = re.compile(
    r"(?:total )?forces:? (?:[0-9]{1,2} )?\(?(?:([0-9])/([0-9])/([0-9])|(?P<named>"
    rf"(?:(?:{REALM})\.?:? [0-9](?:, | ?/ ?| )?){{3}}|(?:[0-9] (?:{REALM})(?:, | ?/ ?)?){{3}}))\)?",
    re.IGNORECASE,
)
_PAIR_INSIDE = re.compile(
    rf"((?:{REALM})(?: forces?)?:? [^\W\d][\w+-]*) \(((?:str|agi|int|pre|wil|per)[^()]+)\)",
    re.IGNORECASE,
)
_OWN_BONUS = re.compile(
    r"(?:(?<=/[0-9])|(?<=\)))"
    r"((?:, (?:status|(?:limited )?charisma|sex appeal)[ /]\+?[0-9](?=,|$))+)",
    re.IGNORECASE,
)
_BONUS_FIRST = re.compile(r"(?i)(?<=, )(\+[0-9]) (charisma|status|toughness|sex appeal)\b")


def standing_alone(lines: list[str]) -> list[str]:
    """Return a line for each of `lines`. One that only headed others becomes empty."""
    respelled = [_respell_line(line) if len(line) <= _LONGEST else line for line in lines]
    for place, text in _join_songs_to_themes(lines):
        respelled[place] = text
    return respelled


def _make_note(line: str) -> str:
    return 'Notes: "' + line.replace('"', '""') + '"'


def _respell_line(line: str) -> str:
    """Rewrite `Light: Corporeal/2`, `Corporeal: Light/2`, `Role: Jo, cop/3` and `+2 Charisma`."""
    if _SONG_RULE.match(line):
        return _make_note(line)
    line = _THEME_FIRST.sub(r"\1 (\2)", _CLOSED_DASH.sub(" -- ", line))
    if (found := _REALM_FIRST.fullmatch(line)) and "/" in line:
        realm = realm_named(found[1]).capitalize()
        return "Songs: " + ", ".join(f"{realm} {song}" for song in found[2].split(", "))
    line = _BONUS_FIRST.sub(r"\2 \1", _ALIAS_FIRST.sub(r"\1\3 (\2)", line))
    return _attach_bonuses(_split_forces(line))


def _split_forces(line: str) -> str:
    """Rewrite `Forces: 9 (3/2/4)`, and a Force with its characteristics in brackets."""
    if found := _PAIR_INSIDE.fullmatch(line):
        return f"{found[1]}, {found[2]}"
    if not (found := _FORCES.fullmatch(line)):
        return line
    realms = re.findall(REALM, found["named"], re.IGNORECASE) if found["named"] else REALMS
    scores = re.findall("[0-9]", found[0])[-3:]
    return ", ".join(
        f"{REALMS[realm_named(realm)].force} {score}"
        for realm, score in zip(realms, scores, strict=False)
    )


def _attach_bonuses(line: str) -> str:
    """Among several Roles or vessels, a Status or Charisma belongs to the one before it.

    So does a narrower charm, which only a vessel can have.
    """
    listed = re.match(r"(?i)(?:role|vessel)s?: ", line)
    several = len(re.findall("/[0-9]", _OWN_BONUS.sub("", line))) > 1
    if not (listed and (several or re.search(r"(?i)sex appeal|limited charisma", line))):
        return line
    return _OWN_BONUS.sub(lambda found: f" ({found[1].removeprefix(', ')})", line)


def _join_songs_to_themes(lines: list[str]) -> Iterator[tuple[int, str]]:
    """Join `HARMONY` to a `Corporeal/1` below it, even with the Song's rules between."""
    theme: re.Match[str] | None = None
    above, last, among_songs = 0, 0, False
    for place, line in enumerate(lines):
        among_songs = among_songs or _HEADING.match(line) is not None
        version = _VERSION.fullmatch(line)
        if found := _THEME_ABOVE.fullmatch(line):
            if not re.search(r"/ ?[0-9]", (found["about"] or "")[:40]):
                theme, above, last = found, place, place
        # `Corporeal: 3` is a Force, unless it is right under a Song's name.
        elif theme and version and ("/" in version["mark"] or (among_songs and place == last + 1)):
            last = place
            yield above, _make_note(theme[0]) if (theme["about"] or "").strip(":") else ""
            yield place, f"Song: {realm_named(version[1])} {theme['theme'].title()}/{version[3]}"
