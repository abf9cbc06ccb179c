"""From each older format to the next, for the database's rows and for exported files.

The first format named each wound, and left it to an edit's title to say whose sheet it was.
It had one fight, whose order was a list of characters.
The second kept the levels of saved rolls and servants as words.
What is spelled out here is those formats', and stays as it is whatever the bot says today.
"""

import re
from collections.abc import Collection, Iterator
from contextlib import suppress
from typing import Any

from bot.rules.games import GAMES
from bot.rules.refusal import Refusal
from bot.rules.sheet.house_rules import MAX_SETTING
from bot.rules.sheet.ladder import Ladder
from bot.rules.sheet.wound_track import DEAD
from bot.rules.sheet.written_levels import number_option, number_roll

_RANKS = {
    **{"Scratch": 0, "Hurt": 1, "Very Hurt": 2, "Incapacitated": 3, "Near Death": 4, "Dead": DEAD},
    **{"Light": 1, "Severe": 2, "Threatening": 3, "Deadly": 4},
}
_MARKS = ("wounds", "temporary", "mind", "soul")
_EDIT = re.compile(r"(.+)(?: joins the game| leaves the game|'s sheet is edited)")


def _ranked(path: list[Any], data: Any) -> Any:
    """Part of a character, found at `path` within it, with ranks in place of names."""
    match path:
        case ["sheet", "spare_vessels", _]:
            return _ranks(data)
        case ["sheet", field] if field in _MARKS:
            return _ranks(data)
        case [] | ["sheet"] | ["sheet", "spare_vessels"] if isinstance(data, dict):
            return {key: _ranked([*path, key], value) for key, value in data.items()}
    return data


def _ranks(names: Any) -> Any:
    if not isinstance(names, list):
        return names
    return [_RANKS.get(name, name) if isinstance(name, str) else name for name in names]


def character(data: Any) -> Any:
    return _ranked([], data)


def entry(data: Any) -> Any:
    if not isinstance(data, dict):
        return data
    data = dict(data)
    if data.get("kind") == "edit" and (edit := _EDIT.fullmatch(str(data.get("title"))[:1_000])):
        data["subject"] = edit[1]
    return data


def journal_entry(data: dict[str, Any]) -> Any:
    """An entry of the database, whose changes must still undo."""
    lists = {
        name: list(map(_change, data[name])) for name in ("changes", "effects") if name in data
    }
    return entry(data | lists)


def _change(change: dict[str, Any]) -> dict[str, Any]:
    states = (state for state in ("before", "after") if state in change)
    if change["path"] == ["fight"]:
        return {"path": ["fights", 0]} | {state: _fight(change[state]) for state in states}
    if change["path"][0] != "characters":
        return change
    within = change["path"][2:]
    return change | {state: _ranked(within, change[state]) for state in states}


def _fight(data: Any) -> Any:
    """Its number and its turn's are 0, and its channel is not known."""
    if not isinstance(data, dict) or not isinstance(order := data.get("order"), list):
        return data
    place = order.index(data["up"]) if data.get("up") in order else -1
    slots = [{"fighters": [who]} for who in order]
    return {"order": slots, "place": place, "round": data.get("round", 1)}


def campaign(data: dict[str, Any]) -> dict[str, Any]:
    upgraded = dict(data)
    if (fight := upgraded.pop("fight", None)) is not None:
        upgraded["fights"] = {"0": _fight(fight)}
    return upgraded


def document(data: dict[str, Any]) -> dict[str, Any]:
    """A character's file or a campaign's. Whatever is malformed is left for the checks."""
    upgraded: dict[str, Any] = campaign(character(data))
    for name, upgrade in (("characters", character), ("log", entry)):
        if isinstance(data.get(name), list):
            upgraded[name] = list(map(upgrade, data[name]))
    return upgraded


# From the second format to the third

_Key = tuple[str, str, str]
"""A feature's kind, name and detail."""


class LevelNumbers:
    """Gives one campaign's features their numbers, in place, wherever they are in some JSON data.

    Equal features come out equal, or the entry that made one would no longer undo.
    """

    def __init__(self, ruleset: str, ladder: str | None) -> None:
        self._game = GAMES[ruleset]
        self._ladder = self._read_ladder(ladder)
        self._now: dict[_Key, str] = {}
        self._newest: dict[_Key, str] = {}

    def _read_ladder(self, text: str | None) -> Ladder:
        return self._game.rules({"ladder": text} if text else {}).ladder

    def change_ladder(self, text: str | None, reworded: Collection[_Key]) -> None:
        """Go back to an earlier ladder, in which the `reworded` features meant something else."""
        self._ladder = self._read_ladder(text)
        self._now = {key: detail for key, detail in self._now.items() if key not in reworded}

    def keys_in(self, data: Any) -> set[_Key]:
        return {key for key, _, _ in _worded_features(data)}

    def rewrite(self, data: Any) -> None:
        for key, feature, traits in _worded_features(data):
            if key not in self._now:
                self._now[key] = (
                    number_option(key[2], "Will", self._ladder)
                    if key[0] == "Servant"
                    else number_roll(key[2], self._ladder, traits)
                )
                self._newest.setdefault(key, self._now[key])
            feature["detail"] = self._now[key]

    def recall(self, data: Any) -> None:
        """Rewrite only the features that the campaign has had."""
        for key, feature, _ in _worded_features(data):
            feature["detail"] = self._newest.get(key, key[2])


def number_proposals(file: dict[str, Any]) -> None:
    """Rewrite the sheets that wait in a campaign's file. The others are numbered on import."""
    # Whatever is malformed is left for the checks.
    with suppress(Refusal, AttributeError, LookupError, TypeError):
        ladder = file.get("settings", {}).get("ladder", "")[:MAX_SETTING]
        LevelNumbers(file["ruleset"], ladder).rewrite(file["waiting"])


def _worded_features(
    data: Any, traits: Collection[str] = ()
) -> Iterator[tuple[_Key, dict[str, Any], Collection[str]]]:
    """Yield each saved roll and servant that has no numbers yet, with its sheet's traits."""
    if isinstance(data, dict):
        kind, name, detail = data.get("kind"), data.get("name"), data.get("detail")
        detail = detail if isinstance(detail, str) and len(detail) <= MAX_SETTING else ""
        if kind in ("Saved roll", "Servant") and detail and "⟦" not in detail:
            yield (kind, str(name), detail), data, traits
        traits = data["traits"] if isinstance(data.get("traits"), dict) else traits
        data = list(data.values())
    if isinstance(data, list):
        for part in data:
            yield from _worded_features(part, traits)


_DRAWN = re.compile(
    r"answer|defenses|decline|rule|ruling|luck-.*|again|reveal|undo|adjust|why|roll"
)
"""The kinds of button that are now drawn from an entry's action and the present state."""


def hold_facts(entry: dict[str, Any]) -> dict[str, Any]:
    """Return an entry of the second format, with its worded parts as facts."""

    def parts(name: str) -> list[dict[str, Any]]:
        found = entry.get(name)
        return [x for x in found if isinstance(x, dict)] if isinstance(found, list) else []

    action = entry["action"] if isinstance(entry.get("action"), dict) else {}
    story, author = entry.get("story"), entry.get("user")
    typed = str(story or entry.get("comment") or action.get("note") or "").splitlines()
    facts = [
        {"kind": "words", "text": line["text"], "author": author, "story": bool(story)}
        if line.get("text") in typed and "only" not in line
        else line
        for line in parts("lines")
    ]
    facts += [line | {"tone": "reason"} for line in parts("reasons")]
    for name, kind in (("turns", "turn call"), ("criticals", "critical"), ("bouts", "bout")):
        facts += [fact | {"kind": kind} for fact in parts(name)]
    facts += [
        {"kind": "old button", "offer": offer, "only": 0 if offer.get("discreet") else None}
        for offer in parts("offers")
        if not _DRAWN.fullmatch(str(offer.get("kind")))
    ]
    return entry | {"headline": {"text": entry.get("title")}, "facts": facts}
