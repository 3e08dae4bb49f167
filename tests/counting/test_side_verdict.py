from fractions import Fraction

import pytest

from tests.drills.table.side_players import with_sides
from trainer.counting.count import Count
from trainer.counting.side_verdict import judge_side_bet, wager_on
from trainer.counting.strategy import Leniency, Mark
from trainer.game.cards import parse_card, parse_cards
from trainer.game.hand import INSURANCE, Action, Situation
from trainer.library.charts import strategy_for

OVER = "over-13"


def strategy(*args, **values):
    return strategy_for(with_sides(*args, **values), Leniency())


def at(true, second=None):
    """With three decks left."""
    return Count(Fraction(3 * true), 156, second=second and Fraction(3 * second))


@pytest.mark.parametrize(("true", "due"), [(4, False), (5, True), (9, True), (-9, False)])
def test_a_planned_bet_is_right_from_its_trigger_and_the_reason_quotes_both(true, due):
    right, wrong = (judge_side_bet(strategy(OVER, OVER), OVER, at(true), placed) for placed in (due, not due))
    assert (right.correct, wrong.correct, wrong.expected) == (True, False, 5 * due)
    assert f"true count is {true:+}".replace("-", "−") in wrong.reason
    assert "at +5 or higher" in wrong.reason


def test_a_fair_estimate_of_the_tray_is_a_close_call_and_no_answer_is_wrong():
    count = Count(Fraction(14), 148, estimated=True)
    verdict = judge_side_bet(strategy(OVER, OVER), OVER, count, True)
    assert (verdict.correct, verdict.expected, verdict.mark) == (True, 0, Mark.CLOSE_CALL)
    assert judge_side_bet(strategy(OVER, OVER), OVER, count, None).correct is False


def test_a_bet_outside_the_plan_is_wrong_only_where_it_loses():
    unplanned = strategy(OVER)
    assert [judge_side_bet(unplanned, OVER, at(true), True).correct for true in (0, 4, 5, 30)] == [0, 0, 1, 1]
    assert "pays only at +5 or higher" in judge_side_bet(unplanned, OVER, at(0), True).reason
    assert judge_side_bet(unplanned, OVER, at(9), False).correct


def test_a_bet_that_never_pays_is_wrong_even_in_the_plan():
    verdict = judge_side_bet(strategy("royal-match", "royal-match"), "royal-match", at(8), True)
    assert verdict.correct is False
    assert "never pays" in verdict.reason


def test_the_stake_is_the_plans_or_the_table_minimum_and_never_over_the_limit():
    table = strategy("over-13 limit 2; bust; 21+3 limit 100", OVER, table_min=50)
    assert [wager_on(table, name).stake for name in (OVER, "bust", "21+3")] == [2, 25, 50]


def test_a_bet_by_the_second_count_ignores_the_main_one():
    by_snyder = strategy(OVER, OVER, "snyder-over-under", OVER)
    assert judge_side_bet(by_snyder, OVER, at(-3, second=3), True).correct
    verdict = judge_side_bet(by_snyder, OVER, at(9, second=2), True)
    assert not verdict.correct
    assert "By Snyder's Over/Under, the true count is +2" in verdict.reason


def test_insurance_goes_by_the_second_count_where_there_is_one():
    tens = strategy("none", "", "archer", "insurance")
    offer = Situation(tuple(parse_cards("9h 7c")), parse_card("As"), INSURANCE)
    for count, right in ((at(9, second=-9), Action.DECLINE), (at(-2, second=9), Action.INSURE), (at(9), Action.INSURE)):
        assert [action for action in INSURANCE if tens.judge_play(offer, count, action).correct] == [right]
    assert "Archer" in tens.advise(offer, at(0, second=9)).reason
