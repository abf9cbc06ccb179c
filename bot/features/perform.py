"""Carrying an action out: at once, or as a challenge that waits for its target's player."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import auto

from bot.features.record import Outcome, Resolved, is_secret, raise_notices, record
from bot.rules.actions.action import Action, Response
from bot.rules.actions.damage import Harm
from bot.rules.actions.result import Result
from bot.rules.actions.unopposed import Unopposed
from bot.rules.facts import Event, Fact, Words
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _, format_number, join_and
from bot.rules.text.names import fold
from bot.table.campaign import Call, Challenge
from bot.table.entry import Alias, Entry, Marking, Offer
from bot.table.table import Table

AWAY_ANSWER = N_("{name}'s player is away, so I answered in the usual way.")


class ActionEvent(Event):
    ANSWERED_WHILE_AWAY = auto()
    TURN_MAY_END = auto()


def perform(
    table: Table,
    action: Action,
    *,
    secret: bool = False,
    follows: Sequence[Entry] = (),
    call: int | None = None,
    answering: bool = False,
    remark: Fact | str = "",
    afterward: Callable[[], list[Marking]] | None = None,
) -> Outcome:
    """Resolve an action and journal it.

    It `follows` an entry that it reworks, and `afterward` marks again what came after that one.
    A `remark` goes on the card of its `call` too.
    """
    state = table.state
    remarks = (Line(remark, tone="aside") if isinstance(remark, str) else remark,) if remark else ()
    state.facts += remarks
    asked_secret, preamble = secret, len(state.facts)
    secret = secret or is_secret(table, action.parties, follows)
    target, author = action.awaits(state), action.author
    if target is not None and (secret or answers_at_once(table, action, target)):
        action, target = answered_at_once(table, action, target), None
    if not follows:
        action = action.charmed(state)
    action = action.completed(state)
    if action.note:
        action = replace(action, author=author if follows or answering else table.seat.user)
        state.record(*(Words(note, action.author) for note in action.note.splitlines()))
    if action.retort:
        state.record(action.retort)

    paid = table.campaign
    result = action.resolve(state)
    headline = action.headline(state)
    victims = [] if asked_secret else _find_ambushed(table, action, result, follows)
    if victims:
        headline = _retell_ambush(table, action, headline, result, victims, preamble)
        secret = is_secret(table, (), [e for e in follows if e.ambush or not e.secret])
    if target is not None:
        challenge(table, action, target)
    raise_notices(table, secret=secret)
    effects = table.changes_since(paid)
    remarked = afterward() if afterward else []
    offers = [
        Offer(sequel.kind, sequel.label, table.next_entry, discreet=sequel.discreet)
        for sequel in action.sequels(state, result)
    ]

    if call is not None and not secret and isinstance(action, Unopposed):
        _gather(table, call, action, remarks)
    if target is None and call is None and not secret:
        _note_end_of_turn(table, action, follows)
    # Both sides of a challenge may read it and its answer, wherever either was given.
    involved = action.parties if answering or target is not None else ()
    return record(
        table,
        headline,
        alias=_find_alias(table, action, follows),
        about=action.parties,
        secret=secret,
        follows=follows,
        witnesses=[state[who].owner for who in involved],
        offers=offers,
        kind="challenge" if target is not None and not action.rolls else "play",
        ping=None if target is None else state[target].owner,
        resolved=Resolved(action, result, effects, tuple(remarked)),
        call=call,
        ambush=bool(victims),
    )


def _find_alias(table: Table, action: Action, follows: Sequence[Entry]) -> Alias | None:
    """A roll with no character goes by its roller's name, and not that of a GM who reworks it."""
    if follows:
        return follows[0].alias
    nobody = action.rolls and action.rolls[0].who is None
    return Alias(table.seat.user, table.seat.name) if nobody else None


def _note_end_of_turn(table: Table, action: Action, follows: Sequence[Entry]) -> None:
    """A fighter who is up has acted, unless the card calls a turn of its own."""
    if action.parties and not any(entry.turns for entry in follows):
        for fight in table.campaign.fights.values():
            if action.parties[0] in fight.up.fighters and not fight.closing:
                table.state.record(ActionEvent.TURN_MAY_END(number=fight.turn))


def answers_at_once(table: Table, action: Action, who: int) -> bool:
    target, actor = table.state[who], table.state[action.parties[0]]
    own = target.owner in (actor.owner, table.seat.user)
    absent = target.auto_defend or table.is_away(target.owner)
    return target.npc or absent or own or action.unanswerable


def answered_at_once(table: Table, action: Action, who: int) -> Action:
    target = table.state[who]
    if table.is_away(target.owner) and not action.unanswerable:
        table.state.record(ActionEvent.ANSWERED_WHILE_AWAY(who))
    return action.answered(table.state, Response())


def challenge(table: Table, action: Action, target: int, *, shared: bool = False) -> None:
    """Wait for the target's answer."""
    matter = Challenge(
        entry=table.next_entry,
        action=action,
        target=target,
        private=table.seat.private,
        channel=table.seat.channel,
        shared=shared,
    )
    table.wait(matter)


def _gather(table: Table, number: int, action: Unopposed, remarks: tuple[Fact, ...]) -> None:
    """Put a result on the card of the call that it answers."""
    if call := table.waiting(Call).get(number):
        who, [roll] = action.parties[0], action.rolls
        named = bool(call.alternatives) or fold(roll.trait) != fold(call.attempt.trait)
        results = call.results | {who: (*action.summary(table.state, trait=named), *remarks)}
        verdicts = {other: met for other, met in call.verdicts.items() if other != who}
        if (met := action.meets(roll)) is not None:
            verdicts[who] = met
        entries = call.entries | {who: table.next_entry}
        call = replace(call, results=results, entries=entries, verdicts=verdicts)
        table.change(waiting=table.campaign.waiting | {number: call})


def _find_ambushed(
    table: Table, action: Action, result: Result, follows: Sequence[Entry]
) -> list[int]:
    """The players' characters who are told of this action, although a hidden NPC is in it."""
    cast = table.state.cast
    if not any(cast[who].hidden for who in action.parties):
        return []
    # Luck or a ruling may have left them unharmed, and they must hear that too.
    earlier = (who for entry in follows if entry.ambush for who in entry.cast if who in cast)
    return [who for who in dict.fromkeys((*result.wounded, *earlier)) if not cast[who].npc]


def _retell_ambush(
    table: Table, action: Action, headline: Fact, result: Result, told: Sequence[int], kept: int
) -> Fact:
    """Veil all but the first `kept` lines, and say what the victims feel. Returns the title."""
    state = table.state
    state.veil(kept)
    state.facts.insert(kept, headline.for_gms())
    state.thrown[:] = [replace(throw, veiled=True) for throw in state.thrown]
    for who in told:
        luck = "(softened by luck)" if action.softenings(who) else ""
        woundings = [wounding for wounding in result.woundings if wounding.victim == who]
        for wounding in woundings:
            state.say(f"Damage {format_number(wounding.damage)} ·", wounding.told, luck)
        if not woundings:
            state.say("", f"{state[who].name} is unharmed", luck)
    state.explain("Only the GM knows where this came from.")
    if isinstance(action, Harm):
        # The hidden one is only another victim, and struck nobody.
        others = tuple((who, action.damage) for who in told[1:])
        return replace(action, victim=told[0], others=others).headline(state)
    return Line(
        _(
            "Something unseen strikes {join_and}",
            join_and=join_and(state[who].name for who in told),
        )
    )
