"""Erasure reaches notes, reasons, the names of sessions and the stash."""

from tests.cogs.privacy.test_privacy import erase, found, stored
from tests.support.club import fudge

HERS = ("Quillon", "Zenobia", "my diary", "my debts")


async def test_the_story_and_the_loot_stay_without_her(club):
    zen, gm, ben = club.guild.add_member(club.env.create_user("Zenobia")), club.gm, club.ben
    await club.start("fudge")
    await club.run(zen, "roll", fudge(0), what="Good")
    await club.player(zen, "Quillon", "Sword: Good; Gold: 9")
    await club.player(ben, "Ted", "Sword: Fair; Gold: 30")
    for name in ("Quillon falls", "Zenobia's birthday"):
        await club.run(gm, "session start", name=name)
        await club.run(gm, "session end")
    await club.run(gm, "session start", name="Without Zenobia")
    await club.run(zen, "note", text="From my diary", secret=True)
    await club.run(zen, "counter", name="Gold", change="-1", reason="To pay my debts")
    await club.run(ben, "note", text="Zenobia says that Quillon fled")
    await club.run(ben, "counter", name="Gold", change="-5", reason="Zenobia's bail for Quillon")
    loot = "Ring of Quillon x2, Weapon: Blade +2 (Quillon Style), Rope, Counter: Quillon marks 7"
    await club.run(gm, "gear add", target="stash", items=loot)
    assert found(await stored(club), HERS) == list(HERS)

    await erase(club, zen)
    assert found(await stored(club), (*HERS, zen.id)) == []
    file = await (await club.run(gm, "campaign export")).file()
    (await club.run(ben, "log")).says("[erased]'s bail for [erased]")
    club.channel = club.guild.create_text_channel("copy")
    await club.run(gm, "campaign import", file=file)
    (await club.run(ben, "recap")).says(
        "Session 3: Without [erased]", "[erased] says that [erased] fled", "Ted: Gold 25 (−5)"
    )
    (await club.run(ben, "gear show", target="stash")).says(
        "Ring of [erased] ×2", "Blade +2 ([erased] Style)", "Rope", "[erased] marks 7"
    )
