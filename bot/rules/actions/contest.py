"""Opposed actions: declared first, and rolled only when the other side answers."""

from dataclasses import dataclass, replace
from typing import Any, ClassVar

from bot.rules.actions.action import Action, Response
from bot.rules.actions.narration import name_of, show, unspeakable
from bot.rules.actions.roll_parser import read_for
from bot.rules.actions.rolling import opposing, paid, throw
from bot.rules.actions.scene import Scene
from bot.rules.actions.spending import give_back
from bot.rules.dice.methods import FudgeDice
from bot.rules.dice.roll import Attempt, Roll, stated
from bot.rules.refusal import Refusal
from bot.rules.sheet.character import Character
from bot.rules.text.lines import GM
from bot.rules.text.names import fold
from bot.rules.text.wording import listed

OPPOSING = "The higher result wins by the difference, the relative degree. A tie has no winner."


def one_side(scene: Scene[Any], who: int, text: str) -> Attempt:
    """Read a trait or level, with modifiers, for one side of an opposed action."""
    request = read_for(scene[who].sheet, text, scene.rules)
    if request.attempt.formula or request.difficulty is not None:
        raise Refusal("Name a trait or a level here, as in `Sword` or `Sword+1`.")
    require_usual_dice(scene, request.attempt)
    return replace(request.attempt, who=who)


def insists(typed: str, trait: str) -> bool:
    return f'"{fold(trait)}"' in fold(typed)


def wielded(scene: Scene[Any], attempt: Attempt, typed: str) -> Attempt:
    """A weapon's name stands for the trait that it is tied to, unless double quotes insist."""
    if attempt.who is None or not attempt.trait or insists(typed, attempt.trait):
        return attempt
    return replace(attempt, trait=scene[attempt.who].sheet.wielding(attempt.trait, scene.rules))


def require_usual_dice(scene: Scene[Any], attempt: Attempt) -> None:
    own = attempt.dice is not None and FudgeDice(attempt.dice) != scene.rules.dice
    if own or attempt.edge:
        raise Refusal(
            f"Both sides of a contest or an attack roll {scene.rules.dice.name} once. "
            "Give a modifier instead, as in `Sword+1`."
        )


def answering(scene: Scene[Any], usual: Attempt, response: Response) -> Attempt:
    """The answering side's attempt: what its player names, or else the `usual` one."""
    assert usual.who is not None
    attempt = usual
    if response.trait:
        named = wielded(scene, one_side(scene, usual.who, response.trait), response.trait)
        attempt = replace(named, dice=usual.dice)
    if response.modifier:
        attempt = attempt.plus(stated("modifier", response.modifier))
    if response.essence and not scene[usual.who].can_act(scene.rules):
        raise Refusal(f"{scene[usual.who].name} cannot act, so Essence would not help.")
    if attempt.costs and not scene[usual.who].can_act(scene.rules):
        return attempt
    return paid(scene, attempt, response.essence)


def oppose(scene: Scene[Any], action: Action) -> Roll | None:
    """Show both rolls and the verdict. Returns the winner's roll, if there is a winner."""
    margin = action.margin()
    winner = action.rolls[0 if margin > 0 else 1] if margin else None
    short = (
        winner is not None
        and action.forced is None
        and action.difficulty is not None
        and winner.result < action.difficulty
    )
    for roll in action.rolls:
        show(scene, roll, failed=short or roll is not winner)
    scene.explain(OPPOSING)
    if winner is None:
        scene.say("", "Tie", action.cause())
    elif short and action.difficulty is not None:
        scene.say(
            "", "Failure", f"· neither side reaches {scene.rules.ladder.name(action.difficulty)}"
        )
        scene.explain("With a difficulty as well, the winner must also meet it.")
        return None
    else:
        say_winner(scene, action, name_of(scene, winner), abs(margin))
    return winner


def margin_is_secret(scene: Scene[Any], action: Action) -> bool:
    """The margin would give away a result that is kept from the players."""
    return any(unspeakable(scene, roll) for roll in action.rolls)


def say_winner(
    scene: Scene[Any], action: Action, winner: str, margin: int, terms: str = ""
) -> None:
    veiled, tail = margin_is_secret(scene, action), f"{terms} {action.cause()}".strip()
    if veiled:
        scene.say("", f"{winner} wins", tail)
    verdict = f"{winner} wins by {margin}" if margin else f"{winner} wins the tie"
    scene.say("", verdict, tail, only=GM if veiled else None)


@dataclass(frozen=True, kw_only=True)
class Declared(Action):
    """An opposed action with no dice yet. Its Essence is already paid."""

    opposed: ClassVar[bool] = True

    actor: Attempt
    target: Attempt
    despite_wounds: bool = False
    """Whether a GM declared it for someone who could not act even then."""

    @property
    def parties(self) -> tuple[int, ...]:
        return tuple(side.who for side in (*self.actors, self.target) if side.who is not None)

    @property
    def actors(self) -> tuple[Attempt, ...]:
        return (self.actor,)

    def defense(self, scene: Scene[Any]) -> Attempt:
        """What the target rolls unless they choose."""
        return self.target

    def usual_answer(self, scene: Scene[Any]) -> str:
        usual = self.defense(scene)
        return usual.trait or scene.rules.ladder.name(usual.level)

    def terms(self, scene: Scene[Any]) -> list[str]:
        """All that the actor chose besides the trait, for whoever has to answer."""
        modifiers, ladder = self.actor.modifiers, scene.rules.ladder
        if self.actor.who is not None and scene[self.actor.who].npc:
            modifiers = tuple(modifier for modifier in modifiers if not modifier.from_sheet)
        terms = list(map(str, modifiers))
        if self.difficulty is not None:
            terms.append(f"vs {ladder.name(self.difficulty)}")
        if self.actor.dice == 0:
            terms.append("no dice")
        elif not scene.game.chance:
            terms.append("with chance")
        return terms

    def ready(self, scene: Scene[Any], actor: Character[Any]) -> bool:
        return self.despite_wounds or actor.can_act(scene.rules)

    def awaits(self, scene: Scene[Any]) -> int | None:
        return self.target.who

    def play_out(self, scene: Scene[Any]) -> None:
        traits = (each.trait or scene.rules.ladder.name(each.level) for each in self.actors)
        terms = " · ".join([listed(dict.fromkeys(traits), "and"), *self.terms(scene)])
        scene.say(f"With {terms}. Nothing is rolled until it is answered.", tone="aside")

    def answered(self, scene: Scene[Any], response: Response) -> Action:
        if response.declined:
            raise Refusal("Only a Song or a resonance can be declined. Use `/defend` alone.")
        actor = scene[self.actor.who] if self.actor.who is not None else None
        if actor and not self.ready(scene, actor):
            self.withdraw(scene)
            return Lapsed(who=self.parties, heading=self.title(scene))
        return self.rolled(scene, response)

    def rolled(self, scene: Scene[Any], response: Response) -> Action:
        raise NotImplementedError

    def withdraw(self, scene: Scene[Any]) -> None:
        for actor in self.actors:
            if actor.who in scene.cast:
                scene.update(actor.who, scene[actor.who].sheet.refunded(actor.essence))
                give_back(scene, actor)


@dataclass(frozen=True, kw_only=True)
class Lapsed(Action, kind="lapsed"):
    """A declared action whose actor fell before it was answered."""

    who: tuple[int, ...]
    heading: str

    @property
    def parties(self) -> tuple[int, ...]:
        return self.who

    def title(self, scene: Scene[Any]) -> str:
        return self.heading

    def play_out(self, scene: Scene[Any]) -> None:
        names = listed((scene[who].name for who in self.who[:-1] or self.who), "and")
        scene.say(f"{names} can no longer act, so nothing comes of it.")


def _scaled(scene: Scene[Any], attempt: Attempt) -> Attempt:
    if attempt.who is None:
        return attempt
    return attempt.plus(scene[attempt.who].sheet.scale_on(attempt.trait, scene.rules))


@dataclass(frozen=True, kw_only=True)
class DeclaredContest(Declared, kind="declared contest"):
    def title(self, scene: Scene[Any]) -> str:
        return f"{scene[self.actor.who].name} challenges {scene[self.target.who].name}"

    def rolled(self, scene: Scene[Any], response: Response) -> Action:
        target = self.target if self.target.who is None else answering(scene, self.target, response)
        actor, target = _scaled(scene, self.actor), _scaled(scene, target)
        rolls = throw(scene, actor), opposing(scene, target)
        return Contest(rolls=rolls, difficulty=self.difficulty, note=self.note)


@dataclass(frozen=True, kw_only=True)
class Contest(Action, kind="contest"):
    opposed: ClassVar[bool] = True

    def title(self, scene: Scene[Any]) -> str:
        return " against ".join(name_of(scene, roll) for roll in self.rolls)

    def play_out(self, scene: Scene[Any]) -> bool | None:
        winner = oppose(scene, self)
        for roll in self.rolls:
            if roll.who is not None and scene[roll.who].sheet.scale_on(roll.trait, scene.rules):
                rule = "Scale counts in a contest of Strength, a level for a level (Fudge 2.31)."
                scene.explain(rule, only=scene[roll.who].audience)
        return None if winner is None else winner is self.rolls[0]
