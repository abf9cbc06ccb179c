"""Users' text stays text."""

import re

import pytest

from bot.rules.text.lines import Line
from bot.ui.drawing.markup import clip_markup, escape, render_line, size


@pytest.mark.parametrize(
    ("typed", "sent"),
    [
        *((f"a{mark}b", f"a\\{mark}b") for mark in "\\*_~|`<"),
        *((f"{mark} a", f"\\{mark} a") for mark in "#>+-"),
        ("a\n- b", "a\n\\- b"),
        ("12. a", "12\\. a"),
        ("[a](b)", "[a]\\(b)"),
        ("hi @here", "hi @\u200bhere"),
        ("Bill · Sword +2 (sharp) #1.", "Bill · Sword +2 (sharp) #1."),
    ],
)
def test_each_kind_of_markup_is_escaped_even_when_it_is_the_only_one(typed, sent):
    assert escape(typed) == sent


@pytest.mark.parametrize(
    "typed",
    [
        "`/x [a](https://b.example) <@1> \\ 海海海海海海海海`",
        "\\`/ [a](b) `` `/[a](b) <@1>``/c` *" * 2,
    ],
)
def test_text_stays_text_wherever_it_is_cut(typed):
    whole = render_line(Line(typed))
    for room in range(6, size(whole) + 2):
        cut = clip_markup(whole, room)
        live = re.sub(r"\\.|(`+).*?[^`]\1(?!`)", " ", cut)
        assert size(cut) <= room and not re.search(r"\]\(|[<`*\\]", live), cut
