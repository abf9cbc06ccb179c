"""The single writer: everything that is waiting goes into one durable transaction."""

import asyncio
import logging

from sqlalchemy import bindparam, update
from sqlalchemy.ext.asyncio import AsyncConnection, AsyncEngine

import models
from bot.store.plan import ORDER, Plan
from bot.store.trouble import Conflict, Unavailable, explained

log = logging.getLogger(__name__)

MAX_BATCH = 500

_campaigns = models.campaigns.c
_CLAIM = (
    update(models.campaigns)
    .where(_campaigns.id.in_(bindparam("ids", expanding=True)))
    .values(version=_campaigns.version + 1, touched_at=bindparam("at"))
    .returning(_campaigns.id, _campaigns.version)
)

Job = tuple[Plan, asyncio.Future[None] | None]


class Writer:
    """Its task runs only while there is something to write."""

    def __init__(self, engine: AsyncEngine) -> None:
        self._engine = engine.execution_options(writing=True)
        self._queue: list[Job] = []
        self._task: asyncio.Task[None] | None = None

    async def write(self, plan: Plan) -> None:
        """Returns once the plan is on disk; raises if none of it is."""
        done = asyncio.get_running_loop().create_future()
        self._enqueue((plan, done))
        await done

    def write_later(self, plan: Plan) -> None:
        """For something that nobody waits on and that play can do without."""
        self._enqueue((plan, None))

    async def finish(self) -> None:
        while self._task and not self._task.done():
            await asyncio.wait([self._task])

    def _enqueue(self, job: Job) -> None:
        self._queue.append(job)
        if self._task is None or self._task.done():
            self._task = asyncio.create_task(self._drain(), name="fudgebot-writer")

    async def _drain(self) -> None:
        while self._queue:
            batch, self._queue = self._queue[:MAX_BATCH], self._queue[MAX_BATCH:]
            await self._settle(batch)

    async def _settle(self, batch: list[Job]) -> None:
        failure = None
        try:
            with explained():
                async with self._engine.begin() as connection:
                    await _apply(connection, [plan for plan, _ in batch])
        except Exception as error:
            if len(batch) > 1 and not isinstance(error, Unavailable):
                # Halve the batch until the bad write stands alone.
                await self._settle(batch[: len(batch) // 2])
                await self._settle(batch[len(batch) // 2 :])
                return
            failure = error
        for _, done in batch:
            if done is None or done.cancelled():
                if failure:
                    log.warning("A write that nobody waited for failed: %s", type(failure).__name__)
            elif failure:
                done.set_exception(failure)
            else:
                done.set_result(None)


async def _apply(connection: AsyncConnection, plans: list[Plan]) -> None:
    if expected := sorted(plan.expects for plan in plans if plan.expects):
        terms = {"ids": [campaign for campaign, _ in expected], "at": max(p.at for p in plans)}
        claimed = await connection.execute(_CLAIM, terms)
        if sorted((campaign, version - 1) for campaign, version in claimed) != expected:
            raise Conflict
    for statement in ORDER:
        if rows := [row for plan in plans for row in plan.rows.get(statement, ())]:
            await connection.execute(statement, rows)
