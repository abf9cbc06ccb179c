"""When Discord has given up on a command, either the channel sees its result or nothing changes."""

import pytest

from bot.hosting.health import WELL
from tests.support.loopback import until
from tests.support.loopback.api import EPHEMERAL
from tests.support.loopback.discord import ANA, BEN, GM, text_of


@pytest.fixture
async def bot(discord, connect):
    bot = await connect()
    await discord.start_campaign()
    yield bot
    assert "ERROR" not in bot.output


def public(discord):
    messages = discord.api.messages.values()
    return "\n".join(text_of(each) for each in messages if not each["flags"] & EPHEMERAL)


async def expire(discord, bot, sending):
    """Deliver an interaction too late, and wait until the bot has found that out."""
    losses, discord.expiring = bot.output.count("code 10062"), True
    await sending
    discord.expiring = False
    await bot.reaches(lambda: bot.output.count("code 10062") > losses, "the lost reply")


async def test_a_public_result_is_posted_in_the_channel_and_can_be_undone(discord, bot):
    await expire(discord, bot, discord.send(GM, "luck give", target="Bill"))
    [card] = discord.api.nonces.values()
    assert "Luck 1" in text_of(card) and "but it was done" in text_of(card)
    await discord.run(GM, "undo")
    await until(lambda: "Undone" in text_of(card), "the card to be marked")


async def test_a_button_is_answered_in_the_channel(discord, bot):
    waiting = await discord.run(ANA, "attack", target="Ted", with_="Sword", modifier=9)
    await expire(discord, bot, discord.press(BEN, waiting, "Defend (Sword)"))
    assert "Bill wins by" in public(discord)


async def test_nothing_private_is_posted_and_no_secret_result_counts(discord, bot):
    secret = {"what": "Good", "secret": True}
    await discord.run(GM, "roll", **secret, note="an ambush")
    await expire(discord, bot, discord.send(GM, "roll", **secret, note="a trap"))
    await expire(discord, bot, discord.send(GM, "log"))
    await expire(discord, bot, discord.send(GM, "wound", target="Nobody", damage="3"))
    log = (await discord.run(GM, "log")).text
    assert "an ambush" in log and "a trap" not in log
    assert not discord.api.posts and "ambush" not in public(discord)


async def test_commands_that_expired_before_a_resume_change_nothing(discord, bot):
    [session] = discord.gateway.sessions
    session.cut()
    await expire(discord, bot, discord.send(GM, "luck give", target="Bill"))
    await until(lambda: session.resumes, "the resume")
    assert "Luck 1" in (await discord.run(GM, "luck give", target="Bill")).text
    assert not discord.api.posts


async def test_nothing_changes_where_the_bot_cannot_post(discord, connect, tmp_path):
    discord.guilds = ()
    bot = await connect()
    await bot.reaches(lambda: is_ready(tmp_path / "fudgebot.health"), "being ready")
    await discord.start_campaign()
    await expire(discord, bot, discord.send(GM, "luck give", target="Bill"))
    given = await discord.run(GM, "luck give", target="Bill")
    assert "Luck 1" in given.text and not given.message["flags"] & EPHEMERAL
    assert len(given.exchange.messages) == 1 and not discord.api.posts


def is_ready(report):
    return report.exists() and WELL in report.read_text()
