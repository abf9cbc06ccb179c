"""From an attempt to a roll: what it costs, what weighs on it, and the dice."""

from dataclasses import replace
from typing import Any

from bot.rules.actions.roll_parser import on_ladder
from bot.rules.actions.scene import Scene, Thrown
from bot.rules.actions.spending import spent
from bot.rules.dice import formula, notation
from bot.rules.dice.faces import Faces
from bot.rules.dice.methods import DiceMethod, FudgeDice
from bot.rules.dice.roll import Attempt, Modifier, Modifiers, Roll, stated
from bot.rules.refusal import Refusal
from bot.rules.sheet.combat_settings import NPC_DICE
from bot.rules.sheet.common_settings import PHYSICAL_DICE
from bot.rules.sheet.conditions import Condition, Side
from bot.rules.sheet.traits import Trait


def paid(scene: Scene[Any], attempt: Attempt, essence: int | None) -> Attempt:
    """Pay an attempt's costs and Essence, which are gone whatever the dice then say."""
    attempt = spent(scene, attempt)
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
    if attempt.formula or attempt.edge:
        example = scene.rules.ladder.example
        raise Refusal(f"`rolled` takes the dice for a level or a trait, as in `/roll {example}`.")
    dice = scene.rules.dice if attempt.dice is None else FudgeDice(attempt.dice)
    return replace(attempt, faces=dice.read(rolled))


def _dice(scene: Scene[Any], attempt: Attempt) -> DiceMethod:
    if attempt.dice is not None:
        return FudgeDice(attempt.dice)
    return FudgeDice(0) if _spared_dice(scene, attempt) else scene.rules.dice


def _spared_dice(scene: Scene[Any], attempt: Attempt) -> bool:
    return attempt.dice is None and not attempt.faces and spares_dice(scene, attempt.who)


def spares_dice(scene: Scene[Any], who: int | None) -> bool:
    """Whether the house rules leave this character's rolling to the players (Fudge 4.33)."""
    rule = scene.rules[NPC_DICE]
    if rule == "on" or who is None:
        return False
    return scene[who].npc and (rule == "off" or scene[who].sheet.pawn)


def usable(scene: Scene[Any], attempt: Attempt) -> Trait:
    """What an attempt rolls: a trait that exists, or else a bare level."""
    if attempt.who is None or not attempt.trait:
        return Trait("", attempt.level)
    character = scene[attempt.who]
    trait: Trait = character.sheet.trait(attempt.trait, scene.rules)
    if trait.level is None:
        raise Refusal(f"{character.name} cannot use {trait.name}: the skill is non-existent.")
    return trait


def _names(scene: Scene[Any], attempt: Attempt) -> tuple[str, ...]:
    """Every name by which a condition can reach this attempt."""
    return *scene.rules.skills.names_of(attempt.trait), attempt.basis


def _bearing(scene: Scene[Any], attempt: Attempt, side: Side) -> list[Condition]:
    """The conditions that weigh on an attempt."""
    return [
        condition
        for condition in scene[attempt.who].conditions.values()
        if condition.weighs
        and condition.side in ("", side)
        and condition.affects(*_names(scene, attempt), side=side)
    ]


def _burdens(scene: Scene[Any], attempt: Attempt, bearing: list[Condition]) -> Modifiers:
    character = scene[attempt.who]
    conditions: Modifiers = tuple(
        Modifier(c.name, c.modifier, "secret" if c.secret else "sheet" if c.veiled else "condition")
        for c in bearing
    )
    return conditions + stated("wounds", character.sheet.penalty(scene.rules), "wounds")


def throw(scene: Scene[Any], attempt: Attempt, *, side: Side = "") -> Roll:
    """Roll an attempt. Wounds and conditions weigh on a trait or a level, and not on typed dice."""
    if attempt.formula:
        return _formula(scene, attempt)
    who, trait, modifiers = attempt.who, usable(scene, attempt), attempt.modifiers
    dice = _dice(scene, attempt)
    faces = attempt.faces or dice.throw(scene.roll_die)
    method = dice.key if dice == scene.rules.dice else ""
    if faces and not attempt.faces:
        scene.thrown.append(Thrown(who, faces, method=method))
    spare: Faces = ()
    if faces and attempt.edge:
        spare = dice.throw(scene.roll_die)
        scene.thrown.append(Thrown(who, spare, method=method))
        if (dice.natural(spare) - dice.natural(faces)) * attempt.edge > 0:
            faces, spare = spare, faces
    if who is not None and not attempt.only_dice:
        bearing = _bearing(scene, attempt, side)
        modifiers += _burdens(scene, attempt, bearing)
        # Where dice are the rule, a check without them does not use up a bonus for one roll.
        if faces or side or not scene.game.chance or _spared_dice(scene, attempt):
            scene.relieve(who, *(c for c in bearing if c.lasts == "roll"))
    return Roll(
        who=who,
        name=attempt.name,
        trait=trait.name,
        level=trait.level or 0,
        basis=attempt.basis,
        faces=faces,
        method=method,
        modifiers=modifiers,
        bare=attempt.only_dice and bool(faces),
        edge=attempt.edge,
        spare=spare,
        note=attempt.note,
        physical=bool(attempt.faces),
        unlisted=bool(trait.name) and not scene[who].sheet.lists(trait.name, scene.rules),
    )


def opposing(scene: Scene[Any], attempt: Attempt, *, side: Side = "") -> Roll:
    """Roll for someone who is acted upon. One who cannot act stands at Poor, with no dice."""
    if attempt.who is not None and not scene[attempt.who].can_act(scene.rules):
        return Roll(who=attempt.who, level=scene.rules.ladder.poor, helpless=True)
    return throw(scene, attempt, side=side)


def _formula(scene: Scene[Any], attempt: Attempt) -> Roll:
    total = formula.roll(notation.parse(attempt.formula), scene.roll_die)
    ladder = on_ladder(attempt)
    if total.faces:
        scene.thrown.append(Thrown(attempt.who, total.faces))
    return Roll(
        who=attempt.who,
        name=attempt.name,
        level=total.value - sum(total.faces) + scene.rules.ladder.middle * ladder,
        faces=total.faces,
        modifiers=attempt.modifiers,
        formula=attempt.formula,
        working=total.working,
        note=attempt.note,
        on_ladder=ladder,
    )
