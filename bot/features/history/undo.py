"""Taking entries back. An undo is itself an entry, so it can be undone in turn."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace

from bot.features.campaigns.carried_wounds import carry_wounds_back, counts_harm_anew
from bot.features.characters import earned
from bot.features.characters.characters import differences, tidy_up
from bot.features.gear.holders import Stash
from bot.features.history.rewinding import Worn, resume_fights, rewind, wear_conditions
from bot.features.history.undo_rights import check_lead, check_limits, may_undo
from bot.features.record import Outcome, record
from bot.rules.facts import GM
from bot.rules.refusal import Refusal
from bot.rules.text.lines import Line
from bot.rules.text.messages import _, join_and, shorten
from bot.rules.text.names import fold
from bot.table.campaign import Campaign
from bot.table.changes import Moved
from bot.table.entry import Entry, Objection, Offer
from bot.table.history import History
from bot.table.presenters import View
from bot.table.table import Table


def named_entries(table: Table, entries: Sequence[Entry]) -> str:
    """`#7 (Bill attacks Ted) and #9`, with no title that this person may not read."""
    return join_and(
        (
            f"#{e.number} ({shorten(View(table.campaign, e).title, 48)})"
            if table.can_read(e)
            else f"#{e.number}"
            for e in entries
        ),
    )


def undo(table: Table, history: History, *, through: int = 0) -> Outcome:
    """Undo an entry, and with it the later ones built on it if the last of them is `through`."""
    entry = history.entry
    if entry.status == "undone":
        raise Refusal("#{number} is undone already. `/log` shows what stands.", number=entry.number)
    if entry.status == "erased":
        raise Refusal(
            "#{number} was erased at someone's request, and cannot come back.", number=entry.number
        )
    if entry.imported:
        raise Refusal(
            "#{number} came with the imported log, which cannot be undone. Use `/character edit`.",
            number=entry.number,
        )
    if not may_undo(table, entry):
        raise Refusal(
            "Only a GM can undo #{number}. You can take back your own notes, your own sheet edits "
            "while sheets are open, and your own challenges until any dice are rolled.",
            number=entry.number,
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
        table.state.say(f"Also #{taken.number}: {title_of(table, taken)}")
    _reconcile(table)
    carry_wounds_back(table, entries)
    wear_conditions(table, worn)
    resume_fights(table)
    earned.forget_unmade(table)
    Stash(table).say_changes()
    for who, character in table.state.cast.items():
        was = table.opened.characters.get(who, character)
        if was.sheet is not character.sheet and entry.kind == "edit":
            lines = differences(
                was.sheet, character.sheet, table.rules, author=entry.user, owner=character.owner
            )
            # An NPC's sheet is the GMs', whoever's edit was built on.
            veiled = was.npc or character.npc
            table.state.facts += [replace(line, only=GM) for line in lines] if veiled else lines
    title = f"Undid #{entry.number}: {title_of(table, entry)}"
    return record(table, title, kind="undo", follows=entries, secret=hides_npc(table))


def _without(table: Table, entries: list[Entry], *, complete: bool) -> tuple[Campaign, Worn]:
    if complete:
        with suppress(Moved):
            return rewind(table.campaign, entries)
    raise Refusal(
        "Too much has been built on #{number} to undo it. "
        "A GM can set things right with `/heal`, `/wound` or `/character edit`.",
        number=entries[0].number,
    )


def _confirm(table: Table, entries: list[Entry], through: int) -> None:
    first, *later = entries
    text = _(
        "Later play is built on #{number}: {named_entries}.",
        number=first.number,
        named_entries=named_entries(table, later),
    )
    if not all(may_undo(table, entry) for entry in later):
        raise Refusal("{text} Ask a GM to undo them together.", text=text)
    if through != later[-1].number:
        offer = Offer(
            "undo", _("Undo all {count}", count=len(entries)), first.number, later[-1].number
        )
        raise Objection(
            _("{text} They can only be undone together.", text=text), table.opened.id, offer
        )


def _reconcile(table: Table) -> None:
    """Fields were put back one by one; make sure that they still agree with one another."""
    cast = table.state.cast
    if len({fold(character.name) for character in cast.values()}) < len(cast):
        raise Refusal("That would give two characters one name. Rename the newer one first.")
    new_rules = counts_harm_anew(table)
    for who, character in list(cast.items()):
        if new_rules or character is not table.opened.characters.get(who):
            table.state.update(who, character.sheet.settled(table.rules))
    waiting = table.campaign.waiting
    tidy_up(table)
    dropped = (matter.entry for n, matter in waiting.items() if n not in table.campaign.waiting)
    for number in dict.fromkeys(dropped):
        table.state.say(f"#{number} waits no more, since someone in it has left the game.")


def reveal(table: Table, entry: Entry) -> Outcome:
    if not (table.gm or entry.user == table.seat.user):
        raise Refusal("Only whoever rolled it, or a GM, can reveal that.")
    if not entry.secret:
        raise Refusal("#{number} is no secret any more. It is in `/log`.", number=entry.number)
    # A restored log keeps what was said of each roll, but not its action.
    restored_roll = entry.imported and any(line.tone == "roll" for line in entry.find(Line))
    if entry.action is None and not restored_roll:
        raise Refusal(
            "#{number} is not a roll. For a hidden NPC, use `/npc reveal`.", number=entry.number
        )
    if entry.status != "standing":
        raise Refusal(
            "#{number} has been {status} since. Use the newer card.",
            number=entry.number,
            status=entry.status,
        )
    viewers = entry.viewers if table.seat.private else None
    shown = replace(entry, secret=False, viewers=viewers, channel=table.seat.channel)
    table.revealed.append(shown)
    return Outcome(table.campaign, shown, table.gm)


def title_of(table: Table, undone: Entry) -> str:
    """A GM may have posted a villain by mistake, so taking one back does not name it again."""
    gone = any(who not in table.state.cast for who in undone.cast[:1])
    if gone and undone.kind == "edit" and undone.user in table.campaign.gms and not undone.secret:
        return "a new sheet"
    return shorten(View(table.campaign, undone).title, 250)


def hides_npc(table: Table) -> bool:
    """Whether this draft hides an NPC who was in sight, which is never announced."""
    before = table.recorded.characters
    return any(
        character.hidden and who in before and not before[who].hidden
        for who, character in table.state.cast.items()
    )
