"""SIGTERM finishes what was begun, and SIGKILL loses nothing that was acknowledged."""

import asyncio
import re
import signal
import sqlite3
import sys
from contextlib import closing

import pytest

from tests.support.loopback import until
from tests.support.loopback.discord import ANA, BEN, GM, GUILDS

pytestmark = pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such signals")


def luck_in(sent):
    return [int(points) for points in re.findall(r"Luck (\d+)", sent.text)]


async def until_it_refuses(discord):
    while not (sent := await discord.attempt(BEN, "roll", what="Good", guild=GUILDS[1])).refused:
        pass
    assert "I am restarting" in sent.text


@pytest.mark.parametrize("settings", [{}, {"SHARD_COUNT": "1"}], ids=["whole", "sharded"])
async def test_sigterm_waits_for_a_reply_in_flight(discord, connect, settings):
    bot = await connect(**settings)
    await discord.start_campaign()
    slow, release = await discord.send(GM, "luck give", target="Bill"), asyncio.Event()
    held = discord.api.fail(slow.exchange.payload["token"], release)
    await until(lambda: held.met, "the reply to be on its way")
    bot.send(signal.SIGTERM)
    await until_it_refuses(discord)
    assert (await discord.attempt(GM, "luck give", target="Bill")).refused
    assert bot.running
    release.set()
    assert await bot.status() == 0
    assert luck_in(slow) == [1]
    assert not re.search("WARNING|ERROR", bot.output)
    [session] = discord.gateway.sessions
    assert await until(lambda: session.close_code, "the goodbye") == 1000

    await connect()
    assert luck_in(await discord.run(ANA, "character show")) == [1]


async def test_sigterm_in_a_stream_of_writes_answers_all_that_it_saved(
    discord, connect, database_url
):
    bot = await connect(DATABASE_URL=database_url)
    await discord.start_campaign()
    stream = [await discord.send(GM, "luck give", target="Bill") for _ in range(60)]
    await stream[0].answered()
    await bot.stop()
    granted = sorted(luck_in(each)[0] for each in stream if each.message and not each.refused)

    await connect(DATABASE_URL=database_url)
    [saved] = luck_in(await discord.run(ANA, "character show"))
    assert granted == list(range(1, saved + 1))


async def test_ctrl_c_stops_it_too(connect):
    bot = await connect()
    await bot.stop(signal.SIGINT)
    assert bot.output.endswith("Stopped\n")


@pytest.mark.parametrize("waiting_for", ["GET .*/users/@me", "PUT .*/commands", "GET /gateway"])
async def test_sigterm_while_starting(discord, launch, waiting_for):
    held, bot = discord.api.fail(waiting_for, asyncio.Event()), launch()
    await bot.reaches(lambda: held.met, waiting_for)
    await bot.stop()
    assert not re.search("WARNING|ERROR", bot.output)


async def keep_giving(discord, guild, stream):
    """Each command changes two sheets and the journal, so half of one would show."""
    while True:
        stream.append(await discord.send(GM, "luck give", target="party", guild=guild))
        await stream[-1].answered()


async def test_sigkill_loses_nothing_acknowledged(discord, connect, database_url, tmp_path):
    bot = await connect(DATABASE_URL=database_url)
    for guild in GUILDS:
        await discord.start_campaign(guild)
    for answers in (5, 20, 45):
        streams = {guild: [] for guild in GUILDS}
        givers = [
            asyncio.create_task(keep_giving(discord, *each)) for each in [*streams.items()] * 8
        ]
        for stream in streams.values():
            await until(lambda s=stream, n=answers: sum(bool(e.message) for e in s) >= n, "answers")
        await bot.kill()
        for giver in givers:
            giver.cancel()
        await asyncio.gather(*givers, return_exceptions=True)

        bot = await connect(DATABASE_URL=database_url)
        for guild, stream in streams.items():
            acknowledged = [n for each in stream if each.message for n in luck_in(each)]
            bill, ted = luck_in(await discord.run(GM, "party", guild=guild))
            log = await discord.run(GM, "log", guild=guild)
            newest = max(map(int, re.findall(r"^#(\d+)", log.text, re.MULTILINE)))
            assert bill >= max(acknowledged)
            assert bill == ted == newest - 2, "the first two entries made the characters"
    if database_url.startswith("sqlite"):
        with closing(sqlite3.connect(tmp_path / "fudgebot.db")) as database:
            assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
