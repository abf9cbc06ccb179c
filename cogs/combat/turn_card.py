"""The call to whoever is up, at the foot of the card that ended the turn before."""

from dataclasses import replace

from bot.features.combat.standing import fight_at_turn, format_slot
from bot.features.combat.turn_offers import controls, realm_of_fight
from bot.rules.text.lines import Line
from bot.rules.text.messages import _, shorten
from bot.table.campaign import Campaign
from bot.table.entry import Entry, TurnCall
from bot.table.fight import Fight
from bot.table.presenters import View
from bot.table.visibility import PUBLIC
from bot.ui.drawing.card import WAITING, Card, Menu
from bot.ui.drawing.markup import Markup
from cogs.combat.fight_wording import count_rest, offer_clearing
from cogs.reminders.pings import pinged_on_cards

MAX_MENTIONS = 20


def present_call(view: View, call: TurnCall) -> list[Line]:
    """Return what a call says under its title."""
    lines = view.lines(PUBLIC.filter_facts(call.lines)) if call.lines else []
    if later := [shorten(format_slot(slot, view), 40) for slot in call.later]:
        names = ", ".join(count_rest(later, call.more))
        lines.append(Line(_("Then: {names}", names=names), tone="aside"))
    return lines


def with_call(card: Card, campaign: Campaign, entry: Entry, call: TurnCall) -> Card:
    """Return the card with the turn's lines, and with its buttons for as long as the turn lasts."""
    view, title = View(campaign, entry), call.title
    ending: list[Line | Markup] = [*present_call(view, call)]
    # A call that is posted apart has its title at the top of its own card.
    if title and title != entry.headline and not call.apart:
        ending[:0] = [Markup(""), Line(view.sentence(title), tone="heading")]
    fight = fight_at_turn(campaign, call.turn)
    if fight is None:
        return replace(card, ending=ending)
    turn = controls(campaign, fight)
    if (realm := realm_of_fight(campaign, fight)) != campaign.game.realms[0]:
        ending.append(Line(_("This fight is in the {realm} realm.", realm=realm), tone="aside"))
    # Those who owe a group its answers are called once, not again by each answer.
    owed_by = turn.owed_by[:MAX_MENTIONS] if fight.closing in (0, entry.number) else ()
    pings = [user for user in owed_by if not campaign.is_away(user, entry.at)]
    if pings:
        players = " ".join(f"<@{user}>" for user in pings)
        ending.append(Markup(_("{players}, your move.", players=players)))
    offers = list(turn.offers)
    if call.fallen:
        offers.insert(1, offer_clearing(entry.number))
    targets = [Menu(_("Pick a target"), turn.targets, last=True)] if turn.targets else []
    return replace(
        card,
        ending=ending,
        offers=[*offers, *(offer for offer in card.offers if offer.kind != "pass")],
        portrait=_find_portrait(campaign, fight),
        menus=[*targets, *card.menus],
        pings=(*card.pings, *pinged_on_cards(campaign, *pings)),
        color=card.color if entry.action else WAITING,
    )


def _find_portrait(campaign: Campaign, fight: Fight) -> str:
    """Return the portrait of whoever is up. A group has one only if its members share it."""
    up = (campaign.characters[who] for who in fight.up.fighters)
    portraits = {fighter.sheet.picture for fighter in up if not fighter.hidden}
    return portraits.pop() if len(portraits) == 1 else ""


def call_card(campaign: Campaign, entry: Entry, call: TurnCall) -> Card:
    """Return a call by itself, for an entry that is secret or was made in another channel."""
    title = View(campaign, entry).sentence(call.title) if call.title else ""
    card = Card(title, campaign=campaign.id, private=False)
    return replace(with_call(card, campaign, entry, call), color=WAITING)
