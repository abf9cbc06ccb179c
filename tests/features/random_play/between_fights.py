"""Treatment, sessions, notes and recaps."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from bot.features.sessions import sessions
from bot.features.sessions.recap import MAX_RECAP, recap
from bot.features.wounds.treatment import treat
from tests.features.random_play.evening import ANA, GM, NAMES, Evening, name, user

SECRET = "The miller did it"


class BetweenFights(Evening):
    @rule(healer=name, patient=name)
    def treat_once(self, healer, patient):
        def move(table):
            return treat(table, patient, "Sword+2", healer)

        if self.act(NAMES[healer], move):
            assert not self.act(GM, move)

    @rule(who=user, secret=st.booleans())
    def tell_the_story(self, who, secret):
        self.act(GM, lambda t: sessions.end(t) if t.campaign.session else sessions.start(t, None))
        self.act(GM, lambda t: sessions.note(t, SECRET, secret=True))
        self.act(who, lambda t: sessions.note(t, "It rains", secret=secret))

    @rule()
    def recap_keeps_secrets(self):
        last = self.campaign.last_entry
        entries = self.wait(self.store.journal.stretch(1, 0, last, MAX_RECAP))
        recap(self.table(GM), entries, None)
        told = {s.title: s.items for s in recap(self.table(ANA), entries, None).sections}
        assert not any(SECRET in note for note in told.get("Story", ()))
        for npc in self.table(GM).visible:
            lines = [x for x in told.get("Characters", ()) if x.startswith(f"{npc.name}:")]
            assert not (npc.hidden and lines)
            assert not (npc.npc and any("Luck" in line or "Sword" in line for line in lines))
