"""Files that people attach, and files that the bot's own cards carry."""

import re

import discord

from bot.formats.decoding import require_size
from bot.rules.refusal import Refusal
from bot.rules.text.messages import N_
from bot.ui.host import Interaction

_GONE = N_("Discord would not give me that file. Use the command again.")


def file_name(name: str, extension: str) -> str:
    """A card can only show a file whose name is plain letters, digits and dashes."""
    stem = re.sub(r"[^a-z0-9]+", "-", name.lower())[:60].strip("-")
    return f"{stem or 'fudgebot'}.{extension}"


async def downloaded(file: discord.Attachment, limit: int) -> bytes:
    require_size(file.size, limit)
    try:
        return await file.read()
    except (discord.HTTPException, OSError):
        raise Refusal(_GONE) from None


async def carried(interaction: Interaction) -> bytes:
    """The file on the card whose button was pressed."""
    frames = interaction.message.components if interaction.message else []
    parts = [part for frame in frames for part in getattr(frame, "children", ())]
    for part in parts:
        if isinstance(part, discord.FileComponent):
            try:
                return await interaction.client.http.get_from_cdn(part.media.url)  # type: ignore[no-any-return]
            except (discord.HTTPException, OSError):
                break
    raise Refusal(_GONE)
