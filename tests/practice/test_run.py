from dataclasses import replace

import pytest

from tests.drills.conftest import short_check_outs  # noqa: F401
from tests.user import User
from trainer.drills.picture import Flash, Notice
from trainer.drills.registry import DRILLS
from trainer.drills.script import Ask, Show
from trainer.history.store import Store
from trainer.library.catalog import presets, systems
from trainer.practice.entry import NumberEntry


@pytest.fixture
def user(tmp_path):
    with Store(tmp_path) as store:
        yield User(store)


def start(user, name, **options):
    user.settings.set_options(DRILLS[name], replace(DRILLS[name].options, **options))
    run = user.runs.start(DRILLS[name])
    run.practice.kept = lambda _: None  # pricing a check-out takes seconds
    return run


def wait(user, run, seconds):
    user.runs.clock.now += seconds
    run.tick()


def test_late_ticks_do_not_add_up(user):
    run, began = start(user, "running-count", cards=104, pace_ms=150), user.runs.clock.now
    while isinstance(run.step, Show):
        wait(user, run, run.time_left() + 0.01)
    assert user.runs.clock.now - began == pytest.approx(0.3 + 104 * 0.15 + 0.01)


def test_a_stall_swallows_no_card(user):
    run, seen = start(user, "running-count", cards=5), 0
    while isinstance(run.step, Show):
        seen += isinstance(run.picture.subject, Flash) and run.time_left() > 0.4
        wait(user, run, 60)
    assert seen == 5


def test_time_runs_from_the_frame_and_stops_in_a_pause(user):
    run = start(user, "true-count")
    wait(user, run, 0.2)
    run.painted()
    wait(user, run, 1)
    run.pause()
    assert isinstance(run.picture.subject, Notice)
    run.press("5")
    wait(user, run, 50)
    run.press("space")
    wait(user, run, 0.5)
    run.press("1")
    run.press("enter")
    (answer,) = user.store.answers()
    assert (answer.given, answer.response_ms, answer.paused) == (1, 1500, True)


def test_a_missed_limit_is_logged_but_a_number_typed_in_time_counts(user):
    run = start(user, "true-count", answer_seconds=2)
    wait(user, run, 2.01)
    run.press("space")
    run.press("3")
    wait(user, run, 2.01)
    late, typed = user.store.answers()
    assert (late.given, late.correct, late.mark, typed.given) == (None, False, "timed-out", 3)


def test_a_time_limit_ends_the_run_between_questions(user):
    run = start(user, "true-count", length=0, minutes=1)
    wait(user, run, 61)
    assert isinstance(run.step, Ask)
    for key in ("9", "9", "enter", "space"):
        run.press(key)
    assert run.score.so_far().startswith("0 of ")


@pytest.mark.parametrize(("keys", "number"), [("-12", -12), ("3-", -3), ("1,5", 1.5), ("+.5", 0.5), ("-", None)])
def test_typing_numbers(keys, number):
    entry = NumberEntry()
    for key in keys:
        entry.press(key)
    assert entry.number == number


@pytest.mark.parametrize("name", DRILLS)
@pytest.mark.parametrize("system", ["hi-lo", "ko", "red-7", "halves", "ace-five", "mentor"])
def test_every_drill_works_with_every_kind_of_system(user, name, system):
    assert system in systems()
    user.settings.set_setup(user.settings.setup.with_system(system))
    run = start(user, name, length=1 if name == "check-out" else 3)
    while run.step:
        if isinstance(run.step, Ask) and run.step.default is None:
            run.press(run.step.keys[0].key if run.step.keys else "1")
        run.press("space")
        wait(user, run, 5)
    assert {answer.system for answer in user.store.answers()} == {system}


def test_deviations_ask_on_both_sides_of_every_index(user):
    user.settings.set_setup(user.settings.setup.with_game("shoe-h17"))
    run, plays = start(user, "deviations", length=400, basic_percent=0), {}
    while run.step and sum(len(expected) > 1 for expected in plays.values()) < 21:
        is_asked = isinstance(run.step, Ask)
        run.press(run.step.keys[0].key if is_asked else "space")
        wait(user, run, 5)
        if is_asked and len(run.score.answers) % 21 == 0:
            for entry, _ in user.store.entries():
                plays.setdefault(entry.spot, set()).add(entry.answer.expected)
    assert len(plays) == 21
    assert all(len(expected) > 1 for expected in plays.values())


@pytest.mark.parametrize("preset", presets())
def test_settings_are_remembered(user, preset):
    user.settings.set_setup(
        user.settings.setup.with_game(preset).with_system("zen").with_values({"tc_rounding": "round"})
    )
    again = User(user.store)
    assert (again.settings.setup, again.settings.setup.preset) == (user.settings.setup, preset)


def answer_a_tag(user, run):
    wait(user, run, 1)
    tag = run.practice.strategy.system.count(run.picture.subject.cards)
    run.press(next(key.key for key in run.step.keys if key.value == str(tag)))


@pytest.mark.parametrize(("answers", "passed"), [(1, False), (3, True)])
def test_only_a_whole_run_passes(user, answers, passed):
    run = user.runs.start(replace(DRILLS["tags"], overrides={"length": 3}, pass_mark=0.8, aided=True))
    for _ in range(answers):
        answer_a_tag(user, run)
    run.finish()
    assert run.passed is passed
    assert all(answer.aided for answer in user.store.answers())


def test_a_hard_time_limit_takes_no_late_answer(user):
    run = user.runs.start(replace(DRILLS["tags"], overrides={"length": 0, "minutes": 1}, ends_on_time=True))
    user.runs.clock.now += 61
    run.press("left")
    assert (run.step, run.completed, user.store.answers()) == (None, True, [])
