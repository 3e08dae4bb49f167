from datetime import date
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from trainer.base.errors import InputError
from trainer.base.money import editable_text, parse_money
from trainer.journal import typed
from trainer.journal.files.hours import read_hours

TODAY = date(2026, 4, 10)


@pytest.mark.parametrize(
    ("text", "day"),
    [
        ("Yesterday", date(2026, 4, 9)),
        ("6 Mar", date(2026, 3, 6)),
        ("Dec 30", date(2025, 12, 30)),
        ("6. März", date(2026, 3, 6)),
        ("30 de diciembre", date(2025, 12, 30)),
        ("Fri 14 Mar", date(2025, 3, 14)),
        ("25.3", date(2026, 3, 25)),
        ("3/25", date(2026, 3, 25)),
        ("25.3.2026", date(2026, 3, 25)),
        ("2026-03-04", date(2026, 3, 4)),
    ],
)
def test_days_as_people_type_them(text, day):
    assert typed.read_day(text, TODAY) == day


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("3/4", "4 March 2026 or 3 April 2026"),
        ("2062-03-06", "future"),
        ("Mon 14 Mar", "14 March 2026 is a Saturday"),
        ("3 listopada", "October or November"),
        ("soon", "not a date"),
        ("March", "not a date"),
    ],
)
def test_a_doubtful_day_is_not_guessed(text, cause):
    with pytest.raises(InputError, match=cause):
        typed.read_day(text, TODAY)


@given(st.integers(-(10**9), 10**9), st.sampled_from([1, 100, 1000]), st.integers(1, 100_000))
def test_what_is_put_in_the_form_reads_back_the_same(number, parts, seconds):
    amount, hours = Fraction(number, parts), Fraction(seconds, 3600)
    assert (parse_money(editable_text(amount)), read_hours(typed.hours_text(hours))) == (amount, hours)
