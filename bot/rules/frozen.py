"""Copying a frozen value quickly, for the few places that every command passes through."""

from typing import Any, TypeVar

T = TypeVar("T")


def evolved(value: T, **changes: Any) -> T:
    """`dataclasses.replace` at a tenth of the cost, for a class with no slots. Checks nothing."""
    copy = object.__new__(type(value))
    copy.__dict__.update(value.__dict__, **changes)
    return copy
