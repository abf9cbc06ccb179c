"""Named modifiers that are hung on characters."""

import re
from dataclasses import replace
from enum import auto
from typing import Any

from bot.features.record import Outcome, record
from bot.features.targets import named_crowds, record_for_crowd, tell_of
from bot.rules.actions.roll_parser import find_trait, names_among
from bot.rules.facts import GM, Event
from bot.rules.refusal import Refusal, within
from bot.rules.sheet.character import Character
from bot.rules.sheet.conditions import MAX_ROUNDS, SIDE_WORDS, Condition, Lasts
from bot.rules.sheet.ladder import MAX_LEVEL
from bot.rules.text.messages import _, plural
from bot.rules.text.names import check_name, fold, pick, plain
from bot.table.presenters import View, fill_sentence
from bot.table.table import Table
from bot.table.workload import slow_if_crowded

MAX_CONDITION_TRAITS = 50
LASTS: dict[str, Lasts] = {
    "fight": "fight",
    "3 rounds": "rounds",
    "next roll": "roll",
    "until rest": "rest",
    "until removed": "removed",
}
_ALSO_LASTS: dict[str, Lasts] = {
    **dict.fromkeys(("scene", "combat", "until the fight ends"), "fight"),
    **dict.fromkeys(("always", "forever", "permanent", "lasting", "until cleared"), "removed"),
    "until": "removed",
}
_ROUNDS = re.compile(r"(?:for )?(-?[0-9]{1,9}|a|one) ?(?:r|rounds?|turns?)")


class ConditionEvent(Event):
    GIVEN = auto()
    LOST = auto()
    UNKNOWN_TRAIT = auto()
    SECRET = auto()
    UNTIL_FIGHT_ENDS = auto()
    UNTIL_FIGHT_OR_REST = auto()
    UNTIL_REMOVED = auto()
    UNTIL_USED = auto()
    UNTIL_REST = auto()
    FOR_ROUNDS = auto()
    FOR_NEXT_FIGHT = auto()


_ENDS = {
    "fight": ConditionEvent.UNTIL_FIGHT_ENDS,
    "rounds": ConditionEvent.FOR_ROUNDS,
    "removed": ConditionEvent.UNTIL_REMOVED,
    "roll": ConditionEvent.UNTIL_USED,
    "rest": ConditionEvent.UNTIL_REST,
}
_ENDS_OUTSIDE_A_FIGHT = _ENDS | {
    "fight": ConditionEvent.UNTIL_FIGHT_OR_REST,
    "rounds": ConditionEvent.FOR_NEXT_FIGHT,
}


def _read_duration(typed: str | None) -> tuple[Lasts, int]:
    """Return how long a condition lasts, and for how many rounds if it is timed."""
    text = fold(typed or "fight")
    if found := _ROUNDS.fullmatch(text):
        rounds = 1 if found[1].isalpha() else int(found[1])
        return "rounds", within(rounds, 1, MAX_ROUNDS, _("The number of rounds"))
    untimed = [words for words, span in LASTS.items() if span != "rounds"]
    hint = _("A number of rounds works too, as in `3 rounds`.")
    return _ALSO_LASTS.get(text) or LASTS[pick(typed or text, untimed, _("duration"), hint)], 0


def _read_scope(
    table: Table, afflicted: list[Character[Any]], traits: str | None
) -> tuple[str, ...]:
    words = [plain(w) for w in re.split("[,;]| and ", traits or "") if fold(w) not in ("", "all")]
    within(len(words), 0, MAX_CONDITION_TRAITS, _("The number of traits"))
    known = names_among((character.sheet for character in afflicted), table.rules)
    scope = tuple(
        word if fold(word) in SIDE_WORDS else check_name(find_trait(word, known, table.rules))
        for word in words
    )
    listed_names = {*SIDE_WORDS, *(fold(name) for name in known)}
    # Telling the players that an NPC lacks a trait would tell them when it has one.
    only = GM if any(character.npc for character in afflicted) else None
    for trait in scope:
        if not Condition("", 0, (trait,)).affects(*listed_names):
            table.state.record(ConditionEvent.UNKNOWN_TRAIT(thing=trait, only=only))
    return scope


def _require_penalty(afflicted: list[Character[Any]], condition: Condition) -> None:
    """Let a player hinder their own character, but not lighten what is already on them."""
    if condition.modifier >= 0:
        raise Refusal("Only a GM can give a bonus. You can put a penalty on your own character.")
    for character in afflicted:
        if condition.key in character.conditions:
            raise Refusal(
                "{character} has a condition of that name, and only a GM can change it.",
                character=character.name,
            )


@slow_if_crowded
def add_condition(
    table: Table,
    target: str,
    name: str,
    modifier: int,
    traits: str | None,
    lasts: str | None,
    secret: bool = False,
) -> Outcome:
    afflicted = named_crowds(table, target, own=True)
    span, rounds = _read_duration(lasts)
    modifier = within(modifier, -MAX_LEVEL, MAX_LEVEL, _("A modifier"))
    condition = Condition(
        check_name(name), modifier, _read_scope(table, afflicted, traits), span, secret=secret
    )
    if not table.gm:
        _require_penalty(afflicted, condition)
    now = {who: fight.round for fight in table.campaign.fights.values() for who in fight.fighters}
    for character in afflicted:
        until = now.get(character.number, 1) + rounds if rounds else 0
        twin = character.conditions.get(replace(condition, secret=not secret).key)
        if table.gm and twin:
            table.state.relieve(character.number, twin)
        table.state.afflict(character.number, replace(condition, until=until))
    ends = _ENDS if all(each.number in now for each in afflicted) else _ENDS_OUTSIDE_A_FIGHT
    table.state.record(ends[span](number=rounds))
    title = tell_of(table, ConditionEvent.GIVEN, afflicted, thing=condition.name)
    if not secret:
        return record_for_crowd(table, title, afflicted)
    table.state.record(ConditionEvent.SECRET())
    return record(table, title, about=[character.number for character in afflicted], secret=True)


@slow_if_crowded
def remove_condition(table: Table, target: str, name: str | None) -> Outcome:
    table.require_gm(_("Only a GM can remove a condition."))
    afflicted = named_crowds(table, target)
    names = list(dict.fromkeys(c.name for a in afflicted for c in a.conditions.values()))
    if not names:
        nobody = tell_of(table, ConditionEvent.LOST, afflicted)
        none = plural(
            "{who} has no conditions. `/party` shows who has.",
            "{who} have no conditions. `/party` shows who has.",
        )
        raise Refusal(fill_sentence(none, nobody, View(table.campaign)))
    gone = [pick(name, names, _("condition"))] if name else names
    for character in afflicted:
        table.state.relieve(
            character.number, *(c for c in character.conditions.values() if c.name in gone)
        )
    title = tell_of(table, ConditionEvent.LOST, afflicted)
    if all(c.secret for each in afflicted for c in each.conditions.values() if c.name in gone):
        return record(table, title, about=[each.number for each in afflicted], secret=True)
    return record_for_crowd(table, title, afflicted)
