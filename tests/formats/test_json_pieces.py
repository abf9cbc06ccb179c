"""Large JSON is counted before it is parsed, and parsed a piece at a time."""

import gzip
import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.formats import documents
from bot.formats.json_pieces import split
from bot.rules.refusal import Refusal
from bot.table.table import Seat
from tests.support.backups import read_campaign

texts = st.text('a"\\[]{},: é😀\n', max_size=6)
values = st.recursive(
    st.none() | st.booleans() | st.integers(-99, 99) | st.just(-1.5e30) | texts,
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(texts, inner, max_size=3),
    max_leaves=8,
)


@given(st.dictionaries(texts, values, max_size=3), st.lists(values, max_size=4), st.booleans())
def test_the_pieces_are_what_a_parser_finds(members, log, spaced):
    text = json.dumps({"log": log} | members, ensure_ascii=spaced, indent=2 if spaced else None)
    found, lists = split(text.encode(), {"log": 4})
    assert (found, [piece.unpack() for piece in lists["log"]]) == (members, log)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"[" + b"[]," * 1_000_000 + b"[]]", "not a Fudgebot campaign"),
        (b'{"log":[' + b"[]," * 50_000 + b"[]]}", "50,000 items"),
        (b'{"gms":[' + b"[]," * 500_000 + b"[]]}", "1,000,000 values"),
        (b"{" + b'"a":1,' * 100 + b'"a":1}', "100 fields"),
        (b'{"gms":' + b"[" * 99 + b"]" * 99 + b"}", "32 levels"),
        (b'{"log":[\n{},\n{"title":"cut', "line 3"),
        (b'{"log":[\n' + b'{"a":"long enough"},\n' * 20_000, "line 20002"),
        (b'{"a":1' + b"0" * 20 + b"}", "20 digits"),
        (b'{"a":1' + b"0" * 5_000 + b"}", "20 digits"),
        (b'{"a":"' + b"x" * (16 << 20) + b'x"}', "16 MB"),
        (b'{"a":1,\n "gms":[1 2]}', "line 2, column 11"),
        (b'{"a":1} and more', "broken"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_hostile_or_broken_campaign_is_refused_by_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        read_campaign(gzip.compress(data), 1, 1, Seat(user=1, channel=1))


def test_commas_in_text_are_not_values(monkeypatch):
    monkeypatch.setattr(documents, "MAX_VALUES", 3)
    assert documents.parse_json('["a,b,\\",[{", 1, 2]') == ['a,b,",[{', 1, 2]
    with pytest.raises(Refusal, match="3 values"):
        documents.parse_json("[1, 2, 3, 4]")
