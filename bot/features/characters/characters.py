"""Who is in the campaign: making, changing and removing characters."""

from collections.abc import Callable
from dataclasses import replace
from itertools import count
from typing import Any

from bot.features.characters import earned, proposals, switching
from bot.features.combat.turns import drop_absentees
from bot.features.record import Outcome, record
from bot.features.reminders.answers import withdraw
from bot.rules.facts import GM
from bot.rules.refusal import Refusal
from bot.rules.sheet.belongings import layered_armor
from bot.rules.sheet.character import Character
from bot.rules.sheet.common_settings import SHEETS
from bot.rules.sheet.private_notes import GM_NOTES, PRIVATE_NOTES, SECRET
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.lines import Line, Section
from bot.rules.text.messages import N_, _, join_and
from bot.rules.text.names import MAX_NAME, fold, named
from bot.table.campaign import Call, Challenge, Proposal, Ruling
from bot.table.entry import Alias, Offer
from bot.table.table import Table
from bot.table.visibility import audience_of

MAX_CHARACTERS = 1_000
MAX_OWN_CHARACTERS = 50
MY_SHEET = Offer("my-sheet", N_("My sheet"))
GM_NOTES_DROPPED = N_("The GM notes in that sheet are left out, since only a GM can write them.")


def require_open_sheets(table: Table) -> None:
    if table.rules[SHEETS] == "locked" and not table.gm:
        raise Refusal("Sheets are locked in this campaign. Ask a GM to make the change.")


def require_same_gm_notes(table: Table, before: Sheet, typed: Sheet) -> None:
    if not table.gm and typed.gm_notes != before.gm_notes:
        raise Refusal(
            "Only a GM can write or remove `GM notes`. What you put under `Secret` is read only "
            "by you and the GMs."
        )


def sheet_to_edit(table: Table, character: Character[Any]) -> Sheet:
    """Return what typed changes apply to. A player's edit cannot tell if there are GM notes."""
    sheet: Sheet = character.sheet
    return sheet if table.gm else replace(sheet, gm_notes="withheld")


def drop_gm_notes(table: Table, sheet: Sheet) -> Sheet:
    """Return a sheet from elsewhere as this person may bring it in, and tell them what it lost."""
    if table.gm or not sheet.gm_notes:
        return sheet
    table.state.say(GM_NOTES_DROPPED, tone="aside", only=table.seat.user)
    return GM_NOTES.cleared(sheet)


def require_room(table: Table) -> None:
    if len(table.state.cast) >= MAX_CHARACTERS:
        raise Refusal(
            "A campaign can have {limit:,} characters. Remove some first.", limit=MAX_CHARACTERS
        )


def has_room_for_own(table: Table) -> bool:
    return sum(c.owner == table.seat.user for c in table.party) < MAX_OWN_CHARACTERS


def require_room_for_own(table: Table) -> None:
    earned.require_first_character(table)
    if not has_room_for_own(table):
        raise Refusal(
            "One player can have {limit} characters. Delete one first.", limit=MAX_OWN_CHARACTERS
        )


def free_name(table: Table, typed: str, keeper: int | None = None) -> str:
    """A name that nobody but `keeper` has."""
    name = named(typed)
    taken = {fold(character.name): character for character in table.state.cast.values()}
    holder = taken.get(fold(name))
    if holder is None or holder.number == keeper:
        return name
    if not table.viewer.sees_character(holder):
        # Refusing would tell a player who is hidden, so the NPC gives way.
        stem = holder.name[: MAX_NAME - 12]
        spares = (f"{stem} (NPC {n})" if n > 1 else f"{stem} (NPC)" for n in count(1))
        table.state.put(replace(holder, name=next(n for n in spares if fold(n) not in taken)))
        return name
    raise Refusal(
        "There is already a character named {holder} here. "
        "Choose another name, or use `/character edit`.",
        holder=holder.name,
    )


def enroll(
    table: Table, name: str, sheet: Sheet, *, owner: int | None = None, hidden: bool = False
) -> Character[Any]:
    require_room(table)
    name, number = free_name(table, name), table.campaign.last_character + 1
    table.change(last_character=number)
    character = Character(
        number=number, name=name, sheet=sheet.settled(table.rules), owner=owner, hidden=hidden
    )
    table.state.put(character)
    return character


def described(character: Character[Any], rules: Ruleset) -> list[Line]:
    """A whole sheet: what it lists, its tracks and pools, and what it breaks.

    Its private parts are marked with their readers. Outside the journal, a `Viewer` filters them.
    """
    lines = [line for section in character.sheet.sections(rules) for line in section.lines()]
    lines += _private_lines(character.sheet, type(character.sheet)(), rules, character.owner)
    gauges = character.gauges(rules)
    lines += [Line(gauge.text, brief=gauge.brief) for gauge in gauges if gauge.wide and gauge.text]
    lines.append(Line(" · ".join(gauge.text for gauge in gauges if not gauge.wide)))
    if character.secret_conditions:
        lines.append(Line(character.secret_conditions, only=GM))
    return lines + _advice(_notes(character.sheet, rules))


def bonds_of(table: Table, character: Character[Any]) -> list[str]:
    """The holds that a character has, naming only those whom this person can see."""
    others = {other.number: other.name for other in table.visible}
    return [
        bond.spoken(others.get(bond.other, "someone out of sight"))
        for bond in character.bonds.values()
    ]


def _notes(sheet: Sheet, rules: Ruleset) -> list[str]:
    return list(filter(None, [*sheet.warnings(rules), layered_armor(sheet, rules)]))


def _advice(warnings: list[str]) -> list[Line]:
    return [Line(_("Note: {warning}", warning=warning), tone="aside") for warning in warnings]


def lost_boxes(old: Sheet, new: Sheet, rules: Ruleset) -> list[str]:
    """An edit neither heals nor worsens a wound, so it says when it takes away a marked box."""
    track = new.track(rules)
    if track == old.track(rules) or not new.marks_boxes(rules):
        return []
    names = join_and(wound.name for wound in track.overfull(new.wounds))
    return (
        [_("{names}: there are more wounds than boxes. All stay until healed.", names=names)]
        if names
        else []
    )


def _private_lines(
    sheet: Sheet, other: Sheet, rules: Ruleset, owner: int | None, title: str = "{label}"
) -> list[Line]:
    """Return the private notes that `other` lacks, each marked for those who may read it."""
    lines = []
    for label in PRIVATE_NOTES:
        known = set(label.written(other, rules))
        if texts := tuple(text for text in label.written(sheet, rules) if text not in known):
            section = Section(title.format(label=label.name), texts, inline=False)
            lines += section.lines(audience_of(label, owner))
    return lines


def differences(
    old: Sheet, new: Sheet, rules: Ruleset, *, author: int | None = None, owner: int | None = None
) -> list[Line]:
    """What an edit adds and removes, but for wounds and pools. An `author` alone sees what goes.

    A change to the Secret is for the GMs and the sheet's `owner`.
    """
    was, now = (
        dict.fromkeys(
            (section.title, item) for section in s.sections(rules) for item in section.items
        )
        for s in (old, new)
    )
    added = Section(_("Now"), tuple(item for title, item in now if (title, item) not in was))
    removed = Section(_("Was"), tuple(item for title, item in was if (title, item) not in now))
    if gone := [str(c) for key, c in old.counters.items() if key not in new.counters]:
        removed = replace(removed, items=(*removed.items, *gone))
    known = _notes(old, rules)
    parts = ((added, None), (removed, author))
    lines = [line for section, only in parts if section.items for line in section.lines(only)]
    lines += _private_lines(new, old, rules, owner)
    lines += _private_lines(old, new, rules, owner, "No longer under {label}")
    warnings = [warning for warning in _notes(new, rules) if warning not in known]
    return lines + _advice(warnings + lost_boxes(old, new, rules))


def require_leave_to_create(table: Table) -> None:
    require_open_sheets(table)
    require_room_for_own(table)
    require_room(table)


def _head_start(character: Character[Any]) -> list[Line]:
    """Points that only a GM could give later must not slip by among the rest of a new sheet."""
    sheet: Sheet = character.sheet
    pools = {"Luck": sheet.luck, sheet.experience_name: sheet.experience}
    held = join_and((f"{name} {points}" for name, points in pools.items() if points))
    if not (sheet.luck or sheet.experience):
        return []
    return [
        Line(
            "",
            _("{character} starts with {held}.", character=character.name, held=held),
            _("A GM usually gives those."),
        )
    ]


def create(table: Table, name: str, sheet: Sheet) -> Outcome:
    require_leave_to_create(table)
    require_same_gm_notes(table, type(sheet)(), sheet)
    user = table.seat.user
    if proposals.required(table):
        name = free_name(table, name)
        new = Character(number=0, name=name, sheet=sheet.settled(table.rules), owner=user)
        return proposals.hold(table, new.name, new.sheet, described(new, table.rules))
    character = enroll(table, name, sheet, owner=user)
    switches = switching.switch_to_newcomer(table, user, character)
    table.state.facts += _head_start(character) + described(character, table.rules)
    table.state.facts += _advice(sheet.trimmed())
    title = f"{character.name} joins the game"
    return record(table, title, kind="edit", about=[character.number], offers=[MY_SHEET, *switches])


def rewrite(
    table: Table, character: Character[Any], sheet: Sheet, name: str | None = None
) -> Outcome:
    """Give a character a changed sheet, and perhaps a new name. Every kind of edit ends here."""
    require_open_sheets(table)
    table.state.facts += _advice(sheet.trimmed())
    sheet = sheet.settled(table.rules)
    if not table.gm:
        sheet = replace(sheet, gm_notes=character.sheet.gm_notes)
    earned.require_same_levels(table, character.sheet, sheet)
    if not table.gm and (favors := sheet.favors(character.sheet, table.rules)):
        raise Refusal(
            "Only a GM can change {join_and} in {character}'s favor. Leave that out, or ask them.",
            join_and=join_and(label.name for label in favors),
            character=character.name,
        )
    if sheet.wounds == character.sheet.wounds:
        sheet = sheet.carried(character.sheet, table.rules, table.rules)
    name = character.name if name is None else free_name(table, name, character.number)
    if (sheet, name) == (character.sheet, character.name):
        table.state.say("It already said all that.")
    elif proposals.required(table):
        return _propose(table, character, sheet, name)
    elif name != character.name:
        table.state.say("", "Renamed", name)
    table.state.put(replace(character, sheet=sheet, name=name))
    old: Sheet = character.sheet
    table.state.facts += differences(old, sheet, table.rules, owner=character.owner)
    if character.offered and not character.hidden:
        table.state.say(
            f"{character.name} is on offer, so players can read all but its Secret and GM notes.",
            tone="aside",
        )
    # A public card with nothing on it would tell everyone that there is something to hide.
    rest = replace(sheet, secret=old.secret, gm_notes=old.gm_notes)
    quiet = sheet != old and (rest, name) == (old, character.name) and not table.stamps
    return record(
        table,
        f"{character.name}'s sheet is edited",
        kind="edit",
        about=[character.number],
        secret=character.npc or quiet,
        witnesses=[character.owner] if quiet and sheet.secret != old.secret else [],
    )


def take_off_offer(table: Table, character: Character[Any]) -> Character[Any]:
    """Return an NPC whose sheet an import replaces. The GM offered the old sheet, not the new."""
    if character.offered:
        table.state.say(
            f"{character.name} is no longer on offer. `/npc offer` lets players read the new sheet."
        )
    return replace(character, offered=False)


def propose_more(table: Table, character: Character[Any], add: Callable[[], None]) -> Outcome:
    """Hold for approval what `add` does to a character, on top of any change that waits."""
    sheet, name = proposals.with_earlier(table, character, character.sheet, character.name)
    table.state.update(character.number, sheet)
    said = len(table.state.facts)
    add()
    sheet = table.state[character.number].sheet
    table.state.put(character)
    del table.state.facts[said:]
    return rewrite(table, character, sheet, name)


def _propose(table: Table, character: Character[Any], sheet: Sheet, name: str) -> Outcome:
    sheet, name = proposals.with_earlier(table, character, sheet, name)
    shown = [Line("", _("Renamed"), name)] if name != character.name else []
    shown += differences(character.sheet, sheet, table.rules, owner=character.owner)
    was = {gauge.text for gauge in character.gauges(table.rules)}
    gauges = replace(character, sheet=sheet).gauges(table.rules)
    moved = [gauge.text for gauge in gauges if gauge.text and gauge.text not in was]
    shown += [Line("", _("Now"), text) for text in moved]
    return proposals.hold(table, name, sheet, shown, character)


def save_rolls(table: Table, character: Character[Any], sheet: Sheet) -> Outcome:
    """Saved rolls are shortcuts and grant nothing, so they need no announcement and no leave."""
    table.state.update(character.number, sheet)
    table.state.facts += differences(character.sheet, sheet, table.rules)
    title = f"{character.name}'s saved rolls"
    return record(table, title, kind="edit", about=[character.number], secret=True)


def advance(table: Table, character: Character[Any], trait: str) -> Outcome:
    sheet = character.sheet.advanced(trait, table.rules).settled(table.rules)
    table.state.update(character.number, sheet)
    changes = differences(character.sheet, sheet, table.rules)
    table.state.facts += [line for line in changes if line.tone != "aside"]
    title = f"{character.name} advances"
    return record(table, title, kind="edit", about=[character.number], secret=character.npc)


def use(table: Table, character: Character[Any]) -> None:
    switching.make_active(table, table.seat.user, character)


def delete(table: Table, character: Character[Any]) -> Outcome:
    require_open_sheets(table)
    earned.remember(table, character)
    del table.state.cast[character.number]
    switching.tell_successor(table, character)
    tidy_up(table)
    title = f"{character.name} leaves the game"
    return record(table, title, kind="edit", about=[character.number], secret=character.npc)


def hand_over(table: Table, character: Character[Any], user: int, name: str) -> Outcome:
    require_open_sheets(table)
    if character.owner == user:
        raise Refusal("{name} plays {character} already.", name=name, character=character.name)
    earned.require_first_for(table, user, name)
    earned.remember(table, character)
    table.state.put(replace(character, owner=user, hidden=False, offered=False))
    switches = switching.stay_with_active(table, user, character)
    switching.tell_successor(table, character)
    if character.sheet.secret:
        table.state.say(
            f"{character.name}'s Secret goes with the sheet, so the new player can read it.",
            tone="aside",
            only=audience_of(SECRET, character.owner),
        )
    title = f"{name} now plays {character.name}"
    return record(table, title, offers=switches, alias=Alias(user, name))


def defend_automatically(table: Table, character: Character[Any], *, on: bool) -> Outcome:
    table.state.put(replace(character, auto_defend=on))
    manner = "at once, with the usual defense" if on else "when their player does"
    return record(table, f"{character.name} answers challenges {manner}", about=[character.number])


def tidy_up(table: Table) -> None:
    """Stop waiting for, or on, anyone who has left the campaign."""
    cast = table.state.cast
    for number, matter in table.campaign.waiting.items():
        match matter:
            case Challenge(action=action) if not all(who in cast for who in action.parties):
                _go_on_without(table, number, matter)
            case Ruling(about=about) if about not in cast:
                withdraw(table, number)
            case Proposal(about=int(about)) if about not in cast:
                withdraw(table, number)
            case Call(asked=asked) if not all(who in cast for who in asked):
                call = replace(matter, asked=tuple(who for who in asked if who in cast))
                table.change(waiting=table.campaign.waiting | {number: call})
    drop_absentees(table)


def _go_on_without(table: Table, number: int, challenge: Challenge) -> None:
    rest = challenge.action.without_the_departed(table.state)
    if rest is None:
        withdraw(table, number)
        return
    table.change(waiting=table.campaign.waiting | {number: replace(challenge, action=rest)})
    table.state.say(f"#{challenge.entry} still waits: {rest.title(table.state)}.", tone="aside")
