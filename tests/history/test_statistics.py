from datetime import date, timedelta
from statistics import median, quantiles

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.history.answers import answer
from trainer.history import statistics
from trainer.history.filters import Filter
from trainer.history.rated_runs import run_parts
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.history.tally import Tally, accuracy_text


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


@given(st.lists(st.integers(50, 600_000), min_size=2, max_size=80))
def test_percentiles_are_within_two_percent(times):
    tally = sum((Tally.of(answer(response_ms=ms)) for ms in times), Tally())
    assert tally.median_ms == pytest.approx(median(times), rel=0.02)
    assert tally.p90_ms == pytest.approx(quantiles(times, n=10, method="inclusive")[8], rel=0.02)


def test_a_paused_answer_has_no_time_and_an_ungraded_one_no_accuracy():
    assert Tally.of(answer(paused=True)).median_ms is None
    assert Tally.of(answer(correct=None)).accuracy is None


def test_one_mistake_is_never_shown_as_perfect():
    assert accuracy_text(Tally(9999, 9999, 9998)) == "99.9%"


def test_the_rollups_agree_with_the_answers(store):
    store.add_all(
        Entry(answer(n, n % 9, correct=[True, False, None, True][n % 4], aided=n % 5 == 0, response_ms=n * 37))
        for n in range(200)
    )
    wanted = Filter(aided=False, since=date(2026, 3, 3))
    expected = sum(map(Tally.of, store.answers(aided=False, since=wanted.since)), Tally())
    assert expected.answers > expected.graded > expected.right > 0
    assert statistics.overall(store, wanted) == expected
    parts = run_parts(store, "hi-lo", "running-count", "running-count", date.max, 200)
    assert sum(part.answers for part in parts if part.day >= wanted.since) == expected.graded


def test_runs_are_read_back_only_to_the_whole_day_that_makes_enough(store):
    store.add_all(Entry(answer(number, day, run_id=f"{day}-{number}")) for day in range(9) for number in range(2))
    parts = run_parts(store, "hi-lo", "running-count", "running-count", date(2026, 3, 6), 3)
    assert [part.day.day for part in parts] == [6, 6, 5, 5]


@pytest.mark.parametrize(
    ("ago", "length"), [([], 0), ([0, 1, 3], 3), ([0, 1, 4], 2), ([1, 2, 3], 3), ([2, 3], 2), ([3, 4], 0), ([-1, 0], 1)]
)
def test_streak(ago, length):
    today = date(2026, 3, 1)
    assert statistics.streak([today - timedelta(days) for days in ago], today) == length
