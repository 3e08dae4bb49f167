from datetime import UTC, datetime, timedelta

from trainer.coach.schedule import due_cells
from trainer.counting.chart import Spot
from trainer.history.recency import Review

NOW = datetime(2026, 3, 1, tzinfo=UTC)
COMMON, RARE = Spot("hard", 16, 10), Spot("pair", 4, 5)


def review(spot=COMMON, days_ago=0.1, correct=True, ms=1000, cost=None, drill="basic"):
    return Review(drill, spot, NOW - timedelta(days_ago), correct, ms, cost)


def states(*reviews):
    return [due.state for due in due_cells(reviews, NOW, {})]


def test_a_miss_is_due_until_it_is_put_right_and_a_slow_answer_is_weak():
    assert states(review(correct=False)) == ["missed"]
    assert states(review(correct=False), review(days_ago=0.05)) == []
    assert states(review(correct=False, drill="deviations"), review(days_ago=0.05)) == []
    assert states(review(correct=False, drill="index-recall"), review(days_ago=0.05)) == ["missed"]
    assert states(review(ms=9000)) == ["slow"]


def test_spaced_right_answers_hold_longer_than_crammed_ones():
    assert states(*(review(days_ago=10 - step / 1000) for step in range(3))) == ["fading"]
    assert states(*(review(days_ago=days) for days in (30, 25, 10))) == []


def test_urgency_follows_cost_frequency_and_the_worth_of_an_index():
    def first(rare_cost, drill="basic", worths=None):
        misses = [review(RARE, correct=False, cost=rare_cost, drill=drill), review(correct=False, cost=1, drill=drill)]
        return due_cells(misses, NOW, worths or {})[0].spot

    assert first(1) == COMMON
    assert first(150) == RARE
    assert first(1, "deviations", {RARE: 0.5}) == RARE
    assert first(1, "basic", {RARE: 0.5}) == COMMON
