from dataclasses import replace
from datetime import date

from trainer.coach.agenda import greeting, lines_of
from trainer.coach.course.outline import lessons_for
from trainer.coach.course.record import CourseRecord
from trainer.coach.plan import MINUTES, OPTIONAL, Learner, plan
from trainer.coach.today import Today, drill_for
from trainer.drills.registry import CASINO_DRILLS, TITLES
from trainer.history.recency import Standing
from trainer.library.setup import Setup

DAY = date(2026, 3, 1)
COURSE = CourseRecord(lessons_for(Setup.default()))
DONE = COURSE.with_passed([lesson.name for lesson in COURSE.lessons])
TRIED = {name: Standing(40, 20, date(2026, 1, 1)) for name in CASINO_DRILLS}


def days(course):
    learners = (Learner(course, TRIED, days_behind=behind) for behind in range(20, 28))
    return [Today("hi-lo", DAY, each, plan(each, TITLES, DAY), set()) for each in learners]


def test_eight_days_bring_everything_in_and_none_grows_long():
    planned = [item for today in days(DONE) for item in today.items]
    assert {*CASINO_DRILLS} <= {drill_for(item).name for item in planned}
    assert {"Table talk", "A long sitting"} <= {item.title for item in planned}
    assert all(set(item.overrides) <= set(drill_for(item).overrides) for item in planned)
    for today in days(DONE):
        assert sum(item.minutes for item in today.items if item.is_waiting) <= MINUTES + 1
        assert sum(item.drill in CASINO_DRILLS for item in today.items) <= 1


def test_none_of_it_comes_while_a_lesson_is_ahead():
    nearly = COURSE.with_passed([lesson.name for lesson in COURSE.needed[:-1]])
    planned = [item for today in days(nearly) for item in today.items]
    assert not any(item.drill in CASINO_DRILLS or item.overrides.get("distractions") for item in planned)


def test_a_day_is_done_without_a_deck_at_hand_or_half_an_hour_to_spare():
    with_extras = [today for today in days(DONE) if any(item.role == OPTIONAL for item in today.items)]
    assert len(with_extras) == 2
    for today in with_extras:
        assert today.after(today.items[-2]) is None
        today.items = [replace(item, result="9 of 9") if item.is_waiting else item for item in today.items]
        assert greeting(today, "", ())[0] == "Done for today"
        assert [line.is_planned for line in lines_of(today) if line.item == today.items[-1]] == [False]
