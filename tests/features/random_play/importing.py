"""An adventure's NPCs, imported in the middle of play."""

from hypothesis import strategies as st
from hypothesis.stateful import rule

from bot.features.characters import npc_imports
from bot.formats.importing import read_characters
from tests.features.random_play.evening import GM, Evening


class Importing(Evening):
    expected = set()

    @rule(level=st.integers(1, 3), hidden=st.booleans())
    def import_npcs(self, level, hidden):
        text = f"## Foe\nSword: {level}\n## Lurker\nSneak: {level}".encode()

        def move(table):
            blocks = read_characters(text, table.state.game, table.rules.chosen, many=True).readings
            over = npc_imports.fingerprint(table, npc_imports.arrivals(table, blocks))
            return npc_imports.save(table, blocks, over, hidden=hidden)

        self.act(GM, move)
