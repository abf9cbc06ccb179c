"""A standing entry's effect is never removed unless the bot named that entry.

The check keeps its own books: for each field, the entries whose effects lie on it, in the order
that they took effect.
"""

import re

from hypothesis import strategies as st
from hypothesis.stateful import rule

from bot.features.history import adjust
from bot.features.history.undo import undo
from bot.features.wounds import wounds
from bot.table.entry import Objection
from tests.features.random_play.evening import GM, Evening, name, small
from tests.support.tabletop import shown

TIMED = ("rounds", "turns")


def lasting(entry):
    """Return the fields that it changed, but for the turn and the conditions that count turns."""
    return [
        change.path
        for change in entry.changes
        if not (change.path[0] == "fights" and change.before and change.after)
        and not (isinstance(change.before, dict) and change.before.get("lasts") in TIMED)
    ]


def overlap(one, other):
    paths = [(a, b) for a in lasting(one) for b in lasting(other)]
    return any(a[: len(b)] == b[: len(a)] for a, b in paths)


class Standing(Evening):
    def __init__(self):
        self.made, self.in_force = {}, []
        super().__init__()

    def act(self, who, move):
        entries = []

        def watched(table):
            outcome = move(table)
            entries.extend(table.entries)
            return outcome

        outcome = super().act(who, watched)
        for entry in entries:
            self.enter(entry)
        return outcome

    def enter(self, entry):
        self.made[entry.number] = entry
        if entry.kind != "undo":
            self.in_force.append(entry.number)
            return
        stamps = [s for s in entry.stamps if self.made[s.entry].kind != "undo"]
        gone = [s.entry for s in stamps if s.after == "undone" != s.before]
        back = sorted(s.entry for s in stamps if s.before == "undone" != s.after)
        for number in gone:
            above = self.in_force[self.in_force.index(number) + 1 :]
            robbed = [n for n in above if overlap(self.made[n], self.made[number])]
            assert set(robbed) <= set(gone), f"#{entry.number} undid #{number} beneath {robbed}"
        text = " ".join(
            [shown(entry, self.campaign).title, *map(str, shown(entry, self.campaign).lines)]
        )
        named = {int(number) for number in re.findall(r"#([0-9]+)", text)}
        if not any(self.made[number].kind == "undo" for number in named & self.made.keys()):
            assert {*gone, *(s.entry for s in stamps if s.after == "canceled")} <= named
        self.in_force = [number for number in self.in_force if number not in gone] + back

    def entry(self, table, choice):
        numbers = range(self.start.last_entry + 1, table.opened.last_entry + 1)
        number = numbers[choice % len(numbers)] if numbers else 0
        return self.wait(self.store.journal.entry(table, number))

    @rule(choice=st.integers(0, 99), together=st.booleans())
    def undo_anything(self, choice, together):
        def move(table):
            history = self.history(table, self.entry(table, choice))
            try:
                return undo(table, history)
            except Objection as objection:
                if not together:
                    raise
                return undo(table, history, through=objection.offers[0].detail)

        self.act(GM, move)

    @rule(victim=name, first=st.integers(1, 6), second=st.integers(1, 6), extra=small)
    def adjust_beneath_a_later_wound(self, victim, first, second, extra):
        """The sheet must end as it would have, had the first wound been so from the start."""

        def wound(damage):
            return lambda table: wounds.wound(table, victim, str(damage), None)

        def rework(table):
            entry = self.wait(self.store.journal.entry(table, earlier.entry.number))
            history = self.wait(self.store.journal.aftermath(table, entry))
            return adjust.adjust(table, history, adjust.Adjustment(modifiers={0: extra + 1}))

        model = self.table(GM)
        if earlier := self.act(GM, wound(first)):
            wound(first + extra + 1)(model)
            wound(second)(model)
            self.act(GM, wound(second))
            assert self.act(GM, rework)
            assert self.table(GM).find(victim).sheet == model.find(victim).sheet
