"""An adventure's NPCs from one file or paste, previewed all in brief or one whole."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial

import discord

from bot.features.characters import npc_imports
from bot.features.characters.description import describe_changes, describe_sheet
from bot.features.characters.npc_imports import Arrival
from bot.formats.preview_file import Review, review_file
from bot.formats.reading import Reading
from bot.rules.sheet.character import Character
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _, ngettext, shorten
from bot.table.entry import Offer
from bot.table.table import Table
from bot.ui.cog import Cog, button, command
from bot.ui.drawing.card import NEUTRAL, WAITING, Card, File, select_page
from bot.ui.drawing.picker import picker
from bot.ui.host import Host, Interaction, Press
from bot.ui.jobs import compute
from bot.ui.sending.reply import replace_pressed, send
from cogs.characters.previews import (
    add_heading,
    describe_doubts,
    describe_encoding,
    fetch_review,
    offer_encodings,
    offer_guesses,
    read_again,
    read_source,
)
from cogs.characters.sheet_forms import SheetForm, SheetForms
from cogs.results import play_and_retire

PASTE = N_("Start each stat block with a heading or a Name: line")
PLACES = 1_000
"""A button's number holds a block's place times this, plus the place of one of its guesses."""
_BRIEF = 240


def _describe_fate(arrival: Arrival, reading: Reading) -> Iterator[str]:
    if arrival.name != reading.name:
        taken = shorten(reading.name or "")
        yield _("The name {taken} is taken, so this is {name}.", taken=taken, name=arrival.name)
    if old := arrival.replaces:
        name = shorten(arrival.name)
        yield _("This replaces the sheet of the {name} who is here already.", name=name)
        if old.offered and old.sheet != arrival.sheet:
            yield _("Saving takes {who} off offer.", who=name)


def _summarize(table: Table, arrival: Arrival) -> Line:
    items = (item for part in arrival.sheet.sections(table.rules) for item in part.items)
    return Line("", shorten(arrival.name), shorten(" · ".join(items), _BRIEF))


def _draw_cast(table: Table, review: Review, page: int = 0, menu_page: int = 0) -> Card:
    readings = review.found.readings
    planned = npc_imports.arrivals(table, readings)
    checks = [*describe_encoding(review.upload), *map(Line, review.found.remarks)]
    for arrival, reading in zip(planned, readings, strict=True):
        unread = [_("Not understood: {entry}", entry=entry) for entry in reading.unread]
        texts = [*_describe_fate(arrival, reading), *arrival.warnings, *unread, *reading.remarks]
        if len(texts) > 4:
            texts[3:] = [_("Look at this one for {count} more.", count=len(texts) - 3)]
        checks += [Line("", f"{shorten(arrival.name)}:", text) for text in texts]
    lines = [
        *add_heading(_("Check these"), checks),
        *add_heading(_("The NPCs"), [_summarize(table, a) for a in planned]),
    ]
    looks = [Offer("npc-block", each.name, n * PLACES) for n, each in enumerate(planned)]
    label = _("Save") if len(planned) == 1 else _("Save all {count}", count=len(planned))
    save = Offer("save-npcs", label, npc_imports.fingerprint(table, planned), primary=True)
    sight = _("New NPCs are in plain sight")
    if review.options["hidden"]:
        sight = _("New NPCs stay hidden until /npc reveal")
    card = Card(
        ngettext("Import {count} NPC?", "Import {count} NPCs?", len(planned)),
        lines,
        [save, Offer("dismiss", _("Cancel"))],
        campaign=table.opened.id,
        color=WAITING if any(reading.unread for reading in readings) else NEUTRAL,
        footer=" · ".join([_("Nothing is saved yet"), sight, _("Saving posts nothing in public")]),
        files=[File("npcs.json", review_file(review))],
        menus=[
            picker(_("Check or change one"), looks, Offer("npc-menu", "", page, menu_page)),
            *offer_encodings(review.upload, "npc-encoding"),
        ],
    )
    return select_page(card, page, "npc-cast", menu_page)


def _draw_block(table: Table, review: Review, number: int, page: int = 0) -> Card:
    place, guess = divmod(number, PLACES)
    readings = review.found.readings
    planned = npc_imports.arrivals(table, readings)
    arrival, reading, rules = planned[place], readings[place], table.rules
    npc = Character(number=0, name=arrival.name, sheet=arrival.sheet)
    old = arrival.replaces
    changes = describe_changes(old.sheet, arrival.sheet, rules) if old else None
    lines = [
        *map(Line, _describe_fate(arrival, reading)),
        *describe_doubts(reading),
        *add_heading(_("What changes"), changes),
        *add_heading(_("The sheet"), describe_sheet(npc, rules)),
    ]
    offers = [Offer("npc-cast", _("Back to the list"), primary=True)]
    if len(readings) > 1:
        offers.append(Offer("npc-drop", _("Leave this one out"), place))
    correct, turn = (Offer(kind, "", place * PLACES) for kind in ("npc-guess", "npc-block"))
    card = Card(
        _("{name} · {place} of {count}", name=arrival.name, place=place + 1, count=len(planned)),
        lines,
        offers,
        campaign=table.opened.id,
        color=WAITING if reading.unread else NEUTRAL,
        footer=_("Nothing is saved yet"),
        files=[File("npcs.json", review_file(review))],
        menus=offer_guesses(reading, guess, correct, turn),
    )
    return select_page(card, page, "npc-block", number)


class NpcFiles(Cog):
    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._forms = SheetForms("reopen-npcs")

    async def _peek_as_gm(self, interaction: Interaction) -> Table:
        table = await self.bot.peek_table(interaction)
        table.require_gm(_("Only a GM can import NPCs."))
        return table

    @command(
        "npc import",
        file="A document, spreadsheet, PDF or text of up to 200 stat blocks. Leave it out to paste",
        hidden="Keep them from the players until /npc reveal; on by default",
    )
    async def import_(
        self, interaction: Interaction, file: discord.Attachment | None = None, hidden: bool = True
    ) -> None:
        """GM: bring in an adventure's NPCs at once, after a preview."""
        await self._peek_as_gm(interaction)
        if file is None:
            submit = partial(self._preview, hidden)
            form = SheetForm(_("Import NPCs"), [""] * 5, submit, _(PASTE), _("Stat blocks"))
            await self._forms.show(interaction, form)
        else:
            await self._preview(hidden, interaction, file)

    async def _preview(
        self, hidden: bool, interaction: Interaction, source: discord.Attachment | str
    ) -> None:
        table, options = await self._peek_as_gm(interaction), {"hidden": "yes" if hidden else ""}
        review = await read_source(interaction, table, source, options, many=True)
        table = await self._peek_as_gm(interaction)
        await send(interaction, await compute(interaction, _draw_cast, table, review))

    @button("npc-encoding")
    async def reread(self, interaction: Interaction, press: Press) -> None:
        table = await self._peek_as_gm(interaction)
        review = await read_again(interaction, table, press.number, many=True)
        await replace_pressed(interaction, await compute(interaction, _draw_cast, table, review))

    @button("reopen-npcs")
    async def reopen(self, interaction: Interaction, press: Press) -> None:
        await self._forms.reopen(interaction, press.number)

    @button("npc-cast", "npc-menu", "npc-drop")
    async def show_all(self, interaction: Interaction, press: Press) -> None:
        table = await self._peek_as_gm(interaction)
        review = await fetch_review(interaction, table)
        page, menu_page = press.detail, press.number
        if press.kind == "npc-menu":
            page, menu_page = menu_page, page
        elif press.kind == "npc-drop":
            review, menu_page = replace(review, found=review.found.without(press.number)), 0
        card = await compute(interaction, _draw_cast, table, review, page, menu_page)
        await replace_pressed(interaction, card)

    @button("npc-block", "npc-guess")
    async def show_one(self, interaction: Interaction, press: Press) -> None:
        table = await self._peek_as_gm(interaction)
        review, page = await fetch_review(interaction, table), press.detail
        if press.kind == "npc-guess":
            found = review.found.choose_meaning(
                *divmod(press.number, PLACES), press.detail, table.rules
            )
            review, page = replace(review, found=found), 0
        card = await compute(interaction, _draw_block, table, review, press.number, page)
        await replace_pressed(interaction, card)

    @button("save-npcs")
    async def save(self, interaction: Interaction, press: Press) -> None:
        review = await fetch_review(interaction, await self._peek_as_gm(interaction))
        blocks, hidden = review.found.readings, bool(review.options["hidden"])
        await play_and_retire(interaction, npc_imports.save, blocks, press.number, hidden=hidden)
