"""The hours between a session's start and its end."""

from datetime import date, datetime, time

import pytest

from trainer.base.errors import InputError
from trainer.journal.files.dates import DateOrder, read_moment
from trainer.journal.files.hours import hours_between

DAY_FIRST = DateOrder.DAY_FIRST


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("2026-03-08T00:30:00-08:00", "2026-03-08T04:30:00-07:00"),
        ("2026-11-01 00:30 -0700", "2026-11-01 02:30 -0800"),
        ("2026-03-08T22:00:00-07:00", "2026-03-09T08:00:00Z"),
        ("2026-03-08 22:00 GMT+5:30", "2026-03-08 19:30 UTC"),
        ("8 Mar 2026 12:30 AM PST", "8 Mar 2026 4:30 AM PDT"),
        ("2026-03-08T00:30:00-08:00", "04:30:00-07:00"),
        ("2026-03-08T00:30:00-08:00", "2026-03-08 03:30"),
        ("2026-03-08 22:00", "1:00 am"),
        ("22:00", "09.03.2026 01:00"),
        ("1773446400", "1773457200"),
        (1773446400000, 1773457200000.0),
        ("Sa, 14.03. 22:00", "So, 15.03. 01:00"),
        ("31 Dec 22:00", "1 Jan 01:00"),
        ("31 Dec 22:00", "1 Jan 2026 01:00"),
        ("28 Feb 22:00", "29 Feb 01:00"),
        ("2026-03-08 21:00", "2026-03-08 24:00"),
        (datetime(2026, 3, 8, 21), date(2026, 3, 9)),
        (datetime(2026, 3, 8), time(3)),
        (datetime(2026, 3, 8, 22), datetime(1899, 12, 30, 1)),
        (46087.875, 46088),
    ],
)
def test_three_hours(start, end):
    assert hours_between(start, end, DAY_FIRST) == 3


def test_the_day_is_the_local_one():
    assert read_moment("2026-03-08T23:30:00-08:00", None) == datetime(2026, 3, 8, 23, 30)


@pytest.mark.parametrize(
    ("start", "end"),
    [
        ("2026-03-08", "2026-03-09"),
        ("2026-03-08", "2026-03-08"),
        ("2026-03-08 00:00:00", "2026-03-09 00:00:00"),
        (datetime(2026, 3, 8), datetime(2026, 3, 9)),
        (46087, 46088),
        ("2026-03-08", "03:00"),
        ("2026-03-08 21:00", "2026-03-09"),
        (date(2026, 3, 8), time(22)),
    ],
)
def test_a_bare_date_gives_no_hours(start, end):
    with pytest.raises(InputError, match="has no time of day"):
        hours_between(start, end, DAY_FIRST)


@pytest.mark.parametrize(
    ("start", "end"), [("2026-03-08T20:00-08:00", "2026-03-08T23:00Z"), ("15 Mar 20:00", "14 Mar 23:00")]
)
def test_an_end_before_the_start_is_refused(start, end):
    with pytest.raises(InputError, match="ends before it starts"):
        hours_between(start, end, DAY_FIRST)
