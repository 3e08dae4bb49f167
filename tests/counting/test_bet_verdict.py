from fractions import Fraction

import pytest

from tests.support import strategy_of
from trainer.counting.betting import Betting
from trainer.counting.count import Count
from trainer.counting.plan import CoverRule, LastRound, Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Mark

PLAN = Betting(Ramp.parse("0:1,2:2x4"), tactics=Tactics(Fraction(-1), frozenset(CoverRule)))


@pytest.mark.parametrize(
    ("hands", "amount", "last_net", "correct", "said"),
    [
        (2, 40, None, True, "Bet $40 on each of 2 hands here."),
        (1, 40, None, False, "The amount was right, but you played 1 hand."),
        (2, 30, None, False, "The number of hands was right, but the amount was not."),
        (1, 80, None, False, "Both the amount and the number of hands were wrong."),
        (2, 40, -10, False, "never raise the bet after a loss"),
        (2, 10, 0, True, "keep the same bet after a push"),
        (2, 20, 10, True, "never more than double"),
    ],
)
def test_one_verdict_names_the_part_that_was_wrong(hands, amount, last_net, correct, said):
    last = None if last_net is None else LastRound(Fraction(10), Fraction(last_net))
    verdict = PLAN.judge(strategy_of(), Count(Fraction(6), 104), Fraction(amount), hands=hands, last_round=last)
    assert verdict.correct is correct
    assert said in verdict.reason


def test_a_fair_estimate_of_the_tray_excuses_leaving_or_staying():
    close, clear = Count(Fraction(-3), 140, 0, True), Count(Fraction(-9), 140, 0, True)
    verdicts = [PLAN.judge_leaving(strategy_of(), close, left) for left in (True, False)]
    assert all(each.correct for each in verdicts)
    assert {each.mark for each in verdicts} == {Mark.PLAIN, Mark.CLOSE_CALL}
    assert not PLAN.judge_leaving(strategy_of(), clear, left=False).correct
