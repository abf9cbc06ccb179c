"""Telling when a roll's text names a Song or a resonance, and giving the odds of one."""

import re

from bot.rules.actions.state import GameState
from bot.rules.games.in_nomine import resonances, songs
from bot.rules.games.in_nomine.labels import song_name
from bot.rules.games.in_nomine.power_odds import power_figure
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.games.powers import Powers, PowerUse
from bot.rules.odds.charts import Figure
from bot.rules.refusal import Refusal
from bot.rules.sheet.ruleset import Ruleset
from bot.rules.text.messages import N_
from bot.rules.text.names import MAX_NAME, closely, fold, near_misses

RESONANCE, SONG = "resonance", "song"


def _command_for(sheet: InNomineSheet, rules: Ruleset, what: str) -> str | None:
    if len(what) > MAX_NAME:
        return None
    typed = fold(what)
    if typed.startswith('"') or closely(what, sheet.known_names(rules)):
        return None
    if near_misses(typed.rpartition(" ")[2], [RESONANCE]):
        return RESONANCE
    known = [fold(name) for name in songs.repertoire(sheet)]
    themes = [name.partition(" ")[2] for name in known]
    if re.search(r"^song\b|\bsong of\b", typed) or typed in themes:
        return SONG
    return SONG if fold(song_name(what) or "") in known else None


def _odds(state: GameState[InNomineSheet], use: PowerUse) -> Figure:
    """The modifier is a resonance's range modifier, or a Song's bonus for extra time."""
    if _command_for(state[use.who].sheet, state.rules, use.what) == SONG:
        if use.realm:
            raise Refusal("A Song's realm is part of its name. Leave `realm` out.")
        song = songs.sing(
            state,
            use.who,
            re.sub(r"(?i)^song(?: of|:)? ", "", use.what.strip()),
            target=use.target,
            essence=use.essence,
            bonus=use.modifier,
            negate=use.negate,
        )
        return power_figure(state, song)
    resonance = resonances.resonate(
        state,
        use.who,
        target=use.target,
        essence=use.essence,
        reach=use.modifier,
        realm=use.realm or state.game.realms[0],
    )
    return power_figure(state, resonance)


POWERS = Powers(N_("a Song or a resonance"), _command_for, _odds)
