"""A person's own data: a copy of it, and its erasure."""

import time
from collections.abc import AsyncIterator, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from functools import partial

from bot.features.privacy import export
from bot.features.privacy.mentions import Register
from bot.rules.refusal import Refusal
from bot.rules.text.lines import Line
from bot.rules.text.messages import N_, _, counted
from bot.store import concerns, erasure
from bot.store.library import Library
from bot.table.entry import Offer
from bot.table.table import Seat, Table
from bot.ui.cog import Cog, button, command
from bot.ui.context import seat_of
from bot.ui.drawing.card import BAD, FADED, Card, File
from bot.ui.host import Host, Interaction, Press
from bot.ui.sending.long_jobs import Progress
from bot.ui.sending.permissions import ATTACH_FILES
from bot.ui.sending.reply import replace_pressed, send, show_progress

MAX_FILE = 8_000_000
REPORT_EVERY = 3.0
"""Seconds between reports of an erasure's progress."""

WARNING = (
    N_(
        "In every server, this erases your characters, your library, your GM roles, and each log "
        "entry that you made or that your characters were in. It cannot be undone."
    ),
    N_(
        "A campaign that you run stays, with its NPCs, for a co-GM or for `/campaign takeover`. "
        "To remove it too, use `/campaign delete` first."
    ),
    N_("Messages already posted stay in their channels. `/privacy export` gives you a copy first."),
)


def _when(seconds: int) -> str:
    return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M UTC")


class Privacy(Cog):
    groups = {"privacy": "What Fudgebot stores about you"}

    def __init__(self, bot: Host) -> None:
        super().__init__(bot)
        self._busy: set[int] = set()

    @contextmanager
    def _one_at_a_time(self, user: int) -> Iterator[None]:
        if user in self._busy:
            raise Refusal("I am still working on your data. Try again when that is done.")
        self._busy.add(user)
        try:
            yield
        finally:
            self._busy.discard(user)

    @command("privacy export")
    async def export(self, interaction: Interaction) -> None:
        """Get a file of all that is stored about you, from every server."""
        if not ATTACH_FILES.met(interaction):
            raise Refusal(
                "I lack the {attach_files} permission here. "
                "Use `/privacy export` in a direct message to me instead.",
                attach_files=ATTACH_FILES.name,
            )
        data, note = bytearray(), _("It is plain text, and only you can see this message.")
        with self._one_at_a_time(interaction.user.id):
            async for block in self._blocks(seat_of(interaction), Progress(interaction)):
                if len(data) + len(encoded := f"{block}\n".encode()) > MAX_FILE:
                    note = _(
                        "A file holds {limit} MB, so it stops short. See `/log`.",
                        limit=MAX_FILE // 1000000,
                    )
                    break
                data += encoded
        file = File("fudgebot-data.txt", bytes(data))
        await send(interaction, Card(_("Your data"), [Line(note)], files=[file]))

    async def _blocks(self, seat: Seat, progress: Progress) -> AsyncIterator[str]:
        """The sheets come before any log, so that they are never what a full file leaves out."""
        store, tables = self.bot.store, []
        for identity in await store.read(partial(concerns.campaigns_with, user=seat.user)):
            if campaign := await store.peek(identity):
                tables.append(Table(campaign, seat, self.bot.roll_die))
        yield f"What Fudgebot stores about Discord user {seat.user}, as of {_when(seat.at)}"
        copies = [copy async for copy in Library(store, seat.user).characters()]
        if not (tables or copies):
            yield "\nNothing."
        for table in tables:
            yield "\n".join([f"\n== {table.opened.name} ==", *export.standing(table)])
        if copies:
            yield "\n== Your library =="
        for copy in copies:
            yield "\n".join(export.library_copy(copy))
        for table in tables:
            yield f"\n== Your entries in the log of {table.opened.name} =="
            async for block in self._log(table, progress):
                yield block

    async def _log(self, table: Table, progress: Progress) -> AsyncIterator[str]:
        store, campaign, user = self.bot.store, table.opened, table.seat.user
        numbers = await store.read(partial(concerns.entries_with, campaign=campaign.id, user=user))
        register, last = Register(user), campaign.last_entry or 1
        async for entry in store.journal.each(campaign.id, numbers):
            await progress.tell(f"Finding your characters in {campaign.name}", entry.number / last)
            register.read([entry])
        own = register.characters(campaign)
        about = partial(concerns.entries_about, campaign=campaign.id, characters=own)
        async for entry in store.journal.each(campaign.id, numbers | await store.read(about)):
            await progress.tell(f"Reading the log of {campaign.name}", entry.number / last)
            if told := export.account(campaign, entry, user, own):
                status = "" if entry.status == "standing" else f" ({entry.status})"
                yield f"#{entry.number}{status}  {_when(entry.at)}  " + "\n    ".join(told)

    @command("privacy delete")
    async def delete(self, interaction: Interaction) -> None:
        """Erase all that is stored about you, from every server, after asking."""
        offers = [Offer("erase", _("Delete"), interaction.user.id), Offer("dismiss", _("Keep it"))]
        card = Card(_("Erase your data?"), [*map(Line, WARNING)], offers, color=BAD)
        await send(interaction, card)

    @button("erase")
    async def erase(self, interaction: Interaction, press: Press) -> None:
        seat = seat_of(interaction)
        if press.number != seat.user:
            raise Refusal("That button is someone else's. Use `/privacy delete` for your own data.")
        with self._one_at_a_time(seat.user):
            await self._erase(interaction, seat)

    async def _erase(self, interaction: Interaction, seat: Seat) -> None:
        store, reported = self.bot.store, time.monotonic()

        async def progress(done: int, share: float) -> None:
            nonlocal reported
            if time.monotonic() - reported > REPORT_EVERY:
                reported = time.monotonic()
                told = f"Erasing you from campaign {done + 1} of {len(campaigns)}: {share:.0%}"
                await show_progress(interaction, told)

        campaigns = await store.read(partial(concerns.campaigns_with, user=seat.user))
        for done, identity in enumerate(campaigns):
            try:
                left = await erasure.erase(
                    store, identity, seat, self.bot.roll_die, partial(progress, done)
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
            told.append(
                Line(
                    _("You are erased from {counted}.", counted=counted(len(campaigns), "campaign"))
                )
            )
        if copies:
            told.append(
                Line(
                    _("Your library of {counted} is erased.", counted=counted(copies, "character"))
                )
            )
        card = Card(items=told or [Line(_("Nothing was stored about you."))], color=FADED)
        await replace_pressed(interaction, card)
