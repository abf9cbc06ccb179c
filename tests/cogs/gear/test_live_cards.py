"""Cards that show live state follow it, however it changes."""

from tests.support.club import fudge


async def test_a_loot_card_follows_commands_and_undo(table):
    gm, ana = table.gm, table.ana
    loot = await table.run(gm, "gear add", target="stash", items="10 gold pieces, Potion x2")
    await table.restart()
    await table.run(ana, "gear give", item="Potion", to="Bill", count=2, character="stash")
    assert "Take Potion" not in table.now(loot).says("Gold 10").omits("Potion").buttons
    split = await table.run(ana, "gear split", item="gold pieces")
    table.now(loot).says("It has all been taken")
    await table.run(gm, "undo", entry=split.number)
    table.now(loot).says("Gold 10").omits("Potion")
    await table.tap(ana, table.now(loot), "Take all Gold")
    table.now(loot).says("It has all been taken")
    await table.run(gm, "undo")
    assert "Split Gold" in table.now(loot).buttons


async def test_a_calls_card_follows_those_it_waits_for(table):
    gm = table.gm
    call = await table.run(gm, "ask", what="Sword")
    await table.run(gm, "wound", target="Zoë", damage="Incapacitated")
    table.now(call).says("unable to act: Zoë", "Waiting for Bill.")
    await table.run(gm, "undo")
    table.now(call).says("Waiting for Bill and Zoë").omits("unable")
    await table.run(table.ana, "character edit", changes="Name: Will")
    table.now(call).says("Waiting for Will and Zoë")
    await table.tap(table.ana, table.now(call), "Roll", fudge(1))
    table.now(call).says("→ Great", "Waiting for Zoë")
    await table.run(gm, "undo")
    table.now(call).says("Waiting for Will and Zoë").omits("Great")


async def test_the_panel_serves_a_restored_campaign(table):
    panel = await table.run(table.gm, "panel")
    deleted = await table.tap(table.gm, await table.run(table.gm, "campaign delete"), "Delete")
    await table.run(table.gm, "campaign import", file=await deleted.file())
    assert (await table.tap(table.ana, panel, "Good", fudge(1))).public.says("→ Great").number
    (await table.tap(table.ana, panel, "My sheet")).says("Bill", "Sword Good")
