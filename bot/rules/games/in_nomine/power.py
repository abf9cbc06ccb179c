"""What Songs and resonances share: a roll, a check digit, and a victim who may resist."""

from dataclasses import dataclass, replace
from typing import ClassVar, Self

from bot.rules.actions.action import Action, Response
from bot.rules.actions.narration import concealed, show
from bot.rules.actions.rolling import opposing
from bot.rules.actions.state import GameState
from bot.rules.actions.unopposed import verdict
from bot.rules.dice.roll import Roll
from bot.rules.facts import GM
from bot.rules.games.fudge.sheet import GOOD
from bot.rules.games.in_nomine.check_digits import check_digit, recite
from bot.rules.games.in_nomine.resisting import resistance_verdict, resisting, show_resistance
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.text.messages import format_signed

InNomineState = GameState[InNomineSheet]


@dataclass(frozen=True, kw_only=True)
class Power(Action):
    """The first roll is its user's; any others are the victim's, of which the best counts."""

    answer: ClassVar[str] = "Resist"
    declinable: ClassVar[bool] = True
    resistible: ClassVar[bool] = False
    resistance: ClassVar[str] = ""
    """The rule for resisting it, in words that name no Choir or Band."""
    telling: ClassVar[bool] = False
    """Whether some Choirs resist it in their own way, which would show what an NPC victim is."""

    subject: str
    """The Song, Choir or Band."""
    target: int | None = None
    declined: bool = False
    granted: bool = False
    """Whether the GM made the roll a success before the victim answered, who may still resist."""
    lift: int = 0
    """What Essence and a Song's bonuses add to the check digit."""
    reach: int = 0
    """The range modifier, which changes only the check digit."""
    veiled: bool = False
    """Whether the difficulty comes from an NPC's sheet."""

    @property
    def actor(self) -> Roll:
        return self.rolls[0]

    @property
    def defense(self) -> Roll | None:
        return max(self.rolls[1:], key=lambda roll: roll.result, default=None)

    @property
    def parties(self) -> tuple[int, ...]:
        return tuple(dict.fromkeys(who for who in (self.actor.who, self.target) if who is not None))

    @property
    def welcome(self) -> bool:
        return self.declined

    @property
    def forced(self) -> bool | None:
        return True if self.granted and self.decided is None else super().forced

    def cause(self) -> str:
        return (
            "· the GM allows the roll" if self.granted and self.decided is None else super().cause()
        )

    @property
    def performed(self) -> bool:
        return bool(self.meets(self.actor))

    @property
    def result(self) -> int:
        """What the victim is up against. A success that was bought just meets the difficulty."""
        return max(self.actor.result, self.difficulty or 0) if self.forced else self.actor.result

    @property
    def resisted(self) -> bool:
        defense = self.defense
        return (
            self.performed
            and not self.decided
            and defense is not None
            and self.prevails(defense.result)
        )

    @property
    def digit(self) -> int:
        return max(1, abs(self.actor.natural) + 1 + self.lift + self.reach)

    # What a procedure may change

    def name(self) -> str:
        raise NotImplementedError

    def resisted_with(self, state: InNomineState, response: Response) -> tuple[Roll, ...]:
        assert self.target is not None
        return (opposing(state, resisting(state, self.target, "Will", response)),)

    def prevails(self, result: int) -> bool:
        """Whether the victim resists with this result."""
        return result >= GOOD

    def take_effect(self, state: InNomineState) -> None:
        """What happens when it works on its target, or with none."""

    def aftermath(self, state: InNomineState, defense: Roll) -> None:
        """What the victim's roll brings on, whoever prevailed."""

    # The shared procedure

    def title(self, state: InNomineState) -> str:
        actor = state[self.actor.who]
        on = "" if self.target is None else f" on {state[self.target].name}"
        if actor.npc:
            return f"{actor.name} uses a power{on}"
        hidden = self.veiled or self.difficulty is None
        against = "" if hidden else f" vs {state.rules.ladder.name(self.difficulty or 0)}"
        return f"{actor.name} · {self.name()}{on}{against}"

    def awaits(self, state: InNomineState) -> int | None:
        unanswered = self.resistible and len(self.rolls) == 1 and not self.declined
        return self.target if unanswered and self.performed and len(self.parties) == 2 else None

    def answered(self, state: InNomineState, response: Response) -> Self:
        if response.declined:
            return replace(self, declined=True)
        rolls = (self.actor, *self.resisted_with(state, response))
        return replace(self, rolls=rolls, decided=None, granted=bool(self.decided))

    def play_out(self, state: InNomineState) -> bool:
        actor, waiting = state[self.actor.who], self.awaits(state) is not None
        defense = self.defense if self.performed else None
        if actor.npc or self.veiled:
            against = (
                "" if self.difficulty is None else f" vs {state.rules.ladder.name(self.difficulty)}"
            )
            state.say(f"{actor.name} · {self.name()}{against}", tone="aside", only=GM)
        show(state, self.actor, failed=not self.performed, named=defense is not None)
        if defense:
            self._show_defense(state, defense)
        elif self.declined and self.performed:
            state.say(f"{state[self.target].name} lets it happen.", tone="aside")
        word = verdict(self.performed)
        if defense:
            word = resistance_verdict(state[defense.who].name, resisted=self.resisted)
        self.say_verdict(state, word, waiting=waiting)
        if defense:
            self.aftermath(state, defense)
        worked = self.performed and not self.resisted
        if worked and not waiting:
            self.take_effect(state)
        if worked:
            self.recite(state)
        return worked

    def say_verdict(self, state: InNomineState, word: str, *, waiting: bool) -> None:
        if concealed(state, self.actor):
            # The digit tells the dice, and with the result they tell the level.
            state.say("", word, self.cause())
            state.say("", check_digit(self.digit), only=GM)
        else:
            state.say("", f"{word} · {check_digit(self.digit)}", self.cause())
        state.explain(
            f"The check digit is the dice without their sign, plus 1, plus Essence and other "
            f"bonuses (IN 2.5): {abs(self.actor.natural)} + 1 {format_signed(self.lift + self.reach)}.",
            only=state[self.actor.who].audience,
        )

    def recite(self, state: InNomineState) -> None:
        recite(state, self.actor.who, self.subject, self.digit)

    def _show_defense(self, state: InNomineState, defense: Roll) -> None:
        # Showing that a second roll was made would say what one side or the other is.
        secretive = any(state[who].npc for who in self.parties)
        for roll in self.rolls[1:]:
            if roll is defense or not secretive:
                show_resistance(
                    state, roll, self.actor.who, failed=not self.resisted, telling=self.telling
                )
            else:
                other = f"{roll.trait} {format_signed(roll.natural)} → {state.rules.ladder.name(roll.result)}"
                omen = state[roll.who].sheet.omen(roll.critical, state.rules, outward=False)
                state.say(f"The lesser roll: {other}", omen if roll.critical else "", only=GM)
        state.explain(state.rules.worded(self.resistance), only=state[self.actor.who].audience)
