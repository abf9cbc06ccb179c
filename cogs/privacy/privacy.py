"""A person's own data: a copy of it, and its erasure."""

from collections.abc import AsyncIterator
from datetime import UTC, datetime
from functools import partial

from bot.features.privacy import export
from bot.features.privacy.erase import PrivacyEvent
from bot.features.privacy.mentions import Register
from bot.rules.refusal import Refusal
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _, ngettext
from bot.store import concerns, erasure
from bot.store.library import Library
from bot.table.entry import Offer
from bot.table.history import name_status
from bot.table.presenters import sentences
from bot.table.table import Seat, Table
from bot.ui.cog import Cog, button, command
from bot.ui.context import seat_of
from bot.ui.drawing.card import BAD, FADED, Card, File
from bot.ui.host import Interaction, Press
from bot.ui.jobs import Holding, Job, long_job
from bot.ui.sending.permissions import ATTACH_FILES
from bot.ui.sending.reply import replace_pressed, send

MAX_FILE = 8_000_000

WARNING = (
    N_(
        "In every server, this erases your characters, your library, your GM roles, your name and "
        "all that you wrote. What others did stays, without your name. It cannot be undone."
    ),
    N_(
        "A campaign that you run stays, with its NPCs, for a co-GM or for `/campaign takeover`. "
        "To remove it too, use `/campaign delete` first."
    ),
    N_("Messages already posted stay in their channels. `/privacy export` gives you a copy first."),
)

sentences("plain", {PrivacyEvent.ERASED: N_("Erased at someone's request")})


def _format_heading(text: str) -> str:
    return f"\n== {text} =="


def _format_time(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M UTC")


class Privacy(Cog):
    groups = {"privacy": N_("What Fudgebot stores about you")}

    @command("privacy export")
    async def export(self, interaction: Interaction) -> None:
        """Get a file of all that is stored about you, from every server."""
        if not ATTACH_FILES.met(interaction):
            raise Refusal(
                "I lack the {permission} permission here. "
                "Use `/privacy export` in a direct message to me instead.",
                permission=ATTACH_FILES.name,
            )
        data, note = bytearray(), _("It is plain text, and only you can see this message.")
        async with long_job(interaction, Holding.OWN_DATA) as job:
            async for block in self._write_blocks(seat_of(interaction), job):
                if len(data) + len(encoded := f"{block}\n".encode()) > MAX_FILE:
                    note = _(
                        "A file holds {limit} MB, so it stops short. See `/log`.",
                        limit=MAX_FILE // 1000000,
                    )
                    break
                data += encoded
        file = File("fudgebot-data.txt", bytes(data))
        await send(interaction, Card(_("Your data"), [Line(note)], files=[file]))

    async def _write_blocks(self, seat: Seat, job: Job) -> AsyncIterator[str]:
        """The sheets come before any log, so that they are never what a full file leaves out."""
        store, tables = self.bot.store, []
        for identity in await store.read(partial(concerns.campaigns_with, user=seat.user)):
            if campaign := await store.peek(identity):
                tables.append(Table(campaign, seat, self.bot.roll_die))
        yield _(
            "What Fudgebot stores about Discord user {user}, as of {time}",
            user=seat.user,
            time=_format_time(seat.at),
        )
        copies = [copy async for copy in Library(store, seat.user).characters()]
        if not (tables or copies):
            yield "\n" + _("Nothing.")
        for table in tables:
            yield "\n".join([_format_heading(table.opened.name), *export.describe_person(table)])
        if copies:
            yield _format_heading(_("Your library"))
        for copy in copies:
            yield "\n".join(export.describe_copy(copy))
        for table in tables:
            yield _format_heading(
                _("Your entries in the log of {campaign}", campaign=table.opened.name)
            )
            async for block in self._write_log(table, job):
                yield block

    async def _write_log(self, table: Table, job: Job) -> AsyncIterator[str]:
        store, campaign, user = self.bot.store, table.opened, table.seat.user
        numbers = await store.read(partial(concerns.entries_with, campaign=campaign.id, user=user))
        register, last = Register(user), campaign.last_entry or 1
        async for entry in store.journal.each(campaign.id, numbers):
            await job.report(
                _("Finding your characters in {campaign}", campaign=campaign.name),
                entry.number / last,
            )
            register.read([entry])
        own = register.characters(campaign)
        about = partial(concerns.entries_about, campaign=campaign.id, characters=own)
        async for entry in store.journal.each(campaign.id, numbers | await store.read(about)):
            await job.report(
                _("Reading the log of {campaign}", campaign=campaign.name), entry.number / last
            )
            if told := export.account(campaign, entry, user, own):
                status = "" if entry.status == "standing" else f" ({name_status(entry.status)})"
                yield f"#{entry.number}{status}  {_format_time(entry.at)}  " + "\n    ".join(told)

    @command("privacy delete")
    async def delete(self, interaction: Interaction) -> None:
        """Erase all that is stored about you, from every server, after asking."""
        offers = [Offer("erase", _("Delete"), interaction.user.id), Offer("dismiss", _("Keep it"))]
        card = Card(_("Erase your data?"), [Line(_(text)) for text in WARNING], offers, color=BAD)
        await send(interaction, card)

    @button("erase")
    async def erase(self, interaction: Interaction, press: Press) -> None:
        seat = seat_of(interaction)
        if press.number != seat.user:
            raise Refusal("That button is someone else's. Use `/privacy delete` for your own data.")
        async with long_job(interaction, Holding.OWN_DATA) as job:
            await self._erase(interaction, seat, job)

    async def _erase(self, interaction: Interaction, seat: Seat, job: Job) -> None:
        store = self.bot.store
        campaigns = await store.read(partial(concerns.campaigns_with, user=seat.user))
        for done, identity in enumerate(campaigns):
            doing = _(
                "Erasing you from campaign {number} of {count}",
                number=done + 1,
                count=len(campaigns),
            )
            try:
                left = await erasure.erase(
                    store, identity, seat, self.bot.roll_die, partial(job.report, doing)
                )
            except Refusal as refusal:
                raise Refusal(
                    "You are wholly erased from {done} of {count} campaigns; press Delete again "
                    "for the rest. In the next one: {refusal}",
                    done=done,
                    count=len(campaigns),
                    refusal=refusal,
                ) from refusal
            if left and left.board:
                self.bot.refresh_board(identity)
        copies = await Library(store, seat.user).clear()
        await erasure.flush(store)
        told = []
        if campaigns:
            text = ngettext(
                "You are erased from {count} campaign.",
                "You are erased from {count} campaigns.",
                len(campaigns),
            )
            told.append(Line(text))
        if copies:
            text = ngettext(
                "Your library of {count} character is erased.",
                "Your library of {count} characters is erased.",
                copies,
            )
            told.append(Line(text))
        card = Card(items=told or [Line(_("Nothing was stored about you."))], color=FADED)
        await replace_pressed(interaction, card)
