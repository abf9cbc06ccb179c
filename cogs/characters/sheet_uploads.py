"""Reading the characters in a file or a paste, away from the event loop."""

from dataclasses import replace

import discord

from bot.formats.decoding import CODE_PAGES
from bot.formats.importing import MAX_FILE, read_characters
from bot.formats.office.opening import MAX_DOCUMENT
from bot.formats.preview_file import Review, Upload, read_review
from bot.formats.reading import Found
from bot.rules.refusal import Refusal
from bot.rules.text.messages import _
from bot.rules.text.names import MAX_NAME, tidy
from bot.table.table import Table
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
        found = await job.read_file(
            _("Reading the sheets"),
            read_characters,
            data,
            game,
            chosen,
            many=many,
            encoding=encoding,
        )
    upload = None
    if found.assumed and not isinstance(source, str):
        upload = await compute(interaction, Upload.pack, source.filename, found.assumed, data)
    return Review(found if options.get("name") else _fill_names(found, source), options, upload)


def choose_encoding(review: Review, place: int) -> Upload:
    """Return a preview's file, to be read in the encoding that was chosen from its menu."""
    assert review.upload
    return replace(review.upload, encoding=list(CODE_PAGES)[place])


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


async def review_on(interaction: Interaction, table: Table) -> Review:
    """What the preview whose button was pressed had read."""
    return await compute(
        interaction, read_review, await download_card_file(interaction), table.state.game
    )
