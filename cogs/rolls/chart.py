"""Bar charts, sized to be read on a phone.

The panel is opaque, so it looks the same in every theme, and the font is the one inside Pillow.
"""

import io
from collections.abc import Sequence

from PIL import Image, ImageDraw, ImageFont

from bot.rules.dice.distribution import percent
from bot.rules.odds.charts import Bar

LEAST_WIDTH, LEAST_BAR, MARGIN, GAP, ROW, HEAD = 580, 140, 24, 14, 42, 76
TEXT_SIZE, WIDEST_LABEL = 28, 420

PANEL, INK, TRACK, MARK = "#23252b", "#f2f3f5", "#33363f", "#ffffff"
FILLS = {True: "#4fc3a1", False: "#f08a5d", None: "#8c9bf5"}
"""Teal and orange, which stay apart for most color-blind readers."""

Font = ImageFont.FreeTypeFont | ImageFont.ImageFont


def _replace_minus(text: str) -> str:
    """Return the text with hyphens, since the font has no true minus sign."""
    return text.replace("−", "-")


def _fit_label(label: str, font: Font) -> str:
    text = kept = _replace_minus(label)
    while font.getlength(text) > WIDEST_LABEL:
        kept = kept[:-1]
        text = f"{kept.rstrip()}..."
    return text


def _choose_label_font(bars: Sequence[Bar]) -> Font:
    """Long labels shrink a little before they are cut."""
    font = ImageFont.load_default(TEXT_SIZE)
    if any(font.getlength(bar.label) > WIDEST_LABEL for bar in bars):
        return ImageFont.load_default(TEXT_SIZE - 4)
    return font


def bar_chart(caption: str, bars: Sequence[Bar]) -> bytes:
    """Return a PNG with one row for each bar. It takes milliseconds, so call it from a thread."""
    font, small = ImageFont.load_default(TEXT_SIZE), _choose_label_font(bars)
    labels = [_fit_label(bar.label, small) for bar in bars]
    left = MARGIN + max(map(small.getlength, labels)) + GAP
    right = GAP + font.getlength("100.0%") + MARGIN
    # A phone scales the picture to its screen, so the narrower it is, the larger its text.
    width = max(LEAST_WIDTH, round(left + LEAST_BAR + right))
    room = width - left - right
    longest = max(max(bar.share, bar.expected or 0) for bar in bars)

    image = Image.new("RGB", (width, HEAD + ROW * len(bars) + MARGIN), PANEL)
    draw = ImageDraw.Draw(image)
    draw.text(
        (MARGIN, MARGIN - 4), _replace_minus(caption), INK, ImageFont.load_default(TEXT_SIZE + 4)
    )
    for row, (bar, label) in enumerate(zip(bars, labels, strict=True)):
        middle = HEAD + ROW * row + ROW // 2
        top, bottom = middle - 14, middle + 14
        draw.text((left - GAP, middle), label, INK, small, anchor="rm")
        draw.text((width - MARGIN, middle), percent(bar.share), INK, font, anchor="rm")
        draw.rectangle((left, top, left + room, bottom), TRACK)
        if bar.share:
            end = left + max(2, room * float(bar.share / longest))
            draw.rectangle((left, top, end, bottom), FILLS[bar.favorable])
        if bar.expected is not None:
            place = left + room * float(bar.expected / longest)
            draw.rectangle((place - 4, top - 5, place + 4, bottom + 5), MARK, PANEL, width=2)
    file = io.BytesIO()
    image.save(file, "PNG")
    return file.getvalue()
