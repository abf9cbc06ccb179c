"""Nobody's active character changes without a word."""

import pytest

from tests.cogs.characters.test_import import upload


@pytest.fixture
async def bill(club):
    await club.start("fudge")
    (await club.player(club.ana, "Bill", "Sword: Good")).omits("active")


async def created(club):
    return await club.player(club.ana, "Kit", "Bow: Good")


async def imported(club):
    return await club.tap(club.ana, await upload(club, club.ana, "Name: Kit\nBow: Good"), "Save")


async def copied(club):
    await club.run(club.ana, "library save", name="Bill")
    return await club.run(club.ana, "library use", name="Bill", rename="Kit")


async def claimed(club):
    await club.npc("Kit", "Bow: Good")
    await club.run(club.gm, "npc offer", name="Kit")
    return await club.run(club.ana, "character claim", name="Kit")


async def approved(club):
    await club.set("sheets", "approved")
    return await club.tap(club.gm, await created(club), "Approve")


async def active(club):
    return (await club.run(club.ana, "character show")).text.splitlines()[0]


@pytest.mark.parametrize("arrive", [created, imported, copied, claimed, approved])
async def test_a_second_character_says_so_and_offers_the_way_back(club, bill, arrive):
    card = (await arrive(club)).public.says("Kit is now the active character")
    await club.restart()
    for other in (club.ben, club.gm):
        assert (await club.tap(other, card, "Switch back to Bill")).refused
    assert await active(club) == "Kit"
    await club.tap(club.ana, card, "Switch back to Bill")
    assert await active(club) == "Bill"


async def test_a_gift_switches_nobody(club, bill):
    await club.player(club.ben, "Ted", "Bow: Fair")
    await club.player(club.ben, "Kit", "Bow: Good")
    card = await club.run(club.ben, "character give", user=club.ana)
    card.says("Bill stays the active character", "Ted is now the active character")
    assert await active(club) == "Bill"
    await club.tap(club.ana, card, "Switch to Kit")
    assert await active(club) == "Kit"
    (await club.run(club.ana, "character delete", name="Kit")).says("Bill is now")


async def test_a_gm_who_acted_as_a_hidden_npc_is_told_in_private(club, bill):
    await club.npc("Varn", "Knife: Good", hidden=True)
    await club.run(club.gm, "character use", name="Varn")
    card = (await club.player(club.gm, "Kit", "Bow: Good")).says("in place of Varn")
    assert "Varn" not in card.public.text + str(card.public.buttons)
    (await club.tap(club.gm, card, "Switch back to Varn")).says("You now act as Varn")
