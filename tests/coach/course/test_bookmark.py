"""A test is left after every few answers, as by closing the program, and must come out as if it never had been."""

from dataclasses import replace
from fractions import Fraction

import pytest

from tests.coach.course.test_course import Blunderer, driver_for, teaching_of
from tests.user import User
from trainer.base.numbers import parse_number
from trainer.coach.course import exercises
from trainer.coach.course.bookmark import PLACEMENT, Keeper, LessonPart, left_off
from trainer.drills.script import Ask
from trainer.drills.skills import Skill
from trainer.history.store import Store
from trainer.history.transfer import export_history, import_file
from trainer.library.setup import Setup
from trainer.practice.trail import WelcomeBack

SETUP = Setup.default()
KEY = "bookmarks.hi-lo"


class Logged:
    """A real history, with what the simulated players read from their log."""

    def __init__(self, store):
        self.add, self.recent, self._store = store.add, store.recent, store

    @property
    def graded(self):
        return [each for each in self._store.answers() if each.correct is not None]


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "here") as store:
        yield store


def keeper_of(store, name):
    return Keeper(store, User(store).settings, name, seed=5)


def sit_down(store, name, wrong=(1, 4), seed=7):
    """The player knows only what this sitting shows, and so the count only if it is told."""
    drill = keeper_of(store, name).resumable(exercises.final_drill(teaching_of(name, SETUP).lesson))
    player = Blunderer(driver_for(drill, SETUP, seed, Logged(store)), wrong, fails_repeats=True)
    if isinstance(player.driver.step, WelcomeBack) and "Running count" in player.driver.facts:
        player.start = parse_number(player.driver.facts["Running count"])
    return player


def answer(player, number):
    for _ in range(number):
        if step := player.look():
            player.answer(step)


def gist(answers):
    return [(each.skill, each.question, each.given, each.correct) for each in answers]


@pytest.mark.parametrize("name", ["adding-up", "soft-hands", "dividing", "ramp", "first-shoe", "whole-shoe"])
def test_leaving_changes_no_question_erases_no_miss_and_logs_nothing_twice(store, tmp_path, name):
    with Store(tmp_path / "unbroken") as other:
        unbroken = sit_down(other, name)
        unbroken.play()
        expected = other.answers()
    for sitting in range(60):
        player = sit_down(store, name, seed=7 + sitting)
        answer(player, 2 + sitting % 2)
        if sitting % 3 == 0:
            player.look()
        if player.driver.step is None:
            break
    assert sitting > 1
    assert gist(store.answers()) == gist(expected)
    assert len({each.run_id for each in store.answers()}) == 1
    assert gist(player.driver._run.score.answers) == gist(unbroken.driver._run.score.answers)
    assert player.driver._run.passed == unbroken.driver._run.passed


def test_a_resumed_shoe_tells_only_the_count_before_the_round_and_marks_the_next_count_as_aided(store):
    player = sit_down(store, "first-shoe", wrong=())
    while not (isinstance(step := player.look(), Ask) and step.wants is Skill.RUNNING_COUNT and store.answers()):
        player.answer(step)
    (confirmed,) = store.answers()
    player = sit_down(store, "first-shoe", wrong=())
    assert player.driver.facts.keys() == {"Running count"}
    assert player.start == Fraction(confirmed.expected)
    answer(player, 1)
    assert [(each.correct, each.aided) for each in store.answers()] == [(True, False), (True, True)]


@pytest.mark.parametrize(
    "change",
    [
        lambda user: user.settings.set_setup(user.settings.setup.with_values({"decks": 8})),
        lambda user: user.settings.set_ramp(replace(user.settings.betting.ramp, steps=((Fraction(0), Fraction(2)),))),
    ],
    ids=["rules", "ramp"],
)
def test_other_rules_or_bets_start_the_part_afresh(store, change):
    answer(sit_down(store, "tag-groups"), 3)
    assert keeper_of(store, "tag-groups").bookmark.trail
    change(User(store))
    bookmark = keeper_of(store, "tag-groups").bookmark
    assert (bookmark.part, bookmark.trail) == (LessonPart.TEST, None)


def test_every_unfinished_lesson_is_named_for_its_own_system(store):
    assert not left_off(store, "hi-lo")
    for name in ("pairs", "cards", f"{PLACEMENT}tags"):
        keeper_of(store, name).move_to(LessonPart.PAGES, 1)
    assert (left_off(store, "hi-lo"), left_off(store, "ko")) == ({"pairs", "cards"}, set())
    keeper_of(store, "cards").remove()
    assert left_off(store, "hi-lo") == {"pairs"}


def test_a_test_goes_on_after_an_export_and_joins_the_other_computers_bookmarks(store, tmp_path):
    answer(sit_down(store, "tag-groups"), 3)
    export_history(store, tmp_path / "all.jsonl")
    with Store(tmp_path / "there") as there:
        keeper_of(there, "cards").move_to(LessonPart.PAGES, 2)
        import_file(there, tmp_path / "all.jsonl")
        assert sit_down(there, "tag-groups").driver._run.score.so_far() == "1 of 2 right"
        assert keeper_of(there, "cards").bookmark.page == 2
        assert len(there.answers()) == 3


@pytest.mark.parametrize(
    "spoil",
    [
        lambda saved: saved.update(part="nowhere"),
        lambda saved: saved.update(trail=[1]),
        lambda saved: saved["trail"].update(seed=1),
        lambda saved: saved["trail"].update(done=99),
        lambda saved: saved["trail"]["replies"][1].__setitem__(0, "no such key"),
    ],
)
def test_a_damaged_bookmark_starts_afresh_and_spares_the_others(store, spoil):
    keeper_of(store, "cards").move_to(LessonPart.PAGES, 2)
    answer(sit_down(store, "tag-groups"), 3)
    saved = store.setting(KEY)
    spoil(saved["tag-groups"])
    store.set_setting(KEY, saved)
    driver = sit_down(store, "tag-groups").driver
    assert isinstance(driver.step, Ask)
    assert not driver._run.score.answers
    assert keeper_of(store, "cards").bookmark.page == 2
    assert len(store.answers()) == 3
