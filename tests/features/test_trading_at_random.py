"""The trading part of the random-play machine by itself, so that most of its steps are trades."""

import pytest
from hypothesis import settings
from hypothesis.stateful import run_state_machine_as_test

from tests.features.random_play.evening import SHEETS
from tests.features.random_play.trading import Trading


@pytest.mark.parametrize("ruleset", SHEETS)
def test_giving_taking_splitting_and_undoing_never_make_or_lose_an_item(ruleset):
    machine = type("Market", (Trading,), {"ruleset": ruleset, "done": set()})
    run_state_machine_as_test(machine, settings=settings(max_examples=8, stateful_step_count=50))
    assert {"trade", "undo"} <= machine.done
