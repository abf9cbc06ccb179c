"""Which optional part of the package the settings call for. `make run` installs no other."""

import sys

from bot.hosting.config import Settings, read_settings
from bot.hosting.stopping import Fatal
from bot.store.address import normalize_url, sqlite_path


def choose_extra(settings: Settings) -> str:
    if settings.discord_token is None:
        return "demo"
    return "base" if sqlite_path(normalize_url(settings.database_url)) else "postgres"


if __name__ == "__main__":
    try:
        print(choose_extra(read_settings()))
    except Fatal as error:
        sys.exit(str(error))
