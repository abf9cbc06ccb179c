"""Plays the sessions in the manual, so that they cannot go stale."""

import re
from pathlib import Path

import pytest

from bot.rules.games import GAMES
from tests.support.club import faces, readable

ROOT = Path(__file__).parents[2]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
SESSIONS = {
    f"{page.stem}-{place}": text
    for page in PAGES
    for place, text in enumerate(
        re.findall(r"```session\n(.*?)```", page.read_text("utf-8"), re.DOTALL), 1
    )
}
STEP = re.compile(r"(\w+)(?:: /(.+?)| taps (.+?))(?: · dice (.+))?")


def typed(club, line):
    """A command's name and options, read as Discord's own box would read them."""
    commands = {
        c.qualified_name: c for c in club.env.bot.tree.walk_commands() if hasattr(c, "parameters")
    }
    name = max((name for name in commands if f"{line} ".startswith(f"{name} ")), key=len)
    kinds = {option.display_name: option.type.name for option in commands[name].parameters}
    _, *parts = re.split(rf" ({'|'.join(kinds) or '$^'}):", line)
    read = {"integer": int, "boolean": lambda text: text == "True", "string": str}
    return name, {
        key: read[kinds[key]](text) for key, text in zip(parts[::2], parts[1::2], strict=True)
    }


@pytest.mark.parametrize("session", SESSIONS)
async def test_a_session_plays_as_printed(club, session):
    seen, checked = None, 0
    for line in SESSIONS[session].splitlines():
        if line.startswith(" "):
            assert readable(line.strip()) in seen.text.splitlines(), (
                f"{line} is not in:\n{seen.text}"
            )
            checked += 1
            continue
        name, command, label, rolled = STEP.fullmatch(line).groups("")
        who = club.gm if name == "Gwen" else getattr(club, name.lower())
        dice = list(map(int, rolled.split())) if re.search("[1-9]", rolled) else faces(rolled)
        if label:
            seen = await club.tap(who, seen, label, dice)
        else:
            command, options = typed(club, command)
            seen = await club.run(who, command, dice, **options)
    assert checked


@pytest.mark.parametrize("game", GAMES.values(), ids=GAMES)
def test_each_game_has_a_session_and_its_house_rules_are_in_the_manual(game):
    assert f"{game.ruleset}-1" in SESSIONS
    text = "".join(page.read_text("utf-8") for page in PAGES)
    assert [setting.name for setting in game.settings if f"`{setting.name}`" not in text] == []


def anchors(page):
    """Those that GitHub makes of the page's headings."""
    prose = re.sub(r"```.*?```", "", page.read_text("utf-8"), flags=re.DOTALL)
    headings = re.findall(r"^#+ (.+)", prose, re.MULTILINE)
    return {re.sub(r"[^\w -]", "", heading.lower()).replace(" ", "-") for heading in headings}


def links(page):
    """Each link within the project, as its file and its anchor."""
    found = re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text("utf-8"))
    return [((page.parent / (path or page.name)).resolve(), anchor) for path, anchor in found]


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_every_link_leads_somewhere(page):
    assert [path for path, _ in links(page) if not path.exists()] == []
    assert [
        (p.name, anchor) for p, anchor in links(page) if anchor and anchor not in anchors(p)
    ] == []


def test_the_readme_lists_every_page_and_every_screenshot_is_shown():
    assert {page.resolve() for page in PAGES[1:]} <= {path for path, _ in links(PAGES[0])}
    shown = {path for page in PAGES for path, _ in links(page)}
    assert {path.resolve() for path in (ROOT / "docs" / "screenshots").iterdir()} <= shown


def test_every_source_path_in_the_manual_exists():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    paths = re.findall(r"`((?:bot|cogs|models|migrations|benchmarks|tests|docs)/[\w./]+)`", text)
    assert paths and [path for path in paths if not (ROOT / path).exists()] == []
