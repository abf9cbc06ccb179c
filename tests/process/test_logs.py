"""No token, password or sheet text reaches the log, however things go wrong."""

import asyncio
import gc
import logging
import sqlite3
import subprocess
import sys
from contextlib import closing

import pytest

from bot.hosting.logs import Discreet
from tests.support.loopback.discord import ANA, GM, TOKEN
from tests.support.running import ROOT

SHEET = "Xyzzy: Good; Gift: Plugh"


@pytest.fixture
def written(caplog):
    return lambda: "\n".join(map(Discreet(["hunter2", None]).format, caplog.records))


def fail_quoting(text):
    try:
        int(text)
    except ValueError as error:
        raise KeyError(text) from error


async def test_the_real_process_at_its_most_talkative(discord, connect, tmp_path):
    bot = await connect(LOG_LEVEL="debug")
    await discord.start_campaign()
    discord.api.fail("POST .*/callback", 429, "cut")
    await discord.attempt(ANA, "character create", name="Frobozz", sheet=SHEET)
    assert (await discord.attempt(ANA, "roll", what="Xyzzy vs Plugh")).refused
    with closing(sqlite3.connect(tmp_path / "fudgebot.db")) as database:
        database.execute("ALTER TABLE characters RENAME TO mislaid")
    failed = await discord.attempt(GM, "npc add", name="Frobozz Junior", sheet=SHEET)
    assert "something went wrong" in failed.text
    await bot.stop()

    assert "/npc add failed with OperationalError" in bot.output
    assert "no such table" not in bot.output
    for secret in (TOKEN, "reply-token", "Xyzzy", "Plugh", "Frobozz"):
        assert secret not in bot.output


async def test_a_failure_at_start_up_prints_its_message(fudgebot, launch, patched):
    broken = patched("import bot.client as c\nc.collect_less_often = lambda: c.no_such_name")
    for process in (fudgebot("demo", **broken), launch(**broken)):
        assert await process.status() == 1
        assert process.output.splitlines()[-1].endswith("has no attribute 'no_such_name'")


def test_an_error_is_located_but_not_quoted(written):
    try:
        fail_quoting(SHEET)
    except KeyError:
        logging.getLogger("discord.ui.view").exception("Ignoring exception")
    assert written().index("ValueError") < written().index("KeyError")
    assert "in fail_quoting" in written()
    assert "Xyzzy" not in written()


async def test_a_forgotten_task_or_callback_is_not_quoted(written):
    async def forgotten():
        fail_quoting(SHEET)

    asyncio.get_running_loop().call_soon(fail_quoting, SHEET)
    await asyncio.wait([asyncio.create_task(forgotten())])
    gc.collect()
    assert "never retrieved" in written()
    assert "Exception in callback" in written()
    assert "Xyzzy" not in written()


def test_a_system_error_is_quoted_without_its_secrets(written):
    error = OSError("no route to /interactions/1/sesame/callback or /webhooks/2/sesame as hunter2")
    logging.getLogger("bot").error("Using hunter2", exc_info=error)
    assert "Using ***" in written()
    assert "no route to /interactions/1/***/callback or /webhooks/2/*** as ***" in written()


def test_a_python_warning_is_not_quoted():
    script = (
        f"import warnings, bot.hosting.logs as l; l.start_logging('INFO'); warnings.warn({SHEET!r})"
    )
    ran = subprocess.run([sys.executable, "-c", script], cwd=ROOT, capture_output=True, text=True)
    assert "UserWarning at <string>:1" in ran.stderr
    assert "Xyzzy" not in ran.stderr
