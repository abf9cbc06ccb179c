"""Damage, from a number to a marked box."""

from dataclasses import dataclass
from typing import Any

from bot.rules.actions.action import Action
from bot.rules.actions.result import Wounding
from bot.rules.actions.state import GameState
from bot.rules.facts import GM
from bot.rules.sheet.wound_track import DEAD, Track
from bot.rules.text.messages import format_number, join_and


def _find_chart(state: GameState[Any], who: int, realm: str) -> Track:
    """Return the track on which damage is read. A sheet's own is its body's, but for a pawn's."""
    sheet = state[who].sheet
    bodily = realm == state.game.realms[0] or sheet.pawn or not sheet.own_track
    track: Track = (sheet if bodily else state.game()).track(state.rules)
    return track


def _pulled(state: GameState[Any], who: int, damage: int, realm: str, limit: int) -> int:
    """The most of this damage that marks nothing past the limit, even by moving up the track."""
    sheet, rules = state[who].sheet, state.rules
    track = _find_chart(state, who, realm)
    state.explain(f"The blow is pulled, so it does {track[limit].name} at worst (Fudge 4.62).")
    if (reached := track.rank(damage)) is None:
        return damage
    worse = [
        wound.threshold for rank, wound in track.columns.items() if rank > limit and wound.boxes
    ]
    if sheet.hit_points(rules):
        return min([damage, *(threshold - 1 for threshold in worse)])
    for rank in sorted(
        (rank for rank in track.columns if rank <= min(reached, limit)), reverse=True
    ):
        injury = sheet.injured(rank, realm, 0, rules)
        if track[rank].boxes and injury.sheet != sheet and (injury.rank or 0) <= limit:
            return damage if rank == reached else int(track[rank].threshold)
    return 0


def inflict(
    state: GameState[Any],
    action: Action,
    who: int,
    damage: int,
    realm: str,
    limit: int | None = None,
    *,
    fatal: bool = False,
) -> str:
    """Mark damage, less whatever luck or the GM took off. Returns what became of the victim.

    `limit` is the rank of the worst wound that a pulled blow may do. A `fatal` one kills.
    """
    full = damage
    if limit is not None and damage > 0:
        damage = _pulled(state, who, damage, realm, limit)
        if not damage:
            return f"the blow is pulled, and {state[who].name} takes no further harm"
        if damage < full:
            state.explain(f"Damage {full} counts as {damage}, the blow being pulled.")
    victim = state[who]
    track = _find_chart(state, who, realm)
    life = victim.sheet.hit_points(state.rules)
    rank = 0 if life and damage > 0 else track.rank(damage)
    if fatal:
        if DEAD in victim.sheet.wounds:
            return f"{victim.name} is {track[DEAD].name} already"
        rank, damage = DEAD, max(damage, life.value if life else 0)
    if rank is None:
        state.explain(f"It takes {track[0].threshold} damage to wound anyone.")
        return f"{victim.name} is unharmed"
    if action.spared:
        return "the GM waives the wound"
    softened = action.softenings(who)
    if fatal and not (life and softened):
        injury = victim.sheet.injured(DEAD, realm, softened, state.rules)
        state.explain("Death was given by name, so no damage is read on the wound chart.")
    elif life:
        injury = victim.sheet.drained(damage, softened, state.rules)
        state.explain(f"Damage comes off {life.name}. At 0 a character cannot act.")
    else:
        injury = victim.sheet.injured(rank, realm, softened, state.rules)
        state.explain(
            f"Damage {damage} reads as {track[rank].name} on the wound chart. "
            "When a wound's boxes are full, it moves up the track."
        )
    told = injury.told(victim.name)
    if injury.sheet != victim.sheet or injury.notice:
        state.woundings.append(Wounding(who, damage, injury.rank, injury.wound, told))
    if victim.npc and injury.outward:
        state.explain(f"{told}.", only=GM)
        told = injury.outward.format(name=victim.name)
    state.update(who, injury.sheet)
    if injury.notice:
        state.tell_gm(who, injury.notice)
    if softened:
        return f"{told} (softened by luck)"
    return f"{told} (pulled)" if damage < full else told


@dataclass(frozen=True, kw_only=True)
class Harm(Action, kind="harm"):
    """Damage that nobody rolled for: a fall, a trap, the GM's word."""

    victim: int
    damage: int
    others: tuple[tuple[int, int], ...] = ()
    """Each further victim, and their damage."""
    fatal: bool = False
    """Whether it was given as death by name, which it is unless the GM lowers it."""
    realm: str = "corporeal"
    extra: int = 0
    """The GM's later adjustment."""

    @property
    def parties(self) -> tuple[int, ...]:
        return self.victim, *(who for who, _ in self.others)

    @property
    def acting(self) -> tuple[int, ...]:
        return ()

    @property
    def adjustable(self) -> bool:
        return True

    def title(self, state: GameState[Any]) -> str:
        realm = "" if self.realm == state.game.realms[0] else f"{self.realm} "
        if self.others:
            names = join_and((state[who].name for who in self.parties), most=4)
            return f"{names} take {realm}damage"
        return f"{state[self.victim].name} takes {realm}damage"

    def play_out(self, state: GameState[Any]) -> None:
        fatal = self.fatal and self.extra >= 0
        for who, given in ((self.victim, self.damage), *self.others):
            damage = given + self.extra
            explained, earlier = len(state.reasons), len(state.woundings)
            told = inflict(state, self, who, damage, self.realm, fatal=fatal)
            if fatal:
                state.say("", told)
            elif self._is_measure_secret(state, who):
                state.veil(len(state.facts), explained)
                in_full = next((each.told for each in state.woundings[earlier:]), told)
                state.say(f"Damage {format_number(damage)} ·", in_full, only=GM)
                state.say("", told)
            else:
                state.say(f"Damage {format_number(damage)} ·", told)

    def _is_measure_secret(self, state: GameState[Any], who: int) -> bool:
        """Whether players could add the damage up to learn what it takes to fell an NPC."""
        sheet = state[who].sheet
        unboxed = sheet.conceals_protection(self.realm) or not sheet.marks_boxes(state.rules)
        return bool(state[who].npc and unboxed)
