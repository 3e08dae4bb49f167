import math
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.drills.seeing import marks
from tests.support import strategy_of
from trainer.base.numbers import parse_number
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.count import Count
from trainer.counting.ramp import Ramp
from trainer.library.catalog import systems
from trainer.library.setup import Setup


def test_bets_by_the_users_ramp(begin, store):
    driver = begin("bets", betting=Betting(Ramp.parse("-2:0,0:1,3:5"), BetOptions()), length=15)
    for _ in driver.questions():
        true = parse_number(driver.facts["True count"])
        driver.type(50 if true >= 3 else 10 if true >= 0 else 0)
    assert marks(store) == [True] * 15
    assert {each.given for each in store.answers()} == {0, 10, 50}


def test_bets_allow_for_aces(begin, store):
    betting = Betting(Ramp.parse("0:1,1:2,2:3,3:4"), BetOptions(Fraction(25), ace_side_count=True))
    driver = begin("bets", Setup.default().with_system("hi-opt-2"), betting=betting, length=15)
    for _ in driver.questions():
        running, decks = (parse_number(driver.facts[each]) for each in ("Running count", "Decks left"))
        seen, aces = map(int, driver.facts["Aces seen"].split(" of "))
        driver.type(25 * (1 + min(max(math.floor((running + 2 * (aces - seen - 4 * decks)) / decks), 0), 3)))
    assert marks(store) == [True] * 15


@pytest.mark.parametrize(
    ("options", "count", "given", "correct"),
    [
        ({}, Count(Fraction(4), 52), 120, True),
        ({}, Count(Fraction(4), 52), 20, False),
        ({"unit": Fraction(100)}, Count(Fraction(4), 52), 500, True),
        ({}, Count(Fraction(-3), 52), 0, True),
        ({}, Count(Fraction(8), 110, 0, True), 40, True),
        ({"ace_side_count": True}, Count(Fraction(2), 52, aces_unseen=6), 120, True),
        ({}, Count(Fraction(2), 52, aces_unseen=6), 120, False),
    ],
)
def test_the_verdict_on_a_bet(options, count, given, correct):
    strategy = strategy_of()
    strategy = replace(strategy, system=systems()["hi-opt-1"])
    betting = Betting(Ramp.parse("-2:0,-1:1,2:4,4:12"), BetOptions(**options))
    assert betting.judge(strategy, count, Fraction(given)).correct is correct
