"""A victim's roll against a power, and how much of it the table may see."""

from dataclasses import replace

from bot.rules.actions.action import Response
from bot.rules.actions.contest import answering
from bot.rules.actions.narration import omen_line, result_line, show
from bot.rules.actions.state import GameState
from bot.rules.dice.roll import Attempt, Modifiers, Roll, stated
from bot.rules.games.in_nomine.beings import BLESSED
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.refusal import Refusal
from bot.rules.text.names import fold


def blessing(sheet: InNomineSheet) -> Modifiers:
    """What Blessed adds to Will against powers and persuasion (IN 1.331)."""
    return stated(BLESSED, 4 if sheet.advantage(BLESSED) else 0, "sheet")


def resisting(
    state: GameState[InNomineSheet], who: int, trait: str, response: Response, bonus: Modifiers = ()
) -> Attempt:
    """A victim's attempt, with any Essence paid. The rules choose its trait."""
    attempt = answering(state, Attempt(who=who, trait=trait), response)
    if fold(attempt.trait) != fold(trait):
        raise Refusal("The rules choose the trait that meets this. Leave `with` out.")
    blessed = blessing(state[who].sheet) if trait == "Will" else ()
    return attempt.plus(blessed + bonus)


def resistance_verdict(victim: str, *, resisted: bool) -> str:
    return "Resisted" if resisted else f"{victim} fails to resist"


def show_resistance(
    state: GameState[InNomineSheet],
    roll: Roll,
    user: int | None,
    *,
    failed: bool,
    telling: bool = False,
) -> None:
    """Show a victim's roll, but never a bonus that would say what either side is.

    Against an NPC every power is told alike, with no dice, since the odd one would stand out.
    """
    victim = state[roll.who]
    if roll.helpless or not (state[user].npc or (victim.npc and telling)):
        show(state, roll, failed=failed)
        return
    # Perception in the place of Will would say as much as a bonus does.
    order = victim.sheet.order
    unnamed = victim.npc or (order is not None and order.senses_theft)
    keen = order is not None and (order.sees_lies or order.senses_theft)
    subject = "resisting" if unnamed else f"{roll.trait} {state.rules.ladder.name(roll.level)}"
    line = result_line(state, roll, subject)
    if omen_line(state, roll) or (keen and not victim.npc):
        # An Intervention tells the dice, and the result would then tell the bonus. So would a
        # result that Will alone cannot reach.
        line = replace(line, strong="")
    if not victim.npc:
        known = (
            modifier
            for modifier in roll.modifiers
            if modifier.source not in ("sheet", "secret")
            or (modifier.name == BLESSED and not unnamed)
        )
        line = replace(line, tail=" · ".join(map(str, known)))
    show(state, roll, failed=failed, instead=line)
