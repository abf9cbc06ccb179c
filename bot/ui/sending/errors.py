"""The one error handler: a refusal is explained, and anything else is logged."""

import logging
import traceback

from discord import app_commands

from bot.rules.refusal import Refusal
from bot.rules.sheet.character import NoCharacter
from bot.rules.text.messages import _
from bot.store.errors import CountedAlready
from bot.table.entry import Objection, Offer
from bot.ui.drawing.card import BAD, WAITING, Card
from bot.ui.drawing.command_mentions import refusal_markup, unless_named
from bot.ui.drawing.markup import Markup
from bot.ui.host import Interaction, host
from bot.ui.request import request_of
from bot.ui.sending.reply import leave_unanswered, send

log = logging.getLogger(__name__)


def offer_builder() -> Offer:
    return Offer("build", _("Make a character"), primary=True)


def refusal_card(interaction: Interaction, refusal: Refusal) -> Card:
    names = (each.name for each in request_of(interaction).characters.values())
    text = refusal_markup(refusal, unless_named(host(interaction).command_ids, names))
    items = [Markup(f"⚠ {text}")]
    if isinstance(refusal, NoCharacter) and (campaign := request_of(interaction).campaign):
        refusal = Objection(str(refusal), campaign, offer_builder())
    if isinstance(refusal, Objection):
        return Card(items=items, offers=refusal.offers, campaign=refusal.campaign, color=WAITING)
    return Card(items=items, color=WAITING)


def log_failure(what: str, error: BaseException) -> None:
    """Log where an error came from, but not its message, which may quote a sheet."""
    trace = "".join(traceback.format_tb(error.__traceback__))
    log.error("%s failed with %s\n%s", what, type(error).__name__, trace, extra={"error": error})


async def report(interaction: Interaction, error: BaseException) -> None:
    if isinstance(error, app_commands.CommandInvokeError):
        error = error.original
    if isinstance(error, app_commands.CommandNotFound | app_commands.CommandSignatureMismatch):
        error = Refusal("That command has just changed. Reload Discord and try it again.")
    if isinstance(error, CountedAlready):
        await leave_unanswered(interaction)
        return
    if isinstance(error, Refusal):
        await send(interaction, refusal_card(interaction, error))
        return
    command = interaction.command
    log_failure(f"/{command.qualified_name}" if command else "A button or form", error)
    state = (
        _("It was saved, and is in `/log`.")
        if request_of(interaction).saved
        else _("Nothing was changed.")
    )
    apology = Markup(_("Sorry, something went wrong on my side. {state}", state=state))
    await send(interaction, Card(items=[apology], color=BAD))
