"""Bringing a database's tables up to date."""

from importlib.resources import files

from alembic import command
from alembic.config import Config
from sqlalchemy import Connection
from sqlalchemy.ext.asyncio import AsyncEngine


def configuration() -> Config:
    config = Config()
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


async def migrate(engine: AsyncEngine) -> None:
    async with engine.connect() as connection:
        await connection.execution_options(writing=True)
        await connection.run_sync(_upgrade)


def _upgrade(connection: Connection) -> None:
    sqlite = connection.dialect.name == "sqlite"
    # Rebuilding a SQLite table with foreign keys on would cascade its deletes.
    if sqlite:
        connection.connection.cursor().execute("PRAGMA foreign_keys=OFF")
    with connection.begin():
        config = configuration()
        config.attributes["connection"] = connection
        command.upgrade(config, "head")
        if sqlite and connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise RuntimeError("A migration left rows that point at nothing.")
    if sqlite:
        connection.connection.cursor().execute("PRAGMA foreign_keys=ON")
