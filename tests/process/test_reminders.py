"""A reminder arrives exactly once, whatever becomes of the processes that send it."""

import asyncio
from contextlib import asynccontextmanager

import pytest

from bot.features.reminders.timers import keep_time, set_timer
from bot.rules.sheet.post_settings import DAY
from bot.store.store import Store
from bot.table.table import Seat, Table
from tests.support.loopback import PATIENCE, until
from tests.support.loopback.discord import ANA, BEN, GM, GUILDS

POSTING = r"POST .*/channels/\d+/messages$"


@asynccontextmanager
async def opened(url):
    store = Store(url, shared=True)
    await store.open()
    try:
        yield store
    finally:
        await store.close()


async def bring_forward(url, guild):
    """In place of waiting: make the next reminder, or the next try at one, overdue."""
    async with opened(url) as store:
        table = Table(await store.peek(await store.home(guild + 1)), Seat(user=GM), None)
        [(key, timer)] = table.campaign.timers.items()
        earlier = {"retry": 1} if timer.retry else {"reminded": timer.reminded - 9 * DAY}
        set_timer(table, key, **earlier)
        keep_time(table)
        await store.save(table)


async def confirmed(url, guild):
    """Wait until a reminder is saved as sent, after which nothing is due for a day."""
    async with opened(url) as store, asyncio.timeout(PATIENCE):
        while True:
            campaign = await store.peek(await store.home(guild + 1))
            [timer] = campaign.timers.values()
            if timer.reminders and not timer.retry:
                assert (timer.reminders, campaign.due) == (1, timer.reminded + DAY)
                return
            await asyncio.sleep(0.05)


def reminders(discord, guild):
    posted = (m for m in discord.api.messages.values() if m["channel_id"] == str(guild + 1))
    return [message for message in posted if message["content"]]


async def leave_an_attack_waiting(discord, guild):
    await discord.start_campaign(guild)
    await discord.run(GM, "campaign set", setting="remind", value="24h", guild=guild)
    return await discord.run(ANA, "attack", target="Ted", with_="Sword", guild=guild)


async def test_two_shard_processes_remind_once_across_a_kill(
    discord, connect, database_url, sqlite_version
):
    async def start(*shards):
        settings = {"DATABASE_URL": database_url, "SHARD_COUNT": "2"} | sqlite_version((3, 51, 3))
        return [await connect(**settings, SHARD_IDS=shard) for shard in shards]

    bots = await start("0", "1")
    cards = [await leave_an_attack_waiting(discord, guild) for guild in GUILDS]
    for bot in bots:
        await bot.kill()
    for guild in GUILDS:
        await bring_forward(database_url, guild)

    # The first shard is killed while Discord has its reminder in hand.
    in_hand = asyncio.Event()
    held = discord.api.fail(POSTING, in_hand)
    [first] = await start("0")
    await first.reaches(lambda: held.met, "sending")
    await first.kill()
    in_hand.set()
    await until(lambda: reminders(discord, GUILDS[0]), "the reminder")
    assert not reminders(discord, GUILDS[1])

    # It stays down until Discord has forgotten the nonce. The second shard is run twice over.
    discord.api.nonces.clear()
    await bring_forward(database_url, GUILDS[0])
    bots = await start("0", "1", "1")
    for guild in GUILDS:
        await confirmed(database_url, guild)
    for bot in bots:
        await bot.stop()
    for guild, card in zip(GUILDS, cards, strict=True):
        [reminder] = reminders(discord, guild)
        assert reminder["content"].startswith(f"<@{BEN}> Reminder 1 of 3: Bill attacks Ted.")
        assert f"/channels/{guild}/{card.message['channel_id']}" in reminder["content"]
        assert [user["id"] for user in reminder["mentions"]] == [str(BEN)]
        assert not reminder["components"]
    assert discord.api.posts == 2


@pytest.mark.parametrize("fate", ["cut", "taken and cut"])
async def test_a_reminder_in_doubt_is_sent_again_under_its_nonce(
    discord, connect, sqlite_url, fate
):
    """Here the bot may not read the channel, so it cannot look for the first try."""
    guild, discord.api.channels.history_allowed = GUILDS[0], False
    bot = await connect(DATABASE_URL=sqlite_url)
    await leave_an_attack_waiting(discord, guild)
    await bot.stop()

    await bring_forward(sqlite_url, guild)
    discord.api.fail(POSTING, *[fate] * 50)
    bot = await connect(DATABASE_URL=sqlite_url)
    await bot.says("A reminder could not be posted")
    await bot.kill()
    assert len(reminders(discord, guild)) == (0 if fate == "cut" else 1)

    discord.api.faults.clear()
    await bring_forward(sqlite_url, guild)
    await connect(DATABASE_URL=sqlite_url)
    await confirmed(sqlite_url, guild)
    assert len(reminders(discord, guild)) == 1
