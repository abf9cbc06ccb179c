import pytest


@pytest.fixture
async def table(club):
    """A Fudge campaign: Ana plays Bill, Ben plays Zoë, and Ted is an NPC."""
    await club.start("fudge")
    await club.player(club.ana, "Bill", "Sword: Good; Perception: Good; Weapon: Sword +2")
    await club.player(club.ben, "Zoë", "Sword: Fair; Dodge: Great; Climbing: Great")
    await club.npc("Ted", "Sword: Fair; Poisoning: Superb; Weapon: Sword +1")
    return club
