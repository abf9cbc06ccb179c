"""How many times to roll: `3x4dF`, `3#d20`, `6 4d6`, `Sword x3`, `Sword 3 times`."""

import re

from bot.rules.actions.roll_parser.masked import Masked
from bot.rules.dice.notation import DIE
from bot.rules.refusal import Interpretation, Unclear, within
from bot.rules.text.messages import _

MAX_REPEATS = 20
_LEAST_FACTOR = 10
"""From here up, `3d6 x10` is as likely to be a heap of coins as ten rolls."""

_BEFORE = re.compile(
    r"([0-9]{1,9})(?: ?[x×](?: |(?=[0-9(\[+-]|d[0-9%f]))| ?# ?| times | (?=[0-9]+d[0-9%f]))",
    re.IGNORECASE,
)
_BEFORE_A_NAME = re.compile(r"([0-9]{1,9})[x×](?=\w)")
_AFTER = re.compile(
    r"(?:(?: [x×]|(?<=df)[x×]|(?<=_)×) ?([0-9]{1,9})| ([0-9]{1,9})(?:[x×]| times))(?= |$)",
    re.IGNORECASE,
)
_APART = re.compile(r"([0-9]{1,3}) (d(?:[0-9]+|%|f))\b", re.IGNORECASE)
_DICE = re.compile(rf"(?<![^\W\d]){DIE}", re.IGNORECASE)


def read_repeats(typed: Masked) -> tuple[int, Masked]:
    """Return the number of rolls, and the text of each."""
    if apart := _APART.match(typed.mask):
        one, many = f"{apart[1]}{apart[2]}", f"{apart[1]}x {apart[2]}"
        raise Unclear(
            _(
                "Is “{typed}” one roll, `{one}`, or several, `{many}`?",
                typed=apart[0],
                one=one,
                many=many,
            ),
            apart[0],
            [
                Interpretation(one, one),
                Interpretation(_("{die}, {times} times", die=apart[2], times=apart[1]), many),
            ],
        )
    found = _BEFORE.match(typed.mask) or _BEFORE_A_NAME.match(typed.mask)
    if not found and (found := _AFTER.search(typed.mask)) and _is_product(typed, found):
        found = None
    if not found:
        return 1, typed
    times = int(found[found.lastindex or 1])
    return limit_rolls(times), typed.without(found)


def limit_rolls(count: int) -> int:
    return within(count, 1, MAX_REPEATS, _("The number of rolls"))


def _is_product(typed: Masked, found: re.Match[str]) -> bool:
    """Return whether an `x3` after dice is arithmetic."""
    before, after = typed.around(found)
    dice = list(_DICE.finditer(before.mask))
    if not dice or not found[1]:
        return False
    if before.mask.endswith(")") or after.mask.startswith(tuple("+-*/)")):
        return True
    times, numbered = int(found[1]), any(die[2] for die in dice)
    if not numbered or not (before.mask[-1].isdigit() or dice[-1].end() == len(before.mask)):
        return False
    if times > MAX_REPEATS:
        return True
    if times >= _LEAST_FACTOR or " " in found[0].strip():
        product, several = f"{before.text} * {times}", f"{times}x {before.text}"
        raise Unclear(
            _(
                "Does that multiply one roll, as in `{product}`, or roll {times} times, as in "
                "`{several}`?",
                product=product,
                times=times,
                several=several,
            ),
            typed[: found.end()].text,
            [
                Interpretation(_("Multiply by {times}", times=times), product),
                Interpretation(_("Roll {times} times", times=times), several),
            ],
        )
    return False
