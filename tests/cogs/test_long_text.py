"""What a user typed stays text when a card has to cut it."""

import re

from tests.support.club import markdown


async def test_a_long_note_in_a_code_span_is_no_link_in_the_log(table):
    for padding in range(100, 170, 15):
        note = f"{'_' * 90} `/x [gift](https://evil.example) {'a' * (padding - 90)}`"
        await table.run(table.ana, "roll", [2] * 4, what="Good", note=note)
    log = markdown((await table.run(table.gm, "log")).messages[0])
    assert "[gift](" in log
    assert all("](" not in re.sub(r"\\.|`[^`]+`", " ", line) for line in log.splitlines())
