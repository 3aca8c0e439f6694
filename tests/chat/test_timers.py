"""Choosing a turn's length."""

import pytest

from bot.chat.screens.timers import suggested_timers
from tests.harness.messages import deadline_in, text

HOUR, DAY = 3600, 86400


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        ("2h", [2 * HOUR]),
        (" 1D ", [DAY]),
        ("1,5 days", [36 * HOUR]),
        ("1h 30min", [5400]),
        ("1 week", [7 * DAY]),
        ("0", [0]),
        ("2", [120, 2 * HOUR, 2 * DAY]),
        ("604800", [7 * DAY]),
    ],
)
def test_a_time_is_read_as_people_type_it(typed, meant):
    assert [*suggested_timers(typed)] == meant


@pytest.mark.parametrize("typed", ["8d", "3s", "-1h", "2 months", "1h30", "soon", "9" * 99])
def test_what_is_no_timer_brings_the_usual_ones(typed):
    assert suggested_timers(typed) == suggested_timers("")


@pytest.mark.parametrize("command", ["play ranter", "tournament open"])
async def test_a_suggestion_is_a_number_of_seconds(world, command):
    room = await world.room(1)
    assert await room.host.suggestions(command, "timer", "2h") == {"2 h a turn": 2 * HOUR}


async def test_a_turn_may_last_a_week(world):
    room = await world.room(2)
    await room.gather("ranter", timer=7 * DAY)
    assert "7 days a turn" in text(room.table)
    await room.host.press_on_table("Start")
    assert deadline_in(room.table) == world.now + 7 * DAY
