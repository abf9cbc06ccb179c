"""Discord drops the gateway, throttles and fails, and play goes on."""

import socket

import pytest

from tests.support.loopback import until
from tests.support.loopback.discord import ANA, GM, GUILDS
from tests.support.loopback.gateway import INVALID_SESSION, RECONNECT

CALLBACK = "POST .*/callback"
WHOLE_AND_SHARDED = pytest.mark.parametrize(
    "settings", [{}, {"SHARD_COUNT": "1"}], ids=["whole", "sharded"]
)


@WHOLE_AND_SHARDED
async def test_a_dropped_gateway_is_resumed_and_nothing_is_missed(discord, connect, settings):
    await connect(**settings)
    await discord.start_campaign()
    [session] = discord.gateway.sessions
    session.cut()
    missed = await discord.send(GM, "luck give", target="Bill")
    assert "Luck 1" in (await missed.answered()).text
    await until(lambda: session.resumes == 1, "the resume")
    await session.connection.send(RECONNECT)
    await until(lambda: session.resumes == 2, "the resume that Discord asked for")
    assert "Luck 2" in (await discord.run(GM, "luck give", target="Bill")).text
    assert discord.gateway.sessions == [session]


async def test_an_invalid_session_is_replaced(discord, connect):
    await connect()
    await discord.start_campaign()
    await discord.gateway.session_for(GUILDS[0]).connection.send(INVALID_SESSION, False)
    await until(lambda: len(discord.gateway.sessions) == 2, "a new session")
    assert "Luck 1" in (await discord.run(GM, "luck give", target="Bill")).text
    assert discord.api.syncs == 1


async def test_an_interaction_delivered_twice_counts_once(discord, connect):
    await connect()
    await discord.start_campaign()
    first = await discord.run(GM, "luck give", target="Bill")
    await discord.deliver(first.exchange.payload)
    assert "Luck 2" in (await discord.run(GM, "luck give", target="Bill")).text


async def test_replies_ride_out_429_and_5xx(discord, connect):
    bot = await connect()
    await discord.start_campaign()
    for luck, status in enumerate((429, 500, 502, 503), 1):
        fault = discord.api.fail(CALLBACK, status)
        assert f"Luck {luck}" in (await discord.run(GM, "luck give", target="Bill")).text
        assert fault.met == 1
    assert "ERROR" not in bot.output


@pytest.mark.parametrize("loss", [404, "cut"])
async def test_a_reply_lost_after_the_commit_is_in_the_log(discord, connect, loss):
    await connect()
    await discord.start_campaign()
    lost = await discord.send(ANA, "roll", what="Sword", note="over the wall")
    fault = discord.api.fail(lost.exchange.payload["token"], *[loss] * 10)
    await until(lambda: fault.met, "the reply")
    await discord.run(GM, "luck give", target="Bill")
    assert "over the wall" in (await discord.run(ANA, "log")).text
    assert lost.message is None


@pytest.mark.parametrize(
    ("request_line", "outcomes"),
    [
        ("GET .*/users/@me", (429, 502)),
        ("GET .*/users/@me", (503,)),
        ("PUT .*/commands", (429, 503)),
        ("GET /gateway", (503,)),
    ],
)
async def test_the_start_rides_out_429_and_5xx(discord, connect, request_line, outcomes):
    fault = discord.api.fail(request_line, *outcomes)
    await connect()
    assert not fault.outcomes
    assert "→" in (await discord.run(ANA, "roll", what="Good")).text
    assert (discord.api.syncs, len(discord.gateway.sessions)) == (1, 1)


async def test_with_no_network_it_keeps_trying_and_can_be_stopped(launch):
    with socket.socket() as deaf:
        deaf.bind(("127.0.0.1", 0))
        bot = launch(DISCORD_API_URL=f"http://127.0.0.1:{deaf.getsockname()[1]}")
        await bot.says("trying again in 2 s")
        await bot.stop()
    assert 'File "' not in bot.output
