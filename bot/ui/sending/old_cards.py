"""Why Discord would not let an earlier card be edited, in words for whoever asked."""

import discord

from bot.rules.text.messages import N_, _
from bot.ui.sending.permissions import NO_MEMBER, is_member

ARCHIVED_THREAD = 50_083
TOO_MANY_OLD_EDITS = 30_046

MENTION_ME = N_(
    "I cannot update cards in a private thread until I am a member of it. "
    "Mention me in the thread once, and Discord will add me."
)
_HIDDEN = N_(
    "Done, but I could not update the older card. I need the View Channel permission there, and "
    "if it is in a private thread, someone must mention me in that thread once."
)
_REASONS = {
    ARCHIVED_THREAD: N_(
        "Done, but the older card is in an archived thread, where Discord allows no edits. "
        "`/log` shows how things stand."
    ),
    TOO_MANY_OLD_EDITS: N_(
        "Done, but Discord limits edits to messages over an hour old, so an older card was left "
        "as it was. `/log` shows how things stand."
    ),
}


def why_not_edited(error: Exception, client: discord.Client, guild: int) -> str | None:
    """Return the reason, or None if it is not worth saying, as when the card was deleted."""
    if not isinstance(error, discord.HTTPException):
        return None
    if error.code in _REASONS or not isinstance(error, discord.Forbidden):
        return _(_REASONS.get(error.code, "")) or None
    return _(_HIDDEN if is_member(client, guild) else NO_MEMBER)
