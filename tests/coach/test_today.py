import json
import uuid
from dataclasses import replace
from datetime import datetime, timedelta
from pathlib import Path

import pytest

from tests.practice.played import played
from tests.support import strategy_of
from trainer.coach.agenda import REVIEWS, greeting, lines_of
from trainer.coach.findings import Finding
from trainer.coach.plan import COSTLIEST, WARM_UP, lesson_item
from trainer.coach.schedule import weak_spots
from trainer.coach.today import drill_for, load_today, plan_data, to_work_on
from trainer.counting.chart import Spot
from trainer.drills.answer import Answer
from trainer.history.filters import Filter
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.library.setup import Setup
from trainer.profile.settings import Settings

NOW = datetime.now().astimezone()
TAUGHT = ("tags", "running-count", "tray", "true-count", "basic", "bets", "deviations")


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        yield opened


def log(store, drill, right=0, wrong=0, days_ago=1, spot=None, system="hi-lo", aided=False):
    time, skill = NOW - timedelta(days_ago), "play" if spot else drill
    store.add_all(
        Entry(Answer(uuid.uuid4().hex, time, drill, skill, system, {}, 0, 0, correct, 900, aided=aided), spot)
        for correct in [True] * right + [False] * wrong
    )


def today_of(store, system="hi-lo", findings=(), now=NOW, ranking=(), decks=6):
    setup = Setup.default().with_values({"decks": decks}).with_system(system)
    return load_today(store, setup, findings, now, ranking)


def test_weak_spots_are_unaided_cells_of_this_chart_and_system(store):
    log(store, "basic", wrong=1, spot="hard 12 v 4")
    log(store, "table", wrong=1, spot="hard 13 v 2", aided=True)
    log(store, "basic", wrong=1, spot="hard 14 v 2", system="ko")
    for foreign in ("hard 99 v 2", "nonsense", "pair X v 2"):
        log(store, "basic", wrong=1, spot=foreign)
    assert weak_spots(store, strategy_of()) == [Spot("hard", 12, 4)]


def test_without_a_history_the_command_lists_the_first_lessons_that_have_a_drill():
    plan = plan_data(None, [])
    assert [item["drill"] for item in plan[:2]] == ["tags", "running-count"]
    assert sum(item["minutes"] for item in plan) == 10


def test_a_drill_that_fell_short_is_not_ticked(store):
    log(store, "tags", right=40)
    today = today_of(store)
    item = next(each for each in today.items if not each.lesson)
    today.record(item, 0, 6, passed=False)
    assert [(each.result, each.last_try) for each in today.items if each.is_same_as(item)] == [("", "0 of 6")]


def test_a_skipped_course_stays_skipped_tomorrow_and_in_another_system(store):
    today = today_of(store)
    today.set_skipped(True)
    today.save(store)
    for later in (today_of(store), today_of(store, now=NOW + timedelta(1)), today_of(store, "ko")):
        assert later.items
        assert not any(item.lesson for item in later.items)
    today.set_skipped(False)
    today.save(store)
    assert today_of(store, "ko").next.lesson == "cards"


def test_lessons_passed_in_the_first_release_stay_passed(store):
    store.set_setting("today.hi-lo", {"passed": [*TAUGHT, "signals", "limits"]})
    assert [lesson.name for lesson in today_of(store).course.ahead] == ["shufflers", "whole-shoe"]


def test_answers_on_one_part_of_the_chart_neither_pass_nor_plan_the_rest(store):
    today = today_of(store)
    today.begin(today.course.lesson("hit-or-stand"))
    today.save(store)
    log(store, "basic", right=60, wrong=1, spot="hard 12 v 4")
    later = today_of(store, findings=[Finding("leak", "You miss soft hands.", "", "basic")], now=NOW + timedelta(1))
    assert "pairs" in [lesson.name for lesson in later.course.ahead]
    assert all(item.lesson for item in later.items)


def test_a_change_of_system_keeps_only_the_lessons_that_hold_for_any(store):
    today = today_of(store)
    for name in ("cards", "tag-groups"):
        today.record(lesson_item(today.course.lesson(name)), 4, 4, passed=True)
    today.save(store)
    later = today_of(store, "ko")
    assert [lesson.name for lesson in later.course.lessons if later.course.has_passed(lesson)] == ["cards"]
    assert later.days == {NOW.date()}


def test_a_look_around_the_table_leaves_a_newcomer_new(store):
    log(store, "table", right=3, wrong=4, spot="hard 12 v 4")
    today = today_of(store)
    assert today.is_new
    assert all(item.lesson for item in today.items)


def test_a_plan_gives_reasons_holds_for_its_day_and_follows_a_ranking(store):
    for drill in TAUGHT:
        log(store, drill, right=40, days_ago=20 if drill == "bets" else 2)
    log(store, "tray", right=20, wrong=20)
    log(store, "basic", wrong=1, spot="hard 12 v 4")
    findings = [Finding("wrong-tag", "You count 7 as +1.", "9 of 12", "running-count", {"stress": "7"})]
    assert (
        today_of(store, findings=findings, ranking=["bet"]).items[0].why
        == f"You last practised this 20 days ago. {COSTLIEST}"
    )
    today = today_of(store, findings=findings)
    whys = " ".join(item.why for item in today.items)
    assert whys.startswith("You count 7 as +1.")
    assert "You missed 12 v 4 last time." in whys
    assert 9 <= sum(item.minutes for item in today.items) <= 11
    today.record(today.items[1], 3, 3, passed=True)
    today.save(store)
    again = today_of(store)
    assert [(item.why, item.result) for item in again.items] == [(item.why, item.result) for item in today.items]
    assert not any(item.result for item in today_of(store, now=NOW + timedelta(1)).items)
    assert not today_of(store, "ko").learner.standings


def test_an_aimed_drill_comes_first_and_takes_the_place_of_its_lesson(store):
    log(store, "basic", right=40)
    log(store, "tags", right=40)
    log(store, "running-count", right=20, wrong=20)
    finding = Finding("wrong-tag", "You count 7 as +1.", "9 of 12", "running-count", {"stress": "7"})
    assert today_of(store).items[0].lesson == "adding-up"
    assert drill_for(today_of(store, findings=[finding]).items[0]).overrides["stress"] == "7"


def test_after_a_change_of_system_the_plan_aims_only_at_what_that_system_needs(store):
    division = Finding("weak-link", "The division slips.", "", "true-count")
    tag = Finding("wrong-tag", "You count a 7.", "", "tags", system="hi-lo")
    assert today_of(store, "hi-lo", [division, tag]).learner.findings == [division, tag]
    ko = today_of(store, "ko", [division, tag])
    assert not ko.learner.findings
    assert not {division.message, tag.message} & {item.why for item in ko.items}


def test_an_item_is_known_by_its_work_and_not_by_its_words(store):
    for drill in TAUGHT:
        log(store, drill, right=40, days_ago=2)
    log(store, "basic", wrong=1, spot="hard 12 v 4")
    today, other_window = today_of(store), today_of(store)
    planned = list(today.items)
    other_window.items = [replace(item, title="Autre", why="Parce que.") for item in planned]
    for item in planned:
        other_window.record(item, 5, 5, passed=True)
    other_window.save(store)
    today.save(store)
    assert [(item.drill, item.result) for item in today.items] == [(item.drill, "5 of 5") for item in planned]
    review = next(item for item in planned if item.focus)
    others = [replace(review, focus=["hard 9 v 2"]), replace(review, overrides={}), replace(review, test=True)]
    assert not any(map(review.is_same_as, others))


@pytest.mark.parametrize("release", ["881ccf8", "d68cfa6"])
def test_what_was_done_in_a_released_plan_stays_done_once(store, release):
    saved = json.loads((Path(__file__).parents[1] / "fixtures" / release / "settings.json").read_text("utf-8"))
    stored = saved.get("settings", saved)["today.hi-lo"]
    store.set_setting("today.hi-lo", stored)
    today = today_of(store, now=datetime.fromisoformat(stored["day"]).astimezone())
    today.items = [replace(item, why="Parce que.") for item in today.items]
    today.save(store)
    done = [(item["lesson"], item["result"]) for item in stored["items"] if item["result"]]
    assert [(item.lesson, item.result) for item in today.items if item.result] == done


@pytest.mark.parametrize(("days_ago", "warms_up"), [(0, False), (2, False), (3, True), (40, True)])
def test_after_three_days_away_the_plan_opens_with_a_minute_of_warm_up(store, days_ago, warms_up):
    for drill in TAUGHT:
        log(store, drill, right=40, days_ago=days_ago)
    today = today_of(store)
    assert [item.role == WARM_UP for item in today.items] == [warms_up] + [False] * (len(today.items) - 1)
    assert (greeting(today, "Hello", "")[0] == "Welcome back") == warms_up
    if warms_up:
        assert (today.next.minutes, drill_for(today.next).pass_mark) == (1, None)


def test_someone_who_has_only_read_lessons_warms_up_with_the_last_one(store):
    today = today_of(store, now=NOW - timedelta(5))
    today.record(today.next, 4, 4, passed=True)
    today.save(store)
    today_of(store).save(store)
    assert [(item.lesson, item.role) for item in today_of(store).items[:2]] == [("cards", WARM_UP), ("first-hand", "")]


@pytest.mark.parametrize(
    "history",
    [
        {"drill": "tags"},
        {"drill": "table", "spot": "hard 12 v 4"},
        {"drill": "theirs"},
        {"drill": "tags", "system": "ko"},
    ],
    ids=str,
)
def test_nobody_with_two_thousand_good_answers_is_sent_to_the_first_unit(store, history):
    today = today_of(store)
    today.begin(today.course.lesson("hit-or-stand"))
    today.save(store)
    log(store, right=1900, wrong=100, **history)
    today = today_of(store)
    assert not {"cards", "first-hand", "more-plays"} & {lesson.name for lesson in today.course.ahead}
    assert today.suggested.lesson != "cards"


def test_two_thousand_guesses_pass_no_lesson(store):
    log(store, "table", right=1100, wrong=900, spot="hard 12 v 4")
    assert today_of(store).course.next.name == "cards"


def test_a_sharp_rating_passes_even_the_lessons_that_were_begun(store):
    today = today_of(store)
    today.begin(today.course.lesson("hit-or-stand"))
    today.save(store)
    played(store, "basic", hands="hard", length=150)
    assert "pairs" in [lesson.name for lesson in today_of(store).course.ahead]
    played(store, "basic", length=150)
    assert "pairs" not in [lesson.name for lesson in today_of(store).course.ahead]


@pytest.mark.parametrize("weak", ["tags", "bets", "basic"])
def test_what_progress_names_is_the_lowest_rating_and_is_in_the_plan(store, weak):
    for drill in ("tags", "bets", "basic"):
        played(store, drill, length=40, wrong=range(0, 40, 3) if drill == weak else ())
    today = today_of(store)
    today.set_skipped(True)
    today.save(store)
    named = to_work_on(store, Settings(store).table)
    assert named.drill == weak
    assert named in today_of(store).items


def test_the_reviews_have_a_line_with_their_number_until_none_is_due(store):
    def line():
        (found,) = (each for each in lines_of(today_of(store)) if each.title == REVIEWS)
        return found

    for drill in TAUGHT:
        log(store, drill, right=40)
    assert (line().note, line().item) == ("None due", None)
    for up in range(2, 9):
        for row in (12, 13, 14, 15):
            log(store, "basic", wrong=1, spot=f"hard {row} v {up}")
    today = today_of(store)
    assert (line().note, line().item in today.items) == ("28 due", True)
    result = played(store, drill_for(today.review))
    assert {entry.spot for entry in store.latest(Filter(run_id=result.run.id), 99)} >= set(today.review.focus)
    today.record(today.review, 20, 20, passed=True)
    today.save(store)
    assert line().is_done
    assert line().note in ("None due", "1 due", "2 due", "3 due", "4 due")
