"""Rolls, attacks, wounds and their answers."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from bot.features.combat import attacks
from bot.features.combat.attacks import AttackOptions
from bot.features.perform import perform
from bot.features.reminders import answers
from bot.features.rolls import calls, rolls
from bot.features.wounds import wounds
from bot.rules.actions.action import Response
from bot.table.campaign import Call, Challenge, Ruling
from tests.features.random_play.evening import GM, NAMES, Evening, name, small

ROLLS = ["Sword vs good", "Sword adv vs good # feint", "Sword x2; 3d6r1 harm"]
ROLLS += ["good+-1 vs good sneaking past", "4dF+2; 5dFk3; W20"]


class Playing(Evening):
    expected = {"Attack", "Unopposed", "Harm"}

    @rule(actor=name, victim=name, essence=small, realm=small)
    def attack(self, actor, victim, essence, realm):
        def move(table):
            game = table.state.game
            terms = {
                "boost": essence * bool(game.pool),
                "realm": game.realms[realm % len(game.realms)],
            }
            return perform(
                table,
                attacks.declare_attack(
                    table, victim, AttackOptions(trait="Sword", character=actor, **terms)
                ),
            )

        self.act(NAMES[actor], move)

    @rule(actor=name, secret=st.booleans(), what=st.sampled_from(ROLLS))
    def roll(self, actor, secret, what):
        self.act(NAMES[actor], lambda t: rolls.roll(t, what, character=actor, secret=secret))

    @rule(choice=small)
    def answer_something(self, choice):
        def move(table):
            for number, matter in sorted(table.campaign.waiting.items()):
                if choice == 3:
                    return answers.cancel(table, number)
                if isinstance(matter, Challenge):
                    return answers.answer(table, number, Response(declined=choice == 2))
                if isinstance(matter, Ruling):
                    return answers.rule(table, number, choice % max(1, len(matter.notice.labels)))
                if isinstance(matter, Call) and table.campaign.list_owing(matter):
                    return calls.answer_for_the_rest(table, number)
            return calls.ask(table, "Sword or Dodge+1", "good", secret=choice == 0)

        self.act(GM, move)

    @rule(victim=name, damage=st.integers(0, 12), realm=small)
    def wound(self, victim, damage, realm):
        realms = self.campaign.game.realms
        self.act(GM, lambda t: wounds.wound(t, victim, str(damage), realms[realm % len(realms)]))
