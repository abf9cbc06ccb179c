"""Where a Secret or a GM's note starts and ends in sheet text."""

import pytest

from bot.formats.character_file import character_json
from bot.formats.importing import read_characters
from bot.formats.sheet_text.text import read_text
from bot.formats.sheet_text.writing import character_text
from bot.rules.games import GAMES

each = pytest.mark.parametrize
FUDGE = GAMES["fudge"]


def typed(text, game=FUDGE, sheet=None):
    return read_text(text, sheet or game(), game.rules())


def imported(text, game=FUDGE, **options):
    return read_characters(text.encode(), game, {}, **options).readings


@each("game", GAMES.values())
@each(
    "secret",
    [
        "I am the duke's spy",
        "I am a spy, my sister is dirt poor, and I owe 90 gold pieces",
        "I spy; He is no good; Target: the king",
        "Poor, and hiding it",
        "90 gold pieces",
        "I am slower than most (2) and can throw a spear (5)",
        "Great swordsman",
        "I fear her. Gifts are how she pays",
        "I hold great POWER at court",
        "I stole the Duke's Weapons: two blades",
        "I was born in Kent; dirt poor",
        "Seraph of Michael",
    ],
)
@each("label", ["Secret", "GM notes"])
def test_all_of_a_private_note_and_nothing_else_goes_under_its_label(game, label, secret):
    plain = typed("Knife: 2; Gift: Lucky", game)
    field = label.lower().replace(" ", "_")
    for text in (
        f"Knife: 2; {label}: {secret}; Gift: Lucky",
        f"{label}: {secret}, Knife: 2, Gift: Lucky",
        f"Knife: 2\n{label}:\n{secret}\n\nGifts:\nLucky",
    ):
        reading = typed(text, game)
        assert reading.sheet == type(plain.sheet)(**vars(plain.sheet) | {field: secret})
        assert reading.remarks == plain.remarks
    for file in (
        character_text("Odo", reading.sheet, game.rules()),
        character_json("Odo", reading.sheet).decode(),
    ):
        assert imported(file, game)[0].sheet == reading.sheet


@each(
    "text",
    [
        "Knife: Good\nNotes: He is tall. Secret: He is a spy",
        "Knife: Good Secret: He is a spy",
        "Name: Odo Secret: He is a spy\nKnife: Good",
        "Knife: Good\nSecrets:\n- He lies\n- Varn's spy 3",
        "Knife: Good\nSecret: He lies.\nHe is a spy.",
        "Knife: Good\n**Secret:** He is a spy",
        "Knife: Good\nSecret - He is a spy",
        "Knife: Good\nWeapon: He always carries a knife with him, Secret: He is a spy",
        "# Odo\nKnife: Good\n## Secrets\nThe plan:\n- He lies\n\n### Past\nHe is a spy\n## Gifts",
        "Knife: Good\nGifts:\n- Lucky\n- Secret: He is a spy",
        "Name,Odo\nKnife,Good\nSecret,He is a spy",
        "| Knife | Good |\n| Secret | He is a spy |",
        "Knife: Good\nSecret (for the GM): He is a spy",
    ],
)
def test_a_secret_is_found_in_any_layout(text):
    [reading] = imported(text)
    assert "spy" in reading.sheet.secret and "knife" in reading.sheet.traits
    assert "spy" not in str([reading.sheet.sections(FUDGE.rules()), reading.remarks])


def test_each_npc_of_a_file_keeps_its_own_notes():
    for text in (
        "## Ogre\nClub: Good\n### GM notes\nHe is the heir.\n## Imp\nBite: Fair",
        "Ogre\nClub: Good\nGM notes: He is the heir.\n\nImp\nBite: Fair",
        "Name,Club,Bite,GM notes\nOgre,Good,Fair,He is the heir.\nImp,Poor,Fair,",
    ):
        found = [(r.name, r.sheet.gm_notes, r.sheet.notes) for r in imported(text, many=True)]
        assert found == [("Ogre", "He is the heir.", ""), ("Imp", "", "")]


def test_the_word_is_still_a_trait_or_a_fault():
    sheet = typed("Secret: Good, Knife Fair\nFaults:\nSecret\nGreedy").sheet
    assert (sheet.traits["secret"].level, sheet.secret) == (1, "")
    assert [fault.name for fault in sheet.having("Fault")] == ["Secret", "Greedy"]
    assert typed("secret: 4", GAMES["grofzg"]).sheet.traits["secret"].level == 4
    assert typed("Notes: It is TOP SECRET stuff").sheet.notes == "It is TOP SECRET stuff"
    assert typed('Secret: "Good"').sheet.secret == "Good"


def test_an_edit_adds_a_paragraph_or_clears_the_label():
    sheet = typed("Knife: Good; Secret: one").sheet
    assert typed("Secret: two", sheet=sheet).sheet.secret == "one\ntwo"
    assert typed("-Secret; Secret: two", sheet=sheet).sheet.secret == "two"
    assert not typed("Secret: two; -Knife", sheet=sheet).sheet.traits
    assert typed("-Secret", sheet=sheet).sheet.secret == ""
