"""The usual way to write such a bot: one ORM transaction for each command.

Its rules are a few lines and it has no undo, so whatever Fudgebot spends on those counts against
Fudgebot. It is as durable: WAL and `synchronous=FULL`.
"""

import random
from pathlib import Path
from typing import Any

import discord
from discord import app_commands, ui
from sqlalchemy import JSON, Index, event, select
from sqlalchemy.ext.asyncio import async_sessionmaker, create_async_engine
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column

from benchmarks.world import World

LADDER = ("Terrible", "Poor", "Mediocre", "Fair", "Good", "Great", "Superb")
WOUNDS = ("Scratch", "Hurt", "Very Hurt", "Incapacitated", "Near Death")


class Base(DeclarativeBase):
    pass


class Character(Base):
    __tablename__ = "characters"
    __table_args__ = (Index("by_name", "channel", "name"), Index("by_owner", "channel", "owner"))

    id: Mapped[int] = mapped_column(primary_key=True)
    channel: Mapped[int]
    owner: Mapped[int | None]
    name: Mapped[str]
    sheet: Mapped[dict[str, Any]] = mapped_column(JSON)


class LogRow(Base):
    __tablename__ = "log"

    id: Mapped[int] = mapped_column(primary_key=True)
    channel: Mapped[int] = mapped_column(index=True)
    text: Mapped[str]


def _durable(connection: Any, _: object) -> None:
    connection.execute("PRAGMA journal_mode=WAL")
    connection.execute("PRAGMA synchronous=FULL")


def _roll(fighter: Character) -> tuple[int, str]:
    dice = [random.randint(-1, 1) for _ in range(4)]
    result = fighter.sheet["traits"]["Sword"] + sum(dice)
    faces = "".join(f"[{'−0+'[die + 1]}]" for die in dice)
    return result, f"{fighter.name} Sword {faces} **→ {LADDER[min(max(result + 3, 0), 6)]}**"


def _fight(attacker: Character, defender: Character) -> str:
    (attack, first), (defense, second) = _roll(attacker), _roll(defender)
    damage = max(attack - defense + 1, 1)
    wounds = [*defender.sheet["wounds"], WOUNDS[min((damage - 1) // 2, 4)]]
    defender.sheet = defender.sheet | {"wounds": wounds}
    track = " · ".join(f"{name} {'■' * wounds.count(name) or '□'}" for name in WOUNDS)
    return (
        f"### {attacker.name} attacks {defender.name}\n{first}\n{second}\nDamage {damage}\n{track}"
    )


def _card(text: str, number: int) -> ui.LayoutView:
    labels = ("Spend luck", "Undo", "Adjust", "Why?")
    buttons: list[ui.Button[Any]] = [ui.Button(label=x, custom_id=f"{x}:{number}") for x in labels]
    view = ui.LayoutView(timeout=None)
    view.add_item(ui.Container(ui.TextDisplay(text), ui.ActionRow(*buttons)))
    view.stop()
    return view


class Baseline(discord.Client):
    def __init__(self, path: Path, world: World) -> None:
        super().__init__(intents=discord.Intents(guilds=True))
        self._world = world
        self._engine = create_async_engine(
            f"sqlite+aiosqlite:///{path}", pool_size=1, max_overflow=0, pool_timeout=600
        )
        event.listen(self._engine.sync_engine, "connect", _durable)
        self._sessions = async_sessionmaker(self._engine, expire_on_commit=False)
        app_commands.CommandTree(self).command()(self.attack)

    async def setup_hook(self) -> None:
        async with self._engine.begin() as connection:
            await connection.run_sync(Base.metadata.create_all)
        async with self._sessions.begin() as session:
            for campaign in map(self._world.campaign, range(1, self._world.campaigns + 1)):
                for c in campaign.characters.values():
                    sheet = {"traits": {t.name: t.level for t in c.sheet.traits.values()}}
                    place = {"channel": campaign.channels[0], "owner": c.owner, "name": c.name}
                    session.add(Character(**place, sheet=sheet | {"wounds": []}))

    async def close(self) -> None:
        await super().close()
        await self._engine.dispose()

    async def attack(self, interaction: discord.Interaction, target: str) -> None:
        here = select(Character).where(Character.channel == interaction.channel_id)
        async with self._sessions.begin() as session:
            attacker = await session.scalar(here.where(Character.owner == interaction.user.id))
            defender = await session.scalar(here.where(Character.name == target))
            assert attacker and defender
            row = LogRow(channel=interaction.channel_id, text=_fight(attacker, defender))
            session.add(row)
        await interaction.response.send_message(view=_card(row.text, row.id))
