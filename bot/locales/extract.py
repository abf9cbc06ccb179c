"""Writes messages.pot, the catalog that a translation starts from: `make catalog`."""

import ast
import asyncio
from collections.abc import Iterator
from pathlib import Path

from babel.messages.catalog import Catalog
from babel.messages.pofile import write_po
from discord.app_commands import Command

from bot.client import create_bot

TEMPLATE = Path(__file__).with_name("messages.pot")
ROOT = Path(__file__).parents[2]
MARKERS = {"_": 1, "N_": 1, "Refusal": 1, "NoCharacter": 1, "worded": 1, "ngettext": 2, "plural": 2}
"""The calls that take a message, each with the number of its forms."""

Message = str | tuple[str, ...]


def find_marked(tree: ast.AST) -> Iterator[list[ast.Constant]]:
    """Yield the forms of each message in a module."""
    for node in ast.walk(tree):
        if isinstance(node, ast.Call):
            name = getattr(node.func, "id", None) or getattr(node.func, "attr", "")
            forms = node.args[: MARKERS.get(name, 0)]
            if marked := [form for form in forms if isinstance(form, ast.Constant)]:
                yield marked


def _read_source() -> Iterator[Message]:
    for path in [*ROOT.glob("bot/**/*.py"), *ROOT.glob("cogs/**/*.py")]:
        for marked in find_marked(ast.parse(path.read_text("utf-8"))):
            forms = tuple(str(form.value) for form in marked)
            yield forms if forms[1:] else forms[0]


async def _read_commands() -> list[Message]:
    """A command's help is its docstring and its options' hints, which no call marks."""
    bot, found = create_bot(database_url="sqlite:///unused.db"), list[Message]()
    await bot.load_cogs()
    for command in bot.tree.walk_commands():
        found.append(command.description)
        if isinstance(command, Command):
            found += command.extras["hints"].values()
    return found


async def extract_catalog() -> Catalog:
    catalog = Catalog(project="Fudgebot", header_comment="# Every message that Fudgebot shows.")
    for message in sorted({*_read_source(), *await _read_commands()}, key=str):
        catalog.add(message).flags.discard("python-format")
    return catalog


if __name__ == "__main__":
    with TEMPLATE.open("wb") as file:
        write_po(file, asyncio.run(extract_catalog()), width=100, omit_header=True)
