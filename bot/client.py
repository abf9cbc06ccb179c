"""The bot itself, and `create_bot`, the entry point for the console script, tests and embedders."""

import importlib
import inspect
import pkgutil
import secrets
from collections.abc import Iterator
from contextlib import AbstractAsyncContextManager

import discord
from discord import app_commands
from discord.ext import commands

from bot.rules.dice import RollDie
from bot.rules.refusal import Refusal
from bot.store.cache import Cache
from bot.store.store import Store
from bot.table.table import Table
from bot.ui import seating
from bot.ui.answer import expect_answer
from bot.ui.board import Boards
from bot.ui.cog import Cog
from bot.ui.errors import report
from bot.ui.host import Handler, Interaction, Press
from bot.ui.view import Button

REMEMBERED_INTERACTIONS = 20_000


def fair_die(sides: int) -> int:
    """A die rolled by the operating system's generator."""
    return secrets.randbelow(sides) + 1


class Tree(app_commands.CommandTree["Fudgebot"]):
    async def interaction_check(self, interaction: Interaction, /) -> bool:
        autocomplete = interaction.type is discord.InteractionType.autocomplete
        return autocomplete or await self.client.admit(interaction)

    async def on_error(
        self, interaction: Interaction, error: app_commands.AppCommandError, /
    ) -> None:
        await report(interaction, error)


class Fudgebot(commands.Bot):
    def __init__(self, store: Store, roll_die: RollDie) -> None:
        super().__init__(
            command_prefix=commands.when_mentioned,
            help_command=None,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            tree_cls=Tree,
        )
        self.store, self.roll_die = store, roll_die
        self._boards = Boards(self, store, roll_die)
        self._presses: dict[str, Handler] = {}
        self._seen: Cache[bool] = Cache(REMEMBERED_INTERACTIONS)

    async def setup_hook(self) -> None:
        await self.store.open()
        await self._load_cogs()
        self.add_dynamic_items(Button)
        await self.tree.sync()

    async def on_ready(self) -> None:
        await self._boards.catch_up()

    async def close(self) -> None:
        await self._boards.close()
        await super().close()
        await self.store.close()

    async def _load_cogs(self) -> None:
        cogs = [kind(self) for kind in _cog_classes()]
        groups = {
            name: app_commands.Group(name=name, description=description)
            for cog in cogs
            for name, description in cog.groups.items()
        }
        for cog in cogs:
            await self.add_cog(cog)
            self._presses |= cog.handlers()
            for group, command in cog.slash_commands():
                (groups[group] if group else self.tree).add_command(command)
        for each in groups.values():
            self.tree.add_command(each)

    async def admit(self, interaction: Interaction) -> bool:
        # A resumed gateway session can deliver an interaction again.
        if self._seen.get(interaction.id):
            return False
        self._seen.put(interaction.id, True)
        expect_answer(interaction)
        return True

    async def dispatch_press(self, interaction: Interaction, press: Press) -> None:
        # discord.py passes a dynamic item's errors to no handler.
        try:
            if await self.admit(interaction):
                if press.kind not in self._presses:
                    raise Refusal("That button is from a newer Fudgebot. Use its slash command.")
                await self._presses[press.kind](interaction, press)
        except Exception as error:
            await report(interaction, error)

    def open_table(
        self, interaction: Interaction, *, anywhere: bool = False
    ) -> AbstractAsyncContextManager[Table]:
        return seating.open_table(interaction, anywhere=anywhere)

    async def peek_table(self, interaction: Interaction, *, anywhere: bool = False) -> Table:
        return await seating.peek_table(interaction, anywhere=anywhere)

    def refresh_board(self, campaign: int) -> None:
        self._boards.refresh(campaign)


def _cog_classes() -> Iterator[type[Cog]]:
    """Every cog in the `cogs` package, so that adding a file is all it takes."""
    for found in pkgutil.walk_packages(importlib.import_module("cogs").__path__, "cogs."):
        for _, kind in inspect.getmembers(importlib.import_module(found.name), inspect.isclass):
            if issubclass(kind, Cog) and kind.__module__ == found.name:
                yield kind


def create_bot(*, database_url: str, roll_die: RollDie = fair_die) -> Fudgebot:
    """An unstarted bot. It migrates, loads its cogs and syncs when it starts."""
    return Fudgebot(Store(database_url), roll_die)
