"""Songs (IN 1.335 and 2.5)."""

from dataclasses import dataclass
from typing import ClassVar, Self

from bot.rules.actions.action import Response
from bot.rules.actions.rolling import opposing, paid, throw
from bot.rules.actions.treatment import levels_healed
from bot.rules.dice.roll import Attempt, Roll, stated, total
from bot.rules.games.fudge.sheet import GOOD, POOR
from bot.rules.games.in_nomine.choirs import Aim
from bot.rules.games.in_nomine.house_rules import SONG_COST
from bot.rules.games.in_nomine.labels import RELIC, SONG, realm_of, song_in, song_name
from bot.rules.games.in_nomine.power import InNomineState, Power
from bot.rules.games.in_nomine.resisting import resisting
from bot.rules.games.in_nomine.sheet import InNomineSheet
from bot.rules.refusal import within
from bot.rules.sheet.traits import Feature
from bot.rules.text.lines import HEAL, Notice
from bot.rules.text.messages import N_, _, counted
from bot.rules.text.names import fold, pick

MAX_BONUS = 20
_RESISTED, _NEGATED = "resist(?:ed)?(?: with| by)?", "negated?"
_FOR_THE_SINGER = frozenset(
    {"form", "motion", "projection", "shields", "shield", "tongues"}
    | {"corporeal light", "ethereal light"}
)


def repertoire(sheet: InNomineSheet) -> dict[str, Feature]:
    """The Songs known, and those in relics. Of two ways to one Song, the better is used."""
    songs = [*sheet.having(SONG.name), *filter(None, map(song_in, sheet.having(RELIC.name)))]
    best = {
        fold(song.name): song
        for song in sorted(songs, key=lambda s: (s.rating, s.kind == SONG.name))
    }
    return {song.name: song for song in best.values()}


def find_aim(song: Feature) -> Aim:
    """Return whom a Song is usually for. One that the sheet says is resisted is for a foe."""
    name = fold(song.name)
    theme = name.partition(" ")[2]
    if theme == "healing":
        return "patient"
    opposed = song.option(_RESISTED) or song.option(_NEGATED) is not None
    own = not _FOR_THE_SINGER.isdisjoint((name, theme)) or "numinous corpus" in name
    return "self" if own and not opposed else "foe"


def _other_realms(sheet: InNomineSheet, song: Feature) -> int:
    """In how many other realms the singer knows this Song. A relic teaches nothing."""
    theme = fold(song.name).partition(" ")[2]
    known = [s for s in sheet.having(SONG.name) if fold(s.name).partition(" ")[2] == theme]
    return len(known) - 1 if song in known else 0


@dataclass(frozen=True, kw_only=True)
class Song(Power, kind="song"):
    resistible: ClassVar[bool] = True
    resistance: ClassVar[str] = N_(
        "Resisting a Song takes {good} and a result above the singer's; negating, only {good}."
    )

    against: str = "Will"
    negate: bool = False

    def name(self) -> str:
        realm, __, theme = self.subject.partition(" ")
        return f"{realm} Song of {theme}"

    @property
    def heals(self) -> bool:
        return fold(self.subject).partition(" ")[2] == "healing"

    @property
    def helpful(self) -> bool:
        return self.heals

    def awaits(self, state: InNomineState) -> int | None:
        return None if self.heals else super().awaits(state)

    def answered(self, state: InNomineState, response: Response) -> Self:
        return self if self.heals else super().answered(state, response)

    def take_effect(self, state: InNomineState) -> None:
        """What a Song does is the GM's to say, so even this one only offers."""
        if not self.heals:
            return
        singer = state[self.actor.who]
        levels, realm = levels_healed(self.result, GOOD), fold(self.subject).partition(" ")[0]
        healing = f"{counted(levels, 'level')} of {realm} damage"
        notice = Notice(
            f"can be healed of {healing} by the {self.name()}.",
            ("Heal", "Heal nothing"),
            heals=(levels, realm),
            overt=not singer.npc,
            ids=(HEAL, "nothing"),
        )
        patient = singer if self.target is None else state[self.target]
        state.say(f"The GM can heal {patient.name} of {healing}.", only=singer.audience)
        state.tell_gm(patient.number, notice)

    def resisted_with(self, state: InNomineState, response: Response) -> tuple[Roll, ...]:
        assert self.target is not None
        return (opposing(state, resisting(state, self.target, self.against, response)),)

    def prevails(self, result: int) -> bool:
        return result >= GOOD and (self.negate or result > self.result)

    def play_out(self, state: InNomineState) -> bool:
        rule = state.rules.worded(
            "A Song rolls its realm's Forces against {good}, less 1 per extra Gift, down to {poor}."
        )
        state.explain(rule, only=state[self.actor.who].audience)
        return super().play_out(state)


def sing(
    state: InNomineState,
    who: int,
    name: str,
    *,
    target: int | None,
    essence: int | None,
    bonus: int | None,
    negate: bool,
) -> Song:
    sheet = state[who].sheet
    songs = repertoire(sheet)
    typed = song_name(name) or fold(name).replace("song of ", "")
    song = songs[pick(typed, songs, "Song on the sheet called", _("`/character edit` adds one."))]
    cost = state.rules[SONG_COST] if (own := song.amount("cost")) is None else own
    sheet.spent(cost + max(0, essence or 0))
    state.update(who, sheet.spent(cost))
    bonuses = stated("other realms", _other_realms(sheet, song), "sheet")
    bonuses += stated("extra time", within(bonus or 0, -MAX_BONUS, MAX_BONUS, "`bonus`"))
    attempt = paid(state, Attempt(who=who, trait=realm_of(song).force, modifiers=bonuses), essence)
    against = song.option(_RESISTED) or "Will"
    return Song(
        rolls=(throw(state, attempt),),
        difficulty=max(POOR, GOOD + 1 - song.rating),
        subject=song.name,
        target=target,
        lift=total(attempt.modifiers),
        against=sheet.trait(against, state.rules).name,
        negate=negate or song.option(_NEGATED) is not None,
    )
