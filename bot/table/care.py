"""Changing characters without dice: wounds, healing, rest, conditions and awards."""

import re
from dataclasses import replace
from typing import Any

from bot.rules.character import Character, Condition, Lasts
from bot.rules.harm import Harm
from bot.rules.labels import MAX_POOL
from bot.rules.ladder import MAX_LEVEL
from bot.rules.names import counted, fold, matches, named, pick
from bot.rules.refusal import Refusal, within
from bot.rules.sheet import Rest
from bot.table.perform import perform
from bot.table.play import realm_of
from bot.table.record import Outcome, record
from bot.table.table import Table

MAX_WEEKS = 520
MAX_CONDITION_TRAITS = 50

RESTS: dict[str, Rest] = {"minutes": "minutes", "days": "days", "weeks": "weeks"}
LASTS: dict[str, Lasts] = {"fight": "fight", "until removed": "removed", "next roll": "roll"}
_ALSO_LASTS: dict[str, Lasts] = {
    **dict.fromkeys(("scene", "combat", "until the fight ends"), "fight"),
    **dict.fromkeys(("always", "forever", "permanent", "lasting", "until cleared"), "removed"),
}


def tended(table: Table, title: str, characters: list[Character[Any]]) -> Outcome:
    """Record a change to one character or many, saying so if it came to nothing."""
    unchanged = [
        table.scene[c.number] == c for c in characters if not c.npc or len(characters) == 1
    ]
    if all(unchanged) and (len(characters) != 1 or not characters[0].npc):
        table.scene.say(
            "Nothing changes for the party." if len(characters) != 1 else "Nothing changes."
        )
    return record(table, title, about=[characters[0].number] if len(characters) == 1 else [])


def whom(characters: list[Character[Any]]) -> str:
    return characters[0].name if len(characters) == 1 else "The party"


def wound(table: Table, target: str, damage: str, realm: str | None) -> Outcome:
    victim = table.controlled(target)
    amount = victim.sheet.track(table.rules).read(damage)
    return perform(table, Harm(victim=victim.number, damage=amount, realm=realm_of(table, realm)))


def heal(table: Table, target: str, levels: int | None, realm: str | None) -> Outcome:
    table.require_gm("heal")
    patients, realm = table.targets(target), realm_of(table, realm)
    levels = within(1 if levels is None else levels, 1, MAX_LEVEL, "`levels`")
    for patient in patients:
        table.scene.update(patient.number, patient.sheet.healed(levels, realm, table.rules))
    table.scene.explain(
        "Treatment clears Scratches and lowers other wounds: by 1, 2 or 3 levels "
        "for a Good, Great or Superb result (Fudge 4.8)."
    )
    return tended(table, f"{whom(patients)} is treated for {counted(levels, 'level')}", patients)


def rest(table: Table, time: str, count: int | None, target: str | None) -> Outcome:
    table.require_gm("let time pass")
    span = RESTS[pick(time, RESTS, "length of rest")]
    count = within(1 if count is None else count, 1, MAX_WEEKS, "`count`")
    resting = table.targets(target) if target else table.visible
    for character in resting:
        table.scene.update(character.number, character.sheet.rested(span, count, table.rules))
    length = {"minutes": "ten minutes", "days": "a few days", "weeks": counted(count, "week")}[span]
    if target:
        return tended(table, f"{whom(resting)} rests for {length}", resting)
    return record(table, f"Everyone rests for {length}")


def add_condition(
    table: Table, target: str, name: str, modifier: int, traits: str | None, lasts: str | None
) -> Outcome:
    table.require_gm("give a condition")
    afflicted = table.targets(target)
    words = [named(word, "A trait's name") for word in re.split("[,;]", traits or "") if fold(word)]
    within(len(words), 0, MAX_CONDITION_TRAITS, "The number of traits")
    span = _ALSO_LASTS.get(fold(lasts or "scene")) or LASTS[pick(lasts or "", LASTS, "duration")]
    name, modifier = named(name), within(modifier, -MAX_LEVEL, MAX_LEVEL, "A modifier")
    for character in afflicted:
        known = character.sheet.trait_names(table.rules)
        found = (matches(word, known, shortest=3) for word in words)
        scope = tuple(m[0] if len(m) == 1 else w for w, m in zip(words, found, strict=True))
        scope = () if [fold(word) for word in words] == ["all"] else scope
        table.scene.afflict(character.number, Condition(name, modifier, scope, span))
    until = {"fight": "the fight ends", "removed": "the GM removes it", "roll": "it is used once"}
    table.scene.say(f"It lasts until {until[span]}.", tone="aside")
    return tended(table, f"{whom(afflicted)}: {name}", afflicted)


def remove_condition(table: Table, target: str, name: str | None) -> Outcome:
    table.require_gm("remove a condition")
    afflicted = table.targets(target)
    names = list(dict.fromkeys(c.name for a in afflicted for c in a.conditions.values()))
    if not names:
        raise Refusal(f"{whom(afflicted)} has no conditions. `/party` shows who has.")
    gone = [pick(name, names, "condition")] if name else names
    for character in afflicted:
        table.scene.relieve(
            character.number, *(c for c in character.conditions.values() if c.name in gone)
        )
    return tended(table, f"{whom(afflicted)} loses a condition", afflicted)


def _grant(table: Table, target: str, points: int | None, pool: str, noun: str) -> Outcome:
    lucky, points = (
        table.targets(target),
        within(1 if points is None else points, 1, MAX_POOL, "`points`"),
    )
    for character in lucky:
        held = within(getattr(character.sheet, pool) + points, 0, MAX_POOL, "A pool")
        table.scene.update(character.number, replace(character.sheet, **{pool: held}))
    title = f"{whom(lucky)} gains {counted(points, f'{noun} point')}"
    about = [character.number for character in lucky]
    return record(table, title, about=about, secret=lucky[0].npc)


def give_luck(table: Table, target: str, points: int | None) -> Outcome:
    table.require_gm("give luck")
    return _grant(table, target, points, "luck", "luck")


def award(table: Table, target: str, points: int | None) -> Outcome:
    table.require_gm("give awards")
    return _grant(table, target, points, "experience", table.scene.game.experience_name.lower())
