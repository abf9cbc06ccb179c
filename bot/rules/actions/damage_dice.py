"""Dice for the damage of a hit: one Fudge die, or min-mid-max (Fudge 4.61, 4.63)."""

from bisect import bisect_right
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import product

from bot.rules.dice.faces import Faces, RollDie, drawn, fudge_dice
from bot.rules.sheet.sheet import Hit
from bot.rules.text.messages import _, format_number, format_signed

NONE, ONE_DIE, MIN_MID_MAX = "none", "1dF", "min-mid-max"

_READINGS = (
    ("the lowest", (0,)),
    ("the middle", (1,)),
    ("the highest", (2,)),
    ("the highest and lowest", (0, 2)),
    ("all three", (0, 1, 2)),
)


def throw(method: str, roll_die: RollDie) -> Faces:
    if method == ONE_DIE:
        return fudge_dice(1, roll_die)
    return tuple(roll_die(6) for __ in range(3))


@cache
def falls(method: str) -> dict[Faces, Fraction]:
    """Each way that the dice can fall, whatever their order, and its chance."""
    throws = product((-1, 0, 1)) if method == ONE_DIE else product(range(1, 7), repeat=3)
    ways = Counter(tuple(sorted(faces)) for faces in throws)
    return {faces: Fraction(count, ways.total()) for faces, count in ways.items()}


def with_one_die(hit: Hit, faces: Faces) -> Hit:
    working = f"{hit.working or hit.damage} + {drawn(faces)}"
    return Hit(hit.damage + sum(faces), working, f"{hit.rule} One Fudge die is added (Fudge 4.61).")


def min_mid_max(margin: int, factor: int, faces: Faces) -> Hit:
    """`factor` is ODF − DDF."""
    for_factor, for_margin = bisect_right((0, 3, 6), factor) - 1, bisect_right((4, 6), margin)
    count = for_factor + for_margin
    rule = _(
        "Min-mid-max counts {format_signed} for an ODF − DDF of {format_number}, and "
        "{format_signed2} for a margin of {margin}. A total of 0 reads the lowest of 3d6, 1 the "
        "middle, 2 the highest, 3 the highest and lowest, and 4 all three. "
        "Below 0 is no damage (Fudge 4.63).",
        format_signed=format_signed(for_factor),
        format_number=format_number(factor),
        format_signed2=format_signed(for_margin),
        margin=margin,
    )
    name, places = _READINGS[count] if count >= 0 else ("none", ())
    dice = "".join(f"[{face}]" for face in faces)
    return Hit(sum(sorted(faces)[place] for place in places), f"{name} of {dice}", rule)
