"""Speaking, rolling again, and calls that name one person."""

from hypothesis.stateful import initialize, rule

from bot.features.rolls import calls, rolls
from bot.features.scenes import voices
from bot.table.campaign import Call
from tests.features.random_play.evening import GM, NAMES, Evening, name, user


class Talking(Evening):
    expected = frozenset({"speech"})

    @initialize()
    def open_with_a_word(self):
        """Among so many rules, chance alone may never pick the next one."""
        self.speak(GM, "Foe")

    @rule(who=user, speaker=name)
    def speak(self, who, speaker):
        if said := self.act(who, lambda table: voices.say(table, speaker)):
            character = said.campaign.characters[said.entry.cast[0]]
            assert not character.hidden
            assert who in (character.owner, *said.campaign.gms)

    @rule(actor=name, who=user)
    def roll_twice_and_again(self, actor, who):
        first = self.act(NAMES[actor], lambda t: rolls.roll(t, "Sword x2", character=actor))
        if first and (again := self.act(who, lambda table: rolls.roll_again(table, first.entry))):
            assert again.entry.action.parties == first.entry.action.parties
            assert again.entry.secret == first.entry.secret

    @rule(asked=name)
    def ask_one_and_roll_for_them(self, asked):
        self.act(GM, lambda t: calls.ask(t, "Sword or Dodge", None, secret=False, who=asked))
        for number, call in list(self.table(GM).waiting(Call).items())[-1:]:
            for who in call.asked[:1]:
                self.act(GM, lambda t, n=number, w=who: calls.answer_for_one(t, n, w))
