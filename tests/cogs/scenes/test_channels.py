"""A campaign that leaves a channel, or whose channel is deleted."""

from tests.support.club import fudge


async def test_an_unlinked_channel_and_its_threads_learn_nothing_more(table):
    home, annex = table.channel, table.guild.create_text_channel("annex")
    await table.run(table.gm, "campaign link", channel=annex)
    table.channel = annex
    await table.enter_thread()
    thread = table.channel
    board = (await table.run(table.gm, "party", live=True)).public
    call, log = await table.run(table.gm, "ask", what="Sword"), await table.run(table.ana, "log")
    table.channel = home
    await table.run(table.gm, "campaign unlink", channel=annex)
    await table.tap(table.ana, await table.run(table.ana, "pending"), "Roll", fudge(3))
    await table.env.advance_time(10)
    table.channel = thread
    table.now(board, table.ana).says("has left this channel").omits("Bill")
    assert not thread.pinned_messages()
    table.now(call, table.ana).says("Waiting for Bill").omits("Superb")
    assert (await table.tap(table.ana, log, "Download")).says("no longer played").refused


async def test_a_gm_exports_and_moves_a_campaign_whose_channel_is_gone(table):
    await table.run(table.gm, "fight start", order="Bill, Ted")
    old, table.channel = table.channel, table.guild.create_text_channel("other")
    await table.run(table.cy, "campaign start", ruleset="grofzg", name="Not hers")
    table.env.backend.delete_channel(old.id)
    await table.env.settle()
    (await table.run(table.ana, "campaign list")).says("a GM of no campaign")
    listing = (await table.run(table.gm, "campaign list")).says("Fudge campaign").omits("Not hers")
    assert b"Poisoning" in (await (await table.tap(table.gm, listing, "Export")).file())[1]
    assert (await table.tap(table.gm, listing, "Move here")).says("has a campaign already").refused

    table.channel = table.guild.create_text_channel("new")
    listing = await table.run(table.gm, "campaign list")
    await table.restart()
    (await table.tap(table.gm, listing, "Move here")).public.says("plays here")
    (await table.sheet("Bill")).says("Sword Good")
    (await table.run(table.gm, "fight next")).public.says("Ted is up").omits("could not post")

    await table.run(table.gm, "campaign handover", user=table.ben)
    assert (await table.tap(table.gm, listing, "Export")).refused
    (await table.run(table.ben, "campaign list")).says("Fudge campaign")


async def test_what_waits_goes_on_where_the_campaign_is_moved(club):
    await club.start("fudge")
    await club.player(club.ana, "Aria", "Sword: Good")
    await club.run(club.gm, "ask", what="Sword")
    old, club.channel = club.channel, club.guild.create_text_channel("new")
    club.env.backend.delete_channel(old.id)
    await club.env.settle()
    await club.tap(club.gm, await club.run(club.gm, "campaign list"), "Move here")
    pending = (await club.run(club.ana, "pending")).says("Go to the channel").omits(str(old.id))
    (await club.tap(club.ana, pending, "Roll", fudge(1))).public.says("Aria", "→ Great")


async def test_a_deleted_threads_fight_is_brought_to_another_channel(club):
    await club.start("fudge")
    await club.player(club.ana, "Aria", "Sword: Good")
    await club.npc("Rat", "Bite: Fair")
    hall = club.channel
    await club.enter_thread()
    await club.run(club.gm, "scene", cast="Aria, Rat")
    await club.run(club.gm, "fight start")
    club.env.backend.delete_channel(club.channel.id)
    await club.env.settle()
    club.channel = hall
    assert not (await club.run(club.ana, "scene")).buttons
    brought = await club.tap(club.gm, await club.run(club.gm, "scene"), "Bring here")
    assert "Attack Rat (Sword)" in brought.public.says("Aria is up").buttons
    (await club.run(club.ana, "party")).says(f"<#{hall.id}>")


async def test_a_roll_for_a_call_elsewhere_is_linked_or_shown_here_if_that_is_gone(club):
    await club.start("fudge")
    await club.player(club.ana, "Aria", "Sword: Good")
    await club.player(club.ben, "Borin", "Sword: Fair")
    hall = club.channel
    await club.enter_thread()
    await club.run(club.gm, "ask", what="Sword")
    thread, club.channel = club.channel, hall
    rolled = await club.tap(club.ana, await club.run(club.ana, "pending"), "Roll", fudge(0))
    assert not rolled.says(f"It is posted in <#{thread.id}>").public.messages
    club.env.backend.delete_channel(thread.id)
    await club.env.settle()
    rolled = await club.tap(club.ben, await club.run(club.ben, "pending"), "Roll", fudge(2))
    rolled.public.says("Aria", "→ Good", "Borin", "→ Great")
