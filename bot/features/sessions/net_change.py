"""What a stretch of the journal did to each sheet and to the stash, all told."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace
from typing import Any

from bot.features.sessions.highlights import Bout, Critical
from bot.rules.codec import dump, load
from bot.rules.facts import Words
from bot.rules.sheet.belongings import described, is_money
from bot.rules.sheet.labels import SAVED_ROLL, Carried, Listed
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.sheet.traits import Feature
from bot.rules.text.lines import Gauge
from bot.rules.text.messages import format_signed
from bot.table.changes import Change, Path
from bot.table.entry import Entry

_LISTS = ("traits", "features", "counters")
_PROSE = ("notes", "secret", "gm_notes")


def recap_changes(entry: Entry) -> tuple[Change, ...]:
    """Those of an entry's changes that a recap can use. An arrival is just a mark."""
    if entry.kind == "undo" or entry.status == "undone":
        return ()
    kept = list(entry.past_changes)
    for change in entry.changes:
        match change.path:
            case ("characters", _) if entry.subject:
                kept.append(Change(change.path, _parting(change.before), bool(change.after)))
            case ("characters", _, "sheet", field, *_) if field not in _PROSE:
                kept.append(change)
            case ("stash", _):
                kept.append(change)
    return tuple(kept)


def for_recap(entry: Entry) -> Entry:
    """An entry without the bulk that a recap never reads, so that thousands fit in memory."""
    facts = tuple(f for f in entry.facts if isinstance(f, Words | Critical | Bout))
    told = replace(entry, facts=facts, dice=(), action=None)
    return replace(told, changes=(), effects=(), remarked=(), past_changes=recap_changes(entry))


def _parting(character: dict[str, Any] | None) -> dict[str, Any] | bool:
    """A player character's last sheet, on which their earlier changes can still be shown."""
    if not character or character.get("owner") is None:
        return bool(character)
    return {field: value for field, value in character["sheet"].items() if field not in _PROSE}


def last_sheet(change: Change, game: type[Sheet]) -> Sheet | None:
    """Of one of the `recap_changes`: the sheet of the player character whom it deleted."""
    match change:
        case Change(("characters", _), dict(data), False):
            sheet: Sheet = load(data, game)
            return sheet
    return None


class Ledger:
    """Each field as it was before the first change to it, and after the last."""

    def __init__(self, changes: Iterable[Change]) -> None:
        self.sheets: dict[int | str, dict[Path, Change]] = defaultdict(dict)
        self.stash: dict[Path, Change] = {}
        for change in changes:
            match change.path:
                case ("characters", who, "sheet", *within):
                    _add(self.sheets[who], tuple(within), change)
                case ("stash", key):
                    _add(self.stash, (key,), change)


def _add(net: dict[Path, Change], path: Path, change: Change) -> None:
    net[path] = Change(path, net.get(path, change).before, change.after)


def then_and_now(sheet: Sheet, changes: Iterable[Change]) -> tuple[Sheet, Sheet]:
    """A sheet with the changed fields as they were at either end."""
    game = type(sheet)
    fields = {*_LISTS, *(label.field for label in game.labels if label.state)}
    then, now = dump(sheet, game), dump(sheet, game)
    for change in changes:
        if change.path[0] in fields:
            _put(then, change.path, change.before)
            _put(now, change.path, change.after)
    return load(then, game), load(now, game)


def _put(data: dict[Any, Any], path: Path, value: Any) -> None:
    for key in path[:-1]:
        data = data.setdefault(key, {})
    if value is None:
        data.pop(path[-1], None)
    else:
        data[path[-1]] = value


def sheet_news(then: Sheet, now: Sheet, rules: Ruleset) -> list[str]:
    then, now = then.fitted(rules), now.fitted(rules)
    return [
        *_gauges(then, now, rules),
        *_counters(then, now),
        *_features(
            type(now),
            *({k: f.worded(rules.ladder) for k, f in s.features.items()} for s in (then, now)),
        ),
        *_traits(then, now, rules),
    ]


def outward_news(then: Sheet, now: Sheet, rules: Ruleset) -> list[str]:
    """What players could see of an NPC's changes."""
    return [
        f"{new.outward_brief} (was {old.outward_brief})"
        for old, new in _moved(then.fitted(rules), now.fitted(rules), rules)
        if old.outward_brief != new.outward_brief
    ]


def stash_news(game: type[Sheet], changes: Mapping[Path, Change]) -> list[str]:
    then = {str(c.path[0]): load(c.before, Feature) for c in changes.values() if c.before}
    now = {str(c.path[0]): load(c.after, Feature) for c in changes.values() if c.after}
    return list(_features(game, then, now))


def _moved(then: Sheet, now: Sheet, rules: Ruleset) -> Iterator[tuple[Gauge, Gauge]]:
    was = {gauge.name: gauge for gauge in then.gauges(rules)}
    for new in now.gauges(rules):
        if (old := was.get(new.name)) and old != new:
            yield old, new


def _gauges(then: Sheet, now: Sheet, rules: Ruleset) -> Iterator[str]:
    for old, new in _moved(then, now, rules):
        # A pool's gauge is named after its field.
        before, after = getattr(then, new.name, None), getattr(now, new.name, None)
        if isinstance(before, int) and isinstance(after, int) and before != after:
            yield f"{new.text} ({format_signed(after - before)})"
            continue
        was, text = old.brief or old.text, new.brief or new.text
        if not (was and text):
            yield text or f"no longer {was[:1].lower()}{was[1:]}"
        elif was != text:
            yield f"{text} (was {was})"


def _counters(then: Sheet, now: Sheet) -> Iterator[str]:
    for key in then.counters | now.counters:
        old, new = then.counters.get(key), now.counters.get(key)
        if new is None:
            yield f"lost {old}"
        elif moved := new.value - (old.value if old else 0):
            yield f"{new} ({format_signed(moved)})"
        elif old and str(old) != str(new):
            yield f"{new} (was {old})"


def _traits(then: Sheet, now: Sheet, rules: Ruleset) -> Iterator[str]:
    for key in then.traits | now.traits:
        old, new = then.traits.get(key), now.traits.get(key)
        if old and new and old.level != new.level:
            yield f"{now.spelled(new, rules)} (was {then.spelled(old, rules)})"
        elif new and not old:
            yield f"gained {now.spelled(new, rules)}"
        elif old and not new:
            yield f"lost {then.spelled(old, rules)}"


def _features(
    game: type[Sheet], then: dict[str, Feature], now: dict[str, Feature]
) -> Iterator[str]:
    labels = {label.name: label for label in game.labels if isinstance(label, Listed)}

    def spoken(item: Feature, count: int) -> str:
        item, label = replace(item, count=count, stowed=False), labels.get(item.kind)
        if is_money(item) or isinstance(label, Carried):
            return described(game, item)
        return f"{item.kind} {label.spelled(item) if label else item.name}"

    lost: list[str] = []
    gained: list[str] = []
    for key, item in (then | now).items():
        old, new = then.get(key), now.get(key)
        moved = (new.count if new else 0) - (old.count if old else 0)
        if item.kind == SAVED_ROLL.name:
            continue
        if old and new and old.rating != new.rating:
            yield f"{spoken(new, new.count)} (was {spoken(old, old.count)})"
        elif moved:
            (gained if moved > 0 else lost).append(spoken(item, abs(moved)))
    if lost:
        yield f"lost {', '.join(lost)}"
    if gained:
        yield f"gained {', '.join(gained)}"
