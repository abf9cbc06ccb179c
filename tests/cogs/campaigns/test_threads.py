"""Nobody takes a thread from the campaign that is played in it."""

from tests.support.club import fudge


async def test_only_a_gm_of_its_channel_links_a_thread(table):
    hall = await table.enter_thread()
    thread, other = table.channel, table.guild.create_text_channel("other")
    table.channel = other
    await table.run(table.ana, "campaign start", ruleset="fudge")
    (await table.refused(table.ana, "campaign link", channel=thread)).says("another GM's channel")
    table.channel = hall
    await table.run(table.gm, "campaign gm", user=table.ana)
    table.channel = other
    await table.run(table.ana, "campaign link", channel=thread)


async def test_a_thread_in_play_takes_another_campaign_only_from_its_gm(table):
    hall, table.channel = table.channel, table.guild.create_text_channel("other")
    await table.run(table.ana, "campaign start", ruleset="grofzg")
    file = await (await table.run(table.ana, "campaign export")).file()
    table.channel = hall
    await table.enter_thread()
    await table.run(table.gm, "roll", fudge(0), what="Good", secret=True)
    for refusal in (
        await table.attempt(table.ana, "campaign start", ruleset="fudge"),
        await table.attempt(table.ana, "campaign import", file=file),
        await table.tap(table.ana, await table.run(table.ana, "campaign list"), "Move here"),
    ):
        assert refusal.says("only its GM").refused
    await table.run(table.gm, "campaign start", ruleset="grofzg")

    table.channel = hall
    await table.enter_thread()
    (await table.run(table.ana, "campaign start", ruleset="fudge")).public.says("begins")
