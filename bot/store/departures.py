"""The servers that have removed the bot, and since when."""

from collections.abc import Collection

from sqlalchemy import select

import models
from bot.rules.dice.faces import RollDie
from bot.store.plan import ADD_DEPARTURE, DROP_DEPARTURE, STAGED, Plan
from bot.store.store import Store
from bot.table.table import Seat, Table

NEVER = 2**62
"""When a server that has only the commands left: Discord never says, so its data is kept."""

_campaign, _departure = models.campaigns.c, models.departures.c


async def known_servers(store: Store) -> tuple[set[int], dict[int, int]]:
    """Return the servers that have campaigns, and when each departed server left."""
    async with store.reading() as connection:
        playing = set(await connection.scalars(select(_campaign.guild_id).distinct()))
        left = await connection.execute(select(models.departures))
        return playing - {STAGED}, {row.guild_id: row.left_at for row in left}


async def note(store: Store, servers: Collection[int], left_at: int | None) -> None:
    """Record when these servers left; with None, that they have not."""
    if not servers:
        return
    plan = Plan({DROP_DEPARTURE: [{"key": server} for server in servers]})
    if left_at is not None:
        plan.rows[ADD_DEPARTURE] = [{"guild_id": server, "left_at": left_at} for server in servers]
    await store.write(plan)


async def campaigns_of(store: Store, server: int) -> list[int]:
    async with store.reading() as connection:
        query = select(_campaign.id).where(_campaign.guild_id == server)
        return list(await connection.scalars(query))


async def remove_campaign(store: Store, identity: int, roll_die: RollDie) -> None:
    async with store.lock(identity):
        if campaign := await store.load(identity):
            table = Table(campaign, Seat(user=-1), roll_die)
            table.deleted = True
            await store.save(table)
