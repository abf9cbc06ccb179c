"""Skipping the escape of plain text never skips something that needed it."""

from hypothesis import given, settings
from hypothesis import strategies as st

from bot.ui import markup

PIECES = [*"\\*_~|`<>[]()#+-.@!&:\n 1٣a", "everyone", "here"]


@settings(max_examples=2_000)
@given(st.lists(st.sampled_from(PIECES), max_size=5).map("".join))
def test_the_shortcut_changes_nothing(text):
    assert markup.escape(text) == markup._PING.sub("@\u200b", markup._SPECIAL.sub(r"\\\g<0>", text))
