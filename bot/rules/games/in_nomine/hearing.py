"""Everyone listening for one disturbance at once (IN 3.33)."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from typing import Any

from bot.rules.actions.narration import concealed, result_line, show
from bot.rules.actions.state import GameState
from bot.rules.actions.unopposed import Unopposed
from bot.rules.facts import GM
from bot.rules.games.in_nomine import symphony
from bot.rules.games.in_nomine.check_digits import DISTURBANCE, TOP_DIGIT, check_digit, key
from bot.rules.games.in_nomine.power import InNomineState
from bot.rules.refusal import Refusal
from bot.rules.text.messages import _, join_and

MAX_LISTENERS = 20


@dataclass(frozen=True, kw_only=True)
class Hearing(Unopposed, kind="hearing"):
    points: int
    distance: int = 0
    veiled: bool = False
    """Whether an NPC made it, so that its size, and the bonus for it, tell that NPC's Forces."""

    def title(self, state: GameState[Any]) -> str:
        return _("Who hears the disturbance?")

    def play_out(self, state: GameState[Any]) -> None:
        for roll in self.rolls:
            listener, start = state[roll.who], len(state.facts)
            digit = min(max(roll.result, 0), TOP_DIGIT)
            bare = self.veiled and not listener.npc
            instead = result_line(state, roll, roll.trait) if bare else None
            show(state, roll, failed=not digit, instead=instead)
            state.say("", check_digit(digit), "" if digit else "· nothing is noticed")
            if text := state.texts.get(key(DISTURBANCE, digit)):
                state.say(text, only=GM)
            if concealed(state, roll):
                del state.facts[start]  # It stands in for the roll with players, who see neither.
            if listener.npc:
                # Revealing the card must not tell the players which NPCs can hear the Symphony.
                state.facts[start:] = [replace(line, only=GM) for line in state.facts[start:]]
        terms = _(
            "Disturbance {points}, at no range. Take any range off each result.", points=self.points
        )
        if self.distance:
            terms = _(
                "Disturbance {points}, with {distance} off for range.",
                points=self.points,
                distance=self.distance,
            )
        state.say(terms, tone="aside", only=GM)
        state.explain(symphony.HEARING_RULE)


def listen(state: InNomineState, nearby: Iterable[int], points: int, distance: int = 0) -> Hearing:
    """A roll for each who has Symphonic Awareness, the players' characters first."""
    others = (state[who] for who in nearby)
    awake = sorted((c for c in others if c.can_act(state.rules)), key=lambda c: (c.npc, c.number))
    listeners = [character for character in awake if character.sheet.aware]
    if not listeners:
        raise Refusal("Nobody else here has Symphonic Awareness and can act, so nobody hears it.")
    if deaf := [c.name for c in awake if not (c.npc or c.sheet.aware)]:
        state.say(f"Without Symphonic Awareness: {join_and(deaf)}.", tone="aside")
    if len(listeners) > MAX_LISTENERS:
        state.say(
            f"Only the first {MAX_LISTENERS} roll. `/perceive disturbance` rolls for any other.",
            tone="aside",
            only=GM,
        )
    trials = (
        symphony.disturbance(state, c.number, points, distance, None)
        for c in listeners[:MAX_LISTENERS]
    )
    rolls = tuple(trial.rolls[0] for trial in trials)
    return Hearing(rolls=rolls, points=points, distance=distance)
