"""Cards for what someone carries, for one item of it, for loot, and for counters."""

from typing import Any

from bot.features.gear.holders import Carrier, Holder, Stash, tag_of
from bot.rules.sheet.belongings import carried_labels, is_money
from bot.rules.sheet.character import Character
from bot.rules.sheet.traits import Feature
from bot.rules.text.lines import Line, Section
from bot.rules.text.messages import _, shorten
from bot.table.entry import Offer
from bot.table.table import Table
from bot.ui.drawing.card import MAX_OPTIONS, Card, Item, Menu, Row, select_page
from bot.ui.drawing.markup import Markup, escape
from bot.ui.drawing.picker import key_of, picker

STASH_NUMBER = 0
"""The stash's number on a button, which no character has."""
TAGS = 2**32
"""A button that needs an item and a taker holds `taker * TAGS + tag`."""
COUNTERS_A_PAGE = 4


def number_of(holder: Holder) -> int:
    return holder.who if isinstance(holder, Carrier) else STASH_NUMBER


def gear_card(holder: Holder, *, page: int = 0, choices: int = 0) -> Card:
    """`page` is that of the text, and `choices` that of the menu."""
    table, number, items = holder.table, number_of(holder), holder.items
    labels = carried_labels(table.state.game)
    sections = [
        Section(
            label.heading or f"{label.name}s",
            tuple(holder.format_name(item) for item in items if item.kind == label.name),
        )
        for label in labels.values()
    ]
    if isinstance(holder, Carrier):
        counters = holder.character.sheet.counters.values()
        sections.append(Section(_("Counters"), tuple(map(str, counters))))
        title, own = _("{name}'s gear", name=holder.name), table.controls(holder.character)
        offers = [Offer("gear", _("The stash"), STASH_NUMBER)]
    else:
        sections.append(
            Section(_("Money"), tuple(holder.format_name(i) for i in items if is_money(i)))
        )
        title, own = holder.name, True
        offers = [Offer("gear", _("My gear"), table.active.number)] if table.active else []
    lines = [line for section in sections if section.items for line in section.lines()]
    picks = [Offer("item", holder.format_name(item), number, tag_of(item)) for item in items if own]
    menu = picker(_("Choose an item…"), picks, Offer("gear", "", number, choices))
    empty = [Line(_("Nothing yet. `/gear add` brings some."))]
    card = Card(title, lines or empty, offers, table.opened.id, menus=[menu])
    return select_page(card, page, "gear-page", number)


def item_card(holder: Holder, item: Feature) -> Card:
    """Return a card of what can be done with one stack."""
    table, number, tag = holder.table, number_of(holder), tag_of(item)
    label, several = carried_labels(table.state.game).get(item.kind), item.count > 1
    takers = [(character.name, character.number) for character in table.party]
    if isinstance(holder, Stash):
        offers = [Offer("take", _("Take one") if several else _("Take it"), 0, tag)]
        if several:
            offers += [Offer("take-all", _("Take all"), 0, tag), Offer("split", _("Split"), 0, tag)]
    else:
        offers = [Offer("use-up", _("Use up one") if several else _("Use it up"), number, tag)]
        if label and label.stowable:
            kind, text = ("ready", _("Ready")) if item.stowed else ("stow", _("Stow"))
            offers.insert(0, Offer(kind, text, number, tag))
        npcs = [(each.name, each.number) for each in table.visible if each.npc]
        takers = [(_("The stash"), STASH_NUMBER), *takers, *npcs]

    def offer_takers(placeholder: str, kind: str) -> Menu:
        others = [(name, who) for name, who in takers if who != number][:MAX_OPTIONS]
        gifts = (Offer(kind, name, number, who * TAGS + tag) for name, who in others)
        return Menu(placeholder, tuple(gifts))

    menus = [offer_takers(_("Give one to…") if several else _("Give it to…"), "give")]
    if several:
        menus.append(offer_takers(_("Give all to…"), "give-all"))
    offers.append(Offer("gear", _("◀ Back"), number))
    return Card(holder.name, [Line(holder.format_name(item))], offers, table.opened.id, menus=menus)


def counters_card(table: Table, character: Character[Any], page: int = 0) -> Card:
    number, counters = character.number, list(character.sheet.counters.values())
    last = max(len(counters) - 1, 0) // COUNTERS_A_PAGE
    page = min(page, last)
    rows: list[Item] = []
    for counter in counters[page * COUNTERS_A_PAGE : (page + 1) * COUNTERS_A_PAGE]:
        name, key = shorten(counter.name, 16), key_of(counter.name)
        steps = (
            Offer("counter-down", f"{name} −1", number, key),
            Offer("counter-up", f"{name} +1", number, key),
            Offer("counter-by", _("Other…"), number, key),
        )
        rows.append(Row(Markup(escape(counter.spelled)), steps))
    offers = []
    if page > 0:
        offers.append(Offer("counters", _("◀ Back"), number, page - 1))
    if page < last:
        offers.append(Offer("counters", _("More ▶"), number, page + 1))
    empty = [Line(_("None yet. `/character edit` adds one, as in Mana: 4/6."))]
    return Card(
        _("{character}'s counters", character=character.name),
        rows or empty,
        offers,
        table.opened.id,
    )
