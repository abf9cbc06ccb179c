"""Damage capacities: harm that costs levels instead of marking boxes (IN 4.52, 4.6, 4.7)."""

from dataclasses import dataclass, replace
from typing import Self

from bot.rules.games.fudge.sheet import FAIR, MEDIOCRE, TERRIBLE
from bot.rules.sheet.wound_track import DEAD, MAX_MARKS, Marks, marked

_SCRATCH = 0
WORST = 4
"""The most levels that one wound costs."""


@dataclass(frozen=True, slots=True)
class Capacity:
    """Each wound costs as many levels as its rank, and every third Scratch costs one."""

    full: int
    marks: Marks
    pawn: bool = False
    """Whether, as on a pawn's track, one level lost hinders and a second puts it out."""

    @property
    def level(self) -> int:
        lost = sum(min(mark, WORST) for mark in self.marks)
        return self.full - lost - self.marks.count(_SCRATCH) // 3

    @property
    def broken(self) -> bool:
        felled = self.pawn and self.full - self.level > 1
        return felled or DEAD in self.marks or self.level < min(TERRIBLE, self.full)

    @property
    def penalty(self) -> int:
        """Only damage brings one: a capacity that is Poor by nature is no hindrance."""
        best = MEDIOCRE if self.pawn else FAIR
        return max(TERRIBLE, min(self.level, best)) if self.level < self.full else 0

    @property
    def halfway(self) -> bool:
        """Counting Terrible as 1, whether at least half of it is there."""
        return 2 * (self.level - TERRIBLE + 1) >= self.full - TERRIBLE + 1

    def struck(self, rank: int) -> Self:
        marks = marked(self.marks, rank)
        # Three Scratches become one lost level, which ten minutes no longer bring back.
        if marks.count(_SCRATCH) >= 3:
            marks = marked(marks[3:], 1)
        # It was broken long before, and a sheet could not be written with more.
        return self if len(marks) > MAX_MARKS else replace(self, marks=marks)

    def healed(self, levels: int) -> Self:
        """Clear the Scratches and give back this many levels."""
        ranks = [mark for mark in self.marks if mark not in (_SCRATCH, DEAD)]
        while ranks and levels:
            cure = min(levels, ranks[0])
            ranks[:1] = [ranks[0] - cure] if ranks[0] > cure else []
            levels -= cure
        dead = (mark for mark in self.marks if mark == DEAD)
        return replace(self, marks=(*ranks, *dead))
