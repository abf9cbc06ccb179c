"""Keeping a roll under a name, and forgetting it."""

from bot.features.characters.characters import save_rolls
from bot.features.record import Outcome
from bot.rules.actions.roll_parser import (
    find_names,
    find_saved_traits,
    names_on,
    quote_words,
    read_requests,
)
from bot.rules.dice.notation import is_formula
from bot.rules.refusal import Refusal
from bot.rules.sheet.labels import SAVED_ROLL
from bot.rules.text.messages import shorten
from bot.rules.text.names import fold
from bot.table.table import Table


def save_roll(table: Table, name: str, what: str, character: str | None) -> Outcome:
    own, rules = table.acting(character), table.rules
    names = own.sheet.known_names(rules)
    level = rules.ladder.read(name) is not None
    if "=" in name or level or fold(name) in map(fold, names) or is_formula(name):
        raise Refusal("A saved roll needs a name with no `=` that is not a trait, a level or dice.")
    names, roll = names_on(own.sheet, rules), SAVED_ROLL.read(f"{name}={what}")
    saved = own.sheet.saved_rolls(rules)
    others = [each for each in saved if fold(each.name) != fold(roll.name)]
    requests = read_requests(roll.tie, rules, names, saved=others)
    replaces = len(others) < len(saved) and find_names(roll.tie, [roll.name])
    if replaces and any(fold(r.attempt.trait) == fold(name) for r in requests):
        raise Refusal("A saved roll cannot build on its old self. Type out what it rolls.")
    sheet = SAVED_ROLL.put(own.sheet, f"{name}={what}", rules)
    if find_names(roll.tie, [each.name for each in others]):
        # Only a roll of the new name shows whether the rolls that it names lead back to it.
        read_requests(quote_words(roll.name), rules, names, saved=sheet.saved_rolls(rules))
    return save_rolls(table, own, sheet)


def forget_roll(table: Table, name: str, character: str | None) -> Outcome:
    """Refuse if another saved roll names this one, which would turn into an untrained skill."""
    own, rules = table.acting(character), table.rules
    sheet = own.sheet.without(name, SAVED_ROLL.name)
    kept = sheet.saved_rolls(rules)
    gone = [roll.name for roll in own.sheet.saved_rolls(rules) if roll not in kept]
    for roll in kept:
        before = find_saved_traits(own.sheet, roll, rules) if find_names(roll.tie, gone) else []
        if before and before != find_saved_traits(sheet, roll, rules):
            raise Refusal(
                "The saved roll {roll} names that one. Change or remove it first.",
                roll=shorten(roll.name),
            )
    return save_rolls(table, own, sheet)
