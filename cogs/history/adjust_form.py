"""The last menu of **Adjust**: what can be waived, and how an attack could have been made."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import Any

from discord import ui

from bot.features.history.adjust import OUTCOMES, Adjustment
from bot.rules.actions.action import Action
from bot.rules.actions.attack import Attack
from bot.rules.actions.damage import Harm
from bot.rules.actions.defense import possible_defenses
from bot.rules.actions.narration import name_of
from bot.rules.actions.tactics import ATTACKING, MAX_STANCE, answering_maneuvers
from bot.rules.actions.volley import attacks_in
from bot.rules.refusal import Refusal
from bot.rules.sheet.combat_settings import STANCES
from bot.rules.text.messages import format_signed, shorten
from bot.rules.text.names import fold
from bot.table.entry import Entry
from bot.table.table import Table
from bot.ui.drawing.forms import Filled, choice_field, number_in, text_field, text_in
from cogs.combat.tactics_menus import rated

FIRST_DEFENSES = 6
"""How many other defenses come before the tactics. The rest come after them."""


@dataclass(frozen=True)
class Choice:
    label: str
    change: Adjustment
    unchosen: Adjustment | None = None
    """For a choice that holds already, and so starts out chosen: what leaving it out means."""


def camps(action: Action) -> list[Sequence[int]]:
    """The sides of an action's rolls, as those who act and those who answer."""
    if attacks := attacks_in(action):
        return [[n for sides in attacks for n in sides[:-1]], [sides[-1] for sides in attacks]]
    return [[side] for side in range(min(len(action.rolls), 2))]


def camp_names(table: Table, action: Action) -> list[str]:
    return [
        plural if len(sides) > 1 else shorten(name_of(table.state, action.rolls[sides[0]]))
        for sides, plural in zip(camps(action), ("the attackers", "the targets"), strict=False)
    ]


def choices_for(table: Table, entry: Entry, action: Action) -> dict[str, Choice]:
    """The likeliest come first, since a menu shows only so many."""
    choices = {}
    if entry.wounded or action.spared:
        restored = Adjustment(spared=False) if action.spared else None
        choices["wound"] = Choice("Waive the wound", Adjustment(spared=True), restored)
    for side, roll in enumerate(action.rolls):
        if roll.drawing_on("wounds"):
            label = f"Waive {name_of(table.state, roll)}'s wound penalty"
            choices[str(side)] = Choice(label, Adjustment(unhindered=frozenset([side])))
    if attacks := attacks_in(action):
        choices["unaware"] = _unaware(table, action, list(attacks.values()))
        choices |= _waived_tactics(table, attacks)
        defenses = _other_defenses(table, attacks)
        choices |= defenses[:FIRST_DEFENSES]
        choices |= _other_tactics(table, action, list(attacks.values()))
        choices |= defenses[FIRST_DEFENSES:]
    return choices


def _unaware(table: Table, action: Action, attacks: list[Attack]) -> Choice:
    targets, name = camps(action)[1], camp_names(table, action)[1]
    caught, aware = (Adjustment(unaware=dict.fromkeys(targets, on)) for on in (True, False))
    held = all(attack.unaware for attack in attacks)
    return Choice(f"Unaware: no defense for {name}", caught, aware if held else None)


def _waived_tactics(table: Table, attacks: dict[range, Attack]) -> Iterator[tuple[str, Choice]]:
    for sides, attack in attacks.items():
        for side, roll, factors in zip(sides, attack.rolls, attack.factors, strict=True):
            if maneuver := factors.tactics.maneuver:
                label = f"Waive {name_of(table.state, roll)}'s {maneuver}"
                yield f"maneuver-{side}", Choice(label, Adjustment(maneuvers={side: "none"}))
            if factors.tactics.limit is not None:
                yield "limit", Choice("Waive the limit on the wound", Adjustment(limit="none"))


def _other_defenses(table: Table, attacks: dict[range, Attack]) -> list[tuple[str, Choice]]:
    """Each target's likeliest comes before any target's next."""
    found = []
    for sides, attack in attacks.items():
        roll = attack.rolls[-1]
        if roll.helpless:
            continue
        target, side = table.state[roll.who], sides[-1]
        names = possible_defenses(target.sheet, attack.realm, table.rules)
        for place, name in enumerate(name for name in names if fold(name) != fold(roll.trait)):
            trait = rated(target.sheet, name, table.rules)
            change = Adjustment(defenses={side: f'"{name}"'})
            choice = Choice(f"{shorten(target.name, 30)} defends with {trait}", change)
            found.append((place, f"defense {side} {place}", choice))
    return [(key, choice) for _, key, choice in sorted(found, key=lambda each: each[0])]


def _other_tactics(
    table: Table, action: Action, attacks: list[Attack]
) -> Iterator[tuple[str, Choice]]:
    exchange = all(attack.exchange for attack in attacks)
    tactics = [factors.tactics for attack in attacks for factors in attack.factors]
    stances = range(MAX_STANCE, -MAX_STANCE - 1, -1) if exchange and table.rules[STANCES] else ()
    maneuvers = ATTACKING, answering_maneuvers(exchange=exchange)
    for place, (sides, name) in enumerate(
        zip(camps(action), camp_names(table, action), strict=True)
    ):
        if any(action.rolls[side].helpless for side in sides):
            continue
        for maneuver in maneuvers[place]:
            if any(tactics[side].maneuver != maneuver for side in sides):
                change = Adjustment(maneuvers=dict.fromkeys(sides, maneuver))
                yield f"{maneuver} {place}", Choice(f"{maneuver.capitalize()} for {name}", change)
        for stance in stances:
            if any(tactics[side].stance != stance for side in sides):
                label = f"Stance {format_signed(stance)} for {name}"
                change = Adjustment(stances=dict.fromkeys(sides, stance))
                yield f"stance {stance} {place}", Choice(label, change)
    for rank, wound in enumerate(table.rules.track.wounds):
        yield f"limit {rank}", Choice(f"Limit: {wound.name} at worst", Adjustment(limit=wound.name))


def with_chosen(base: Adjustment, choices: dict[str, Choice], chosen: Sequence[str]) -> Adjustment:
    changes = (
        choice.change if key in chosen else choice.unchosen for key, choice in choices.items()
    )
    for change in filter(None, changes):
        if (
            base.maneuvers.keys() & change.maneuvers.keys()
            or base.stances.keys() & change.stances.keys()
            or base.defenses.keys() & change.defenses.keys()
            or (base.limit and change.limit)
        ):
            raise Refusal(
                "Choose at most one maneuver, stance and defense for each side, and one limit."
            )
        base = replace(
            base,
            spared=base.spared if change.spared is None else change.spared,
            unhindered=base.unhindered | change.unhindered,
            unaware=base.unaware | change.unaware,
            maneuvers=base.maneuvers | change.maneuvers,
            stances=base.stances | change.stances,
            defenses=base.defenses | change.defenses,
            limit=base.limit or change.limit,
        )
    return base


_HINT = "such as 1 or -2"


def adjust_fields(table: Table, action: Action, choices: dict[str, Choice]) -> list[ui.Label[Any]]:
    if isinstance(action, Harm):
        fields = [
            text_field("modifier-0", "Add to the damage", str(action.extra or ""), hint=_HINT)
        ]
    else:
        fields = [text_field("vs", "Difficulty", hint="Empty keeps it; “none” removes it")]
        names = camp_names(table, action)
        for place, sides in enumerate(camps(action)):
            earlier = str(action.rolls[sides[0]].drawing_on("gm") or "")
            label = f"Modifier for {names[place]}"
            fields.append(text_field(f"modifier-{place}", label, earlier, hint=_HINT))
        chosen = [word for word, value in OUTCOMES.items() if value == action.decided]
        outcomes = {word: word.capitalize() for word in OUTCOMES}
        fields.append(choice_field("outcome", f"Outcome for {names[0]}", outcomes, chosen))
    if choices:
        labels = {key: choice.label for key, choice in choices.items()}
        held = [key for key, choice in choices.items() if choice.unchosen]
        fields.append(choice_field("waive", "Waive or change", labels, held, many=True))
    return fields


def adjustment_in(filled: Filled, action: Action, choices: dict[str, Choice]) -> Adjustment:
    modifiers = {}
    if isinstance(action, Harm):
        modifiers[0] = number_in(filled, "modifier-0") or 0
    for place, sides in enumerate(camps(action)):
        value = number_in(filled, f"modifier-{place}") or 0
        # A shared field that is left alone keeps what `/adjust` gave to any one of the foes.
        if value != action.rolls[sides[0]].drawing_on("gm"):
            modifiers |= dict.fromkeys(sides, value)
    typed = Adjustment(
        vs=text_in(filled, "vs"), modifiers=modifiers, outcome=text_in(filled, "outcome")
    )
    return with_chosen(typed, choices, filled.get("waive", []))
