"""From an attempt to a roll: what it costs, what weighs on it, and the dice."""

from dataclasses import replace
from functools import partial
from typing import Any

from bot.rules import notation
from bot.rules.dice import fudge_dice, read_faces
from bot.rules.refusal import Refusal
from bot.rules.request import on_ladder
from bot.rules.roll import Attempt, Modifier, Modifiers, Roll, stated
from bot.rules.scene import Scene, Thrown
from bot.rules.settings import PHYSICAL_DICE


def paid(scene: Scene[Any], attempt: Attempt, essence: int | None) -> Attempt:
    """Spend Essence on an attempt. It is declared before the dice, and gone whatever they say."""
    if not essence:
        return attempt
    if attempt.who is None:
        scene.game().boosted(essence, scene.rules)
        raise Refusal("Essence comes from a character. Make one with `/character create`.")
    if not on_ladder(attempt):
        raise Refusal("Essence raises a level on the ladder, not numbered dice.")
    sheet, bonus = scene[attempt.who].sheet.boosted(essence, scene.rules)
    scene.update(attempt.who, sheet)
    return replace(attempt.plus(bonus), essence=essence)


def with_physical_dice(scene: Scene[Any], attempt: Attempt, rolled: str | None) -> Attempt:
    if rolled is None:
        return attempt
    if not scene.rules[PHYSICAL_DICE]:
        raise Refusal("This campaign lets the bot roll all the dice. Leave `rolled` out.")
    if attempt.formula:
        raise Refusal("`rolled` takes Fudge dice for a level or a trait, as in `/roll Good`.")
    return replace(attempt, faces=read_faces(rolled, attempt.dice or scene.game.dice))


def weighed(scene: Scene[Any], attempt: Attempt, *, strained: bool = False) -> Roll:
    """The roll before its dice. Wounds and conditions weigh on traits and `strained` levels."""
    roll = partial(
        Roll, who=attempt.who, name=attempt.name, level=attempt.level, basis=attempt.basis
    )
    if attempt.who is None or not (attempt.trait or strained):
        return roll(modifiers=attempt.modifiers)
    character = scene[attempt.who]
    sheet = character.sheet
    if attempt.trait:
        trait = sheet.trait(attempt.trait, scene.rules)
        if trait.level is None:
            raise Refusal(f"{character.name} cannot use {trait.name}: the skill is non-existent.")
        roll = partial(
            roll, trait=trait.name, level=trait.level, unlisted=not sheet.lists(trait.name)
        )
    conditions: Modifiers = tuple(
        Modifier(condition.name, condition.modifier, "sheet" if condition.veiled else "condition")
        for condition in character.conditions.values()
        if condition.affects(attempt.trait, attempt.basis)
    )
    wounds = stated("wounds", sheet.penalty(scene.rules), "wounds")
    return roll(modifiers=attempt.modifiers + conditions + wounds)


def throw(scene: Scene[Any], attempt: Attempt, *, strained: bool = False) -> Roll:
    """Roll an attempt against the sheet as it is now."""
    if attempt.formula:
        return _formula(scene, attempt)
    roll = weighed(scene, attempt, strained=strained)
    count = scene.game.dice if attempt.dice is None else attempt.dice
    faces = attempt.faces or fudge_dice(count, scene.roll_die)
    if faces and not attempt.faces:
        scene.thrown.append(Thrown(attempt.who, faces))
    if attempt.who is not None and (attempt.trait or strained) and (faces or not scene.game.chance):
        conditions = scene[attempt.who].conditions.values()
        used = (c for c in conditions if c.lasts == "roll" and c.affects(roll.trait, roll.basis))
        scene.relieve(attempt.who, *used)
    return replace(roll, faces=faces, physical=bool(attempt.faces))


def opposing(scene: Scene[Any], attempt: Attempt) -> Roll:
    """Roll for someone who is acted upon. One who cannot act stands at Poor, with no dice."""
    if attempt.who is not None and not scene[attempt.who].sheet.can_act(scene.rules):
        return Roll(who=attempt.who, level=scene.game.ladder.poor, helpless=True)
    return throw(scene, attempt, strained=True)


def _formula(scene: Scene[Any], attempt: Attempt) -> Roll:
    total = notation.roll(notation.parse(attempt.formula), scene.roll_die)
    ladder = on_ladder(attempt)
    if total.faces:
        scene.thrown.append(Thrown(attempt.who, total.faces))
    return Roll(
        who=attempt.who,
        name=attempt.name,
        level=total.value - sum(total.faces) + scene.game.ladder.middle * ladder,
        faces=total.faces,
        modifiers=attempt.modifiers,
        formula=attempt.formula,
        working=total.working,
        on_ladder=ladder,
    )
