"""Dice for the damage of a hit: one Fudge die, or min-mid-max (Fudge 4.61, 4.63)."""

from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from bot.rules.dice.faces import Faces, RollDie, fudge_dice

NONE, ONE_DIE, MIN_MID_MAX = "none", "1dF", "min-mid-max"

_COUNTED = ((0,), (1,), (2,), (0, 2), (0, 1, 2))
"""Which of the three dice count, lowest first, for each total of the steps."""


def throw(method: str, roll_die: RollDie) -> Faces:
    if method == ONE_DIE:
        return fudge_dice(1, roll_die)
    return tuple(roll_die(6) for __ in range(3))


@cache
def falls(method: str) -> dict[Faces, Fraction]:
    """Return each way that the dice can fall, whatever their order, and its chance."""
    throws = product((-1, 0, 1)) if method == ONE_DIE else product(range(1, 7), repeat=3)
    ways = Counter(tuple(sorted(faces)) for faces in throws)
    return {faces: Fraction(count, ways.total()) for faces, count in ways.items()}


def count_steps(margin: int, factor: int) -> tuple[int, int]:
    """Return min-mid-max's steps for a `factor`, which is ODF − DDF, and for a margin."""
    return bisect_right((0, 3, 6), factor) - 1, bisect_right((4, 6), margin)


def read_min_mid_max(margin: int, factor: int, faces: Faces) -> int:
    steps = sum(count_steps(margin, factor))
    return sum(sorted(faces)[place] for place in _COUNTED[steps]) if steps >= 0 else 0
