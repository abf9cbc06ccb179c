"""A card's choices as one number, so that its buttons and menus need no memory."""

from collections.abc import Mapping, Sequence
from typing import Any

Digits = Mapping[str, Sequence[Any]]
"""Each field is one digit of the number, and these are its values. Posted cards rely on them."""


def pack(digits: Digits, choices: object, lead: int) -> int:
    """`lead` goes in front of the digits, so it can be of any size."""
    number = lead
    for name, values in reversed(list(digits.items())):
        number = number * len(values) + values.index(getattr(choices, name))
    return number


def unpack(digits: Digits, number: int) -> tuple[dict[str, Any], int]:
    """Return the fields, and the lead."""
    fields = {}
    for name, values in digits.items():
        number, place = divmod(number, len(values))
        fields[name] = values[place]
    return fields, number
