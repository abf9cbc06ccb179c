"""The commands as they are sent to Discord, against the limits in its API documentation."""

import re

import pytest
from discord import AppCommandOptionType, AppCommandType

NAME = re.compile(r"[-_a-z0-9]{1,32}")
NESTED = (AppCommandOptionType.subcommand.value, AppCommandOptionType.subcommand_group.value)
NAMING = {"what", "vs", "target", "character", "against", "their", "with", "weapon", "defense"}
"""Options that name a character, a trait or a level."""


@pytest.fixture
def payloads(club):
    tree = club.env.bot.tree
    return [command.to_dict(tree) for command in tree.get_commands(type=AppCommandType.chat_input)]


def walk(nodes, above=()):
    """Every command, group and option, with the names that lead to it."""
    for node in nodes:
        path = (*above, node["name"])
        yield path, node
        yield from walk(node.get("options", ()), path)


def size(command):
    """The characters that Discord counts toward a command's 8,000."""
    return sum(
        len(node["name"])
        + len(node["description"])
        + sum(len(c["name"]) + len(str(c["value"])) for c in node.get("choices", ()))
        for _, node in walk([command])
    )


async def test_there_are_at_most_a_hundred_commands_and_none_is_too_large(payloads):
    assert 0 < len(payloads) <= 100
    assert {c["name"]: size(c) for c in payloads if size(c) > 8_000} == {}


async def test_names_are_legal_and_unique(payloads):
    paths = [path for path, _ in walk(payloads)]
    assert [path for path in paths if not NAME.fullmatch(path[-1])] == []
    assert len(set(paths)) == len(paths)


async def test_every_description_is_written_and_whole(payloads):
    # discord.py fills a missing description with an ellipsis, and cuts a long one with another.
    texts = {path: node["description"] for path, node in walk(payloads)}
    assert {p: t for p, t in texts.items() if not 0 < len(t) <= 100 or t.endswith("…")} == {}


async def test_options_are_few_enough_and_in_a_legal_order(payloads):
    for path, node in walk(payloads):
        options = node.get("options", [])
        required = [option.get("required", False) for option in options]
        assert len(options) <= 25, path
        assert required == sorted(required, reverse=True), path
        assert len({option["type"] in NESTED for option in options}) <= 1, path
        assert node["type"] not in NESTED or len(path) <= 3, path


async def test_discord_refuses_nothing_that_the_bot_could_explain(payloads):
    limits = ("choices", "min_value", "max_value", "min_length", "max_length")
    assert [path for path, node in walk(payloads) if any(node.get(k) for k in limits)] == []


async def test_options_that_name_something_have_autocomplete(payloads):
    text = AppCommandOptionType.string.value
    naming = {p: n for p, n in walk(payloads) if n["type"] == text and p[-1] in NAMING}
    assert ("roll", "what") in naming
    assert [path for path, node in naming.items() if not node.get("autocomplete")] == []


POSTED_KINDS = """
    adjust answer answer-with attack campaign cancel cost decline delete-campaign dismiss erase
    log-file log-newer log-older luck-call luck-raise luck-soften luck-succeed party
    pending post-sheet reopen-paste reopen-sheet results results-page reveal roll roll-rest rule
    ruling save sheet texts undo why why-page
"""


async def test_every_button_that_a_released_version_posted_has_a_handler(club):
    handled = {kind for cog in club.env.bot.cogs.values() for kind in cog.handlers()}
    assert set(POSTED_KINDS.split()) <= handled
