"""Any card has at most 4,000 characters and 9,500 bytes, and pages lose nothing."""

import pytest
from simcord.components import walk_components

from bot.rules.text.lines import Line
from bot.table.entry import Offer
from bot.ui.drawing.card import Card, Row, pages, select_page
from bot.ui.drawing.components import view_of
from bot.ui.drawing.markup import Markup, length

LETTERS = pytest.mark.parametrize("letter", ["a", "*", "é", "海", "🎲"])


def drawn(card):
    text = "".join(p.get("content", "") for p in walk_components(view_of(card).to_components()))
    assert length(text) <= 4_000 and len(text.encode()) <= 9_500
    return text


@LETTERS
@pytest.mark.parametrize("frame", [0, 130, 5_000])
def test_every_line_is_on_a_page_that_fits(letter, frame):
    words = letter * frame
    lines = [Line(f"{letter * 3} ({n})") for n in range(600)]
    card = Card(words, lines, footer=words, ending=[Line(words)])
    drawn(card)
    shown = "".join(drawn(select_page(card, page, "more")) for page in range(len(pages(card))))
    assert all(shown.count(f"({n})") == 1 for n in range(600)) and "more lines" not in shown


@LETTERS
def test_one_long_item_of_any_kind_is_cut(letter):
    words = letter * 5_000
    for item in (Line(words), Markup(words), Row(Markup(words), (Offer("undo", "Undo"),))):
        assert "…" in drawn(Card("Title", [item, item], footer="#1"))


def test_a_code_span_that_is_cut_is_closed_in_every_part_of_a_card():
    line = Line(f"`/x [a](https://b.example) {'a' * 5_000}`")
    assert drawn(Card(items=[line], ending=[line])).count("…`") == 2
