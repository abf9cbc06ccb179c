"""A turn's buttons. They are drawn from the fight as it stands, so no entry stores them."""

from collections.abc import Sequence
from dataclasses import dataclass

from bot.features.combat.standing import (
    Fighter,
    can_end,
    find_player_up,
    find_unanswered,
    foes,
    list_attackers,
    list_others,
    make_side_test,
)
from bot.rules.actions.arms import usual_attack_trait
from bot.rules.text.messages import _, shorten
from bot.rules.text.short_keys import short_key
from bot.table.campaign import Campaign
from bot.table.entry import Offer
from bot.table.fight import Fight

_TARGETS = 2**31
_MOST_NAMED = 3


@dataclass(frozen=True)
class Controls:
    offers: tuple[Offer, ...]
    owed_by: tuple[int, ...]
    """The users whom play waits for."""
    targets: tuple[Offer, ...] = ()
    """For a menu: an attack on each of the others, foes first."""


def next_offer(fight: Fight, *, primary: bool = False) -> Offer:
    return Offer("pass", _("Next turn"), fight.turn, primary=primary)


def find_fight_realm(campaign: Campaign, fight: Fight) -> str:
    realms = campaign.game.realms
    return fight.realm if fight.realm in realms else realms[0]


def name_usual_traits(campaign: Campaign, armed: Sequence[Fighter], realm: str) -> str:
    """Return what one tap has these attack with, as its button says: `Sword`, or `Spear, Axe`."""
    names: dict[str, None] = {}
    rules, last = campaign.rules, None
    for each in armed:
        # A group's members are mostly alike, and there may be hundreds.
        arms = each.sheet.traits, each.sheet.features, campaign.habits.get(each.number, "")
        if arms != last:
            names[usual_attack_trait(each.sheet, arms[2], realm, rules)], last = None, arms
        if len(names) > _MOST_NAMED:
            break
    return ", ".join(names)


def read_aim(detail: int) -> tuple[int, int]:
    """Return an attack button's target, and the short key of any traits that it names."""
    return detail % _TARGETS, detail // _TARGETS


def controls(campaign: Campaign, fight: Fight) -> Controls:
    if can_end(campaign, fight):
        end = Offer("end-fight", _("End the fight"), fight.number, primary=True)
        return Controls((end, next_offer(fight)), campaign.gms[:1])
    if fight.closing:
        return _offer_defenses(campaign, fight)
    owed_by, armed = (find_player_up(campaign, fight),), list_attackers(campaign, fight)
    powers = [Offer(kind, _(label), fight.turn) for kind, label in campaign.game.turn_powers]
    powers = powers if fight.up.fighters else []
    likeliest = foes(campaign, fight)
    if not (armed and likeliest):
        return Controls((next_offer(fight, primary=True), *powers), owed_by)
    foe = likeliest[0]
    traits = name_usual_traits(campaign, armed, find_fight_realm(campaign, fight))
    said, key = shorten(traits, 30), short_key(traits) * _TARGETS
    label = _("Attack {foe} ({traits})", foe=shorten(foe.name, 40), traits=said)
    usual = Offer("strike", label, fight.turn, key + foe.number, primary=True)
    if len(armed) > 1 and len(likeliest) > 1:
        label = _("Attack their foes ({traits})", traits=said)
        usual = Offer("spread", label, fight.turn, key, primary=True)
    others = {c.number: c for c in (*likeliest, *list_others(campaign, fight))}.values()
    is_friend = make_side_test(campaign, fight)
    targets = []
    for each in others:
        label = each.name
        if is_friend(each):
            label = _("{name} (same side)", name=shorten(label, 80))
        targets.append(Offer("strike", label, fight.turn, key + each.number))
    more = Offer("attack", _("Attack…"), armed[0].number, fight.turn)
    offers = (usual, more, *powers, next_offer(fight))
    return Controls(offers, owed_by, tuple(targets) if len(targets) > 1 else ())


def _offer_defenses(campaign: Campaign, fight: Fight) -> Controls:
    """Return one button for all who are attacked: it answers for whoever presses it."""
    waiting = find_unanswered(campaign, fight.closing).values()
    owners = (campaign.characters[challenge.target].owner for challenge in waiting)
    offers = (
        Offer("answer-own", _("Defend"), fight.closing, primary=True),
        Offer("answer-own-with", _("Defend with…"), fight.closing),
    )
    return Controls(offers, tuple(dict.fromkeys(filter(None, owners))))
