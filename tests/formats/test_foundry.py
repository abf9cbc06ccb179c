"""Actors from Foundry VTT's `fudge-rpg` system."""

import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.rules.refusal import Refusal
from tests.support.shorthand import attributes, features, imported, levels, unread
from tests.support.strategies import damaged

OLD = {"scratch": 2, "hurt": 0, "veryhurt": 1, "incapacitated": 0, "neardeath": 0}
NEW = {name: {"value": marked, "max": 0} for name, marked in OLD.items()}


def actor(kind="character", wounds=NEW):
    scores = [{"name": "Brawn", "level": 1}, {"name": "Grit", "level": 2}]
    items = [
        (
            "Set",
            "attributeset",
            {"attributes": scores, "muscleweapon": "Brawn", "damagecap": "Grit"},
        ),
        ("Ladder", "traitladder", {}),
        ("Rowing", "skill", {"level": 5}),
        ("Sea Legs", "gift", {"description": "<p>Never <b>sick</b> &amp; never falls.</p>"}),
        ("Rash", "fault", {"description": None}),
        ("Boathook 2", "equipment", {"odf": 2, "ddf": 1, "quantity": 0}),
        ("Candle", "equipment", {"odf": 0, "ddf": 0, "quantity": 6}),
        ("Fireball", "spell", {}),
    ]
    return json.dumps(
        {
            "name": "Ida",
            "type": kind,
            "system": {"fp": 3, "ep": 5, "wounds": wounds},
            "items": [dict(zip(("name", "type", "system"), item, strict=True)) for item in items],
        }
    )


@pytest.mark.parametrize("file", [actor("major", OLD), actor()], ids=["old", "current"])
def test_an_actor(file):
    reading = imported(file)
    sheet = reading.sheet
    assert (reading.name, levels(reading)) == ("Ida", {"Brawn": 1, "Grit": 2, "Rowing": 5})
    assert attributes(reading) == ["Brawn", "Grit"]
    assert features(reading) == [
        *("Gift: Sea Legs", "Fault: Rash", "Weapon: Boathook 2 +2", "Armor: Boathook 2 +1"),
        "Gear: Candle ×6",
    ]
    assert (sheet.luck, sheet.experience) == (3, 5)
    assert sheet.wounds == (0, 0, 2)
    assert [str(part) for part in sheet.offense(None, "corporeal", sheet.rules())] == ["Brawn +1"]
    assert str(sheet.protection("corporeal", sheet.rules())[-1]) == "Grit +2"
    assert "Sea Legs: Never sick & never falls." in sheet.notes
    assert unread(reading) == ["Fireball"]


def test_an_actor_for_another_game_is_refused():
    with pytest.raises(Refusal, match="plays Grofzg"):
        imported(actor(), "grofzg")
    with pytest.raises(Refusal, match="another game system"):
        imported('{"name": "A", "type": "character", "system": {"hp": 3}, "items": []}')


@given(data=damaged(actor()), game=st.sampled_from(["fudge", "in-nomine"]))
def test_a_damaged_actor_gives_a_sheet_or_a_refusal(data, game):
    try:
        sheet = imported(data, game).sheet
    except Refusal:
        return
    assert sheet.normalize(sheet.rules()).read_gauges(sheet.rules())
