"""The two-box track of nameless foes."""

import pytest

from bot.features.wounds import wounds
from tests.support.tabletop import GM, Tabletop, told

GAMES = ["fudge", "grofzg", "in-nomine"]


def drawn(top, name="Imp"):
    return top.sheet(name).read_health(top.campaign.rules).draw(top.campaign.rules, brief=False)


@pytest.mark.parametrize("game", GAMES)
@pytest.mark.parametrize(
    ("blows", "track"),
    [
        (["0"], "Hurt □ · Out □"),
        (["1"], "Hurt ■ · Out □"),
        (["4"], "Hurt ■ · Out □"),
        (["5"], "Hurt □ · Out ■"),
        (["30"], "Hurt □ · Out ■"),
        (["1", "1"], "Hurt ■ · Out ■"),
    ],
)
def test_a_pawn_is_hurt_and_then_out(game, blows, track):
    top = Tabletop(game)
    top.npc("Imp", "Sword: Good; Track: pawn")
    for damage in blows:
        top.do(GM, wounds.wound, "Imp", damage, None)
    assert drawn(top) == track
    assert top.sheet("Imp").can_act(top.campaign.rules) == track.endswith("□")


def test_a_vessel_gives_a_pawn_no_more_boxes():
    top = Tabletop("in-nomine")
    top.npc("Imp", "Band: Djinn; Vessel: 4; Track: pawn")
    assert "Imp is Hurt" in told(top.do(GM, wounds.wound, "Imp", "2", None))
    assert drawn(top) == "Hurt ■ · Out □"


def test_a_pawns_wound_needs_treatment_like_anyones():
    top = Tabletop()
    top.npc("Imp", "Track: pawn; Wounds: Hurt")
    top.do(GM, wounds.rest, "minutes", None, None)
    assert top.sheet("Imp").penalty(top.campaign.rules) == -1
    top.do(GM, wounds.heal, "Imp", 1, None)
    assert drawn(top) == "Hurt □ · Out □"


@pytest.mark.parametrize(
    ("track", "boxes"),
    [
        ("Bruised 2 at 1, Battered 1 at 3 (-1), Down 1 at 6 (out)", "Battered ■ · Out □"),
        ("Winded 2 at 1, Down 1 at 4 (out)", "Winded ■ · Out □"),
        ("Winded 2 at 1, Out 1 at 4", "Winded ■ · Out □"),
        ("Down 1 at 1 (out)", "Hurt ■ · Out □"),
        ("4/2/2", "Hurt ■ · Out □"),
    ],
)
def test_a_pawn_is_wounded_in_the_campaigns_words(track, boxes):
    top = Tabletop("fudge", track=track)
    top.npc("Imp", "Track: pawn")
    top.do(GM, wounds.wound, "Imp", boxes.split()[0], None)
    assert drawn(top) == boxes
