"""The one way into the journal: turn a table's draft into an entry."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Any

from bot.features.combat.arms_offers import offer_arms
from bot.features.combat.newcomers import offer_to_join
from bot.features.combat.turn_calls import turn_calls
from bot.features.reminders.timers import timed
from bot.rules.actions.action import Action
from bot.rules.actions.result import Result
from bot.rules.sheet.character import Character
from bot.rules.sheet.mending import Mending
from bot.rules.text.lines import GM, Line
from bot.table.campaign import Campaign, Ruling
from bot.table.changes import Change
from bot.table.entry import Alias, Entry, Kind, Marking, Offer
from bot.table.highlights import bouts_between, criticals_in
from bot.table.table import Table


@dataclass(frozen=True)
class Outcome:
    """What a command has to show, once it is saved."""

    campaign: Campaign
    entry: Entry
    gm: bool


@dataclass(frozen=True)
class Resolved:
    """An action that was carried out."""

    action: Action
    result: Result
    effects: tuple[Change, ...]
    """What resolving it changed, apart from its costs."""
    remarked: tuple[Marking, ...] = ()


def is_secret(table: Table, about: Iterable[int], follows: Sequence[Entry] = ()) -> bool:
    """Whether a public card would show a hidden NPC, or repeat something said out of sight."""
    cast = table.recorded.characters | table.state.cast
    return any(who in cast and cast[who].hidden for who in about) or any(
        entry.secret or (entry.viewers is not None and entry.channel != table.seat.channel)
        for entry in follows
    )


def raise_notices(table: Table, *, secret: bool) -> list[Offer]:
    """File what the rules left to the GM, behind a line that tells the players nothing."""
    offers = []
    for about, notice in table.state.notices:
        private = secret or table.seat.private
        number = table.wait(
            Ruling(entry=table.next_entry, about=about, notice=notice, private=private)
        )
        if notice.overt:
            offers.append(Offer("rule", notice.choices[0], number))
        else:
            offers.append(Offer("ruling", "For the GM", number))
    if any(offer.kind == "ruling" for offer in offers):
        table.state.say("There is something here for the GM to decide.", tone="aside")
    table.state.notices.clear()
    return offers


def record(
    table: Table,
    title: str,
    *,
    kind: Kind = "play",
    about: Sequence[int] = (),
    secret: bool = False,
    follows: Sequence[Entry] = (),
    offers: Sequence[Offer] = (),
    witnesses: Sequence[int | None] = (),
    ping: int | None = None,
    call: int | None = None,
    resolved: Resolved | None = None,
    mending: Mending | None = None,
    subject: str = "",
    story: str = "",
    comment: str = "",
    alias: Alias | None = None,
    ambush: bool = False,
) -> Outcome:
    """Journal all that was said and changed since the last entry.

    `witnesses` may read it in the log even if it happens out of the table's sight.
    """
    state, seat = table.state, table.seat
    secret = secret or (not ambush and is_secret(table, about, follows))
    offers = [*offers, *raise_notices(table, secret=secret)]
    turns = turn_calls(table, follows, secret=secret)
    before, after = table.recorded, table.campaign
    changes = table.changes_since(before)
    if kind != "undo":
        offers += offer_arms(table, changes, resolved.action if resolved else None)
        offers += offer_to_join(table, changes, turns)
    cast = list(about)
    for who in dict.fromkeys(int(c.path[1]) for c in changes if c.path[0] == "characters"):
        old, new = before.characters.get(who), after.characters.get(who)
        moved = _movements(table, old, new, secret) if old and new else []
        state.lines += moved
        # Filtering the log by an NPC must not show that its pools moved.
        if secret or not (new and new.npc) or any(line.only is None for line in moved):
            cast.append(who)
    if resolved:
        state.lines += _pointer(table)
    number = table.next_entry
    if after.id:
        offers += _second_thoughts(table, resolved, secret=secret)
    result = resolved.result if resolved else Result()
    entry = Entry(
        kind=kind,
        subject=(before.characters | after.characters)[about[0]].name
        if kind == "edit" and about
        else subject,
        ping=None if table.is_away(ping) else ping,
        turns=turns,
        call=call,
        ambush=ambush,
        action=resolved.action if resolved else None,
        effects=resolved.effects if resolved else (),
        remarked=resolved.remarked if resolved else (),
        origin=follows[0].moment if resolved and follows else 0,
        mending=mending,
        story=story,
        comment=comment,
        alias=alias,
        criticals=criticals_in(state, resolved.action) if resolved else (),
        bouts=bouts_between(before, after),
        succeeded=result.won,
        wounded=result.wounded,
        number=number,
        user=seat.user,
        at=seat.at,
        channel=seat.channel,
        title=title,
        lines=tuple(state.lines),
        reasons=tuple(dict.fromkeys(state.reasons)),
        offers=tuple(offers) if after.id else (),
        cast=tuple(dict.fromkeys(cast)),
        dice=tuple(state.thrown),
        changes=changes,
        stamps=tuple(table.stamps.values()),
        secret=secret,
        viewers=_viewers(table, witnesses, follows) if secret or seat.private else None,
    )
    table.entries.append(entry)
    table.campaign = table.recorded = timed(after.changed(last_entry=number), seat, before)
    for said in (state.lines, state.reasons, state.thrown, state.woundings, table.stamps):
        said.clear()
    return Outcome(table.recorded, entry, table.gm)


def _second_thoughts(table: Table, resolved: Resolved | None, *, secret: bool) -> list[Offer]:
    number = table.next_entry
    offers = [Offer("reveal", "Reveal", number)] if secret and resolved else []
    offers.append(Offer("undo", "Undo", number))
    if resolved and resolved.action.adjustable:
        offers.append(Offer("adjust", "Adjust", number))
    if table.state.reasons:
        offers.append(Offer("why", "Why?", number))
    return offers


def _viewers(
    table: Table, witnesses: Sequence[int | None], follows: Sequence[Entry]
) -> tuple[int, ...]:
    earlier = follows[0].viewers or () if len(follows) == 1 else ()
    return tuple(dict.fromkeys(filter(None, (table.seat.user, *witnesses, *earlier))))


def _pointer(table: Table) -> list[Line]:
    """Private lines go to whoever acted. Point another player who is owed some to **Why?**."""
    readers = {line.only for line in table.state.lines} - {None, GM, table.seat.user}
    return [Line("Why? has more for the roller.", tone="aside")] if readers else []


def _movements(table: Table, old: Character[Any], new: Character[Any], secret: bool) -> list[Line]:
    """A line for each track or pool that moved, showing players no more than they may see."""
    was = {gauge.name: gauge for gauge in old.gauges(table.rules)}
    lines: list[Line] = []
    pools: dict[int | None, list[str]] = {}
    for gauge in new.gauges(table.rules):
        earlier = was.get(gauge.name)
        if earlier and earlier.text == gauge.text:
            continue
        text, brief, only = gauge.text, gauge.brief, new.audience
        if new.npc and gauge.outward != (earlier.outward if earlier else None):
            text, brief, only = gauge.outward or "", gauge.outward_brief, None
        if new.hidden and not secret:
            only = GM
        # A roll's own arithmetic shows the bonus that it used up.
        if gauge.wide and (text or not any(line.tone == "roll" for line in table.state.lines)):
            short = f"{new.name} · {brief}" if brief and brief != text else None
            lines.append(Line(f"{new.name} · {text or f'no {gauge.name}'}", only=only, brief=short))
        elif not gauge.wide:
            pools.setdefault(only, []).append(text)
    if new.secret_conditions != old.secret_conditions:
        text = f"{new.name} · {new.secret_conditions or 'no secret conditions'}"
        lines.append(Line(text, only=GM))
    return lines + [
        Line(" · ".join([new.name, *texts]), only=only) for only, texts in pools.items()
    ]
