"""The registry of games. Each has a folder here with its sheet, builder, help, cast and builds."""

from collections.abc import Callable
from importlib import import_module
from typing import Any

from bot.rules.actions import declared_attack, unopposed, volley
from bot.rules.games.cast import Cast
from bot.rules.games.fudge.sheet import FudgeSheet
from bot.rules.games.grofzg.sheet import GrofzgSheet
from bot.rules.games.guide import Guide
from bot.rules.games.in_nomine import bonds, hearing, power_names, resonances, songs, symphony
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.games.making.builder import Builder
from bot.rules.games.powers import Powers
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.sheet.sheet import Sheet
from bot.rules.text.names import fold, pick

GAMES: dict[str, type[Sheet]] = {
    game.ruleset: game for game in (FudgeSheet, GrofzgSheet, InNomineSheet)
}
"""Add new ones at the end: a kept demo database knows their channels by position."""
PLAIN = FudgeSheet
"""The game of a channel with no campaign."""

ACTION_MODULES = (declared_attack, volley, unopposed, bonds, hearing, songs, symphony)
"""Importing these registers every kind of action, so that any stored one can be read."""

HOST_BONDS = frozenset({resonances.HOST, resonances.POSSESSED})
"""The kinds of hold that put their holder in the other's body."""

FOLDERS = {name: game.__module__.rpartition(".")[0] for name, game in GAMES.items()}
GUIDES: dict[type[Sheet], Guide] = {
    GAMES[name]: import_module(f"{folder}.help").GUIDE for name, folder in FOLDERS.items()
}
CASTS: dict[str, Cast] = {
    name: import_module(f"{folder}.demo_cast").CAST for name, folder in FOLDERS.items()
}
BUILDERS: dict[str, Callable[[Ruleset], Builder[Any]]] = {
    name: import_module(f"{folder}.builder").builder for name, folder in FOLDERS.items()
}
_POWERS: dict[type[Sheet], Powers] = {InNomineSheet: power_names.POWERS}


def powers_of(game: type[Sheet]) -> Powers | None:
    """A game that is built on another has that one's."""
    return next((_POWERS[kind] for kind in game.__mro__ if kind in _POWERS), None)


def find_game(typed: str) -> type[Sheet]:
    """The game with this name or title."""
    for game in GAMES.values():
        if fold(typed) == fold(game.title):
            return game
    return GAMES[pick(fold(typed).replace(" ", "-").replace("_", "-"), GAMES, "ruleset")]
