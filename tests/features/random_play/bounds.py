"""What holds of every sheet after every command."""

from collections import Counter

from hypothesis.stateful import invariant

from bot.rules.sheet.wound_track import DEAD
from bot.table.campaign import Challenge
from tests.features.random_play.evening import GM, Evening


class Bounds(Evening):
    def __init__(self):
        super().__init__()
        self.widest = Counter()
        """A wound outlasts its box, so the bound is the most boxes that a character has had."""

    @invariant()
    def pools_and_boxes_stay_in_bounds(self):
        table = self.table(GM)
        for character in table.visible:
            sheet = character.sheet
            assert sheet.luck >= 0
            assert sheet == sheet.fit_to(table.rules)
            own_track = "track" in self.ever_set
            for rank, wound in () if own_track else sheet.track(table.rules).columns.items():
                column = character.number, rank
                self.widest[column] = max(self.widest[column], wound.boxes, rank == DEAD)
                assert sheet.wounds.count(rank) <= self.widest[column]
                assert getattr(sheet, "temporary", ()).count(rank) <= wound.temporary_boxes
            if sheet.ruleset == "in-nomine":
                assert 0 <= sheet.essence <= sheet.essence_cap
        for challenge in table.waiting(Challenge).values():
            assert set(challenge.action.parties) <= set(table.state.cast)
