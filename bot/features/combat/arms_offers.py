"""What a card points out about arms: a gun listed as a hand weapon, an NPC with nothing to parry.

`record` asks for these, so they show however a weapon or an NPC comes into play.
"""

from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from typing import Any

from bot.rules.actions.action import Action
from bot.rules.actions.arms import (
    attacking_traits,
    defensive,
    is_missile_skill,
    melee_traits,
    shooting_kind,
    unpaired,
    weapon_for,
)
from bot.rules.actions.declared_attack import DeclaredAttack
from bot.rules.actions.defense import usual_defense
from bot.rules.actions.volley import attacks_in
from bot.rules.facts import GM
from bot.rules.sheet.character import Character
from bot.rules.sheet.labels import GUN, WEAPON
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.sheet.traits import Feature
from bot.rules.text.messages import _, shorten
from bot.rules.text.short_keys import short_key
from bot.table.changes import Change
from bot.table.entry import Offer
from bot.table.table import Table

MAX_SHOOTERS = 3
MAX_UNARMED = 5
MAX_TRAITS = 25
_MOST_EXAMINED = 50

Fighter = Character[Any]


def offer_arms(table: Table, changes: Sequence[Change], action: Action | None) -> list[Offer]:
    """Say what is amiss with the arms that are new or in use, and return the taps that mend it."""
    if action is not None:
        return _offer_shooters(table, _wielded_in(table, action))
    before, cast = table.recorded.characters, table.state.cast
    numbers = dict.fromkeys(int(c.path[1]) for c in changes if c.path[0] == "characters")
    # One member of a numbered group stands for all.
    groups = {_stem(cast[who]): cast[who] for who in reversed(numbers) if who in cast}
    changed = list(islice(reversed(groups.values()), _MOST_EXAMINED))
    gained = (
        (each, weapon)
        for each in changed
        for key, weapon in each.sheet.features.items()
        if each.number not in before or key not in before[each.number].sheet.features
    )
    new_npcs = (each for each in changed if each.npc and each.number not in before)
    return _offer_shooters(table, gained) + _offer_traits(table, new_npcs)


def _stem(fighter: Fighter) -> str:
    return fighter.name.rstrip("0123456789") if fighter.npc else fighter.name


def _wielded_in(table: Table, action: Action) -> Iterator[tuple[Fighter, Feature]]:
    sides = [(r.who, r.trait) for attack in attacks_in(action).values() for r in attack.rolls[:-1]]
    if isinstance(action, DeclaredAttack):
        sides = [(attempt.who, attempt.trait) for attempt in action.actors]
    for who, trait in sides:
        bearer = table.state[who]
        if any(map(shooting_kind, bearer.sheet.weapons)) and (
            weapon := weapon_for(bearer.sheet, trait, table.rules)
        ):
            yield bearer, weapon


def _offer_shooters(table: Table, held: Iterable[tuple[Fighter, Feature]]) -> list[Offer]:
    misfiled = {(_stem(each), w.key): (each, w) for each, w in held if shooting_kind(w)}
    offers = []
    for bearer, weapon in islice(misfiled.values(), MAX_SHOOTERS):
        name = shorten(weapon.name, 40)
        if shooting_kind(weapon) == GUN.name:
            text = _(
                "{name} is listed as a hand weapon, not a gun, so it can be parried.", name=name
            )
            label = f"Make {name} a gun"
        else:
            text = _(
                "{name} is listed as a hand weapon, not a ranged one, so it can be parried.",
                name=name,
            )
            label = f"Make {name} ranged"
        table.state.say(text, tone="aside", only=bearer.audience)
        key = short_key(weapon.name)
        offers.append(Offer("shoots", label, bearer.number, key, discreet=bearer.npc))
    return offers


def loose_weapon(sheet: Sheet, rules: Ruleset) -> Feature | None:
    """A hand weapon that no trait goes with yet."""
    close = (w for w in sheet.having(WEAPON.name) if not shooting_kind(w))
    return next((weapon for weapon in close if unpaired(sheet, weapon, rules)), None)


def _traits_to_name(sheet: Sheet, rules: Ruleset) -> list[str]:
    """What one who has nothing to strike and parry with might use, the likeliest first."""
    if not all(defensive(name, rules) for name in melee_traits(sheet, rules)):
        return []
    likely = attacking_traits(sheet, rules)
    traits = (
        trait
        for trait in sheet.traits.values()
        if trait.level is not None
        and not (sheet.is_force(trait.name) or defensive(trait.name, rules))
        and not (is_missile_skill(trait.name, rules) or weapon_for(sheet, trait.name, rules))
    )
    ranked = sorted(
        traits,
        key=lambda t: (t.name not in likely, sheet.is_attribute(t.name, rules), -(t.level or 0)),
    )
    return [trait.name for trait in ranked]


def _offer_traits(table: Table, npcs: Iterable[Fighter]) -> list[Offer]:
    rules, offers = table.rules, []
    named = ((npc, _traits_to_name(npc.sheet, rules)) for npc in npcs)
    lacking = list(islice(((npc, traits) for npc, traits in named if traits), MAX_UNARMED))
    for npc, traits in lacking:
        name = shorten(_stem(npc).strip() or npc.name, 40)
        usual = usual_defense(npc, (), table.state.game.realms[0], rules)
        level = rules.ladder.name(
            npc.sheet.level(usual.trait, rules) if usual.trait else usual.level
        )
        defense = f"{usual.trait} {level}".strip()
        if weapon := loose_weapon(npc.sheet, rules):
            text = _(
                "{name} has no trait for {weapon} and defends at {defense}. Name one below.",
                name=name,
                weapon=weapon.name,
                defense=defense,
            )
        else:
            text = _(
                "{name} has no fighting trait and defends at {defense}. Name one below.",
                name=name,
                defense=defense,
            )
        table.state.say(text, tone="aside", only=GM)
        for trait in traits[: MAX_TRAITS // len(lacking)]:
            label = f"{shorten(trait, 35)} ({name})" if lacking[1:] else shorten(trait, 75)
            offers.append(Offer("fights-with", label, npc.number, short_key(trait), discreet=True))
    return offers
