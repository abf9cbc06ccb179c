"""The GM's second thoughts on whether a target saw the blow coming."""

from collections.abc import Mapping
from dataclasses import replace

from bot.rules.actions.action import Action
from bot.rules.actions.attack import Attack, Guard
from bot.rules.actions.declared_attack import Assailant, DeclaredAttack
from bot.rules.actions.rolling import spares_dice
from bot.rules.actions.tactics import Tactics
from bot.rules.actions.volley import attacks_in, with_attacks
from bot.rules.dice.roll import Attempt, stated
from bot.rules.refusal import Refusal
from bot.rules.sheet.combat_settings import STANCES
from bot.table.commands.fighting.attackers import audience_of
from bot.table.commands.rolling.terms import dice_of
from bot.table.table import Table


def switched(action: Action, unaware: Mapping[int, bool]) -> list[range]:
    """The sides of each attack whose target is to be otherwise than they were."""
    attacks = attacks_in(action)
    if unaware and not attacks:
        raise Refusal("Only the target of an attack can be `unaware`. Leave it out.")
    return [
        sides
        for sides, attack in attacks.items()
        if any(unaware.get(side, attack.unaware) != attack.unaware for side in sides)
    ]


def with_awareness(table: Table, action: Action, switching: list[range]) -> Action:
    """Give it once the first result is taken back, since a defense may have to be rolled."""
    if not switching:
        return action
    attacks = attacks_in(action)
    for sides in switching:
        attack = attacks[sides]
        if attack.unaware:
            guard = attack.set_aside or _late_guard(table, attack)
            if given := attack.rolls[-1].drawing_on("gm"):
                guard = replace(
                    guard, roll=guard.roll.without("gm").plus(stated("GM", given, "gm"))
                )
            attacks[sides] = attack.defended(guard)
        else:
            attacks[sides] = attack.undefended(table.rules.ladder.poor)
    return with_attacks(action, attacks.values())


def _late_guard(table: Table, attack: Attack) -> Guard:
    """The defense that the target would have made, had nobody chosen anything."""
    scene, (*rolls, stand_in) = table.scene, attack.rolls
    target = scene[stand_in.who]
    melee = not (attack.shot or scene.game.combat_traits(attack.realm))
    stances = melee and table.rules[STANCES]
    chance = None if spares_dice(scene, rolls[0].who) else bool(rolls[0].faces)
    first, *allies = (
        Assailant(
            Attempt(who=roll.who, trait=roll.trait),
            tactics=Tactics(stance=scene[roll.who].sheet.stance if stances else 0),
        )
        for roll in rolls
    )
    declared = DeclaredAttack(
        actor=first.attempt,
        target=Attempt(who=target.number, dice=dice_of(table, chance)),
        exchange=not attack.shot and (stances or scene.game.exchanges(table.rules)),
        realm=attack.realm,
        shot=attack.shot,
        stances=stances,
    )
    only = audience_of(scene[who] for who in attack.parties)
    scene.say(f"{target.name} defends after all, in the usual way.", tone="aside", only=only)
    return declared.by(first, *allies).usual_guard(scene)
