from datetime import timedelta
from itertools import combinations_with_replacement

import pytest

from tests.history.answers import EVENING, answer, play
from trainer.counting.chart import Spot
from trainer.history import review
from trainer.history.filters import Filter
from trainer.history.records import Entry
from trainer.history.store import Store

SIXTEEN = Spot("hard", 16, 10)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


def test_any_span_of_days_counts_each_answer_once(store):
    store.add_all(play(day=day, cost=2) for day in range(100))
    for first, last in combinations_with_replacement((0, 1, 29, 30, 31, 60, 61, 75, 99), 2):
        since, until = (EVENING.date() + timedelta(day) for day in (first, last))
        n = last - first + 1
        assert review.by_cell(store, Filter(since=since, until=until)) == {SIXTEEN: review.Plays(n, n, n, 2 * n)}


def test_a_late_or_changed_price_reaches_its_cell(store):
    store.add_all([play(0), play(1, "hard 16 v T, 4 cards"), play(2, "nonsense"), play(3, "hard 99 v T")])
    for cost in (9, 4):
        store.set_cost("answer-0-0", cost)
    for wanted in (Filter(), Filter(since=EVENING.date(), until=EVENING.date())):
        assert review.by_cell(store, wanted) == {
            SIXTEEN: review.Plays(1, 1, 1, 4),
            SIXTEEN._replace(case="4 cards"): review.Plays(1, 1),
        }


def test_runs_span_midnight_and_unnamed_ones_go_by_day(store):
    answers = [answer(day=day, run_id=name, correct=False) for day, name in enumerate(["a", "a", "", ""])]
    store.add_all(map(Entry, [*answers, answer(1, run_id="a", aided=True)]))
    found = review.past_runs(store, Filter(), 10)
    assert [(each.unaided.answers, each.aided.answers) for each in found] == [(1, 0), (1, 0), (2, 1)]
    assert [[entry.answer for entry in store.mistakes(each.answers, 9)] for each in found] == [
        answers[3:],
        answers[2:3],
        answers[:2],
    ]


def test_odd_paces_are_stored(store):
    paces = [490, 510, "fast", None, [1], -5, 1e300]
    assert store.add_all(Entry(answer(n, question={"pace_ms": ms})) for n, ms in enumerate(paces)) == len(paces)
