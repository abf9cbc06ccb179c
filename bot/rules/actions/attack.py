"""An attack whose dice are rolled: who hits whom, and by how much.

One to six attackers come first among its rolls, and their one target last. Each attacker is
compared with the target on their own, so a duel is the case of one foe.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, ClassVar, Self

from bot.rules.actions import damage_dice
from bot.rules.actions.action import Action
from bot.rules.actions.attack_story import tell
from bot.rules.actions.blow import Blow, Factors
from bot.rules.actions.clash import Clash, countered
from bot.rules.actions.narration import name_of
from bot.rules.actions.state import GameState
from bot.rules.actions.tactics import PLAIN
from bot.rules.dice.faces import Faces
from bot.rules.dice.roll import Modifiers, Roll, stated
from bot.rules.sheet.conditions import Condition
from bot.rules.text.messages import join_and

OFF_BALANCE = Condition("Off balance", -2, lasts="roll", side="defense")
"""What an all-out strike leaves behind (Fudge 4.23)."""


def attack_title(state: GameState[Any], attackers: Sequence[str], target: str, realm: str) -> str:
    who = f"{join_and(attackers)} attack" if attackers[1:] else f"{attackers[0]} attacks"
    if realm == state.game.realms[0]:
        return f"{who} {target}"
    return f"{who} {target} in {realm} combat"


@dataclass(frozen=True, slots=True, kw_only=True)
class Guard:
    """All that an attack owes to its target's seeing it coming."""

    roll: Roll
    factors: Factors
    shield: Modifiers = ()
    """What comes off each attacker's roll."""
    stances: tuple[int, ...] = ()
    """The attackers'."""
    exchange: bool = False
    passive: bool = False


@dataclass(frozen=True, kw_only=True)
class Attack(Action, kind="attack"):
    opposed: ClassVar[bool] = True

    factors: tuple[Factors, ...]
    """One for each roll."""
    exchange: bool = False
    realm: str = "corporeal"
    shot: bool = False
    unaware: bool = False
    passive: bool = False
    """Whether the target dodged, had only a bow, or was too dazed to strike back."""
    damage_roll: str = damage_dice.NONE
    set_aside: Guard | None = None
    """Kept when the GM rules the target unaware, so that no ruling rolls a defense twice."""

    def title(self, state: GameState[Any]) -> str:
        *attackers, target = (name_of(state, roll) for roll in self.rolls)
        return attack_title(state, attackers, target, self.realm)

    @property
    def strikes_back(self) -> bool:
        """Whether the target wounds an attacker whom they beat."""
        guarded = self.factors[-1].tactics.maneuver == "all-out defense"
        return self.exchange and not (self.passive or guarded or self.rolls[-1].helpless)

    @property
    def off_balance(self) -> set[int]:
        """The attackers who went all out in a strike."""
        sides = () if self.exchange else zip(self.rolls[:-1], self.factors, strict=False)
        return {roll.who for roll, factors in sides if roll.who and factors.tactics.all_out}

    @property
    def has_stances(self) -> bool:
        return any(factors.tactics.stance for factors in self.factors)

    @property
    def bar(self) -> int:
        """The result that the attackers have to beat."""
        result = self.rolls[-1].result
        if self.unaware and self.difficulty is not None:
            return max(result, self.difficulty)
        return result

    def clash(self, side: int) -> Clash:
        """How one attacker fares against the target."""
        own, theirs = self.factors[side].tactics, self.factors[-1].tactics
        result, bar, forced, least = self.rolls[side].result, self.bar, self.forced, self.difficulty
        boldness = own.stance + theirs.stance
        lead, reply = result - bar + boldness, bar - result + boldness
        if forced is not None:
            lead = max(lead, 1) if forced else min(lead, -1)
            reply = min(reply, -1) if forced else max(reply, 1)
            least = None
        # Nobody opposes a blow at the unaware, so meeting its difficulty is enough.
        tie_hits = least == bar if self.unaware else self.exchange and theirs.all_out
        return Clash(
            lead=lead,
            reply=reply,
            ahead=lead > 0 or (lead == 0 and tie_hits),
            behind=reply > 0 or (reply == 0 and self.exchange and own.all_out),
            short=least is not None and result < least,
        )

    @property
    def clashes(self) -> list[Clash]:
        return [self.clash(side) for side in range(len(self.rolls) - 1)]

    @property
    def target_short(self) -> bool:
        """Whether the target misses the difficulty, which binds any winner of an exchange."""
        if self.forced is not None or self.difficulty is None or not self.exchange:
            return False
        return self.rolls[-1].result < self.difficulty

    def margin(self) -> int:
        return max(clash.lead for clash in self.clashes)

    def blows(self) -> list[Blow]:
        """The attackers' in their order, and then the target's."""
        return self._blows(self.clashes)

    def _blows(self, clashes: list[Clash]) -> list[Blow]:
        target = len(self.rolls) - 1
        blows = [self._blow(side, target, c.lead) for side, c in enumerate(clashes) if c.hits]
        if self.strikes_back and not self.target_short:
            foe = countered(clashes)
            if foe is not None:
                blows.append(self._blow(target, foe, clashes[foe].reply))
        return blows

    def _blow(self, side: int, other: int, margin: int) -> Blow:
        striker, struck, victim = self.factors[side], self.factors[other], self.rolls[other].who
        assert victim is not None
        extra = stated("all-out attack", 1) if striker.tactics.all_out else ()
        if self.exchange and struck.tactics.all_out:
            extra += stated("left open", 2)
        return Blow(
            side=side,
            roll=self.rolls[side],
            factors=striker,
            victim=victim,
            protection=struck.protection,
            margin=margin,
            extra=extra,
            damage_roll=self.damage_roll,
        )

    def with_damage_dice(self, side: int, faces: Faces) -> Self:
        factors = list(self.factors)
        factors[side] = replace(factors[side], damage_dice=faces)
        return replace(self, factors=tuple(factors))

    def undefended(self, poor: int) -> Self:
        """The same blows, at a target who is unaware of them."""
        (*rolls, defense), (*factors, theirs) = self.rolls, self.factors
        guard = Guard(
            roll=defense,
            factors=theirs,
            shield=stated("shield", rolls[0].drawing_on("shield"), "shield"),
            stances=tuple(each.tactics.stance for each in factors),
            exchange=self.exchange,
            passive=self.passive,
        )
        stand_in = Roll(who=defense.who, level=poor, helpless=True)
        none = Guard(
            roll=stand_in, factors=replace(theirs, tactics=PLAIN), stances=(0,) * len(rolls)
        )
        return replace(self.defended(none), unaware=True, set_aside=guard)

    def defended(self, guard: Guard) -> Self:
        """The same blows, met with this guard."""
        rolls = (roll.without("shield").plus(guard.shield) for roll in self.rolls[:-1])
        factors = (
            replace(each, tactics=replace(each.tactics, stance=stance))
            for each, stance in zip(self.factors[:-1], guard.stances, strict=True)
        )
        return replace(
            self,
            rolls=(*rolls, guard.roll),
            factors=(*factors, guard.factors),
            exchange=guard.exchange,
            passive=guard.passive,
            unaware=False,
            set_aside=None,
        )

    def completed(self, state: GameState[Any]) -> Self:
        attack = self
        if self.damage_roll != damage_dice.NONE:
            for blow in self.blows():
                if not blow.factors.damage_dice and blow.rolls_dice(state):
                    faces = damage_dice.throw(self.damage_roll, state.roll_die)
                    attack = attack.with_damage_dice(blow.side, faces)
        return attack

    def play_out(self, state: GameState[Any]) -> bool | None:
        clashes = self.clashes
        blows = self._blows(clashes)
        tell(state, self, clashes, blows)
        return self._won(clashes, blows)

    def _won(self, clashes: list[Clash], blows: list[Blow]) -> bool | None:
        """Nobody has won when both sides are hit, or when neither gets the better of the other."""
        target = len(self.rolls) - 1
        attackers_hit = {blow.side != target for blow in blows}
        if attackers_hit:
            return attackers_hit.pop() if len(attackers_hit) == 1 else None
        lost = all(clash.behind or clash.short for clash in clashes) and not self.target_short
        return False if lost else None
