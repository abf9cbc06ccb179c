"""Rules of style that no linter checks."""

import ast
from collections import Counter
from pathlib import Path

from bot.rules.games import GAMES

ROOT = Path(__file__).parent.parent


def test_no_two_classes_share_a_name():
    names = Counter(
        node.name
        for package in ("bot", "cogs", "models")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.parse(path.read_text(encoding="utf-8")).body
        if isinstance(node, ast.ClassDef) and not node.name.startswith("_")
    )
    assert len(names) > 100
    assert [name for name, count in names.items() if count > 1] == []


def test_a_game_is_imported_only_by_the_registry_and_by_the_folders_of_games():
    folders = {name.replace("-", "_") for name in GAMES}
    importers = {
        path.relative_to(ROOT)
        for package in ("bot", "cogs", "models")
        for path in (ROOT / package).rglob("*.py")
        for node in ast.walk(ast.parse(path.read_text(encoding="utf-8")))
        if isinstance(node, ast.Import | ast.ImportFrom)
        for name in (getattr(node, "module", ""), *(alias.name for alias in node.names))
        if name and folders.intersection(name.split("."))
    }
    outsiders = {path.as_posix() for path in importers if folders.isdisjoint(path.parts)}
    assert outsiders == {"bot/rules/games/__init__.py"}
