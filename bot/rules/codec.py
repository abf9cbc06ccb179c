"""Frozen values to and from JSON, validated on the way in."""

from functools import cache
from typing import Any

from pydantic import TypeAdapter


@cache
def adapter(hint: Any) -> TypeAdapter[Any]:
    return TypeAdapter(hint)


def dump(value: Any, hint: Any, exclude: set[str] | None = None) -> Any:
    """Return a value as JSON data. Defaults are left out, so changing one changes the format."""
    return adapter(hint).dump_python(value, mode="json", exclude_defaults=True, exclude=exclude)


def load(data: Any, hint: Any) -> Any:
    return adapter(hint).validate_python(data)
