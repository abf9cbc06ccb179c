"""Discord takes a request and loses its answer, and every card still arrives once."""

import pytest

from tests.support.loopback import until
from tests.support.loopback.api import EPHEMERAL, LOADING
from tests.support.loopback.channels import PUBLIC_THREAD
from tests.support.loopback.discord import ANA, BEN, GM, GUILDS, text_of

CALLBACK, FOLLOW_UP, FILL_IN = "POST .*/callback", "POST .*/webhooks/", "PATCH .*/@original"


@pytest.fixture
async def bot(discord, connect):
    bot = await connect()
    await discord.start_campaign()
    yield bot
    assert "ERROR" not in bot.output


async def undone(discord, sent):
    """Undo marks a card only if the bot knows which message that is."""
    card = sent.message
    await discord.run(GM, "undo")
    await until(lambda: "Undone" in text_of(card), "the card to be marked")


@pytest.mark.parametrize("loss", ["taken", "taken and cut"])
async def test_a_first_answer_keeps_its_id(discord, bot, loss):
    discord.api.fail(CALLBACK, loss)
    asked = discord.api.watch("GET .*/@original")
    sent = await discord.run(GM, "luck give", target="Bill")
    await until(lambda: asked.met, "the bot to ask for the id")
    await discord.run(ANA, "party")
    await undone(discord, sent)
    assert len(sent.exchange.messages) == 1


async def test_an_upload_comes_after_a_deferral_and_is_retried(discord, bot):
    discord.api.fail(CALLBACK, "taken and cut")
    fault = discord.api.fail(FILL_IN, "cut")
    sent = await discord.run(ANA, "character export")
    assert fault.met and not sent.exchange.uploaded_at_once
    assert any(b"Sword" in data for data in discord.api.files.values())


async def test_a_failed_upload_never_leaves_the_bot_thinking(discord, connect):
    await connect()
    await discord.start_campaign()
    for failure in ((413, 40005), (403, 50013), (400, 50035)):
        discord.api.upload_failure = failure
        sent = await discord.attempt(ANA, "character export")
        assert sent.refused and "could not upload the file" in sent.text
        assert not sent.exchange.original["flags"] & LOADING
    discord.api.upload_failure = (413, 40005)
    chart = await discord.run(ANA, "odds", what="Good vs Great")
    if "picture" not in chart.text:
        chart = await discord.press(ANA, chart, "Chart")
    assert "could not upload the picture" in chart.text
    download = await discord.press(ANA, await discord.run(ANA, "log"), "Download")
    assert "could not upload the file" in download.text and download.message["flags"] & EPHEMERAL


async def test_thinking_is_deleted_if_nothing_can_be_put_in_its_place(discord, bot):
    discord.api.fail(FILL_IN, 403, 403)
    sent = (await discord.send(ANA, "character export")).exchange
    await until(lambda: sent.original and sent.original["id"] not in discord.api.messages, "that")


async def test_full_pages_fit_in_characters_and_in_bytes(discord, bot):
    for notes in ("He left the sea young. " * 162, "海" * 3_600):
        text = f"Name: Cade\nSword: Good\nNotes: {notes}".encode()
        sent = await discord.upload(GM, "character import", "cade.txt", text)
        shown = lambda made=sent.exchange.messages: "".join(map(text_of, made))  # noqa: E731
        await until(lambda shown=shown: "Nothing is saved yet" in shown(), "the last page")
        assert shown().count(notes[0]) >= notes.count(notes[0])


@pytest.mark.parametrize("loss", ["cut", "taken and cut"])
async def test_a_form_is_retried_and_can_be_submitted(discord, bot, loss):
    discord.api.fail(CALLBACK, loss)
    again = discord.api.watch(CALLBACK)
    sent = await discord.send(ANA, "character edit")
    await until(lambda: again.met, "the second try")
    await discord.run(GM, "party")
    [field, *_] = (label["component"] for label in sent.exchange.form["components"])
    saved = await discord.fill(ANA, sent, **{field["custom_id"]: "Name: Bill\nSword: Superb"})
    assert "Superb" in saved.text


@pytest.mark.parametrize("loss", ["taken", "taken and cut", "cut", 502])
async def test_a_public_follow_up_is_posted_once_and_keeps_its_id(discord, bot, loss):
    secret = await discord.run(GM, "roll", what="Good", note="an ambush", secret=True)
    fault = discord.api.fail(FOLLOW_UP, loss)
    sent = await discord.press(GM, secret, "Reveal")
    await until(lambda: fault.met and len(sent.exchange.messages) > 1, "the follow-up")
    await discord.run(GM, "party")
    card = sent.exchange.messages[-1]
    await discord.run(GM, "undo")
    await until(lambda: "Undone" in text_of(card), "the card to be marked")
    assert len(sent.exchange.messages) == 2


@pytest.mark.parametrize("loss", ["taken", "taken and cut", "cut"])
async def test_a_card_for_another_channel_is_posted_there_once(discord, bot, loss):
    discord.place = discord.api.channels.add(GUILDS[0], PUBLIC_THREAD)
    await discord.run(BEN, "contest", what="Sword", against="Bill")
    thread, discord.place = discord.place["id"], None
    discord.api.fail(f"POST .*/channels/{thread}/messages", loss)
    assert "It is posted in" in (await discord.run(ANA, "defend")).text
    assert len(discord.api.nonces) == 1


async def test_a_board_is_pinned_though_the_connection_drops(discord, bot):
    # The HTTP library tries a second time by itself.
    discord.api.fail("PUT .*/pins/", "cut", "cut")
    board = (await discord.run(GM, "party", live=True)).message
    await until(lambda: board["pinned"], "the pin")
