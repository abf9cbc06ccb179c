"""What both imports share: reading a file or a paste, and correcting what was guessed in it."""

from dataclasses import replace

import discord

from bot.formats.decoding import CODE_PAGES, name_encoding
from bot.formats.importing import MAX_FILE, read_characters
from bot.formats.office.opening import MAX_DOCUMENT
from bot.formats.preview_file import Review, Upload, read_review
from bot.formats.reading import Found, Reading
from bot.formats.sheet_text.meanings import LEFT_OUT
from bot.rules.refusal import Refusal
from bot.rules.sheet.guesses import Meaning
from bot.rules.text.lines import Line
from bot.rules.text.messages import _, shorten
from bot.rules.text.names import MAX_NAME, tidy
from bot.table.entry import Offer
from bot.table.table import Table
from bot.ui.drawing.card import MAX_OPTIONS, Menu
from bot.ui.host import Interaction
from bot.ui.jobs import Holding, compute, long_job
from bot.ui.sending.uploads import download_card_file, download_file

_PLAIN = (".txt", ".md", ".csv", ".tsv", ".json")
"""The content tells the format. The name only spares downloading a text that is too long."""

Source = discord.Attachment | Upload | str
"""A new file, one that a preview kept, or a paste."""


async def read_source(
    interaction: Interaction,
    table: Table,
    source: Source,
    options: dict[str, str],
    *,
    many: bool = False,
) -> Review:
    game, chosen = table.state.game, dict(table.rules.chosen)
    async with long_job(interaction, Holding.SHEETS) as job:
        if isinstance(source, str):
            data, encoding = source.encode(errors="replace"), "utf-8"
        elif isinstance(source, Upload):
            data, encoding = await compute(interaction, source.unpack), source.encoding
        else:
            plain = source.filename.lower().endswith(_PLAIN)
            data, encoding = await download_file(source, MAX_FILE if plain else MAX_DOCUMENT), ""
        doing = _("Reading the sheets")
        found = await job.read_file(
            doing, read_characters, data, game, chosen, many=many, encoding=encoding
        )
    upload = None
    if found.assumed and not isinstance(source, str):
        upload = await compute(interaction, Upload.pack, source.filename, found.assumed, data)
    return Review(found if options.get("name") else _fill_names(found, source), options, upload)


async def read_again(
    interaction: Interaction, table: Table, encoding: int, *, many: bool = False
) -> Review:
    """Read a preview's file again, in the encoding at this place of its menu."""
    old = await fetch_review(interaction, table)
    assert old.upload
    upload = replace(old.upload, encoding=list(CODE_PAGES)[encoding])
    return await read_source(interaction, table, upload, old.options, many=many)


def _fill_names(found: Found, source: Source) -> Found:
    """A character that gives no name takes the file's. A paste has none to give."""
    if all(reading.name for reading in found.readings):
        return found
    if isinstance(source, str):
        raise Refusal("That sheet gives no name. Add a line such as `Name: Bill`.")
    stem = source.filename.rpartition(".")[0] or source.filename
    name = tidy(stem.replace("_", " "))[:MAX_NAME] or _("Unnamed")
    remark = _("The sheet gives no name, so the file's is used.")
    readings = (
        each if each.name else replace(each, name=name, remarks=(*each.remarks, remark))
        for each in found.readings
    )
    return replace(found, readings=tuple(readings))


async def fetch_review(interaction: Interaction, table: Table) -> Review:
    """Return what the preview whose button was pressed had read."""
    data = await download_card_file(interaction)
    return await compute(interaction, read_review, data, table.state.game)


_AT_ONCE = 4


def add_heading(heading: str, lines: list[Line] | None) -> list[Line]:
    return [Line(heading, tone="heading"), *lines] if lines else []


def describe_doubts(reading: Reading) -> list[Line]:
    unread = [Line(str(entry)) for entry in reading.unread]
    return [
        *add_heading(_("Not understood, so of no effect in play"), unread),
        *add_heading(_("Check these"), [Line(remark) for remark in reading.remarks]),
    ]


def _label_meaning(meaning: Meaning) -> str:
    return _(meaning.label) if meaning == LEFT_OUT else meaning.label


def describe_encoding(upload: Upload | None) -> list[Line]:
    if upload is None:
        return []
    note = _(
        "The file is not Unicode, so it is read as {encoding}. "
        "If its letters look wrong, choose another encoding or save it as UTF-8.",
        encoding=name_encoding(upload.encoding),
    )
    return [Line(note)]


def offer_encodings(upload: Upload | None, kind: str) -> list[Menu]:
    if not (upload and upload.packed):
        return []
    others = tuple(
        Offer(kind, name_encoding(encoding), place)
        for place, encoding in enumerate(CODE_PAGES)
        if encoding != upload.encoding
    )
    now = name_encoding(upload.encoding)
    return [Menu(_("Change the encoding · now {encoding}", encoding=now), others)]


def offer_guesses(reading: Reading, shown: int, correct: Offer, turn: Offer) -> list[Menu]:
    """Return a menu for each guess around the one `shown`, and one that leads to the others.

    `correct` and `turn` get a guess's place added to their number.
    """
    guesses = reading.guesses
    first = shown // _AT_ONCE * _AT_ONCE
    menus = [
        Menu(
            _(
                "Change “{text}” · now {label}",
                text=shorten(guess.text, 30),
                label=_label_meaning(guess.meaning),
            ),
            tuple(
                Offer(correct.kind, _label_meaning(meaning), correct.number + place, choice)
                for choice, meaning in enumerate(guess.meanings)
                if choice != guess.chosen
            ),
        )
        for place, guess in enumerate(guesses[first : first + _AT_ONCE], first)
    ]
    others = tuple(
        Offer(
            turn.kind,
            " · ".join(shorten(guess.text, 22) for guess in guesses[start : start + _AT_ONCE]),
            turn.number + start,
        )
        for start in range(0, len(guesses), _AT_ONCE)
        if start != first
    )
    return [*menus, Menu(_("Other guesses to change"), others[:MAX_OPTIONS])] if others else menus
