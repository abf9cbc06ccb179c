"""One user's flood is refused, and nobody who is playing ever notices."""

import pytest

from bot.rules.refusal import Refusal
from bot.runtime.rate_limit import DEFAULT_RATE_LIMIT, WINDOW, RateLimit
from tests.support.loopback.discord import ANA, BEN, GM


def allowed(limit, times, user=1):
    count = 0
    for now in times:
        try:
            limit.spend(user, now)
            count += 1
        except Refusal:
            pass
    return count


def test_a_gm_who_sends_a_command_every_second_all_day_never_meets_it():
    day = range(24 * 3600)
    assert allowed(RateLimit(DEFAULT_RATE_LIMIT), day) == len(day)


def test_the_whole_allowance_can_go_at_once_and_is_each_users_own():
    limit = RateLimit(DEFAULT_RATE_LIMIT)
    assert allowed(limit, [0] * 1_500) == 1_000
    assert allowed(limit, [0] * 5, user=2) == 5


def test_it_comes_back_evenly_and_does_not_pile_up():
    limit = RateLimit(10)
    assert allowed(limit, [0] * 99) == 10
    assert allowed(limit, [WINDOW / 2] * 99) == 5
    assert allowed(limit, [WINDOW * 50] * 99) == 10


def test_the_refusal_says_how_long_and_asking_again_does_not_add_to_it():
    limit = RateLimit(10)
    allowed(limit, [0] * 99)
    with pytest.raises(Refusal, match="in 30 seconds"):
        limit.spend(1, 30)
    assert allowed(limit, [60, 60]) == 1


def test_a_clock_set_back_takes_nothing_away():
    assert allowed(RateLimit(10), [5_000] + [0] * 99) == 10


def test_zero_is_no_limit():
    assert allowed(RateLimit(0), [0] * 5_000) == 5_000


async def test_it_covers_commands_and_buttons_and_changes_nothing(discord, connect):
    await connect(RATE_LIMIT="3")
    await discord.start_campaign()
    await discord.run(GM, "luck give", target="Bill")
    given = await discord.run(GM, "luck give", target="Bill")
    over = await discord.attempt(GM, "luck give", target="Bill")
    for sent in (over, await discord.press(GM, given, "Undo")):
        assert sent.refused
        assert "too many commands" in sent.text
    assert "Luck 2" in (await discord.run(ANA, "character show")).text
    assert "→" in (await discord.run(BEN, "roll", what="Sword")).text
