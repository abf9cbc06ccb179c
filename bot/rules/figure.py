"""Something to show both as text and as a bar chart."""

from dataclasses import dataclass
from fractions import Fraction

from bot.rules.report import Line


@dataclass(frozen=True, slots=True)
class Bar:
    label: str
    """Never a name that someone typed: the chart's font has few letters."""
    share: Fraction
    favorable: bool | None = None
    expected: Fraction | None = None


@dataclass(frozen=True)
class Figure:
    """The `lines` say everything that the `bars` show."""

    title: str
    lines: tuple[Line, ...]
    bars: tuple[Bar, ...] = ()
    caption: str = ""
