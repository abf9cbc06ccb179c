"""Characters who are built, approved, generated and claimed."""

from hypothesis import strategies as st
from hypothesis.stateful import invariant, rule

from bot.features.campaigns import house_rules
from bot.features.characters import approval, ready_made
from bot.features.characters.building import Workbench
from bot.table.campaign import Proposal
from tests.features.random_play.evening import ANA, BEN, GM, Evening, small

player = st.sampled_from([ANA, BEN])


class Newcomers(Evening):
    @rule(who=player, choice=small, approved=st.booleans())
    def build(self, who, choice, approved):
        def move(table):
            bench = Workbench(table)
            for menu in bench.chooser.lists()[:1]:
                bench.choose(menu.options[choice % len(menu.options)])
            bench.fill()
            bench.rename(f"Newcomer {table.next_entry}")
            return bench.save()

        if approved:
            self.act(GM, lambda t: house_rules.set_rule(t, "sheets", "approved"))
        self.act(who, move)

    @rule(choice=small)
    def judge_a_sheet(self, choice):
        answer = approval.approve if choice else approval.send_back
        self.act(GM, lambda t: answer(t, min(t.waiting(Proposal), default=0)))

    @rule(who=player, hidden=st.booleans())
    def take_a_ready_made(self, who, hidden):
        name = f"Extra{self.campaign.last_entry}"
        self.act(GM, lambda t: ready_made.generate(t, name, hidden=hidden))
        self.act(GM, lambda t: ready_made.offer(t, name))
        self.act(who, lambda t: ready_made.claim(t, ready_made.find(t, name)))

    @invariant()
    def only_npcs_are_offered_and_changes_wait_for_someone(self):
        table = self.table(GM)
        assert all(character.npc for character in table.visible if character.offered)
        assert all(p.about in (None, *table.state.cast) for p in table.waiting(Proposal).values())
