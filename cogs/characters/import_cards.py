"""The previews of `/character import`: which of a file's characters, and what saving would do."""

from dataclasses import replace

from bot.features.characters import imports
from bot.formats.preview_file import Review, for_preview, review_file
from bot.formats.reading import Reading
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _, join_and, shorten
from bot.table.entry import Offer
from bot.table.table import Table
from bot.ui.drawing.card import NEUTRAL, WAITING, Card, File, pages, select_page
from bot.ui.drawing.picker import picker
from bot.ui.sending.uploads import file_name
from cogs.characters.guess_menus import (
    describe_encoding,
    doubts,
    guess_menus,
    offer_encodings,
    part,
)

_BUTTONS = 3
MAX_PREVIEW_PAGES = 4

SAVES: dict[imports.Role, Offer] = {
    "hidden": Offer("save-hidden", N_("Save as hidden NPC"), primary=True),
    "npc": Offer("save-npc", N_("Save as NPC")),
    "player": Offer("save-player", N_("Save as player character")),
}
ROLES = {offer.kind: role for role, offer in SAVES.items()}


def _describe_audience(preview: imports.Preview) -> str:
    """Return who will see what is saved."""
    if "player" in preview.roles:
        return _(
            "Save as player character posts the whole sheet in public, "
            "apart from its Secret and GM notes. "
            "An NPC's sheet stays private, and a hidden NPC's name does too"
        )
    if preview.roles or not preview.public:
        return _("Saving posts nothing in public")
    if preview.changes is None:
        return _("Save posts the sheet in public")
    return _("Save posts the changes in public")


def _preview(table: Table, review: Review, reading: Reading, guess: int) -> Card:
    """It carries the sheet as a file, so that its Save button outlives a restart."""
    name = reading.name or ""
    sheet = imports.complete_import(table, name, reading.sheet, reading.beyond)
    file, saved = for_preview(reading, sheet, table.rules, review)
    preview = imports.preview(table, name, saved.sheet, saved.stated)
    lines = [
        *describe_encoding(review.upload),
        *preview.left_out,
        *doubts(reading),
        *part(_("What changes for the present {name}", name=name), preview.changes),
        *part(_("The sheet"), preview.lines),
    ]
    saves = [replace(SAVES[role], label=_(SAVES[role].label)) for role in preview.roles]
    return Card(
        _("Import {name}?", name=name),
        lines,
        [*(saves or [Offer("save", _("Save"), preview.over)]), Offer("dismiss", _("Cancel"))],
        campaign=table.opened.id,
        color=WAITING if reading.unread else NEUTRAL,
        footer=" · ".join([_("Nothing is saved yet"), _describe_audience(preview)]),
        files=[File(file_name(name, "json"), file)],
        menus=[
            *offer_encodings(review.upload, "import-encoding"),
            *guess_menus(reading, guess, Offer("import-guess", ""), Offer("import-page", "")),
        ],
    )


def preview_cards(table: Table, review: Review, reading: Reading) -> list[Card]:
    """A new preview, in as many messages as it needs. The last has the buttons."""
    card = _preview(table, review, reading, 0)
    runs = pages(card)
    if len(runs) > MAX_PREVIEW_PAGES:
        rest = File("preview.txt", "\n".join(map(str, card.items)).encode())
        footer = " · ".join([card.footer, _("preview.txt has the rest")])
        card = replace(card, files=[*card.files, rest], footer=footer)
    *earlier, last = runs[:MAX_PREVIEW_PAGES]
    plain = (Card(card.title, run, campaign=card.campaign, color=card.color) for run in earlier)
    return [*plain, replace(card, items=last)]


def preview_page(
    table: Table, review: Review, reading: Reading, guess: int = 0, page: int = 0
) -> Card:
    """A preview in one message, to take the place of one that was pressed."""
    return select_page(_preview(table, review, reading, guess), page, "import-page", guess)


def choice_card(table: Table, review: Review, page: int = 0) -> Card:
    found = review.found
    names = [shorten(reading.name or _("The one with no name")) for reading in found.readings]
    choices = [Offer("import-block", name, place) for place, name in enumerate(names)]
    cast = join_and(names)
    lines = [
        Line(
            _(
                "That holds {count} characters: {cast}. Choose the one to import.",
                count=len(names),
                cast=cast,
            )
        )
    ]
    lines += describe_encoding(review.upload)
    if table.gm:
        lines.append(Line(_("`/npc import` brings them all in as NPCs."), tone="aside"))
    few = len(choices) <= _BUTTONS
    offers = choices if few else []
    if found.as_one:
        offers = [*offers, Offer("import-block", _("It is all one character"), len(names))]
    menus = [] if few else [picker(_("Which?"), choices, Offer("import-choices", "", 0, page))]
    return Card(
        _("Which character?"),
        lines,
        [*offers, Offer("dismiss", _("Cancel"))],
        campaign=table.opened.id,
        color=WAITING,
        footer=_("Nothing is saved yet"),
        files=[File("characters.json", review_file(review))],
        menus=[*menus, *offer_encodings(review.upload, "import-encoding")],
    )
