"""Reading the characters in a file or a paste, away from the event loop."""

from dataclasses import replace
from functools import partial

import discord

from bot.formats.importing import MAX_FILE, is_heavy, read_characters
from bot.formats.office.opening import MAX_DOCUMENT
from bot.formats.preview_file import Review, read_review
from bot.formats.reading import Found
from bot.rules.refusal import Refusal
from bot.rules.text.messages import _
from bot.rules.text.names import MAX_NAME, tidy
from bot.table.table import Table
from bot.ui.host import Interaction, host
from bot.ui.sending.long_jobs import in_thread, with_progress
from bot.ui.sending.uploads import carried, downloaded

_PLAIN = (".txt", ".md", ".csv", ".tsv", ".json")
"""The content tells the format. The name only spares downloading a text that is too long."""


async def found_in(
    interaction: Interaction, table: Table, source: discord.Attachment | str, *, many: bool = False
) -> Found:
    game, chosen = table.state.game, dict(table.rules.chosen)
    async with host(interaction).worker(interaction) as worker:
        if isinstance(source, str):
            data = source.encode(errors="replace")
        else:
            plain = source.filename.lower().endswith(_PLAIN)
            data = await downloaded(source, MAX_FILE if plain else MAX_DOCUMENT)
        read = partial(read_characters, data, game, chosen, many=many)
        job = worker.run(read) if is_heavy(data) else in_thread(interaction, read)
        return await with_progress(interaction, _("Reading the sheets"), job)


def with_names(found: Found, source: discord.Attachment | str) -> Found:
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
    return await in_thread(interaction, read_review, await carried(interaction), table.state.game)
