"""A stretch of play summed up for one reader, from the journal's facts."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass

from bot.features.sessions.highlights import Bout, Contender, Critical
from bot.features.sessions.net_change import (
    Ledger,
    last_sheet,
    outward_news,
    recap_changes,
    sheet_news,
    stash_news,
    then_and_now,
)
from bot.rules.facts import Words
from bot.rules.refusal import Refusal
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.lines import Section
from bot.rules.text.messages import _, counted, join_and
from bot.rules.text.names import group_of
from bot.table.campaign import Session
from bot.table.changes import Change
from bot.table.entry import Entry
from bot.table.table import Seat, Table

GAP = 6 * 3_600
"""Seconds without play that part one sitting from the next."""
MAX_RECAP = 5_000
"""How many entries a recap reads."""

_NOBODY_IN_PARTICULAR = -1


@dataclass(frozen=True)
class Recap:
    title: str
    first: int
    last: int
    sections: tuple[Section, ...]
    whole: bool
    """False if it covers only the newest `MAX_RECAP` entries."""


def onlooker(table: Table) -> Table:
    """The table as the whole channel may see it."""
    seat = Seat(user=_NOBODY_IN_PARTICULAR, channel=table.seat.channel)
    return Table(table.campaign, seat, table.state.roll_die)


def recap(
    table: Table, entries: Sequence[Entry], session: Session | None, exits: Sequence[Entry] = ()
) -> Recap:
    """Sum up these entries, oldest first. What a session's start refilled is no news.

    `exits` are the later entries that deleted any of the `departed`.
    """
    opening, last = session.first if session else 0, entries[-1].number if entries else 0
    told = [
        entry
        for entry in entries
        if entry.status != "undone" and entry.number != opening and table.can_read(entry)
    ]
    parts = {
        "Story": (_marked(e, words.text) for e in told for words in e.find(Words) if words.story),
        "Fights": _fights(told),
        "Turns of fate": _criticals(table, told),
        "Characters": _characters(table, told, list(filter(table.can_read, exits))) if told else (),
    }
    sections = (Section(title, tuple(items), inline=False) for title, items in parts.items())
    return Recap(
        title=_title(session, last),
        first=opening or (entries[0].number if entries else 0),
        last=last,
        sections=tuple(section for section in sections if section.items),
        whole=len(entries) < MAX_RECAP,
    )


def _title(session: Session | None, last: int) -> str:
    if session is None:
        return "The latest play"
    return f"{session.title}, and what followed" if 0 < session.last < last else session.title


def _marked(entry: Entry, text: str) -> str:
    return text if entry.viewers is None else f"{text} (secret)"


def _criticals(table: Table, entries: Sequence[Entry]) -> Iterator[str]:
    # An answer or a reworking repeats the rolls of the entry that it replaces.
    for entry in (entry for entry in entries if entry.status == "standing"):
        for roll in entry.find(Critical):
            if table.gm or not roll.veiled:
                whose = " · ".join(filter(None, [roll.name, roll.trait]))
                yield _marked(entry, f"{whose}: {roll.omen}")


def _fights(entries: Sequence[Entry]) -> Iterator[str]:
    latest = {bout.fight: (entry, bout) for entry in entries for bout in entry.find(Bout)}
    # A fight whose start was undone is known only to the undo, and never happened.
    fought = {bout.fight for entry in entries if entry.kind != "undo" for bout in entry.find(Bout)}
    for entry, bout in latest.values():
        if bout.fight in fought:
            yield _marked(entry, " ".join(_told(bout)))


def _group(names: Sequence[str]) -> str:
    return names[0] if len(names) == 1 else f"{group_of(names[0])} ×{len(names)}"


def _names(fighters: Sequence[Contender]) -> str:
    groups: dict[tuple[bool, str], list[str]] = defaultdict(list)
    for each in fighters:
        groups[each.npc, group_of(each.name) if each.npc else each.name].append(each.name)
    return join_and(map(_group, groups.values()))


def _told(bout: Bout) -> Iterator[str]:
    party = [each for each in bout.fighters if each.ally or not each.npc]
    foes = [each for each in bout.fighters if each.npc and not each.ally]
    if party and foes:
        yield _("{names} fought {names2}.", names=_names(party), names2=_names(foes))
    else:
        yield _("{names} fought.", names=_names(bout.fighters))
    if not bout.over:
        yield _("It had not ended.")
        return
    rounds = counted(bout.rounds, "round")
    fallen = [each for each in bout.fighters if each.down]
    lost, won = (bool(side) and all(each.down for each in side) for side in (party, foes))
    if party and foes and won != lost:
        yield (
            _("The party won in {rounds}.", rounds=rounds)
            if won
            else _("The party lost in {rounds}.", rounds=rounds)
        )
    else:
        yield _("It ended after {rounds}.", rounds=rounds)
    yield _("Down: {names}.", names=_names(fallen)) if fallen else _("Nobody was down.")


def departed(table: Table, entries: Sequence[Entry]) -> set[int]:
    """Those whom these entries made or changed, and who are no longer in the campaign."""
    paths = (change.path for entry in entries for change in recap_changes(entry))
    return {int(p[1]) for p in paths if p[0] == "characters"} - table.state.cast.keys()


def _characters(table: Table, entries: Sequence[Entry], exits: Sequence[Entry]) -> Iterator[str]:
    changes = [change for entry in entries for change in recap_changes(entry)]
    ledger = Ledger(changes)
    joined = {c.path[1] for c in changes if len(c.path) == 2 and c.after is True}

    def news_of(who: int | str, sheet: Sheet | None, *, npc: bool) -> list[str]:
        news = ["joined the game"] if who in joined and not npc else []
        if sheet and (net := ledger.sheets.get(who)):
            tell = outward_news if npc and not table.gm else sheet_news
            # A deleted sheet is not kept in line with the house rules, and may not fit them.
            with suppress(Refusal):
                news += tell(*then_and_now(sheet, net.values()), table.rules)
        return news

    npcs: dict[tuple[str, str], list[str]] = defaultdict(list)
    for character in table.visible:
        news = news_of(character.number, character.sheet, npc=character.npc)
        if news and character.npc:
            npcs[group_of(character.name), "; ".join(news)].append(character.name)
        elif news:
            yield f"{character.name}: {'; '.join(news)}"
    for entry, change in _deletions([*entries, *exits]):
        sheet = last_sheet(change, table.state.game)
        news = news_of(change.path[1], sheet, npc=sheet is None)
        if entry.number <= entries[-1].number:
            yield _marked(entry, f"{entry.subject}: {'; '.join([*news, 'left the game'])}")
        elif news:
            yield _marked(entry, f"{entry.subject} (who has since left): {'; '.join(news)}")
    if news := stash_news(table.state.game, ledger.stash):
        yield f"The stash: {'; '.join(news)}"
    for (__, text), names in npcs.items():
        yield f"{_group(names)}: {text}"


def _deletions(entries: Sequence[Entry]) -> Iterator[tuple[Entry, Change]]:
    for entry in entries:
        for change in recap_changes(entry):
            if change.path[0] == "characters" and len(change.path) == 2 and not change.after:
                yield entry, change
