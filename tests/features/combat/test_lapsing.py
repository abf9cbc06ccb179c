"""What ends with a fight or a rest, and how a stun meets marked boxes."""

import pytest

from bot.features.combat import fights
from bot.features.history.undo import undo
from bot.features.wounds import conditions, wounds
from bot.rules.games import GAMES
from tests.support.fighting import Arena
from tests.support.tabletop import GM, told


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize("ending", ["fight", "no fight", "rest"])
def test_an_unanswered_attack_ends_with_its_moment(game, ending):
    sheet = "sword 3" if game == "grofzg" else "Sword: Fair"
    top = Arena(sheet, sheet, game=game, rival=True)
    if ending == "fight":
        top.do(GM, fights.start)
    top.attack(trait="Sword")
    waiting = top.campaign.waiting
    over = top.do(GM, wounds.rest, "weeks", 3, None) if ending == "rest" else top.do(GM, fights.end)
    assert waiting and not top.campaign.waiting and "Ted need not answer" in told(over)
    top.do(GM, undo, top.history(over))
    assert top.campaign.waiting == waiting


def test_a_rest_ends_all_that_lasts_a_fight_or_less():
    top = Arena()
    top.attack(2, 0, maneuver="stun")
    for lasts in ("fight", "3 rounds", "until removed"):
        top.do(GM, conditions.add_condition, "Ted", lasts, -1, None, lasts)
    assert len(top.conditions("Ted")) == 4
    top.do(GM, wounds.rest, "minutes", None, None)
    assert top.conditions("Ted") == ["until removed"]


@pytest.mark.parametrize(
    ("ted", "limit", "stun"),
    [
        ("Sword: Fair; Track: pawn", None, "Knocked out"),
        ("Sword: Fair; Track: pawn", "Hurt", "Stunned"),
        ("Sword: Fair", None, "Very Stunned"),
    ],
)
def test_a_stun_moves_up_past_marked_boxes(ted, limit, stun):
    top = Arena(ted=ted)
    top.do(GM, wounds.wound, "Ted", "3", None)
    top.attack(1, 0, maneuver="stun", limit=limit)
    assert top.conditions("Ted") == [stun]
