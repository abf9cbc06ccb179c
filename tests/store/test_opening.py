"""A database that cannot be used is refused in one sentence."""

import socket
import sys

import pytest

from bot.store.address import normalize_url
from bot.store.errors import Unusable
from bot.store.store import Store
from tests.support.shelf import campaign, contents, sql


async def refusal(url):
    store = Store(url)
    with pytest.raises(Unusable) as raised:
        await store.open()
    await store.close()
    sentence = str(raised.value)
    assert sentence.endswith(".") and "\n" not in sentence and "hunter2" not in sentence
    return sentence


@pytest.mark.parametrize(
    ("url", "advice"),
    [
        ("", "must look like"),
        ("fudgebot.db", "must look like"),
        ("mysql://me:hunter2@127.0.0.1/x", "must look like"),
        ("postgresql://me:hunter2@127.0.0.1:port/x", "must look like"),
        ("postgresql://me:hunter2@127.0.0.1:99999/x", "must look like"),
        ("postgresql://me:hunter2@127.0.0.1/x?sslmode=maybe", "ssl must be one of"),
        ("postgresql://me:hunter2@127.0.0.1/x?connect_timeout=soon", "number of seconds"),
        ("postgresql://me:hunter2@127.0.0.1/x?sslrootcert=/no/such.pem", "readable PEM files"),
        ("postgresql://me:hunter2@127.0.0.1/x?port=main", "port must be a number"),
        ("postgresql://me:hunter2@127.0.0.1/x?colour=red", "option colour"),
        ("sqlite://", "must name a file"),
        ("sqlite://fudgebot.db", "must name a file"),
        ("sqlite:///:memory:", "must name a file"),
    ],
)
async def test_a_bad_url(url, advice):
    assert advice in await refusal(url)


def test_a_hosting_providers_url_is_understood():
    url = normalize_url("postgres://me:pw@127.0.0.1/x?sslmode=require")
    assert (url.drivername, url.query) == ("postgresql+asyncpg", {"ssl": "require"})


@pytest.mark.parametrize("query", ["sslmode=verify-full&ssl=true", "ssl=true&sslmode=verify-full"])
def test_asking_for_encryption_twice_never_weakens_it(query):
    assert normalize_url(f"postgres://me:pw@127.0.0.1/x?{query}").query == {"ssl": "verify-full"}


async def test_a_file_that_is_no_database_is_left_alone(sqlite_url, tmp_path):
    (tmp_path / "fudgebot.db").write_text("Dear diary, " * 100)
    assert "not a database" in await refusal(sqlite_url)
    assert (tmp_path / "fudgebot.db").read_text() == "Dear diary, " * 100


async def test_a_path_that_cannot_hold_a_file(tmp_path):
    (tmp_path / "file").touch()
    for path in (tmp_path, tmp_path / "file" / "fudgebot.db"):
        assert f"{path} cannot be opened" in await refusal(f"sqlite:///{path}")


async def test_a_server_that_is_not_listening():
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        place = f"127.0.0.1:{reserved.getsockname()[1]}/x"
        assert f"{place} cannot be opened" in await refusal(f"postgresql://me:hunter2@{place}")


async def test_a_database_that_the_server_lacks(postgres_url):
    url = normalize_url(postgres_url).set(database="fudgebot_test_missing")
    assert "does not exist" in await refusal(url.render_as_string(hide_password=False))


async def test_postgres_without_its_driver(monkeypatch):
    monkeypatch.setitem(sys.modules, "asyncpg", None)
    assert "postgres extra" in await refusal("postgresql://me:hunter2@127.0.0.1:1/x")


async def test_a_newer_database_keeps_its_rows(store, database_url):
    await sql(database_url, "UPDATE alembic_version SET version_num = '9999'")
    before = await contents(database_url)
    assert "newer Fudgebot" in await refusal(database_url)
    assert await contents(database_url) == before


@pytest.mark.parametrize("mode", ["WAL", "DELETE"])
async def test_a_newer_file_keeps_every_byte(open_store, sqlite_url, tmp_path, mode):
    store = await open_store(sqlite_url)
    await store.create(campaign(), at=0)
    await store.close()
    newer = "UPDATE alembic_version SET version_num = '9999'"
    await sql(sqlite_url, newer, f"PRAGMA journal_mode={mode}")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    assert "newer Fudgebot" in await refusal(sqlite_url)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


async def test_sqlite_is_fully_durable(open_store, tmp_path):
    store = await open_store(f"sqlite:///{tmp_path}/new/folder/fudgebot.db")
    async with store.reading() as connection:
        for pragma, value in {"journal_mode": "wal", "synchronous": 2, "foreign_keys": 1}.items():
            assert (await connection.exec_driver_sql(f"PRAGMA {pragma}")).scalar() == value


async def test_an_sqlite_too_old_for_the_sql_is_refused_at_the_start(
    open_store, sqlite_url, monkeypatch
):
    monkeypatch.setattr("sqlite3.sqlite_version_info", (3, 34, 1))
    with pytest.raises(Unusable, match=r"needs SQLite 3\.35"):
        await open_store(sqlite_url)
