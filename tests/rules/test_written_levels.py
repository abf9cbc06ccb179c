from bot.rules.games.fudge.sheet import LADDER
from bot.rules.sheet.written_levels import number_roll


def test_a_level_with_its_own_number_is_stored_as_that_number():
    assert number_roll("Sword vs Good (+1)", LADDER, ["sword"]) == "Sword vs ⟦1⟧"


def test_a_level_with_another_number_is_left_for_the_parser_to_ask_about():
    assert number_roll("Sword vs Good (+2)", LADDER, ["sword"]) == "Sword vs Good (+2)"
