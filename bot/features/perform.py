"""Carrying an action out: at once, or as a challenge that waits for its target's player."""

from collections.abc import Callable, Sequence
from dataclasses import replace

from bot.features.combat.turn_offers import next_offer
from bot.features.record import Outcome, Resolved, is_secret, raise_notices, record
from bot.rules.actions.action import Action, Response
from bot.rules.actions.damage import Harm
from bot.rules.actions.result import Result
from bot.rules.actions.series import Series
from bot.rules.actions.unopposed import Unopposed
from bot.rules.text.lines import GM, Line
from bot.rules.text.messages import format_number, join_and, shorten
from bot.rules.text.names import fold
from bot.table.campaign import Call, Challenge
from bot.table.entry import Entry, Marking, Offer
from bot.table.table import Table

AWAY_ANSWER = "{name}'s player is away, so I answered in the usual way."


def perform(
    table: Table,
    action: Action,
    *,
    secret: bool = False,
    follows: Sequence[Entry] = (),
    call: int | None = None,
    answering: bool = False,
    remark: str = "",
    afterward: Callable[[], tuple[list[Marking], list[Offer]]] | None = None,
) -> Outcome:
    """Resolve an action and journal it.

    It `follows` an entry that it reworks, and `afterward` marks again what came after that one.
    A `remark` goes on the card of its `call` too.
    """
    state = table.state
    remarks = (Line(remark, tone="aside"),) if remark else ()
    state.lines += remarks
    asked_secret, preamble = secret, len(state.lines)
    secret = secret or is_secret(table, action.parties, follows)
    target = action.awaits(state)
    if target is not None and (secret or answers_at_once(table, action, target)):
        action, target = answered_at_once(table, action, target), None
    if not follows:
        action = action.charmed(state)
    action = action.completed(state)
    for note in action.note.splitlines():
        state.say(note, tone="aside")

    paid = table.campaign
    result = action.resolve(state)
    title = action.title(state)
    victims = [] if asked_secret else _find_ambushed(table, action, result, follows)
    if victims:
        title = _retell_ambush(table, action, title, result, victims, preamble)
        secret = is_secret(table, (), [e for e in follows if e.ambush or not e.secret])
    offers = [] if target is None else challenge(table, action, target)
    offers += raise_notices(table, secret=secret)
    effects = table.changes_since(paid)
    remarked, rulings = afterward() if afterward else ([], [])
    offers += rulings
    for sequel in action.sequels(state, result):
        offers.append(Offer(sequel.kind, sequel.label, table.next_entry, discreet=sequel.discreet))

    if call is not None and not secret and isinstance(action, Unopposed):
        _gather(table, call, action, remarks)
    over = target is None and call is None and not secret
    turn = _end_of_turn(table, action, follows) if over else []
    # Both sides of a challenge may read it and its answer, wherever either was given.
    involved = action.parties if answering or target is not None else ()
    return record(
        table,
        title,
        about=action.parties,
        secret=secret,
        follows=follows,
        witnesses=[state[who].owner for who in involved],
        offers=offers + turn + _luck_offers(table, action, result) + _again(table, action),
        kind="challenge" if target is not None and not action.rolls else "play",
        ping=None if target is None else state[target].owner,
        resolved=Resolved(action, result, effects, tuple(remarked)),
        call=call,
        ambush=bool(victims),
    )


def _end_of_turn(table: Table, action: Action, follows: Sequence[Entry]) -> list[Offer]:
    """**Next turn** for a fighter who is up, unless the card calls a turn of its own."""
    if not action.parties or any(entry.turns for entry in follows):
        return []
    campaign = table.campaign
    return [
        next_offer(fight, primary=True)
        for fight in campaign.fights.values()
        if action.parties[0] in fight.up.fighters and not fight.closing
    ]


def answers_at_once(table: Table, action: Action, who: int) -> bool:
    target, actor = table.state[who], table.state[action.parties[0]]
    own = target.owner in (actor.owner, table.seat.user)
    absent = target.auto_defend or table.is_away(target.owner)
    return target.npc or absent or own or action.unanswerable


def answered_at_once(table: Table, action: Action, who: int) -> Action:
    target = table.state[who]
    if table.is_away(target.owner) and not action.unanswerable:
        table.state.say(AWAY_ANSWER.format(name=target.name), tone="aside")
    return action.answered(table.state, Response())


def answer_offers(table: Table, challenge: Challenge, number: int) -> list[Offer]:
    verb, usual = challenge.action.answer, challenge.action.usual_answer(table.state)
    label = f"{verb} ({shorten(usual, 40)})" if usual else verb
    offers = [Offer("answer", label, number), Offer("defenses", f"{verb} with…", number)]
    if challenge.action.declinable:
        offers.append(Offer("decline", "Let it happen", number))
    return offers


def challenge(table: Table, action: Action, target: int, *, shared: bool = False) -> list[Offer]:
    """Wait for the target's answer, and return the buttons for it."""
    matter = Challenge(
        entry=table.next_entry,
        action=action,
        target=target,
        private=table.seat.private,
        channel=table.seat.channel,
        shared=shared,
    )
    return answer_offers(table, matter, table.wait(matter))


def _gather(table: Table, number: int, action: Unopposed, remarks: tuple[Line, ...]) -> None:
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


def _again(table: Table, action: Action) -> list[Offer]:
    plain = isinstance(action, Unopposed | Series) and action.typed is not None
    return [Offer("again", "Roll again", table.next_entry)] if plain else []


def _luck_offers(table: Table, action: Action, result: Result) -> list[Offer]:
    """The default use of luck always, since a point may yet be given; others if one is in hand."""
    if isinstance(action, Series):
        return []
    state, uses = table.state, table.state.game.luck_uses
    rolled = [state[r.who] for r in action.rolls if r.who is not None and r.on_ladder]
    players = [character for character in rolled if not character.npc]
    hurt = [state[who] for who in result.wounded if not state[who].npc]
    wanted = [uses[0]] if players else []
    if result.won is False and not action.contested and any(c.sheet.luck for c in players):
        wanted.append("succeed")
    if any(character.sheet.luck for character in hurt):
        wanted.append("soften")
    if wanted == ["succeed"] and result.won and len(action.rolls) == 1:
        return []
    offered = [use for use in dict.fromkeys(wanted) if use in uses]
    return [Offer(f"luck-{use}", f"Spend luck: {use}", table.next_entry) for use in offered]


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
    table: Table, action: Action, title: str, result: Result, told: Sequence[int], kept: int
) -> str:
    """Veil all but the first `kept` lines, and say what the victims feel. Returns the title."""
    state = table.state
    state.veil(kept)
    state.lines.insert(kept, Line(title, only=GM))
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
        return replace(action, victim=told[0], others=others).title(state)
    return f"Something unseen strikes {join_and(state[who].name for who in told)}"
