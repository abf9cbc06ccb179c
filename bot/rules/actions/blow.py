"""One blow that lands: from its margin to its damage, and on to a wound or a stun."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.rules.actions import damage_dice
from bot.rules.actions.action import Action
from bot.rules.actions.contest import margin_is_secret
from bot.rules.actions.damage import inflict
from bot.rules.actions.state import GameState
from bot.rules.actions.stun import stun
from bot.rules.actions.tactics import PLAIN, Tactics
from bot.rules.dice.faces import Faces
from bot.rules.dice.roll import Modifiers, Roll, total
from bot.rules.facts import GM
from bot.rules.sheet.sheet import Hit
from bot.rules.text.messages import N_

FACTORS = N_("ODF is the offensive damage factor. DDF is the defensive damage factor.")

_A_WOUND_LEVEL = 2
"""About how much damage one level of wound is, for telling which blow is then the worst."""


@dataclass(frozen=True, slots=True)
class Factors:
    """What one fighter brings to an attack besides their roll."""

    offense: Modifiers = ()
    """Added to the damage that they deal."""
    protection: Modifiers = ()
    """Taken off the damage that they take."""
    tactics: Tactics = PLAIN
    damage_dice: Faces = ()
    """Rolled when they first hit, and kept if a ruling takes that hit away."""


@dataclass(frozen=True, slots=True, kw_only=True)
class Blow:
    side: int
    """The striker's place among the attack's rolls."""
    roll: Roll
    factors: Factors
    victim: int
    protection: Modifiers
    margin: int
    extra: Modifiers = ()
    """Damage that comes on top of any dice."""
    damage_roll: str = damage_dice.NONE

    def _plain_hit(self, state: GameState[Any]) -> Hit:
        hit: Hit = state[self.victim].sheet.hit(
            self.margin,
            self.roll.result,
            total(self.factors.offense),
            total(self.protection),
            state.rules,
            grazing=self.damage_roll == damage_dice.MIN_MID_MAX,
        )
        return hit

    def rolls_dice(self, state: GameState[Any]) -> bool:
        """A graze does not, and nor does a blow too weak to count."""
        return self.damage_roll != damage_dice.NONE and not self._plain_hit(state).name

    def finds_mark(self, state: GameState[Any]) -> bool:
        called = self.factors.tactics.maneuver == "called shot"
        return called and self.roll.result > state.rules.ladder.middle

    def hit(self, state: GameState[Any]) -> Hit:
        hit, faces = self._plain_hit(state), self.factors.damage_dice
        if faces and not hit.name:
            factor = total(self.factors.offense) - total(self.protection)
            hit = (
                damage_dice.with_one_die(hit, faces)
                if self.damage_roll == damage_dice.ONE_DIE
                else damage_dice.min_mid_max(self.margin, factor, faces)
            )
        if self.extra and (hit.damage > 0 or not hit.name):
            working = ", ".join([hit.working or str(hit.damage), *map(str, self.extra)])
            hit = replace(hit, damage=hit.damage + total(self.extra), working=working)
        return hit

    def land(self, state: GameState[Any], action: Action, realm: str) -> None:
        hit, tactics = self.hit(state), self.factors.tactics
        veiled = self._offense_is_secret(state, realm) or margin_is_secret(state, action)
        secret = veiled or self._protection_is_secret(state, realm)
        self._explain(state, hit, secret=secret)
        if tactics.maneuver == "called shot":
            if self.finds_mark(state):
                state.say("", "The called shot finds its mark")
            else:
                state.say("The called shot goes wide, so it is a plain hit.")
        explained = len(state.reasons)
        if tactics.maneuver == "stun":
            told = stun(state, action, self.victim, hit.damage, tactics.limit)
        else:
            told = inflict(state, action, self.victim, hit.damage, realm, tactics.limit)
        if secret:
            state.say(hit.text, tone="aside", only=GM)
            hit = replace(hit, working="", name="")
        if veiled:
            # The damage would give a player the striker's Forces, or a margin that is kept back.
            state.veil(len(state.facts), explained)
            state.say("", told)
        else:
            state.say(f"{hit.text} ·", told)

    def _offense_is_secret(self, state: GameState[Any], realm: str) -> bool:
        striker = state[self.roll.who]
        return bool(striker.npc and striker.sheet.conceals_offense(realm))

    def _protection_is_secret(self, state: GameState[Any], realm: str) -> bool:
        victim = state[self.victim]
        return bool(victim.npc and victim.sheet.conceals_protection(realm))

    def _explain(self, state: GameState[Any], hit: Hit, *, secret: bool) -> None:
        # Min-mid-max's rule is told with this blow's own numbers.
        numbered = self.damage_roll == damage_dice.MIN_MID_MAX
        state.explain(hit.rule, only=GM if secret and numbered else None)
        if state.game.damage_factors:
            state.explain(FACTORS)
        for fighter, name, parts in (
            (state[self.roll.who], "ODF", self.factors.offense),
            (state[self.victim], "DDF", self.protection),
        ):
            if parts:
                terms = ", ".join(map(str, parts))
                state.explain(f"{fighter.name}'s {name}: {terms}.", only=fighter.audience)


def with_luck_shared(
    state: GameState[Any], action: Action, blows: Sequence[Blow]
) -> list[tuple[Blow, Action]]:
    """Each blow, with the action as it sees it: a point softens one wound, the worst.

    The hardest blows then land last, or a lesser one would move up into the box that was spared.
    """
    points = [stroke for stroke in action.luck if stroke.use == "soften"]
    if not points or len(blows) < 2:
        return [(blow, action) for blow in blows]
    damage = [blow.hit(state).damage for blow in blows]
    order = sorted(range(len(blows)), key=damage.__getitem__)
    shares = [[stroke for stroke in action.luck if stroke.use != "soften"] for _ in blows]
    for point in points:
        if taken := [place for place, blow in enumerate(blows) if blow.victim == point.who]:
            worst = max(reversed(taken), key=damage.__getitem__)
            shares[worst].append(point)
            damage[worst] -= _A_WOUND_LEVEL
    return [(blows[place], replace(action, luck=tuple(shares[place]))) for place in order]
