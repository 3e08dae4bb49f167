from collections import Counter
from datetime import timedelta
from random import Random

import pytest

from tests.history.answers import EVENING, answer
from trainer.coach.progress import words
from trainer.coach.progress.overview import load_overview
from trainer.coach.progress.trends import Direction, WeekChange
from trainer.history.records import Entry
from trainer.history.skill_record import SkillResults
from trainer.history.store import Store
from trainer.library.catalog import find_system


@pytest.fixture
def overview_of(tmp_path):
    def overview_of(*answers, system="hi-lo", days_later=0):
        with Store(tmp_path) as store:
            store.add_all(map(Entry, answers))
            return load_overview(store, find_system(system), EVENING.date() + timedelta(days_later))

    return overview_of


def tags(count, wrong=0, day=0, **changes):
    fields = {"drill": "tags", "skill": "tag", "response_ms": 600} | changes
    return [answer(n, day, id=f"{fields}{day}-{n}", correct=n >= wrong, **fields) for n in range(count)]


def standing(overview, drill="tags"):
    return next(skill for skill in overview.skills if skill.track.drill == drill)


@pytest.mark.parametrize(
    ("answers", "level"),
    [
        (tags(9), 0),
        (tags(19), 1),
        (tags(39), 2),
        (tags(99), 4),
        (tags(100, wrong=2), 5),
        (tags(100, wrong=3), 4),
        (tags(100, wrong=26), 1),
        (tags(100, response_ms=1500), 3),
        (tags(100, response_ms=1700), 2),
        (tags(100, paused=True), 2),
        (tags(100, response_ms=0), 2),
        (tags(100, aided=True), 0),
        (tags(100, skill="lesson"), 0),
        (tags(100, system="ko"), 0),
        (tags(300, day=-1) + tags(50, wrong=30), 1),
    ],
)
def test_a_level_takes_enough_unaided_answers_accuracy_and_speed(overview_of, answers, level):
    skill = standing(overview_of(*answers))
    assert skill.level.number == level
    assert ", ." not in words.goal(skill)  # it always names something that is lacking


@pytest.mark.parametrize(("cards", "pace_ms", "level"), [(20, 500, 5), (20, 1500, 2), (2, 500, 2), (20, "fast", 2)])
def test_the_speed_of_a_running_count_is_the_pace_of_its_cards(overview_of, cards, pace_ms, level):
    question = {"cards": ["5h"] * cards, "pace_ms": pace_ms}
    overview = overview_of(*(answer(n, question=question, response_ms=300) for n in range(100)))
    assert standing(overview, "running-count").level.number == level


@pytest.mark.parametrize("skill", ["running-count", "true-count"])
def test_the_easier_counts_of_a_sprint_leave_the_level_alone(overview_of, skill):
    overview = overview_of(*tags(100, drill=f"{skill}-sprint", skill=skill))
    assert standing(overview, skill).latest.answers == 0


def test_basic_strategy_earns_no_level_in_deviations(overview_of):
    overview = overview_of(*tags(100, drill="basic", skill="play"), *tags(10, drill="deviations", skill="insurance"))
    assert standing(overview, "basic").level.number == 5
    assert standing(overview, "deviations").latest.answers == 10
    assert overview.to_work_on.track.drill == "deviations"


def test_a_system_without_a_true_count_has_no_level_in_it(overview_of):
    assert not {"tray", "true-count"} & {skill.track.drill for skill in overview_of(system="ko").skills}


@pytest.mark.parametrize(
    ("before", "now", "direction"),
    [
        (tags(100, 30, -10), tags(100, 5), Direction.BETTER),
        (tags(100, 30, -2), tags(100, 5), Direction.BETTER),
        (tags(100, 5, -10), tags(100, 30), Direction.WORSE),
        (tags(40, 8, -10), tags(40, 3), Direction.STEADY),
        (tags(10, 10, -10), tags(10), Direction.UNKNOWN),
        (tags(50, 0, -10, response_ms=1500), tags(50), Direction.BETTER),
        (tags(100, 0, -10, response_ms=1500), tags(100, 30), Direction.MIXED),
        (tags(100, 30, -10, drill="a-harder-drill"), tags(100), Direction.UNKNOWN),
    ],
)
def test_a_trend_compares_like_with_like(overview_of, before, now, direction):
    assert standing(overview_of(*before, *now)).change.direction is direction


def test_a_simulated_learner_who_does_not_change_is_seldom_told_of_a_trend():
    rng = Random(1)

    def results(answers):
        times = Counter(round(rng.lognormvariate(7, 0.5), -1) for _ in range(answers))
        return SkillResults(answers, sum(rng.random() < 0.85 for _ in range(answers)), times)

    directions = [WeekChange(results(200), results(50)).direction for _ in range(400)]
    assert directions.count(Direction.STEADY) >= 396


def test_a_skill_left_alone_keeps_its_level_but_shows_no_trend(overview_of):
    skill = standing(overview_of(*tags(100, 30, -10), *tags(100), days_later=40))
    assert skill.level.number == 5
    assert skill.is_rusty
    assert skill.change.direction is Direction.UNKNOWN
