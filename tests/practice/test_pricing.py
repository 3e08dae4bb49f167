import re
from fractions import Fraction

import pytest

from tests.support import strategy_of
from trainer.counting.strategy import Verdict
from trainer.drills.questions import BetQuestion, LoggedCount
from trainer.drills.script import Graded, Reply
from trainer.drills.skills import Skill
from trainer.practice.pricing import bet_price_in_words, mistake_in, play_price_in_words


def bet(running, called_for, given, rules=""):
    question = BetQuestion(LoggedCount(running_count=running, cards_left=104), unit=10)
    reply = Reply(None if given is None else Fraction(given), 900)
    graded = Graded(Skill.BET, question, reply, Verdict(given == called_for, Fraction(called_for), ""))
    return mistake_in("id", graded, strategy_of(rules))


@pytest.mark.parametrize(
    ("running", "called_for", "given", "percent_of_a_unit"),
    [(7, 40, 10, 3 * 1.45), (-3, 10, 60, 5 * 1.07), (7, 40, 80, -4 * 1.45)],  # reference/true-counts.csv
)
def test_a_wrong_bet_costs_its_difference_times_the_advantage(running, called_for, given, percent_of_a_unit):
    assert bet(running, called_for, given).cost() == pytest.approx(percent_of_a_unit, rel=0.12)


def test_the_price_is_told_in_money():
    assert "0.45" in bet(7, 40, 10).in_words(4.5)


@pytest.mark.parametrize(
    ("cost", "words"),
    [(4.2, "costs you 4.2"), (0.001, "nearly a tie"), (-0.51, "nearly a tie"), (-9, "your chart's play is the one")],
)
def test_a_wrong_play_is_priced_or_called_free(cost, words):
    assert words in play_price_in_words(cost)


@pytest.mark.parametrize("cost", [-50, -0.51, -0.001, 0])
def test_no_price_says_that_a_mistake_was_better(cost):
    prices = [play_price_in_words(cost), *(bet_price_in_words(cost, 10, too_little) for too_little in (-40, 0, 40))]
    assert not [price for price in prices if re.search("better|wins|saves|gain|−|%", price)]


@pytest.mark.parametrize("given", [40, None])
def test_a_right_or_missing_bet_has_no_price(given):
    assert bet(7, 40, given) is None


def test_the_price_allows_for_the_hands():
    question = BetQuestion(LoggedCount(running_count=7, cards_left=104), unit=10, hands=1, hands_called_for=2)
    graded = Graded(Skill.BET, question, Reply(Fraction(40), 900), Verdict(False, Fraction(40), ""))
    assert mistake_in("id", graded, strategy_of()).cost() == pytest.approx(bet(7, 80, 40).cost())
