import pytest

from bot.events.tournaments import starts
from bot.tables.model import RefusedError

NOW = 1_800_000_000


@pytest.mark.parametrize(
    ("typed", "seconds"),
    [
        ("in 20m", 1200),
        ("20 Minutes", 1200),
        (" In  1h30m ", 5400),
        ("in 1 hour 30 min", 5400),
        ("1.5h", 5400),
        ("in 30 days", 30 * 86400),
        ("<t:1800000600:R>", 600),
        ("<t:1800000600>", 600),
        ("1800000600", 600),
    ],
)
def test_a_clear_time_is_read(typed, seconds):
    assert starts.parse(typed, NOW) == NOW + seconds


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "time zone") for typed in ("20:00", "8pm", "8 p.m.", "tomorrow at 8")),
        *((typed, "needs a unit") for typed in ("20", "in 20", "1h30")),
        *((typed, "can't read") for typed in ("", "soon", "in 2 months", "-5m", "<t:abc>", "5m ago", "9" * 5000 + "m")),
        *((typed, "future") for typed in ("in 0m", "<t:1700000000:f>")),
        *((typed, "too far") for typed in ("in 31d", "<t:999999999999>")),
    ],
    ids=lambda text: text[:20],
)
def test_an_unclear_time_is_refused_with_its_cause(typed, cause):
    with pytest.raises(RefusedError, match=cause):
        starts.parse(typed, NOW)
