"""The menu entries that the attacker's card and the defender's share: each a label and a value."""

from collections.abc import Iterable, Iterator

from bot.rules.actions.tactics import MANEUVERS, MAX_STANCE, Maneuver, stance_label
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.messages import format_signed, shorten

MAX_ESSENCE = 24
MODIFIERS = range(4, -5, -1)


def rated(sheet: Sheet, trait: str, rules: Ruleset) -> str:
    return f"{shorten(trait)} {rules.ladder.name(sheet.level(trait, rules))}"


def maneuvers(names: Iterable[Maneuver], rules: Ruleset) -> Iterator[tuple[str, Maneuver]]:
    yield "No maneuver", ""
    for name in names:
        yield f"{name.capitalize()}: {rules.worded(MANEUVERS[name].brief)}", name


def stances(sheet: Sheet) -> Iterator[tuple[str, int | None]]:
    """The sheet's own stance is None, as when none is given."""
    for stance in range(MAX_STANCE, -MAX_STANCE - 1, -1):
        yield stance_label(stance), None if stance == sheet.stance else stance


def modifiers() -> Iterator[tuple[str, int]]:
    for modifier in MODIFIERS:
        yield f"Modifier {format_signed(modifier)}" if modifier else "No modifier", modifier


def essence(held: int) -> Iterator[tuple[str, int]]:
    for amount in range(min(held, MAX_ESSENCE) + 1):
        yield f"Essence {amount}" if amount else "No Essence", amount
