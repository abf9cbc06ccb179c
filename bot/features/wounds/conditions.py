"""Named modifiers that are hung on characters."""

import re
from dataclasses import replace
from typing import Any

from bot.features.record import Outcome, record
from bot.features.targets import named_crowds, tended, titled
from bot.rules.actions.roll_parser import find_trait, names_among
from bot.rules.facts import GM
from bot.rules.refusal import Refusal, within
from bot.rules.sheet.character import Character
from bot.rules.sheet.conditions import MAX_ROUNDS, SIDE_WORDS, Condition, Lasts
from bot.rules.sheet.ladder import MAX_LEVEL
from bot.rules.text.messages import N_, _, counted
from bot.rules.text.names import fold, named, pick, plain
from bot.table.table import Table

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
_ENDS = {
    "fight": N_("It lasts until the fight ends."),
    "removed": N_("It lasts until the GM removes it."),
    "roll": N_("It lasts until it is used once."),
    "rest": N_("It lasts until the next rest."),
}


def _duration(typed: str | None) -> tuple[Lasts, int]:
    """How long it lasts, and for how many rounds if it is timed."""
    text = fold(typed or "fight")
    if found := _ROUNDS.fullmatch(text):
        rounds = 1 if found[1].isalpha() else int(found[1])
        return "rounds", within(rounds, 1, MAX_ROUNDS, _("The number of rounds"))
    untimed = [words for words, span in LASTS.items() if span != "rounds"]
    hint = _("A number of rounds works too, as in `3 rounds`.")
    return _ALSO_LASTS.get(text) or LASTS[pick(typed or text, untimed, "duration", hint)], 0


def _scope(table: Table, afflicted: list[Character[Any]], traits: str | None) -> tuple[str, ...]:
    words = [plain(w) for w in re.split("[,;]| and ", traits or "") if fold(w) not in ("", "all")]
    within(len(words), 0, MAX_CONDITION_TRAITS, _("The number of traits"))
    known = names_among((character.sheet for character in afflicted), table.rules)
    scope = tuple(
        word if fold(word) in SIDE_WORDS else named(find_trait(word, known, table.rules))
        for word in words
    )
    listed_names = {*SIDE_WORDS, *(fold(name) for name in known)}
    # Telling the players that an NPC lacks a trait would tell them when it has one.
    only = GM if any(character.npc for character in afflicted) else None
    for trait in scope:
        if not Condition("", 0, (trait,)).affects(*listed_names):
            text = _(
                "“{trait}” is on no sheet or list of theirs. Only a roll of it is affected.",
                trait=trait,
            )
            table.state.say(text, tone="aside", only=only)
    return scope


def _require_penalty(afflicted: list[Character[Any]], condition: Condition) -> None:
    """A player may hinder their own character, but not lighten what is already on them."""
    if condition.modifier >= 0:
        raise Refusal("Only a GM can give a bonus. You can put a penalty on your own character.")
    for character in afflicted:
        if condition.key in character.conditions:
            raise Refusal(
                "{character} has a condition of that name, and only a GM can change it.",
                character=character.name,
            )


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
    span, rounds = _duration(lasts)
    modifier = within(modifier, -MAX_LEVEL, MAX_LEVEL, _("A modifier"))
    condition = Condition(
        named(name), modifier, _scope(table, afflicted, traits), span, secret=secret
    )
    if not table.gm:
        _require_penalty(afflicted, condition)
    now = {who: fight.round for fight in table.campaign.fights.values() for who in fight.fighters}
    for character in afflicted:
        until = now.get(character.number, 1) + rounds if rounds else 0
        if table.gm and (
            twin := character.conditions.get(replace(condition, secret=not secret).key)
        ):
            table.state.relieve(character.number, twin)
        table.state.afflict(character.number, replace(condition, until=until))
    if span == "fight" and not all(character.number in now for character in afflicted):
        table.state.say("It lasts until the fight ends, or until the next rest.", tone="aside")
    elif not rounds:
        table.state.say(_ENDS[span], tone="aside")
    elif all(character.number in now for character in afflicted):
        table.state.say(
            f"It ends as their turn comes up {counted(rounds, 'round')} on.", tone="aside"
        )
    else:
        table.state.say(f"It lasts {counted(rounds, 'round')} of their next fight.", tone="aside")
    title = f"{titled(table, afflicted, '{}', '{}')}: {condition.name}"
    if not secret:
        return tended(table, title, afflicted)
    table.state.say("It is secret: from now on, only the GMs see it.", tone="aside")
    return record(table, title, about=[character.number for character in afflicted], secret=True)


def remove_condition(table: Table, target: str, name: str | None) -> Outcome:
    table.require_gm(_("Only a GM can remove a condition."))
    afflicted = named_crowds(table, target)
    names = list(dict.fromkeys(c.name for a in afflicted for c in a.conditions.values()))
    if not names:
        none = titled(table, afflicted, "{} has no conditions.", "{} have no conditions.")
        raise Refusal("{none} `/party` shows who has.", none=none)
    gone = [pick(name, names, "condition")] if name else names
    for character in afflicted:
        table.state.relieve(
            character.number, *(c for c in character.conditions.values() if c.name in gone)
        )
    title = titled(table, afflicted, "{} loses a condition", "{} lose a condition")
    if all(c.secret for each in afflicted for c in each.conditions.values() if c.name in gone):
        return record(table, title, about=[each.number for each in afflicted], secret=True)
    return tended(table, title, afflicted)
