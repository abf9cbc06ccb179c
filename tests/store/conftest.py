import pytest

from bot.store.store import Store
from tests.store.shelf import campaign


@pytest.fixture
async def open_store():
    """Opens stores, each as a process of its own would, and closes them afterwards."""
    opened = []

    async def open_store(url, **options):
        opened.append(store := Store(url, **options))
        await store.open()
        return store

    yield open_store
    for store in opened:
        await store.close()


@pytest.fixture
async def store(open_store, database_url):
    """A store that holds campaign 1."""
    store = await open_store(database_url)
    await store.create(campaign(), at=0)
    return store
