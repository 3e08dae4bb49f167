from datetime import UTC, datetime, timedelta, timezone

import pytest

from tests.history.answers import EVENING, play
from trainer.coach.schedule import due_cells, weak_spots
from trainer.coach.today import load_today
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.chart_data import parse_spot, spot_key
from trainer.game.cards import STANDARD_DECK
from trainer.history.recency import Review, reviews
from trainer.history.store import Store
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup

NOW = datetime(2026, 3, 1, 12, tzinfo=UTC)
COMMON, RARE = Spot("hard", 16, 10), Spot("pair", 4, 5)


def review(spot=COMMON, days_ago=0.1, correct=True, ms=1000, cost=None, drill="basic"):
    return Review(drill, spot, NOW - timedelta(days_ago), correct, ms, cost)


def states(*reviews):
    return [due.state for due in due_cells(reviews, NOW, {}, STANDARD_DECK)]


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
        return due_cells(misses, NOW, worths or {}, STANDARD_DECK)[0].spot

    assert first(1) == COMMON
    assert first(150) == RARE
    assert first(1, "deviations", {RARE: 0.5}) == RARE
    assert first(1, "basic", {RARE: 0.5}) == COMMON


def days_until_due(times):
    answers = [Review("basic", COMMON, time, True, 1000) for time in times]
    return next(days for days in range(1000) if due_cells(answers, times[-1] + timedelta(days), {}, STANDARD_DECK))


@pytest.mark.parametrize("zone_hours", [-8, 0, 13])
def test_a_day_is_a_calendar_day_in_the_users_zone(zone_hours):
    zone = timezone(timedelta(hours=zone_hours))

    def daily(hours_apart, first_hour):
        first = datetime(2026, 3, 1, first_hour, tzinfo=zone)
        return days_until_due([first + timedelta(hours=hours_apart * step) for step in range(5)])

    assert daily(23.98, 16) == daily(24.02, 16) == daily(22, 20) == daily(27, 7) > 7
    morning = datetime(2026, 3, 1, 1, tzinfo=zone)
    assert days_until_due([morning + timedelta(hours=5 * step) for step in range(5)]) < 4


def test_insurance_is_scheduled_although_it_is_logged_without_a_spot(tmp_path):
    def due_in(store):
        return [
            (due.drill, due.spot, due.state) for due in due_cells(reviews(store, "hi-lo"), EVENING, {}, STANDARD_DECK)
        ]

    missed = [("deviations", INSURANCE_SPOT, "missed")]
    with Store(tmp_path) as store:
        store.add_all([play(0, None, skill="insurance"), play(1, "hard 99 v T"), play(2, None)])
        assert due_in(store) == missed
        store.add_all([play(3, None, skill="insurance", correct=True)])
        assert due_in(store) == []
        store.add_all([play(4, None, skill="index", drill="index-recall", question={"action": "insure"})])
        assert due_in(store) == missed
    assert parse_spot(spot_key(INSURANCE_SPOT)) == INSURANCE_SPOT


def test_insurance_is_planned_once_the_user_has_met_the_drill_that_asks_it(tmp_path):
    def drills_for_insurance(store):
        items = load_today(store, setup, [], EVENING).items
        return [item.drill for item in items if spot_key(INSURANCE_SPOT) in item.focus]

    setup = Setup.default()
    with Store(tmp_path) as store:
        store.add_all([play(0, None, skill="insurance")])
        assert weak_spots(store, strategy_for(setup)) == [INSURANCE_SPOT]
        assert drills_for_insurance(store) == []
        store.add_all([play(number, drill="deviations", correct=True) for number in range(1, 41)])
        assert drills_for_insurance(store) == ["deviations"]
