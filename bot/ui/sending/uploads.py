"""Files that people attach, and files that the bot's own cards carry."""

import re

import discord

from bot.formats.decoding import name_encoding, require_size
from bot.rules.refusal import Refusal
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _
from bot.ui.drawing.card import WAITING, Card
from bot.ui.host import Interaction
from bot.ui.sending.reply import send

_GONE = N_("Discord would not give me that file. Use the command again.")


def file_name(name: str, extension: str) -> str:
    """A card can only show a file whose name is plain letters, digits and dashes."""
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower())[:60].strip("-")
    return f"{stem or 'fudgebot'}.{extension}"


async def download_file(file: discord.Attachment, limit: int) -> bytes:
    require_size(file.size, limit)
    try:
        return await file.read()
    except (discord.HTTPException, OSError):
        raise Refusal(_GONE) from None


async def note_encoding(interaction: Interaction, assumed: str) -> None:
    """Tell whoever uploaded a file that has no preview which encoding was assumed, if any was."""
    if assumed:
        note = _(
            "That file is not Unicode, so I read it as {encoding}. "
            "If its letters came out wrong, save it as UTF-8 and upload it again.",
            encoding=name_encoding(assumed),
        )
        await send(interaction, Card(items=[Line(note)], color=WAITING))


async def download_card_file(interaction: Interaction) -> bytes:
    """Return the file on the card whose button was pressed."""
    frames = interaction.message.components if interaction.message else []
    parts = [part for frame in frames for part in getattr(frame, "children", ())]
    for part in parts:
        if isinstance(part, discord.FileComponent):
            try:
                return await interaction.client.http.get_from_cdn(part.media.url)  # type: ignore[no-any-return]
            except (discord.HTTPException, OSError):
                break
    raise Refusal(_GONE)
