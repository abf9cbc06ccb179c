"""Whatever play has come to, erasing a player from a copy of it takes only what was theirs."""

import re
from contextlib import suppress
from pathlib import Path

from sqlalchemy import select

import models
from bot.features import import_package
from bot.features.history.undo import undo
from bot.features.privacy.erase import BLANK
from bot.features.privacy.mentions import Register
from bot.features.privacy.people import concerned_by, people_in
from bot.features.sessions.net_change import recap_changes
from bot.formats.campaign_file import Summary
from bot.rules.refusal import Refusal
from bot.store import erasure
from bot.store.backup import back_up_file
from bot.store.store import Store
from bot.table.presenters import View
from bot.table.table import Seat, Table
from tests.features.random_play.evening import ANA, BEN, GM, Evening
from tests.support.backups import export_campaign, read_campaign

import_package("cogs")


def list_paths(entry, gone):
    """Return what a recap reads of the stash and of the sheets of those who stay."""
    paths = (change.path for change in recap_changes(entry))
    return [p for p in paths if p[0] == "stash" or (p[2:3] == ("sheet",) and p[1] not in gone)]


async def read_log(store):
    table = Table(await store.peek(1), Seat(user=GM, manages_server=True), lambda sides: 1)
    return table.campaign, [e async for e in store.journal.each(1, range(1, table.next_entry))]


async def check_erasure(store, user):
    before, old = await read_log(store)
    register = Register(user)
    register.read(old)
    traces = register.traces(before)
    gone = traces.characters
    await erasure.erase(store, 1, Seat(user=user), lambda sides: 1)
    after, new = await read_log(store)

    assert user not in people_in(after) and gone.isdisjoint(after.characters)
    for was, entry in zip(old, new, strict=True):
        assert user != entry.user and user not in concerned_by(entry)
        assert gone.isdisjoint((*entry.cast, *entry.names))
        assert list_paths(entry, ()) == list_paths(was, gone)
        assert not [throw for throw in entry.dice if throw.who in gone]
        if not gone.issuperset(was.cast) and not was.stamps:
            assert entry.headline != BLANK and entry.status == was.status
        if entry.headline != BLANK:
            assert entry.dice == tuple(throw for throw in was.dice if throw.who not in gone)
        view = View(after, entry)
        assert view.title
        view.present(entry.facts), view.reasons(entry.facts)
    file = export_campaign(after, map(Summary.of, new)).data
    read_campaign(file, 2, 1, Seat(user=GM, channel=1))

    for entry in reversed(new):
        table = Table(await store.peek(1), Seat(user=after.gms[0], channel=1), lambda sides: 1)
        with suppress(Refusal):
            history = await store.journal.history(
                table, await store.journal.entry(table, entry.number)
            )
            undo(table, history)
            await store.save(table)
            assert gone.isdisjoint(table.campaign.characters)
    queries = [select(table) for table in models.metadata.sorted_tables]
    stored = str(await store.read(lambda link: [link.execute(q).all() for q in queries]))
    names = [name for name in traces.names.since if re.search(rf"\b{re.escape(name)}\b", stored)]
    assert names == []


class Erasing(Evening):
    async def erase_from_copy(self, user):
        source = Path(self.folder.name) / "play.db"
        copy = await back_up_file(source, note="erasure")
        store = Store(f"sqlite+aiosqlite:///{copy}")
        await store.open()
        try:
            await check_erasure(store, user)
        finally:
            await store.close()

    def undo_everything(self):
        self.wait(self.erase_from_copy(ANA if self.campaign.last_entry % 2 else BEN))
        super().undo_everything()
