"""The charts, read back pixel by pixel."""

import io
from fractions import Fraction

import pytest
from PIL import Image, ImageColor

from bot.rules.odds.charts import Bar
from cogs.rolls.chart import FILLS, HEAD, MARK, ROW, bar_chart


def drawn(*bars):
    return Image.open(io.BytesIO(bar_chart("A caption", bars)))


def run(image, row, color, above=0):
    """The columns of a row that have this color."""
    y = HEAD + ROW * row + ROW // 2 - above
    return [x for x in range(image.width) if image.getpixel((x, y)) == ImageColor.getrgb(color)]


def test_bars_are_to_scale_and_colored_by_whom_they_favor():
    image = drawn(
        Bar("Good", Fraction(3, 4), True), Bar("Poor", Fraction(1, 4), False), Bar("-", Fraction())
    )
    good, poor = run(image, 0, FILLS[True]), run(image, 1, FILLS[False])
    assert len(good) / len(poor) == pytest.approx(3, abs=0.1)
    assert run(image, 2, FILLS[None]) == []


def test_the_expected_share_is_marked_on_the_same_scale():
    image = drawn(Bar("+1", Fraction(1, 2), expected=Fraction(1, 4)))
    bar, mark = run(image, 0, FILLS[None]), run(image, 0, MARK, above=16)
    assert sum(mark) / len(mark) == pytest.approx((bar[0] + bar[-1]) / 2, abs=2)


def test_a_long_label_leaves_room_for_its_bar_on_a_phone():
    image = drawn(Bar("very long " * 30, Fraction(1), True))
    assert image.width <= 740
    assert len(run(image, 0, FILLS[True])) >= 140
