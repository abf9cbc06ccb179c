"""Resonances (IN 2.6): the plain roll, and the few procedures that `orders` names."""

from dataclasses import dataclass, replace
from typing import ClassVar

from bot.rules.actions.action import Response
from bot.rules.actions.blow import FACTORS
from bot.rules.actions.damage import inflict
from bot.rules.actions.narration import unspeakable
from bot.rules.actions.rolling import opposing, paid, throw
from bot.rules.dice.roll import Attempt, Roll, stated, total
from bot.rules.facts import GM
from bot.rules.games.fudge.sheet import GOOD, POOR, SUPERB, TERRIBLE
from bot.rules.games.in_nomine.check_digits import TOP_DIGIT, check_digit
from bot.rules.games.in_nomine.choirs import Procedure
from bot.rules.games.in_nomine.forces import CELESTIAL, CORPOREAL, ETHEREAL, REALMS
from bot.rules.games.in_nomine.power import InNomineState, Power
from bot.rules.games.in_nomine.resisting import resisting
from bot.rules.games.in_nomine.sheet import HASTE
from bot.rules.refusal import Refusal
from bot.rules.sheet.conditions import Bond, Condition
from bot.rules.text.lines import Notice
from bot.rules.text.messages import N_, _, format_number, format_signed

ATTUNED, HOST, POSSESSED = "Attuned to", "Host", "Possessing"
CLOUDED = "clouded mind"


@dataclass(frozen=True, kw_only=True)
class Resonance(Power, kind="resonance"):
    """The plain roll: what its check digit reveals is the GM's to say."""

    aimed: ClassVar[bool] = False
    """Whether a target would resist it, or be marked by it."""

    realm: str = CORPOREAL.name

    def name(self) -> str:
        return f"{self.subject} resonance"

    def meets(self, roll: Roll) -> bool | None:
        """A natural −4 fails whatever was spent, unless the GM says otherwise."""
        return super().meets(roll) and (roll.critical >= 0 or bool(self.decided) or self.granted)

    @property
    def botched(self) -> bool:
        return not self.performed and (self.actor.critical < 0 or self.actor.result <= POOR)

    @property
    def digit(self) -> int:
        return TOP_DIGIT if self.botched else super().digit

    def say_verdict(self, state: InNomineState, word: str, *, waiting: bool) -> None:
        super().say_verdict(state, word, waiting=waiting)
        if self.botched:
            state.explain(
                state.rules.worded(
                    "But a natural −4, or a failure at {poor} or worse, has check digit 6 (IN 2.6)."
                )
            )

    def tell(self, state: InNomineState, text: str) -> None:
        """Say what the resonance did, unless that would show what an NPC is."""
        actor = state[self.actor.who]
        state.say(f"{actor.name} {text}", only=actor.audience)

    def report(self, state: InNomineState, text: str) -> None:
        """The same for what the GM must not miss, as when a player's answer brings it about."""
        self.tell(state, text)
        if state[self.actor.who].npc:
            state.tell_gm(self.parties[0], Notice(text))

    def bind(self, state: InNomineState, bond: Bond) -> str:
        """Record a lasting hold. Returns the name of the one who is held."""
        state.bind(self.actor.who, bond)
        return state[bond.other].name

    def take_effect(self, state: InNomineState) -> None:
        if self.target is not None:
            self.act_on(state, self.target)
        elif self.aimed:
            self.tell(state, "has no target, so nobody resists and no sheet changes.")

    def act_on(self, state: InNomineState, target: int) -> None:
        """What it does to the one at whom it was aimed."""


@dataclass(frozen=True, kw_only=True)
class Attune(Resonance, kind="attune"):
    """Cherubim and Djinn."""

    aimed: ClassVar[bool] = True

    def act_on(self, state: InNomineState, target: int) -> None:
        self.tell(state, f"is attuned to {self.bind(state, Bond(ATTUNED, target))}.")


@dataclass(frozen=True, kw_only=True)
class Hasten(Resonance, kind="hasten"):
    """Ofanim."""

    def take_effect(self, state: InNomineState) -> None:
        veiled = state[self.actor.who].npc
        state.afflict(
            self.actor.who,
            Condition(HASTE, self.digit, ("Agility", "Area Knowledge"), "roll", veiled),
        )
        self.tell(state, "may put it on a skill too, as in `/roll Dodge as Agility`.")


@dataclass(frozen=True, kw_only=True)
class Lie(Resonance, kind="lie"):
    """Balseraphs."""

    aimed: ClassVar[bool] = True
    resistible: ClassVar[bool] = True
    telling: ClassVar[bool] = True
    resistance: ClassVar[str] = N_(
        "The victim needs {good} on Will. "
        "Above {superb}, or on a natural +4, the liar takes dissonance."
    )

    def resisted_with(self, state: InNomineState, response: Response) -> tuple[Roll, ...]:
        victim = state[self.target]
        keen = victim.sheet.order is not None and victim.sheet.order.sees_lies
        edge = victim.sheet.forces_bonus(CELESTIAL, state.rules) if keen else 0
        bonus = stated("Forces", edge, "sheet")
        return (opposing(state, resisting(state, victim.number, "Will", response, bonus)),)

    def aftermath(self, state: InNomineState, defense: Roll) -> None:
        if not self.decided and (defense.result > SUPERB or defense.critical > 0):
            state.update(self.actor.who, state[self.actor.who].sheet.dissonant(1))
            self.report(state, "is seen through, and takes a note of dissonance.")


@dataclass(frozen=True, kw_only=True)
class Struggle(Resonance):
    """A resonance that must beat its victim's roll."""

    aimed: ClassVar[bool] = True
    resistible: ClassVar[bool] = True
    resistance: ClassVar[str] = N_("It is a contest, and a tie goes to the victim (IN 2.6).")

    def prevails(self, result: int) -> bool:
        return result >= self.result


@dataclass(frozen=True, kw_only=True)
class Inhabit(Struggle, kind="inhabit"):
    """Kyriotates, whose check digit comes from the margin."""

    @property
    def digit(self) -> int:
        if self.defense is None or self.resisted or not self.performed:
            return super().digit
        return max(1, max(1, self.result - self.defense.result) + 1 + self.reach)

    def say_verdict(self, state: InNomineState, word: str, *, waiting: bool) -> None:
        actor = state[self.actor.who]
        if waiting and not actor.npc:
            state.say("", word, "· the check digit depends on the contest")
        elif self.defense and not self.resisted and unspeakable(state, self.defense):
            # The digit is the margin, which would tell the result that the card keeps back.
            state.say("", word, self.cause())
            state.say("", check_digit(self.digit), only=GM)
        else:
            super().say_verdict(state, word, waiting=waiting)
        state.explain(
            "But on winning the contest, it is the relative degree plus 1 (IN 2.61).",
            only=actor.audience,
        )

    def recite(self, state: InNomineState) -> None:
        if self.awaits(state) is None:
            super().recite(state)

    def act_on(self, state: InNomineState, target: int) -> None:
        self.report(state, f"takes {self.bind(state, Bond(HOST, target))} as a host.")


@dataclass(frozen=True, kw_only=True)
class Possess(Struggle, kind="possess"):
    """Shedim, who keep the check digit and ride one host at a time."""

    def act_on(self, state: InNomineState, target: int) -> None:
        held = state[self.actor.who].bonds.values()
        state.unbind(self.actor.who, *(bond for bond in held if bond.kind == POSSESSED))
        host = self.bind(state, Bond(POSSESSED, target, self.digit))
        self.report(
            state, f"possesses {host}, with {format_signed(self.digit)} on `/innomine control`."
        )


@dataclass(frozen=True, kw_only=True)
class Cloud(Struggle, kind="cloud"):
    """Habbalah."""

    def act_on(self, state: InNomineState, target: int) -> None:
        if drop := state[self.actor.who].sheet.forces_bonus(ETHEREAL, state.rules):
            state.afflict(target, Condition(CLOUDED, -drop, ETHEREAL.pair, "removed"))


@dataclass(frozen=True, kw_only=True)
class Destroy(Struggle, kind="destroy"):
    """Calabim."""

    def resisted_with(self, state: InNomineState, response: Response) -> tuple[Roll, ...]:
        assert self.target is not None
        return (
            opposing(state, resisting(state, self.target, REALMS[self.realm].pair[0], response)),
        )

    def take_effect(self, state: InNomineState) -> None:
        actor, force = state[self.actor.who], REALMS[self.realm].force
        odf = actor.sheet.attribute(force) + self.digit
        state.explain(
            f"The ODF is the level of {force} plus the check digit (IN 2.62).", only=actor.audience
        )
        state.explain(FACTORS)
        if self.target is None:
            state.say(f"Damage {format_number(odf)}, less any DDF.", only=actor.audience)
            super().take_effect(state)
            return
        ddf = total(state[self.target].sheet.protection(self.realm, state.rules))
        victim, explained = state[self.target], len(state.reasons)
        told = inflict(state, self, self.target, odf - ddf, self.realm)
        damage, terms = (
            f"Damage {format_number(odf - ddf)}",
            f"(ODF {format_number(odf)} − DDF {format_number(ddf)})",
        )
        if actor.npc:
            # The damage would give away the Forces in the ODF.
            state.veil(len(state.facts), explained)
            state.say(f"{damage} {terms}", tone="aside", only=GM)
            state.say("", told)
            state.explain(f"{damage} {terms}.", only=GM)
        elif victim.npc:
            state.say(f"{damage} ·", told)
            state.explain(f"{damage} {terms}.", only=GM)
        else:
            state.say(f"{damage} {terms} ·", told)


@dataclass(frozen=True, kw_only=True)
class Steal(Resonance, kind="steal"):
    """Impudites."""

    resistible: ClassVar[bool] = True
    telling: ClassVar[bool] = True
    resistance: ClassVar[str] = N_(
        "The victim needs {good}. "
        "If that also beats the thief's result, the Essence goes the other way."
    )

    def resisted_with(self, state: InNomineState, response: Response) -> tuple[Roll, ...]:
        victim = state[self.target]
        will = resisting(state, victim.number, "Will", response)
        rolls = [opposing(state, will)]
        if victim.sheet.order and victim.sheet.order.senses_theft and not rolls[0].helpless:
            shared = tuple(modifier for modifier in will.modifiers if modifier.source != "sheet")
            rolls.append(opposing(state, replace(will, trait="Perception", modifiers=shared)))
            lesser = -1 if rolls[1].result <= rolls[0].result else -2
            state.thrown[lesser] = replace(state.thrown[lesser], veiled=True)
        return tuple(rolls)

    def aftermath(self, state: InNomineState, defense: Roll) -> None:
        if self.resisted and defense.result > self.result:
            self._move(state, self.actor.who, self.target)

    def take_effect(self, state: InNomineState) -> None:
        self._move(state, self.target, self.actor.who)

    def _move(self, state: InNomineState, source: int | None, sink: int | None) -> None:
        giver, taker = state[source], state[sink]
        room = taker.sheet.essence_cap - taker.sheet.essence
        moved = min(self.digit, giver.sheet.essence, room)
        state.update(source, giver.sheet.spent(moved))
        state.update(sink, taker.sheet.refunded(moved))
        only = state[self.actor.who].audience
        state.say(f"{taker.name} draws {moved} Essence from {giver.name}.", only=only)
        if moved == room < self.digit:
            full = _("{taker}'s cap allows no more.", taker=taker.name)
            state.say(full, tone="aside", only=GM if taker.npc else only)
        state.explain(
            "The check digit moves, as far as the one pool and the other's cap allow.", only=only
        )


PROCEDURES: dict[Procedure, type[Resonance]] = {
    "plain": Resonance,
    "attune": Attune,
    "hasten": Hasten,
    "inhabit": Inhabit,
    "lie": Lie,
    "destroy": Destroy,
    "cloud": Cloud,
    "possess": Possess,
    "steal": Steal,
}


def resonate(
    state: InNomineState,
    who: int,
    *,
    target: int | None,
    essence: int | None,
    reach: int,
    realm: str,
) -> Resonance:
    actor = state[who]
    order = actor.sheet.order
    if order is None:
        raise Refusal(
            "{actor} has no resonance. That takes a Choir or a Band on the sheet, as in `Choir: "
            "Seraph`, and not a Remnant or a spirit.",
            actor=actor.name,
        )
    procedure, difficulty, veiled = PROCEDURES[order.procedure], GOOD, False
    if procedure.resistible and target == who:
        raise Refusal("{actor} cannot be on both sides. Name someone else.", actor=actor.name)
    if procedure is Destroy and REALMS[realm] is ETHEREAL:
        raise Refusal("This resonance does corporeal or celestial damage. Choose one in `realm`.")
    if procedure is Steal:
        if target is None:
            raise Refusal("This resonance is rolled against its victim's Forces. Name a `target`.")
        victim = state[target]
        difficulty = TERRIBLE + victim.sheet.forces(ETHEREAL) + victim.sheet.forces(CELESTIAL)
        veiled = victim.npc
    attempt = paid(state, Attempt(who=who, trait=order.characteristic), essence)
    return procedure(
        rolls=(throw(state, attempt),),
        difficulty=difficulty,
        veiled=veiled,
        subject=order.name,
        target=target,
        lift=total(attempt.modifiers),
        reach=reach,
        realm=realm,
    )
