"""Blows that daze rather than wound (Fudge 4.62)."""

from typing import Any

from bot.rules.actions.action import Action
from bot.rules.actions.damage import Landed
from bot.rules.actions.result import Wounding
from bot.rules.actions.state import GameState
from bot.rules.sheet.conditions import Condition
from bot.rules.sheet.injury import Hurt
from bot.rules.sheet.wound_track import Track
from bot.rules.text.names import fold

STUNS = (  # data
    Condition("Stunned", -1, lasts="turns", left=1, blocks="attacking"),
    Condition("Very Stunned", -2, lasts="turns", left=2, blocks="attacking"),
    Condition("Knocked out", 0, blocks="acting"),
)
"""Mildest first. A stun's degree is its place here, counted from 1."""
_VERY, _OUT = 2, 3


def _find_degree(track: Track, rank: int) -> int:
    """Return the degree for a wound of this rank. What would fell a pawn knocks it out."""
    return _OUT if track.pawn and track[rank].disables else min(rank, _OUT)


def _find_landing(state: GameState[Any], who: int, rank: int) -> int:
    """Return the rank that a wound would reach, moving up past the boxes that are marked."""
    sheet = state[who].sheet
    if sheet.hit_points(state.rules):
        return rank
    injury = sheet.take_wound(rank, state.game.realms[0], 0, state.rules)
    if injury.rank is None and injury.notice:
        return max(rank, len(sheet.track(state.rules).wounds) - 1)
    return int(max(rank, injury.rank or 0))


def stun(state: GameState[Any], action: Action, who: int, damage: int, limit: int | None) -> Landed:
    """Daze someone in place of a wound. Returns what became of them."""
    victim = state[who]
    track = victim.sheet.track(state.rules)
    rank = track.rank(damage)
    rank = None if rank is None else _find_landing(state, who, rank)
    degree = 0 if rank is None else _find_degree(track, rank if limit is None else min(rank, limit))
    if not degree:
        return Landed(who, Hurt("shrugs"))
    if action.spared:
        return Landed(who, Hurt("stun waived"))
    held = {
        place: victim.conditions[fold(condition.name)]
        for place, condition in enumerate(STUNS, 1)
        if fold(condition.name) in victim.conditions
    }
    if _OUT in held:
        return Landed(who, Hurt("out cold"))
    softened = action.softenings(who)
    degree = max(degree, _VERY if held else 0) - softened
    if degree <= 0 or (softened and degree <= max(held, default=0)):
        return Landed(who, Hurt("shrugs"), eased="luck" if softened else "")
    condition = STUNS[degree - 1]
    state.relieve(who, *held.values())
    state.afflict(who, condition)
    hurt = Hurt("is", condition.name)
    state.woundings.append(Wounding(who, damage, None, hurt))
    return Landed(who, hurt, eased="luck" if softened else "")
