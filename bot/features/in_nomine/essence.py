"""Essence and dissonance."""

from dataclasses import replace

from bot.features import targets
from bot.features.perform import perform
from bot.features.record import Outcome, record
from bot.features.rolls.terms import MAX_NOTE
from bot.rules.facts import Words
from bot.rules.games.in_nomine import symphony
from bot.rules.games.in_nomine.sheet import UNAWARE, InNomineSheet
from bot.rules.refusal import Refusal, within
from bot.rules.sheet.character import Character
from bot.rules.sheet.labels import MAX_POOL
from bot.rules.text.messages import _, counted
from bot.rules.text.names import named, pick
from bot.table.table import Table

HOURS = ("sunrise", "noon", "sunset")


def _amount(value: int | None, option: str) -> int:
    return within(1 if value is None else value, 1, MAX_POOL, f"`{option}`")


def _note_dissonance(table: Table, target: str, notes: int) -> Outcome:
    state = table.playing(InNomineSheet)
    character = state[table.controlled(target).number]
    sheet = character.sheet.dissonant(notes)
    if not (change := sheet.dissonance - character.sheet.dissonance):
        raise Refusal(
            "{character} has Dissonance {dissonance}, and that is the limit.",
            character=character.name,
            dissonance=sheet.dissonance,
        )
    state.update(character.number, sheet)
    title = f"{character.name} {'takes' if change > 0 else 'sheds'} {counted(abs(change), 'note')}"
    return record(table, title, about=[character.number], secret=character.npc)


def spend(table: Table, points: int, reason: str | None, character: str | None) -> Outcome:
    state = table.playing(InNomineSheet)
    spender = state[table.able(character).number]
    state.update(spender.number, spender.sheet.spent(_amount(points, "points")))
    comment = named(reason, _("A reason"), MAX_NOTE) if reason else ""
    if comment:
        state.record(Words(comment, table.seat.user))
    if not spender.sheet.aware:
        state.say(UNAWARE, tone="aside")
    title = f"{spender.name} spends {points} Essence"
    return record(table, title, about=[spender.number], secret=spender.npc)


def _say_lost(table: Table, before: Character[InNomineSheet], points: int) -> None:
    cap = before.sheet.essence_cap
    if (lost := before.sheet.essence + points - cap) > 0:
        told = _(
            "{lost} Essence is lost: {before} is at the cap, Essence {cap}/{cap}.",
            lost=lost,
            before=before.name,
            cap=cap,
        )
        table.state.say(told, only=before.audience)


def give(table: Table, target: str, points: int | None) -> Outcome:
    state = table.playing(InNomineSheet)
    table.require_gm(_("Only a GM can give Essence."))
    given, points = table.targets(target), _amount(points, "points")
    for each in given:
        sheet: InNomineSheet = each.sheet
        state.update(each.number, sheet.refunded(points))
        _say_lost(table, each, points)
    title = f"{targets.whom(given)} is given {points} Essence"
    return record(table, title, about=[each.number for each in given], secret=given[0].npc)


def regain(table: Table, time: str) -> Outcome:
    state = table.playing(InNomineSheet)
    table.require_gm(_("Only a GM can let time pass."))
    hour = pick(time, HOURS, "time of day")
    for who, character in list(state.cast.items()):
        sheet = character.sheet.refunded(int(character.sheet.hour == hour))
        state.update(who, replace(sheet, located="") if hour == HOURS[0] else sheet)
        if character.sheet.hour == hour and not character.npc:
            _say_lost(table, character, 1)
    state.say("Essence returns to those whose hour it is.", tone="aside")
    return record(table, hour.capitalize())


def roll_dissonance(table: Table, character: str | None, *, secret: bool) -> Outcome:
    action = symphony.dissonance(table.playing(InNomineSheet), table.acting(character).number)
    return perform(table, action, secret=secret)


def add_dissonance(table: Table, target: str, notes: int | None) -> Outcome:
    return _note_dissonance(table, target, _amount(notes, "notes"))


def remove_dissonance(table: Table, target: str, notes: int | None) -> Outcome:
    table.require_gm(_("Only a GM can remove dissonance."))
    return _note_dissonance(table, target, -_amount(notes, "notes"))
