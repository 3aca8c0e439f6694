"""A crash loop against the day's gateway logins."""

import pytest

from bot.chat.connect import SPARE_LOGINS, login_delay

DAY = 86400


@pytest.mark.parametrize("shards", [1, 2, 16, 100])
@pytest.mark.parametrize("seconds_a_run", [0.1, 11, 80])
def test_a_crash_loop_never_uses_up_the_day(shards, seconds_a_run):
    now, remaining = 0.0, 1000
    while (now := now + login_delay(remaining, 1000, DAY - now, shards)) < DAY - 0.001:
        remaining, now = remaining - shards, now + seconds_a_run
        if now >= DAY:
            break
    assert SPARE_LOGINS <= remaining < 500


def test_ordinary_restarts_do_not_wait():
    assert login_delay(501, 1000, DAY, 1) == 0
    assert login_delay(500, 1000, DAY, 1) == 180
