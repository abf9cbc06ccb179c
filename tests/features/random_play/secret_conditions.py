"""Secret conditions, and rolling a fight's order again."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from bot.features.combat import fights
from bot.features.wounds import conditions
from bot.table.presenters import View
from tests.features.random_play.evening import GM, Evening, name
from tests.support.tabletop import shown

CURSE = "Hexed"


class SecretConditions(Evening):
    def act(self, who, move):
        outcome = super().act(who, move)
        if (entry := outcome and outcome.entry) and not entry.secret:
            lines = [
                *shown(entry, self.campaign).lines,
                *shown(entry, self.campaign).reasons,
                *View(self.campaign, entry).lines(x for c in entry.turns for x in c.lines),
            ]
            assert CURSE not in " ".join(
                [shown(entry, self.campaign).title, *(str(x) for x in lines if x.only != 0)]
            )
        return outcome

    @rule(
        victim=name,
        traits=st.sampled_from([None, "attack", "defense"]),
        lasts=st.sampled_from(["fight", "1 round", "next roll"]),
    )
    def curse_in_secret(self, victim, traits, lasts):
        self.act(GM, lambda t: conditions.add_condition(t, victim, CURSE, -1, traits, lasts, True))

    @rule()
    def roll_the_order_again(self):
        self.act(GM, lambda table: fights.reorder(table, None, "Sword"))
