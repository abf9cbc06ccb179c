"""Erasing one person from a campaign: the only thing that ever rewrites the journal."""

import sys
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Any, cast

from bot.features.characters.characters import tidy_up
from bot.features.privacy.mentions import ERASED, Traces
from bot.features.reminders.answers import withdraw
from bot.features.reminders.timers import timed
from bot.features.sessions.sessions import MAX_SESSION_NAME
from bot.rules.actions.action import Action, AnyAction
from bot.rules.codec import dump, load
from bot.rules.facts import AnyFact, Fact, Words
from bot.rules.refusal import Refusal
from bot.rules.sheet.belongings import Pile, is_sound, stacked
from bot.rules.text.lines import Line
from bot.table.campaign import Call, Challenge, Ruling, Session
from bot.table.changes import Change
from bot.table.entry import Entry
from bot.table.table import Table

NOBODY = 0
"""Stands for an erased user: as an entry's author, and as GM until someone takes over."""
BLANK = "Erased at someone's request"

_KEYWORDS = {"kind", "event", "source", "lasts", "use", "realm", "tone", "learning", "method"}
"""Fields that hold the bot's own words, which may happen to be someone's name."""


def _leaves(data: Any) -> Iterator[Any]:
    """The numbers and the free text in JSON data."""
    if isinstance(data, dict):
        data = [value for key, value in data.items() if key not in _KEYWORDS]
    if isinstance(data, list):
        for item in data:
            yield from _leaves(item)
    else:
        yield data


def _retyped(data: Any, reword: Callable[[str], str]) -> Any:
    """JSON data with each action's note reworded, and each roll as typed, which may end in one."""
    if isinstance(data, list):
        return [_retyped(item, reword) for item in data]
    if not isinstance(data, dict):
        return data
    return {
        key: reword(value)
        if key in ("note", "what") and isinstance(value, str)
        else _retyped(value, reword)
        for key, value in data.items()
    }


def _reworded(data: Any, reword: Callable[[str], str]) -> Any:
    if isinstance(data, dict):
        return {k: v if k in _KEYWORDS else _reworded(v, reword) for k, v in data.items()}
    if isinstance(data, list):
        return [_reworded(item, reword) for item in data]
    return reword(data) if isinstance(data, str) else data


def _names_a_session(entry: Entry) -> bool:
    return any(change.path[0] in ("session", "sessions") for change in entry.changes)


class Eraser:
    """Give it the whole journal, oldest first, and then the table."""

    def __init__(self, traces: Traces) -> None:
        self.traces = traces
        self._blanked: set[int] = set()
        self._spent: set[int] = set()
        """Those, and the others that have lost what they did."""

    def rewritten(self, entry: Entry) -> Entry:
        """The entry blanked if the person had a part in it, and otherwise without their names."""
        user = self.traces.user
        viewers = entry.viewers and tuple(viewer for viewer in entry.viewers if viewer != user)
        # It keeps its number, which must never be given out again, and has nothing left to undo.
        blank = Entry(
            number=entry.number,
            user=NOBODY if entry.user == user else entry.user,
            at=entry.at,
            headline=Line(BLANK),
            kind="undo" if entry.kind == "undo" else "play",
            status="undone" if entry.status == "undone" else "erased",
            secret=entry.secret,
            viewers=viewers,
        )
        if entry == blank or self._involves(entry):
            self._blanked.add(entry.number)
            self._spent.add(entry.number)
            return blank
        left = self._redacted(replace(entry, viewers=viewers))
        if not self._repeats_a_name(left):
            return left
        # A change cannot be reworded and still be undone, but what was said of it can stay.
        self._spent.add(entry.number)
        return replace(
            blank,
            kind=entry.kind,
            headline=left.headline,
            facts=left.facts,
            names=left.names,
            settings=left.settings,
            cast=left.cast,
        )

    def _redacted(self, entry: Entry) -> Entry:
        number, action = entry.number, entry.action
        redacted = partial(self.traces.names.redacted, entry=number)
        [headline] = self._lines((entry.headline,), number)
        if _names_a_session(entry) and isinstance(headline, Line):
            headline = Line(self._nameless(headline.text, number))
        return replace(
            entry,
            headline=headline,
            subject=redacted(entry.subject),
            names={n: name for n, name in entry.names.items() if n not in self.traces.characters},
            facts=self._lines(entry.facts, number),
            action=action and self._action(action, number),
            ping=None if entry.ping == self.traces.user else entry.ping,
        )

    def _action(self, action: Action, entry: int) -> Action:
        data = dump(action, AnyAction)
        nameless = _retyped(data, partial(self._nameless, entry=entry))
        return action if nameless == data else cast(Action, load(nameless, AnyAction))

    def _nameless(self, text: str, entry: int) -> str:
        """Text that someone typed, which may call the person by their display name too."""
        return self.traces.display_names.redacted(self.traces.names.redacted(text, entry), entry)

    def _lines(self, facts: tuple[Fact, ...], entry: int) -> tuple[Fact, ...]:
        return tuple(self._fact(x, entry) for x in facts if x.only != self.traces.user)

    def _fact(self, x: Fact, entry: int) -> Fact:
        redacted = partial(self.traces.names.redacted, entry=entry)
        if isinstance(x, Words):
            return replace(x, text=self._nameless(x.text, entry))
        return cast(Fact, load(_reworded(dump(x, AnyFact), redacted), AnyFact))

    def _involves(self, entry: Entry) -> bool:
        """By their id and their characters' numbers alone."""
        changes = (*entry.changes, *entry.effects, *entry.past_changes)
        return (
            self.traces.user in (entry.user, *entry.named)
            or not self.traces.characters.isdisjoint(entry.cast)
            # An undo or an adjustment repeats what it refers to.
            or any(stamp.entry in self._blanked for stamp in entry.stamps)
            or not self._blanked.isdisjoint(entry.repeats)
            or any(marking.entry in self._blanked for marking in entry.remarked)
            or any(map(self._touches, changes))
            or self.traces.user in _leaves([[change.before, change.after] for change in changes])
        )

    def _touches(self, change: Change) -> bool:
        """Whether a change is to one of their characters, or to a fight, scene or call with one."""
        states = [state for state in (change.before, change.after) if isinstance(state, dict)]
        match change.path:
            case ("characters", who, *_):
                found = [who]
            case ("fights", _):
                slots = (slot for fight in states for slot in fight["order"])
                found = [who for slot in slots for who in slot.get("fighters", ())]
            case ("scenes", _):
                found = [who for scene in states for who in scene["cast"]]
            case ("waiting", _):
                found = [who for matter in states for who in matter.get("results", ())]
            case _:
                found = []
        return not self.traces.characters.isdisjoint(map(int, found))

    def _repeats_a_name(self, entry: Entry) -> bool:
        """Whether what it did holds one of their names, as a condition's name may."""
        changes = (*entry.changes, *entry.effects, *entry.past_changes)
        actions = filter(None, (entry.action, *(marking.action for marking in entry.remarked)))
        done = [
            *(dump(action, AnyAction) for action in actions),
            *([change.before, change.after] for change in changes),
        ]
        texts = (leaf for leaf in _leaves(done) if isinstance(leaf, str))
        redacted = self._nameless if _names_a_session(entry) else self.traces.names.redacted
        return (
            any(stamp.entry in self._spent for stamp in entry.stamps)
            or any(redacted(text, entry.number) != text for text in texts)
            or _retyped(done, partial(self._nameless, entry=entry.number)) != done
        )

    def _session(self, session: Session) -> Session:
        name = self._nameless(session.name, session.last or sys.maxsize)
        return replace(session, name=name[:MAX_SESSION_NAME].strip())

    def _stash(self, table: Table) -> Pile:
        """The party keeps what is named after the person's characters, without the name."""
        redacted = partial(self.traces.names.redacted, entry=table.next_entry)
        stash: Pile = {}
        for item in table.campaign.stash.values():
            kept = replace(item, name=redacted(item.name), detail=redacted(item.detail))
            if kept != item and not is_sound({kept.key: kept}, table.state.game):
                kept = replace(item, name=ERASED, detail="")
            # Two items can come to share a name, and no limit on their sum may stop an erasure.
            with suppress(Refusal):
                kept = stacked(stash, kept) if kept.key in stash else kept
                stash[kept.key] = kept
        return stash

    def clear(self, table: Table) -> None:
        """Take the person and their characters out of play, with whatever waited on them."""
        user, gone = self.traces.user, self.traces.characters
        for who in gone:
            table.state.cast.pop(who, None)
        for holder in list(table.state.cast.values()):
            bonds = {key: bond for key, bond in holder.bonds.items() if bond.other not in gone}
            if len(bonds) < len(holder.bonds):
                table.state.put(replace(holder, bonds=bonds))
        tidy_up(table)
        for number, matter in table.campaign.waiting.items():
            # A ruling on someone else's fate is still the GM's to make.
            if matter.entry in self._spent and not isinstance(matter, Ruling):
                withdraw(table, number)
            elif isinstance(matter, Challenge):
                challenge = replace(matter, action=self._action(matter.action, matter.entry))
                table.change(waiting=table.campaign.waiting | {number: challenge})
            elif isinstance(matter, Call):
                results = {
                    n: self._lines(r, table.next_entry)
                    for n, r in matter.results.items()
                    if n not in gone
                }
                call = replace(matter, results=results)
                table.change(waiting=table.campaign.waiting | {number: call})
        campaign = table.campaign
        table.change(
            session=campaign.session and self._session(campaign.session),
            sessions={number: self._session(s) for number, s in campaign.sessions.items()},
            stash=self._stash(table),
            gms=tuple(gm for gm in campaign.gms if gm != user) or (NOBODY,),
            active={u: who for u, who in campaign.active.items() if u != user and who not in gone},
            drafts={u: draft for u, draft in campaign.drafts.items() if u != user},
            away={u: until for u, until in campaign.away.items() if u != user},
            habits={who: trait for who, trait in campaign.habits.items() if who not in gone},
        )
        # The request may have come from anywhere, even a direct message.
        table.campaign = timed(table.campaign, replace(table.seat, channel=campaign.channels[0]))
