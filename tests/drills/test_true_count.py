import math
from fractions import Fraction

from trainer.base.numbers import parse_number
from trainer.drills.skills import Skill
from trainer.library.setup import Setup


def test_the_running_count_is_divided_by_the_half_decks_left(begin, store):
    driver = begin("true-count", length=10)
    for _ in driver.questions():
        decks = Fraction(math.floor((312 - driver.subject.discards) / 26 + 0.5), 2)
        driver.type(math.floor(parse_number(driver.facts["Running count"]) / decks))
    assert [(each.correct, each.mark) for each in store.answers()] == [(True, "")] * 10


def test_a_system_without_a_true_count_is_asked_for_the_tray(begin):
    assert begin("true-count", Setup.default().with_system("ko")).step.wants is Skill.TRAY
