"""Luck that would buy nothing, is overruled, or is a hidden NPC's; and undo's discretion."""

import pytest

from bot.features.history import luck
from tests.support.club import fudge
from tests.support.fighting import Arena
from tests.support.tabletop import ANA, GM


async def test_typed_luck_that_turns_a_miss_into_a_tie_asks_first(table):
    await table.npc("Orc", "Sword: Fair; Luck: 1")
    await table.npc("Elf", "Sword: Fair; Luck: 1")
    options = {"target": "Elf", "character": "Orc", "style": "strike", "with_": "Sword"}
    await table.run(table.gm, "attack", fudge(-1, 0), **options)
    asked = await table.refused(table.gm, "luck spend", character="Orc")
    (await table.tap(table.gm, asked, "Spend luck anyway")).says("Orc spends luck", "Tie")


async def test_luck_does_not_name_a_hidden_npc(table):
    await table.npc("Varn", "Sword: Superb; Weapon: Sword +1; Luck: 2", hidden=True)
    await table.run(table.gm, "attack", fudge(1, 0), target="Bill", character="Varn")
    spent = await table.run(table.gm, "luck spend", character="Varn")
    assert "Varn spends luck" in spent and "Something unseen" in spent.public
    assert "Varn" not in spent.public and "luck" not in spent.public.text.replace("Spend luck", "")
    (await table.run(table.ana, "log")).omits("Varn")


@pytest.mark.parametrize(
    ("game", "use", "outcome", "left"),
    [
        ("grofzg", "succeed", "failure", 1),
        ("fudge", "raise", "failure", 1),
        ("fudge", "raise", "success", 0),
    ],
)
def test_luck_that_the_gm_overrules_is_given_back_once(game, use, outcome, left):
    sheet = "sword 3; Luck: 1" if game == "grofzg" else "Sword: Fair; Luck: 1"
    top = Arena(sheet, sheet, game=game)
    top.attack(*(() if game == "grofzg" else (0, 0)), trait="Sword")
    top.last = top.do(ANA, luck.spend, top.table(GM).find("Bill"), use, top.history(top.last))
    assert top.sheet("Bill").luck == 0
    top.adjust(outcome=outcome)
    assert top.sheet("Bill").luck == left
    assert ("Tie" in top.adjust(outcome="as rolled")) == bool(left)
    assert top.sheet("Bill").luck == left


async def test_undoing_together_shows_an_npcs_gear_to_the_gm_alone(table):
    await table.npc("Fence", "Haggle: Good; Gear: Ruby x40")
    added = await table.run(table.ana, "gear add", items="Ruby")
    await table.run(table.ana, "gear give", item="Ruby", to="Fence")
    asked = await table.refused(table.gm, "undo", entry=added.number)
    undone = await table.tap(table.gm, asked, "Undo all 2")
    assert "×40" in undone and "×4" not in undone.public
