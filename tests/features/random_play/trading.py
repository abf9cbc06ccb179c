"""Gear and money changing hands, which must never make or lose any."""

from collections import Counter

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from bot.features.gear import counters, gear
from bot.features.gear.holders import Stash, any_holder, own_holder, tag_of
from bot.features.history.undo import undo
from bot.formats.item_list import read_items
from bot.rules.sheet.belongings import belongings
from bot.rules.sheet.quantities import stem
from tests.features.random_play.evening import GM, NAMES, Evening, name, small, user

LOOT = "7 gold coins, Torch x3, 2 torches, Armor: Hide +1, Weapon: Pike +1 x2, Weapon: Pike +3"
holder = st.sampled_from([*NAMES, "stash", "stash"])


def goods(items):
    """How much there is of each thing in `LOOT`, whatever a clash of names has made of its name."""
    found = Counter()
    for item in items:
        thing = stem(item.name.split(" ")[0])
        if thing in ("gold", "torch", "hide", "pike"):
            found[thing, item.rating] += item.count
    return found


def wealth(campaign):
    sheets = (character.sheet for character in campaign.characters.values())
    return goods([*campaign.stash.values(), *(i for sheet in sheets for i in belongings(sheet))])


class Trading(Evening):
    def __init__(self):
        super().__init__()
        self.trades = []

    def trade(self, who, move):
        """A move that may only pass things around."""
        before = wealth(self.campaign)
        if outcome := self.act(who, move):
            self.trades.append(outcome.entry.number)
            type(self).done.add("trade")
        assert wealth(self.campaign) == before

    def pick(self, owner):
        return self.dice.choice([*owner.by_name] or ["nothing"])

    @rule(target_name=holder)
    def find_loot(self, target_name):
        items = read_items(LOOT, self.campaign.game, self.campaign.rules).items
        before = wealth(self.campaign)
        if self.act(GM, lambda t: gear.add(t, items, target_name)):
            assert wealth(self.campaign) == before + goods(items)

    @rule(who=user, giver=holder, taker=holder, count=small)
    def give_gear(self, who, giver, taker, count):
        def move(table):
            owner = own_holder(table, giver)
            item = owner.portion(self.pick(owner), count or None)
            return gear.give(table, owner, item, any_holder(table, taker))

        self.trade(who, move)

    @rule(who=user, owner=name, choice=small)
    def take_split_or_stow(self, who, owner, choice):
        def move(table):
            if choice == 3:
                own = own_holder(table, owner)
                held = own.find(self.pick(own))
                return gear.stow(table, own, held, stowed=not held.stowed)
            held = Stash(table).find(self.pick(Stash(table)))
            if choice == 2:
                return gear.split(table, held)
            return gear.take(table, tag_of(held), everything=choice == 1)

        self.trade(who, move)

    @rule(who=user, place=small)
    def undo_a_trade(self, who, place):
        """Alone and out of order, or not at all. The undo is a trade too, so it can be undone."""
        if place < len(self.trades):
            number = self.trades[-1 - place]

            def move(table):
                entry = self.wait(self.store.journal.entry(table, number))
                return undo(table, self.history(table, entry))

            self.trade(who, move)

    @rule(who=user, owner=name, change=st.sampled_from(["+3", "-1", "-1d4", "=2"]))
    def move_a_counter(self, who, owner, change):
        self.act(who, lambda t: counters.change(t, "Mana", change, owner))

    @invariant()
    def counts_stay_in_bounds(self):
        sheets = [character.sheet for character in self.campaign.characters.values()]
        assert all(item.count > 0 for item in self.campaign.stash.values())
        assert all(item.count > 0 for sheet in sheets for item in sheet.features.values())
        assert all(0 <= c.value <= c.ceiling for sheet in sheets for c in sheet.counters.values())
