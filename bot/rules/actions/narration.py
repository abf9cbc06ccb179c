"""Putting rolls into words, for the card and for **Why?**."""

from dataclasses import replace
from typing import Any

from bot.rules.actions.rolling import spares_dice
from bot.rules.actions.state import GameState
from bot.rules.dice import formula, notation
from bot.rules.dice.roll import Modifiers, Roll, Source, stated, total
from bot.rules.facts import GM
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, format_number, format_signed

_RULES: dict[Source, str] = {
    "wounds": N_("Only the worst wound penalty counts, and it applies to every trait and level."),
    "condition": N_("A condition applies to each trait it names, or to all if it names none."),
    "shield": N_(
        "A shield comes off the opponent's trait. A (melee) one stops no shot (Fudge 4.31)."
    ),
    "outnumbered": N_("A lone fighter is −1 for each foe past the first (Fudge 4.34)."),
    "gm": N_("The GM adjusted this roll; the dice are the same."),
}


def name_of(state: GameState[Any], roll: Roll) -> str:
    return roll.name if roll.who is None else state[roll.who].name


def spoken(state: GameState[Any], roll: Roll, level: int) -> str:
    """A level on the scale that this roll is read on."""
    return state.rules.ladder.name(level) if roll.on_ladder else format_number(level)


def format_total(state: GameState[Any], roll: Roll, level: int) -> str:
    """Return `total +3` for typed Fudge dice that come to this level, and otherwise nothing."""
    typed = roll.bare or (roll.formula and roll.on_ladder)
    return f"total {format_signed(level - state.rules.ladder.middle)}" if typed else ""


def format_dice(roll: Roll) -> str:
    """Return the dice that were typed, as in `4dF+2`, or nothing for a level or a trait."""
    if not roll.bare:
        return roll.formula
    bonus = roll.drawing_on("stated")
    return f"{roll.dice.name}{format_signed(bonus) if bonus else ''}"


def outward(modifiers: Modifiers) -> Modifiers:
    """An NPC's modifiers as players see them: those from its sheet are one sum."""
    veiled = tuple(modifier for modifier in modifiers if modifier.from_sheet)
    return tuple(m for m in modifiers if not m.from_sheet) + stated("other", total(veiled))


def roll_line(state: GameState[Any], roll: Roll, *, named: bool = True, trait: bool = True) -> Line:
    """`Bill · Sword Good → Great`, with its dice and modifiers."""
    subject, dice = _arithmetic(state, roll if trait else replace(roll, trait=""))
    result = spoken(state, roll, roll.result), format_total(state, roll, roll.result)
    return Line(
        f"{name_of(state, roll)} · {subject}" if named else subject,
        f"→ {' · '.join(filter(None, result))}",
        " · ".join(filter(None, [dice, *map(str, _seen_modifiers(state, roll))])),
        tone="roll",
    )


def omen_line(state: GameState[Any], roll: Roll, *, named: bool = True) -> Line | None:
    """What the game makes of a critical, if this roll is one."""
    if not roll.critical:
        return None
    sheet = state.game() if roll.who is None else state[roll.who].sheet
    omen = sheet.omen(roll.critical, state.rules, outward=roll.who is None or state[roll.who].npc)
    whose = f"({name_of(state, roll)})" if named else ""
    return Line("✨" if roll.critical > 0 else "💥", omen, whose, tone="alarm") if omen else None


def _seen_modifiers(state: GameState[Any], roll: Roll) -> Modifiers:
    npc = roll.who is not None and state[roll.who].npc
    return outward(roll.modifiers) if npc else roll.modifiers


def concealed(state: GameState[Any], roll: Roll) -> bool:
    """Whether this roll's arithmetic would give a secret away."""
    return roll.secretly_modified or _has_secret_level(state, roll)


def _has_secret_level(state: GameState[Any], roll: Roll) -> bool:
    """Whether this roll's level or penalty is an NPC's secret, which its dice would give away."""
    if roll.who is None or not state[roll.who].npc:
        return False
    sheet, weighed = state[roll.who].sheet, not (roll.formula or roll.bare or roll.helpless)
    return bool(sheet.conceals(roll.trait) or (weighed and sheet.conceals_penalty(state.rules)))


def unspeakable(state: GameState[Any], roll: Roll) -> bool:
    """Whether even its result would tell: with no dice, or with dice that an omen announces."""
    return _has_secret_level(state, roll) and (not roll.faces or omen_line(state, roll) is not None)


def result_line(state: GameState[Any], roll: Roll, subject: str, *, named: bool = True) -> Line:
    """`Vane · Will → Great`, with no level, dice or modifiers."""
    text = " · ".join(filter(None, [name_of(state, roll) if named else "", subject]))
    if unspeakable(state, roll):
        return Line(text, tail="Only the GM sees the result", tone="roll")
    return Line(text, f"→ {spoken(state, roll, roll.result)}", tone="roll")


def show(
    state: GameState[Any],
    roll: Roll,
    *,
    failed: bool,
    named: bool = True,
    instead: Line | None = None,
) -> None:
    """Say a roll and all that goes with it. Players see only `instead`, if there is one."""
    if instead is None and concealed(state, roll):
        instead = result_line(state, roll, roll.trait, named=named)
    if instead is None:
        _show_in_full(state, roll, failed=failed, named=named)
        return
    state.facts.append(instead)
    if roll.note and roll.secretly_modified:
        state.say(roll.note, tone="aside")
        roll = replace(roll, note="")
    if omen := omen_line(state, roll, named=named):
        state.facts.append(omen)
    said, explained = len(state.facts), len(state.reasons)
    _show_in_full(state, roll, failed=failed, named=named)
    state.facts[said:] = [line for line in state.facts[said:] if line != omen]
    state.veil(said, explained)
    state.explain(f"Only the GM sees how {name_of(state, roll)}'s result came about.")
    state.thrown[:] = [replace(t, veiled=True) if t.who == roll.who else t for t in state.thrown]


def _show_in_full(state: GameState[Any], roll: Roll, *, failed: bool, named: bool) -> None:
    """Its arithmetic, its omen and its aftermath."""
    character = None if roll.who is None else state[roll.who]
    state.facts.append(roll_line(state, roll, named=named))
    if roll.note:
        state.say(roll.note, tone="aside")
    for sentence in formula.legend(notation.parse(roll.formula)) if roll.formula else ():
        state.say(sentence, tone="aside")
    if roll.physical:
        state.say("Rolled with physical dice.", tone="aside")
    if roll.unlisted:
        what = f"{roll.trait} is not" if roll.trait else "No fighting trait is"
        state.say(f"{what} on the sheet, so it takes its default.", tone="aside")
    if omen := omen_line(state, roll, named=named):
        state.facts.append(omen)
        state.explain("Only a natural 4 or more on the dice, either way, counts (Fudge 3.6).")
    _explain(state, roll, _seen_modifiers(state, roll))
    if character:
        sheet = character.sheet
        for remark in sheet.remarks(roll):
            state.say(remark, tone="aside", only=character.audience)
        after = sheet.after(roll, failed=failed)
        state.update(character.number, after)
        if character.npc and (notice := after.news_since(sheet)):
            state.tell_gm(character.number, notice)


def _arithmetic(state: GameState[Any], roll: Roll) -> tuple[str, str]:
    """What was rolled, and what the dice showed."""
    if roll.working:
        return roll.formula, roll.working
    if roll.trait and not (roll.faces or roll.modifiers):
        return roll.trait, ""
    subject = "cannot act, so" if roll.helpless else roll.trait
    dice = f"{roll.dice.drawn(roll.faces)} {format_signed(roll.natural)}" if roll.faces else ""
    if roll.spare:
        other = f"{roll.dice.drawn(roll.spare)} {format_signed(roll.dice.natural(roll.spare))}"
        dice += f" · {'advantage' if roll.edge > 0 else 'disadvantage'}, in place of {other}"
    return format_dice(roll) or f"{subject} {state.rules.ladder.name(roll.level)}".strip(), dice


def _explain(state: GameState[Any], roll: Roll, modifiers: Modifiers) -> None:
    name, result = name_of(state, roll), spoken(state, roll, roll.result)
    if roll.working:
        state.explain(f"{name}: {roll.formula} fell as {roll.working}, which makes {result}.")
    else:
        start = f"{roll.trait} {state.rules.ladder.name(roll.level)}".strip()
        dice = f"dice {format_signed(roll.natural)}" if roll.faces else "no dice"
        terms = ", ".join(
            [f"{start} counts {format_number(roll.level)}", dice, *map(str, modifiers)]
        )
        state.explain(
            f"{name}: {terms}. That makes {format_number(roll.result)}, which is {result}."
        )
    if not (roll.faces or roll.helpless or roll.working) and spares_dice(state, roll.who):
        state.explain("By a house rule, this NPC's result is its level and modifiers (Fudge 4.33).")
    if roll.bare and roll.who is not None:
        state.explain("No wound or condition applies to dice with no level or trait.")
    if roll.helpless:
        state.explain(
            state.rules.worded("A character who cannot act defends at {poor}, with no dice.")
        )
    for source in dict.fromkeys(modifier.source for modifier in modifiers):
        if rule := (_RULES | state.game.modifier_rules).get(source):
            state.explain(rule)
    if veiled := [str(m) for m in roll.modifiers if m not in modifiers]:
        state.explain(f"From {name}'s sheet: {', '.join(veiled)}.", only=GM)
