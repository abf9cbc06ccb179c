"""A GM's change to the trait that a target defended with. The dice stay as they fell."""

from collections.abc import Mapping
from dataclasses import replace

from bot.rules.actions.action import Action
from bot.rules.actions.arms import confined, weapon_for
from bot.rules.actions.attack import Attack
from bot.rules.actions.contest import one_side, wielded
from bot.rules.actions.defense import dodges, shielding
from bot.rules.actions.rolling import paid, throw
from bot.rules.actions.spending import loaded
from bot.rules.actions.volley import attacks_in, with_attacks
from bot.rules.dice.roll import Attempt, Roll
from bot.rules.refusal import Refusal
from bot.table.table import Table


def with_defenses(table: Table, action: Action, defenses: Mapping[int, str]) -> Action:
    """Give it once the first result is taken back, since the new trait's weapon may have a cost."""
    if not defenses:
        return action
    attacks = attacks_in(action)
    if not attacks:
        raise Refusal("Only the target of an attack has a `defense`. Leave it out.")
    if len(attacks) > 1 and len(defenses) == len(action.rolls):
        raise Refusal("That attack has several targets. Name the defender in `character`.")
    for sides, attack in attacks.items():
        if typed := next((defenses[side] for side in sides if side in defenses), None):
            attacks[sides] = _defend_with(table, attack, typed)
    return with_attacks(action, attacks.values())


def _defend_with(table: Table, attack: Attack, typed: str) -> Attack:
    state, rules, old = table.state, table.rules, attack.rolls[-1]
    target, realm = state[old.who], attack.realm
    if old.helpless:
        raise Refusal("{target} made no defense there. Leave `defense` out.", target=target.name)
    attempt = wielded(state, one_side(state, target.number, typed), typed)
    confined(attempt, state.game.combat_traits(realm), realm)
    roll = _change_trait(table, old, paid(state, attempt, None))
    if roll == old:
        return attack
    # One who was too dazed to strike back still is.
    dazed = attack.passive and not dodges(target.sheet, old.trait, realm, rules)
    passive = attack.exchange and (
        dazed or dodges(target.sheet, roll.trait, realm, rules) or not target.can_attack(rules)
    )
    changed = replace(attack, passive=passive)
    if changed.strikes_back != attack.strikes_back:
        roll = roll.without("shield")
        if changed.strikes_back and not state.game.combat_traits(realm):
            bearers = (state[each.who].sheet for each in attack.rolls[:-1])
            roll = roll.plus(shielding(bearers, shot=attack.shot))
    was, weapon = (weapon_for(target.sheet, r.trait, rules, close=True) for r in (old, roll))
    factors = attack.factors[-1]
    if weapon != was:
        if weapon and weapon.costs and attack.exchange and not passive:
            weapon = loaded(state, target.number, weapon)
        factors = replace(factors, offense=target.sheet.offense(weapon, realm, rules))
    return replace(
        changed, rolls=(*attack.rolls[:-1], roll), factors=(*attack.factors[:-1], factors)
    )


def _change_trait(table: Table, old: Roll, attempt: Attempt) -> Roll:
    """Return the same dice and modifiers, but for conditions that bear on only one trait."""
    former = Attempt(who=old.who, trait=old.trait, basis=old.basis)
    usable = table.state[old.who].sheet.trait(old.trait, table.rules).level is not None
    was, now = (
        # Without dice, and on a copy of the cast, so that nothing is rolled or used up.
        throw(
            replace(table.state, cast=dict(table.state.cast)),
            replace(each, dice=0),
            side="defense",
        )
        for each in (former if usable else Attempt(who=old.who), attempt)
    )
    kept = (m for m in old.modifiers if m in now.modifiers or m not in was.modifiers)
    added = (m for m in now.modifiers if m not in was.modifiers and m not in old.modifiers)
    return replace(
        old,
        trait=now.trait,
        level=now.level,
        basis=now.basis,
        unlisted=now.unlisted,
        modifiers=(*kept, *added),
    )
