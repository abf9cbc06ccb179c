"""The previews of `/npc import`: every stat block in brief, and one of them whole."""

from bot.features.characters import npc_imports
from bot.features.characters.description import describe_changes, describe_sheet
from bot.features.characters.npc_imports import Arrival
from bot.formats.preview_file import Review, review_file
from bot.formats.reading import Reading
from bot.rules.sheet.character import Character
from bot.rules.text.lines import Line
from bot.rules.text.messages import _, ngettext, shorten
from bot.table.entry import Offer
from bot.table.table import Table
from bot.ui.drawing.card import NEUTRAL, WAITING, Card, File, select_page
from bot.ui.drawing.picker import picker
from cogs.characters.guess_menus import (
    describe_encoding,
    doubts,
    guess_menus,
    offer_encodings,
    part,
)

PLACES = 1_000
"""A button's number holds a block's place times this, plus the place of one of its guesses."""
_BRIEF = 240


def _fate(arrival: Arrival, reading: Reading) -> list[str]:
    fate = []
    if arrival.name != reading.name:
        fate.append(
            _(
                "The name {reading} is taken, so this is {arrival}.",
                reading=shorten(reading.name or ""),
                arrival=arrival.name,
            )
        )
    if arrival.replaces:
        fate.append(
            _(
                "This replaces the sheet of the {arrival} who is here already.",
                arrival=shorten(arrival.name),
            )
        )
    if arrival.replaces and arrival.replaces.offered and arrival.replaces.sheet != arrival.sheet:
        fate.append(_("Saving takes {arrival} off offer.", arrival=shorten(arrival.name)))
    return fate


def _brief(table: Table, arrival: Arrival) -> Line:
    items = (item for part in arrival.sheet.sections(table.rules) for item in part.items)
    return Line("", shorten(arrival.name), shorten(" · ".join(items), _BRIEF))


def _save(table: Table, planned: list[Arrival]) -> Offer:
    label = _("Save") if len(planned) == 1 else _("Save all {count}", count=len(planned))
    return Offer("save-npcs", label, npc_imports.fingerprint(table, planned), primary=True)


def _footer(review: Review) -> str:
    sight = _("New NPCs are in plain sight")
    if review.options["hidden"]:
        sight = _("New NPCs stay hidden until /npc reveal")
    return " · ".join([_("Nothing is saved yet"), sight, _("Saving posts nothing in public")])


def cast_card(table: Table, review: Review, page: int = 0, menu_page: int = 0) -> Card:
    readings = review.found.readings
    planned = npc_imports.arrivals(table, readings)
    checks = [*describe_encoding(review.upload), *map(Line, review.found.remarks)]
    for arrival, reading in zip(planned, readings, strict=True):
        unread = [_("Not understood: {entry}", entry=entry) for entry in reading.unread]
        texts = [*_fate(arrival, reading), *arrival.warnings, *unread, *reading.remarks]
        if len(texts) > 4:
            texts[3:] = [_("Look at this one for {count} more.", count=len(texts) - 3)]
        checks += [Line("", f"{shorten(arrival.name)}:", text) for text in texts]
    lines = [
        *part(_("Check these"), checks),
        *part(_("The NPCs"), [_brief(table, a) for a in planned]),
    ]
    looks = [Offer("npc-block", each.name, n * PLACES) for n, each in enumerate(planned)]
    card = Card(
        ngettext("Import {count} NPC?", "Import {count} NPCs?", len(planned)),
        lines,
        [_save(table, planned), Offer("dismiss", _("Cancel"))],
        campaign=table.opened.id,
        color=WAITING if any(reading.unread for reading in readings) else NEUTRAL,
        footer=_footer(review),
        files=[File("npcs.json", review_file(review))],
        menus=[
            picker(
                _("Check or change one"),
                looks,
                Offer("npc-menu", "", page, menu_page),
            ),
            *offer_encodings(review.upload, "npc-encoding"),
        ],
    )
    return select_page(card, page, "npc-cast", menu_page)


def block_card(table: Table, review: Review, number: int, page: int = 0) -> Card:
    place, guess = divmod(number, PLACES)
    readings = review.found.readings
    planned = npc_imports.arrivals(table, readings)
    arrival, reading, rules = planned[place], readings[place], table.rules
    npc = Character(number=0, name=arrival.name, sheet=arrival.sheet)
    old = arrival.replaces
    changes = describe_changes(old.sheet, arrival.sheet, rules) if old else None
    lines = [
        *map(Line, _fate(arrival, reading)),
        *doubts(reading),
        *part(_("What changes"), changes),
        *part(_("The sheet"), describe_sheet(npc, rules)),
    ]
    offers = [Offer("npc-cast", _("Back to the list"), primary=True)]
    if len(readings) > 1:
        offers.append(Offer("npc-drop", _("Leave this one out"), place))
    correct, turn = (Offer(kind, "", place * PLACES) for kind in ("npc-guess", "npc-block"))
    card = Card(
        _(
            "{arrival} · {place} of {count}",
            arrival=arrival.name,
            place=place + 1,
            count=len(planned),
        ),
        lines,
        offers,
        campaign=table.opened.id,
        color=WAITING if reading.unread else NEUTRAL,
        footer=_("Nothing is saved yet"),
        files=[File("npcs.json", review_file(review))],
        menus=guess_menus(reading, guess, correct, turn),
    )
    return select_page(card, page, "npc-block", number)
