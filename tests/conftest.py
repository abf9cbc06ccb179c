import logging

import pytest
import simcord
from hypothesis import HealthCheck, settings

from bot.client import create_bot
from tests.club import Club, ScriptedDice

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@pytest.fixture
def database_url(tmp_path):
    return f"sqlite+aiosqlite:///{tmp_path}/fudgebot.db"


@pytest.fixture
async def club(database_url, caplog):
    """The real bot on a simulated server. Any error that it logs fails the test."""
    dice = ScriptedDice()

    def make_bot():
        return create_bot(database_url=database_url, roll_die=dice)

    env = simcord.Env(make_bot(), check_errors=False, settle_timeout=20)
    await env.start()
    yield Club(env, dice, make_bot)
    await env.shutdown()
    await env.bot.close()
    for record in caplog.get_records("setup") + caplog.get_records("call"):
        if record.levelno >= logging.ERROR:
            raise AssertionError(record.getMessage()) from getattr(record, "error", None)
