import pytest

from bot.features.wounds import wounds
from bot.rules.refusal import Refusal
from tests.support.fighting import Arena
from tests.support.tabletop import GM


@pytest.mark.parametrize("game", ["fudge", "grofzg"])
def test_a_game_with_one_realm_takes_corporeal_and_no_other(game):
    arena = Arena("Sword: Good", "Sword: Good", game=game)
    assert arena.do(GM, wounds.wound, "Ted", "1", "corporeal").entry.wounded
    with pytest.raises(Refusal, match="one kind of harm"):
        arena.do(GM, wounds.wound, "Ted", "1", "ethereal")
