"""Reading a campaign from its rows."""

from collections.abc import Collection
from dataclasses import replace

from sqlalchemy import func, select
from sqlalchemy.ext.asyncio import AsyncConnection

import models
from bot.store import rows
from bot.store.journal import last_number
from bot.table.campaign import Campaign, Waiting, character_hint

_campaign, _channel = models.campaigns.c, models.channels.c


async def homes(connection: AsyncConnection, channels: Collection[int]) -> dict[int, int]:
    """The campaign of each of these channels that has one."""
    query = select(_channel.id, _channel.campaign_id).where(_channel.id.in_(channels))
    return {row.id: row.campaign_id for row in await connection.execute(query)}


async def version(connection: AsyncConnection, identity: int) -> int | None:
    query = select(_campaign.version).where(_campaign.id == identity)
    found: int | None = await connection.scalar(query)
    return found


async def campaign(connection: AsyncConnection, identity: int) -> Campaign | None:
    # The version is read first: if another process writes meanwhile, ours will be the stale one.
    last = last_number(identity).scalar_subquery().label("last_entry")
    query = select(models.campaigns, last).where(_campaign.id == identity)
    row = (await connection.execute(query)).first()
    if row is None:
        return None
    head: Campaign = rows.read(row, Campaign)
    parts = {}
    for table, hint in ((models.characters, character_hint(head.game)), (models.waiting, Waiting)):
        found = select(table).where(table.c.campaign_id == identity).order_by(table.c.number)
        parts[table.name] = {r.number: rows.read(r, hint) for r in await connection.execute(found)}
    linked = select(_channel.id).where(_channel.campaign_id == identity).order_by(_channel.id)
    return replace(
        head,
        characters=parts["characters"],
        waiting=parts["waiting"],
        channels=tuple(await connection.scalars(linked)),
        last_entry=row.last_entry,
        version=row.version,
    )


async def last_boards(connection: AsyncConnection, seconds: int) -> list[int]:
    """The campaigns with a live board that changed in the last moments before a stop."""
    newest = select(func.max(_campaign.touched_at)).scalar_subquery()
    query = select(_campaign.id).where(
        _campaign.has_board, _campaign.touched_at >= newest - seconds
    )
    return list(await connection.scalars(query))
