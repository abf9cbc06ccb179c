"""The `fudgebot` console script."""

import argparse
import asyncio
import logging
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from bot.casts import CASTS
from bot.client import create_bot
from bot.demo import demo
from bot.stopping import Fatal


def main() -> None:
    parser = argparse.ArgumentParser(prog="fudgebot")
    commands = parser.add_subparsers(required=True)
    play = commands.add_parser("demo", help="play in a browser, with no token")
    play.add_argument("--ruleset", choices=CASTS, default="fudge")
    play.add_argument("--database", type=Path, help="a SQLite file to keep the game in")
    play.add_argument("--port", type=int)
    given = parser.parse_args()
    logging.basicConfig(level=logging.WARNING)
    sys.stdout.reconfigure(line_buffering=True)  # type: ignore[union-attr]
    with TemporaryDirectory(prefix="fudgebot-demo-") as scratch:
        path = given.database or Path(scratch, "demo.db")
        try:
            asyncio.run(
                demo(create_bot(database_url=f"sqlite:///{path}"), given.ruleset, given.port)
            )
        except Fatal as error:
            sys.exit(str(error))
