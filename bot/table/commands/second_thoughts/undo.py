"""Taking entries back. An undo is itself an entry, so it can be undone in turn."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.rules.refusal import Refusal
from bot.rules.text.lines import GM
from bot.rules.text.names import fold
from bot.rules.text.wording import listed, shorten
from bot.table import discretion
from bot.table.campaign import Campaign
from bot.table.changes import Moved
from bot.table.commands.belongings.holders import Stash
from bot.table.commands.campaigns.carried_wounds import carry_wounds_back, counts_harm_anew
from bot.table.commands.second_thoughts.undo_rights import check_lead, check_limits, may_undo
from bot.table.commands.sheets import earned
from bot.table.commands.sheets.characters import differences, tidy_up
from bot.table.entry import Entry, Objection, Offer
from bot.table.history import History
from bot.table.record import Outcome, record
from bot.table.rewinding import Worn, resume_fights, rewind, wear_conditions
from bot.table.table import Table


def named_entries(table: Table, entries: Sequence[Entry]) -> str:
    """`#7 (Bill attacks Ted) and #9`, with no title that this person may not read."""
    return listed(
        (
            f"#{e.number} ({shorten(e.title, 48)})" if table.can_read(e) else f"#{e.number}"
            for e in entries
        ),
        "and",
    )


def undo(table: Table, history: History, *, through: int = 0) -> Outcome:
    """Undo an entry, and with it the later ones built on it if the last of them is `through`."""
    entry = history.entry
    if entry.status == "undone":
        raise Refusal(f"#{entry.number} is undone already. `/log` shows what stands.")
    if entry.status == "erased":
        raise Refusal(f"#{entry.number} was erased at someone's request, and cannot come back.")
    if entry.imported:
        raise Refusal(
            f"#{entry.number} came with the imported log, which cannot be undone. "
            "Use `/character edit`."
        )
    if not may_undo(table, entry):
        raise Refusal(
            f"Only a GM can undo #{entry.number}. You can take back your own notes, your own sheet "
            "edits while sheets are open, and your own challenges until any dice are rolled."
        )
    entries = [entry, *history.builders()]
    campaign, worn = _without(table, entries, complete=history.complete)
    check_lead(table, entries, campaign)
    check_limits(table.opened, campaign)
    earned.check_undo(table, campaign)
    if len(entries) > 1:
        _confirm(table, entries, through)
    table.campaign = campaign
    for taken in reversed(entries):
        for stamp in taken.stamps:
            table.stamp(stamp.entry, stamp.after, stamp.before)
        table.stamp(taken.number, taken.status, "undone")
    for taken in entries[1:]:
        table.scene.say(f"Also #{taken.number}: {discretion.title_of(table, taken)}")
    _reconcile(table)
    carry_wounds_back(table, entries)
    wear_conditions(table, worn)
    resume_fights(table)
    earned.forget_unmade(table)
    Stash(table).say_changes()
    for who, character in table.scene.cast.items():
        was = table.opened.characters.get(who, character)
        if was.sheet is not character.sheet and entry.kind == "edit":
            lines = differences(
                was.sheet, character.sheet, table.rules, author=entry.user, owner=character.owner
            )
            # An NPC's sheet is the GMs', whoever's edit was built on.
            veiled = was.npc or character.npc
            table.scene.lines += [replace(line, only=GM) for line in lines] if veiled else lines
    title = f"Undid #{entry.number}: {discretion.title_of(table, entry)}"
    return record(table, title, kind="undo", follows=entries, secret=discretion.hides_npc(table))


def _without(table: Table, entries: list[Entry], *, complete: bool) -> tuple[Campaign, Worn]:
    if complete:
        with suppress(Moved):
            return rewind(table.campaign, entries)
    raise Refusal(
        f"Too much has been built on #{entries[0].number} to undo it. "
        "A GM can set things right with `/heal`, `/wound` or `/character edit`."
    )


def _confirm(table: Table, entries: list[Entry], through: int) -> None:
    first, *later = entries
    text = f"Later play is built on #{first.number}: {named_entries(table, later)}."
    if not all(may_undo(table, entry) for entry in later):
        raise Refusal(f"{text} Ask a GM to undo them together.")
    if through != later[-1].number:
        offer = Offer("undo", f"Undo all {len(entries)}", first.number, later[-1].number)
        raise Objection(f"{text} They can only be undone together.", table.opened.id, offer)


def _reconcile(table: Table) -> None:
    """Fields were put back one by one; make sure that they still agree with one another."""
    cast = table.scene.cast
    if len({fold(character.name) for character in cast.values()}) < len(cast):
        raise Refusal("That would give two characters one name. Rename the newer one first.")
    new_rules = counts_harm_anew(table)
    for who, character in list(cast.items()):
        if new_rules or character is not table.opened.characters.get(who):
            table.scene.update(who, character.sheet.settled(table.rules))
    waiting = table.campaign.waiting
    tidy_up(table)
    dropped = (matter.entry for n, matter in waiting.items() if n not in table.campaign.waiting)
    for number in dict.fromkeys(dropped):
        table.scene.say(f"#{number} waits no more, since someone in it has left the game.")
