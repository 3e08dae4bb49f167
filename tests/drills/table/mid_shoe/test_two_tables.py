from collections import Counter

import pytest

from tests.coach.test_rating import History
from tests.drills.screen_players import setup_of, sit_down
from tests.drills.table.mid_shoe.players import Watcher
from tests.user import User
from trainer.coach.rating.ranks import START
from trainer.drills.skills import Skill
from trainer.readiness.answers.measuring import sample_of
from trainer.readiness.answers.sample import Sample

SHOE = setup_of("shoe-s17")


def flawed(**fault):
    return type("Flawed", (Watcher,), fault)


@pytest.mark.parametrize(
    ("game", "system", "options"),
    [
        ("shoe-s17", "hi-lo", {}),
        ("shoe-s17", "red-7", {"together": True}),
        ("single-deck", "hi-lo", {"players": 3}),
        ("spanish-21", "hi-lo", {}),
        ("continuous", "hi-lo", {"players": 1}),
    ],
)
def test_a_perfect_watcher_passes(game, system, options):
    driver = sit_down("two-tables", setup_of(game, system), **options)
    log = Watcher(driver).play()
    assert (log.mistakes, driver.weakness) == ([], None)
    answers = Counter(answer.expected for answer in log.graded if answer.skill == Skill.TABLE_CHOICE)
    assert (answers.total(), len(answers) > 1) == (6, True)


@pytest.mark.parametrize(
    ("fault", "headline"),
    [
        ({"choice": lambda *_: "neither"}, "You let good tables go by"),
        ({"choice": lambda *_: "left"}, "You favour the left table"),
        ({"choice": lambda *_: "right"}, "You favour the right table"),
        ({"counts_at": (0,)}, "You lose the right table's count"),
        ({"counts_at": (1,)}, "You lose the left table's count"),
        ({"counts_at": ()}, "Both counts slip"),
    ],
)
def test_a_weakness_is_found_out_and_named(fault, headline):
    driver = sit_down("two-tables", SHOE)
    flawed(**fault)(driver).play()
    assert driver.weakness.headline == headline


def test_it_can_raise_the_rating_but_lowers_neither_that_nor_readiness(store):
    history = History(store)
    history.play("two-tables", Watcher, length=3)
    raised = history.points("running-count")
    history.play("two-tables", flawed(counts_at=()), length=3)
    assert history.points("running-count") == raised > START
    assert sample_of(store, User(store).settings.table) == Sample()


def test_the_choice_and_both_counts_are_saved_before_the_first_verdict_waits():
    driver = sit_down("two-tables", SHOE)
    driver.watch()
    driver.choose("neither")
    driver.type(90)
    driver.type(90)
    assert [answer.skill for answer in driver.store.answers] == [Skill.TWO_COUNTS] * 2 + [Skill.TABLE_CHOICE]
    assert driver.step.prompt == "✗ You missed the left table's count"
    driver.go_on()
    driver.go_on()
    assert "By the true count, the left shoe is at" in driver.feedback.text
