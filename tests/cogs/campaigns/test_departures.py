"""What becomes of a server's data when the bot is no longer in it."""

from types import SimpleNamespace

import pytest
from simcord.backend.serializers import guild_create_payload
from sqlalchemy import event, func, select

import models
from bot.store import departures
from cogs.campaigns.departures import on_our_shards

DAY = 86_400


async def count(club):
    async with club.env.bot.store.reading() as connection:
        return {
            table.name: await connection.scalar(select(func.count()).select_from(table))
            for table in models.metadata.sorted_tables
        }


async def kick(club):
    club.env.backend.remove_guild(club.guild.id)
    await club.env.settle()


@pytest.fixture
async def kept(club):
    """The number of rows in each table while one campaign is played."""
    await club.start("fudge")
    await club.player(club.ana, "Bill", "Sword: Good")
    await club.run(club.gm, "ask", what="Sword")
    return await count(club)


async def test_the_data_goes_after_thirty_days_and_only_that_servers(club, kept):
    other = club.env.create_guild("Another")
    gm = other.add_member(club.env.create_user("other"))
    await gm.slash(other.create_text_channel("table"), "campaign start", ruleset="fudge")
    await kick(club)
    await club.env.advance_time(29.9 * DAY)
    await club.restart()
    assert (await count(club))["characters"] == 1
    await club.env.advance_time(0.6 * DAY)
    assert await count(club) == dict.fromkeys(kept, 0) | {
        "campaigns": 1,
        "channels": 1,
        "concerns": 1,
    }
    assert await club.env.bot.store.home(club.channel.id) is None


@pytest.mark.parametrize("unavailable", [None, False], ids=["joined", "available"])
async def test_inviting_the_bot_back_stops_the_clock(club, kept, unavailable):
    backend = club.env.backend
    invitation = guild_create_payload(backend, backend.guilds[club.guild.id])
    await kick(club)
    await club.env.advance_time(20 * DAY)
    backend.emit("GUILD_CREATE", invitation | {"unavailable": unavailable})
    await club.env.settle()
    assert await count(club) == kept
    await club.env.advance_time(11 * DAY)
    assert await count(club) == kept


async def test_a_removal_while_the_bot_was_down_is_noticed_at_the_next_start(club, kept, caplog):
    del club.env.backend.guilds[club.guild.id]
    await club.restart()
    assert await count(club) == kept | {"departures": 1}
    assert "no longer in 1 of the servers" in caplog.text
    await club.env.advance_time(31 * DAY)
    assert not any((await count(club)).values())


async def test_a_server_that_is_seen_is_never_removed_whatever_was_recorded(club, kept):
    await departures.note(club.env.bot.store, [club.guild.id], left_at=1)
    await club.restart()
    assert await count(club) == kept


async def test_a_server_with_only_the_commands_is_kept_through_any_break(club):
    club.env.bot._connection._remove_guild(club.env.bot.get_guild(club.guild.id))
    (await club.run(club.gm, "campaign start", ruleset="fudge")).says("not a member")
    for _ in range(2):
        await club.env.advance_time(45 * DAY)
        (await club.run(club.ana, "diagnose")).says("not a member", "Fudge campaign")
    del club.env.backend.guilds[club.guild.id]
    await club.restart()
    await club.env.advance_time(45 * DAY)
    assert (await count(club))["campaigns"] == 1


async def test_one_command_after_the_bot_has_left_keeps_the_campaign(club, kept):
    guild = club.env.bot.get_guild(club.guild.id)
    club.env.bot._connection._remove_guild(guild)
    club.env.bot.dispatch("guild_remove", guild)
    await club.env.advance_time(20 * DAY)
    await club.run(club.ana, "party")
    await club.env.advance_time(45 * DAY)
    assert await count(club) == kept | {"departures": 1}


async def test_a_server_with_only_the_commands_is_told_why_cards_stay_as_they_are(table):
    table.env.bot._connection._remove_guild(table.env.bot.get_guild(table.guild.id))
    await table.run(table.gm, "luck give", target="Bill")
    table.env.inject_error("PATCH", "/channels/*/messages/*", status=403, code=50001)
    (await table.run(table.gm, "undo")).says("not a member").omits("View Channel")
    (await table.run(table.gm, "party", live=True)).says("not a member", "not pinned")


async def test_an_outage_at_discord_is_no_departure(club, kept):
    club.env.backend.emit("GUILD_DELETE", {"id": str(club.guild.id), "unavailable": True})
    await club.env.advance_time(31 * DAY)
    assert await count(club) == kept


async def test_the_sweep_outlives_a_database_outage(club, kept):
    def unplug(connection):
        connection.close()
        raise OSError("unplugged")

    engine = club.env.bot.store.engine.sync_engine
    event.listen(engine, "engine_connect", unplug)
    await kick(club)
    await club.env.advance_time(DAY)
    event.remove(engine, "engine_connect", unplug)
    await club.env.advance_time(31 * DAY)
    assert not any((await count(club)).values())


async def test_another_shards_servers_are_left_alone(club, kept):
    del club.env.backend.guilds[club.guild.id]
    club.env.bot._connection._remove_guild(club.env.bot.get_guild(club.guild.id))
    club.env.bot.shard_count, club.env.bot.shard_id = 2, 1 - (club.guild.id >> 22) % 2
    await club.env.advance_time(8 * DAY)
    assert await count(club) == kept
    await departures.note(club.env.bot.store, [club.guild.id], left_at=1)
    await club.env.advance_time(8 * DAY)
    assert await count(club) == kept | {"departures": 1}


@pytest.mark.parametrize(
    ("sharding", "ours"),
    [
        ({"shard_count": None}, [0, 1, 2, 3]),
        ({"shard_count": 4, "shard_ids": None}, [0, 1, 2, 3]),
        ({"shard_count": 4, "shard_ids": [1, 3]}, [1, 3]),
        ({"shard_count": 2, "shard_id": 0}, [0, 2]),
    ],
)
def test_which_servers_a_process_answers_for(sharding, ours):
    client = SimpleNamespace(**{"shard_id": None} | sharding)
    assert [n for n in range(4) if on_our_shards(client, n << 22 | 5)] == ours
