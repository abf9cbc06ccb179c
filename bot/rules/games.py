"""The registry of rulesets: the one place that knows them by name."""

from bot.rules import attack, unopposed
from bot.rules.fudge import FudgeSheet
from bot.rules.grofzg import GrofzgSheet
from bot.rules.in_nomine import holds, songs, symphony
from bot.rules.in_nomine.sheet import InNomineSheet
from bot.rules.names import fold, pick
from bot.rules.sheet import Sheet

GAMES: dict[str, type[Sheet]] = {
    game.ruleset: game for game in (FudgeSheet, GrofzgSheet, InNomineSheet)
}
PLAIN = FudgeSheet
"""The game of a channel with no campaign."""

ACTION_MODULES = (attack, unopposed, holds, songs, symphony)
"""Importing these registers every kind of action, so that any stored one can be read."""


def find_game(typed: str) -> type[Sheet]:
    """The game with this name or title."""
    for game in GAMES.values():
        if fold(typed) == fold(game.title):
            return game
    return GAMES[pick(fold(typed).replace(" ", "-").replace("_", "-"), GAMES, "ruleset")]
