"""The words for the facts of fights and turns."""

from collections.abc import Iterator

from bot.features.combat.fight_facts import FightEvent, Foes, TurnEvent
from bot.features.combat.standing import format_slot
from bot.rules.facts import Happened
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _, join_and, plural
from bot.table.entry import Offer
from bot.table.fight import Turn
from bot.table.presenters import View, presents, sentences

sentences(
    "plain",
    {
        FightEvent.JOINS: plural("{who} joins the fight", "{who} join the fight"),
        FightEvent.LEAVES: plural("{who} leaves the fight", "{who} leave the fight"),
        FightEvent.SLOT_REMOVED: N_("{thing} leaves the order"),
        FightEvent.BECOMES_ALLY: N_("{who} sides with the party"),
        FightEvent.BECOMES_FOE: N_("{who} turns against the party"),
        FightEvent.ENDS: N_("The fight is over"),
        FightEvent.CLEARED: N_("The fallen are cleared away"),
        TurnEvent.CONDITION_ENDS: N_("“{thing}” ends for {who}."),
        TurnEvent.ALL_ARE_OUT: N_("Nobody in the fight is left standing."),
        TurnEvent.ONE_IS_LEFT: N_("Only {who} is left standing."),
        TurnEvent.PARTY_IS_OUT: N_("The party is out of the fight."),
        TurnEvent.FOES_ARE_OUT: N_("The party's foes are out of the fight."),
    },
)
sentences(
    "aside",
    {
        FightEvent.NO_SIDES: N_("There is only one side here, so each fights alone."),
        FightEvent.GOES_LAST: N_("Last in the order."),
        FightEvent.SLOT_ADDED: N_("{thing} is nobody's name, so it is a slot for the GM."),
        FightEvent.TURN_HELD: N_(
            "It was their turn. Nobody is called until you pass it with `/fight next`."
        ),
        FightEvent.REMOVED: plural("{who} is removed.", "{who} are removed."),
        FightEvent.CHALLENGE_PASSED: N_("{who} need not answer {entry}: its moment has passed."),
        FightEvent.CHALLENGER_FELL: N_(
            "{who} need not answer {entry}: whoever made it has fallen."
        ),
        TurnEvent.AWAITS_ANSWERS: N_("Waiting for {who}."),
    },
)

_TURNS = {
    "begins": N_("Round {round} · {name} is up"),
    "fallen": N_("{name} has fallen, and cannot take this turn."),
    "stunned": N_("{name} is stunned, and cannot attack in this turn."),
    "away": N_("{name}'s player is away, so I passed their turn."),
    "late": N_("The deadline passed, so I passed {name}'s turn."),
}


@presents(Turn)
def _present_turn(fact: Turn, view: View) -> Iterator[Line]:
    text = _(_TURNS[fact.how], name=format_slot(fact.slot, view), round=fact.round)
    yield Line(text, tone="aside" if fact.how in ("away", "late") else "plain")


def count_rest(names: list[str], more: int) -> list[str]:
    """Return the first names of a list, followed by a count of any `more`."""
    return [*names, _("{count} more", count=more)] if more else names


@presents(Foes)
def _present_foes(fact: Foes, view: View) -> Iterator[Line]:
    names = join_and(count_rest([format_slot(group, view) for group in fact.groups], fact.more))
    text = _("Against the party: {names}. A GM can change that with `/npc side`.", names=names)
    yield Line(text, tone="aside")


@presents(TurnEvent.FOES_STAND_BY)
def _present_idle_foes(fact: Happened, view: View) -> Iterator[Line]:
    names = join_and(count_rest([view.name(who) for who in fact.who], fact.number))
    yield Line(_("Not in the fight yet: {names}.", names=names), tone="aside")


@presents(FightEvent.MAY_JOIN)
def _offer_joining(fact: Happened, view: View) -> Iterator[Offer]:
    if fact.number in view.campaign.fights:
        yield Offer("join-fight", _("Join the fight"), fact.number, max(fact.entries, default=0))


def offer_clearing(entry: int) -> Offer:
    return Offer("clear-fallen", _("Clear the fallen"), entry)


@presents(FightEvent.MAY_CLEAR)
def _present_clearing(fact: Happened, view: View) -> Iterator[Offer]:
    yield offer_clearing(view.entry.number)
