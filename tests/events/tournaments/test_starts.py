from datetime import datetime
from zoneinfo import ZoneInfo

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
    assert starts.parse(typed, NOW, None) == NOW + seconds


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        *((typed, "time zone") for typed in ("20:00", "8pm", "8 p.m.", "friday 8pm")),
        *((typed, "needs a unit") for typed in ("20", "in 20", "1h30")),
        *(
            (typed, "can't read")
            for typed in ("", "soon", "tomorrow at 8", "in 2 months", "-5m", "<t:abc>", "5m ago", "9" * 5000 + "m")
        ),
        *((typed, "future") for typed in ("in 0m", "<t:1700000000:f>")),
        *((typed, "too far") for typed in ("in 31d", "<t:999999999999>")),
    ],
    ids=lambda text: text[:20],
)
def test_an_unclear_time_is_refused_with_its_cause(typed, cause):
    with pytest.raises(RefusedError, match=cause):
        starts.parse(typed, NOW, None)


def berlin(local):
    return datetime.fromisoformat(local).replace(tzinfo=ZoneInfo("Europe/Berlin")).timestamp()


@pytest.mark.parametrize(
    ("typed", "meant"),
    [
        *((typed, "03-03 20:00") for typed in ("20:00", "8pm", " 8 P.M. ", "at 8pm", "today 20:00", "tonight 8:00")),
        *((typed, "03-03 20:00") for typed in ("wednesday 8pm", "19:00 UTC", "2027-03-03T14:00-05:00", "3/3 8pm")),
        *((typed, "03-05 20:00") for typed in ("friday 8pm", "8pm on Fri", "this Friday, at 20:00", "5 march 8pm")),
        *((typed, "03-05 20:00") for typed in ("2027-03-05 20:00", "2027-03-05T20:00", "Friday March 5th 8pm")),
        *((typed, "03-13 20:00") for typed in ("13/03 20:00", "3/13 8pm", "13.03.2027 20:00")),
        *((typed, "03-04 09:00") for typed in ("09:00", "9:00am", "9:00 A.M.")),
        ("tomorrow noon", "03-04 12:00"),
        ("8.30pm", "03-03 20:30"),
        ("wednesday 9am", "03-10 09:00"),
        ("2027-03-28 20:00", "03-28 20:00"),
    ],
)
def test_a_time_of_day_is_the_next_such_in_the_zone(typed, meant):
    assert starts.parse(typed, berlin("2027-03-03 15:00"), "Europe/Berlin") == berlin(f"2027-{meant}")


@pytest.mark.parametrize(
    ("typed", "today", "cause"),
    [
        ("03/05 20:00", "03-03", "ambiguous. Type `2027-03-05 20:00` or `2027-05-03 20:00`"),
        ("5.3.2027 8pm", "03-03", "ambiguous"),
        ("next friday 8pm", "03-03", "ambiguous"),
        ("friday 8:30", "03-03", "ambiguous. Type `2027-03-05 08:30` or `2027-03-05 20:30`"),
        ("9:00", "03-03", "ambiguous. Type `2027-03-03 21:00` or `2027-03-04 09:00`"),
        ("03/05 20:00 UTC", "03-03", "ambiguous. Type `2027-03-05 20:00 UTC` or"),
        ("sunday 02:30", "03-26", "skip that time"),
        ("2027-10-31 02:30", "10-26", "comes twice"),
        ("today 09:00", "03-03", "future"),
        ("2027-05-03 20:00", "03-03", "too far"),
        *((typed, "03-03", "can't read") for typed in ("friday 6 march 8pm", "friday", "25:00", "8pm EST", "may 8pm")),
        *((typed, "03-03", "can't read") for typed in ("2027-02-30 20:00", "20:00 utc+2", "friday sunday 8pm")),
    ],
)
def test_a_time_of_day_is_never_guessed(typed, today, cause):
    with pytest.raises(RefusedError, match=cause):
        starts.parse(typed, berlin(f"2027-{today} 15:00"), "Europe/Berlin")
