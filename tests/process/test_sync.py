"""Any change to a command is noticed, and none of Discord's own rewording is."""

import copy

import pytest

from bot.runtime.sync import differ
from tests.support.club import fudge
from tests.support.loopback.payloads import registered

IGNORED = {"dm_permission"}
"""Deprecated, and decided by `contexts`."""


@pytest.fixture
def declared(club):
    tree = club.env.bot.tree
    return [command.to_dict(tree) for command in tree.get_commands()]


def fields(part):
    """Every field of a command, its options and their choices, with the object that holds it."""
    for key in part.keys() - IGNORED:
        yield part, key
    for each in (*part.get("options", ()), *part.get("choices", ())):
        yield from fields(each)


def changed(value):
    if isinstance(value, list):
        return value[1:] if value else [{"name": "new"}]
    return not value if isinstance(value, bool) else f"{value}1"


def test_discords_rewording_is_no_change(declared):
    assert not differ(declared, [registered(command) for command in reversed(declared)])


def test_a_change_to_any_field_is_one(declared):
    for command in declared:
        reported = [registered(copy.deepcopy(command))]
        for part, key in fields(command):
            part[key] = changed(old := part[key])
            assert differ([command], reported), f"/{command['name']}: {key} of {part['name']}"
            part[key] = old


def test_a_missing_or_leftover_command_is_one(declared):
    reported = [registered(command) for command in declared]
    assert differ(declared, reported[1:])
    assert differ(declared[1:], reported)


def test_a_bound_of_zero_is_not_the_same_as_none():
    free = {"name": "n", "type": 4, "description": "d"}
    assert differ(
        [{"name": "c", "options": [free]}], [{"name": "c", "options": [free | {"min_value": 0}]}]
    )


@pytest.mark.parametrize("field", ["name_localizations", "description_localizations"])
def test_a_localization_that_is_new_changed_or_left_over_is_one(field):
    def command(**words):
        return [{"name": "c", "options": [{"name": "n", "type": 3, field: words or None}]}]

    assert not differ(command(de="Wurf"), command(de="Wurf"))
    assert differ(command(de="Wurf"), command(de="Probe"))
    assert differ(command(de="Wurf"), command())
    assert differ([{"name": "c", "options": [{"name": "n", "type": 3}]}], command(de="Wurf"))


def test_a_field_that_this_code_has_never_heard_of_is_compared():
    assert differ([{"name": "c", "handler": 1}], [{"name": "c", "handler": 2}])


async def test_a_restart_on_the_simulator_does_not_sync_again(club):
    await club.restart()
    syncs = [
        e for e in club.env.backend.http_requests if e.method == "PUT" and "commands" in e.path
    ]
    assert len(syncs) == 1
    (await club.run(club.ana, "roll", fudge(0), what="Good")).says("→ Good")
