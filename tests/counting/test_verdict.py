import re
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import play, reference, situation_of, strategy_of
from trainer.analysis.plays import play_values
from trainer.analysis.unseen import Unseen
from trainer.counting.betting import Betting
from trainer.counting.chart import Cell, Index, Spot
from trainer.counting.chart_data import chart_from_data, chart_to_data
from trainer.counting.count import Count
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Leniency, Mark
from trainer.game.hand import Action, allowed_actions

TWO = {9: "5,4", 10: "6,4", 11: "6,5", 12: "T,2", 13: "T,3", 14: "T,4", 15: "T,5", 16: "T,6"}
LONGER = {
    9: "2,3,4",
    10: "2,3,5",
    11: "2,4,5",
    12: "5,A,A,5",
    13: "4,4,5",
    14: "4,5,5",
    15: "4,5,6",
    16: "A,5,T",
}


@pytest.mark.parametrize("step", [-1, 0, 1])
@pytest.mark.parametrize("row", [row for row in reference("hi-lo-indices.csv") if row["confirmed"] == "yes"])
def test_every_index_at_its_value_and_beside_it(ask, row, step):
    count = int(row["index"]) + step
    surrender = "late" if row["at_or_above"] == "surrender" else "none"
    rules = f"--set hit_soft_17={row['hit_soft_17']} --set surrender={surrender}"

    def advised(hand):
        return ask(f"advise {rules} --hand {hand} --up {row['up']} --running-count {count} --cards-left 52")

    if row["hand"] == "insurance":
        assert advised("T,9")["insurance"] == advised("2,3,4")["insurance"] == (step >= 0)
        return
    expected = row["at_or_above"] if step >= 0 else row["below"].replace("play on", "hit")
    if row["hand"] == "pair T":
        assert (advised("K,T")["action"], advised("K,5,5")["action"]) == (expected, "stand")
        return
    points = int(row["hand"].split()[1])
    assert advised(TWO[points])["action"] == expected
    assert advised(LONGER[points])["action"] == (expected if row["at_or_above"] == "stand" else "hit")


@pytest.mark.parametrize(
    ("rules", "hand", "up", "count", "action"),
    [
        ("surrender=late", "8,8", "T", 5, "split"),
        ("surrender=late max_hands=1", "8,8", "T", 5, "surrender"),
        ("max_hands=1", "8,8", "T", 0, "stand"),
        ("max_hands=1", "A,A", "2", 9, "hit"),
        ("surrender=late hit_soft_17=true", "8,8", "A", 0, "surrender"),
        ("surrender=late", "7,7", "T", 3, "surrender"),
        ("surrender=late", "7,7", "T", 2, "hit"),
        ("", "5,5", "T", 4, "double"),
        ("", "A,3,4", "4", 0, "stand"),
        ("", "A,2,4", "4", 0, "hit"),
        ("double_on=10-11", "5,4", "2", 5, "hit"),
        ("double_on=9-11", "A,7", "6", 0, "stand"),
        ("", "A,K", "A", 0, "stand"),
    ],
)
def test_order_and_fallback(rules, hand, up, count, action):
    assert play(strategy_of(rules), hand, up, count) == action


def test_the_reason_shows_the_arithmetic():
    strategy = strategy_of()
    advice = strategy.advise(situation_of(strategy, "T,2", "2"), Count(Fraction(7), 104))
    assert advice.reason == "True count +3 (7 ÷ 2 decks). With 12 v 2, you stand at a count of +3 or higher, so stand."


@pytest.mark.parametrize(
    ("count", "correct"),
    [
        (Count(Fraction(6), 110, 0, True), True),  # 123 cards pass for 2.5 decks, which makes it +2
        (Count(Fraction(6), 103, 0, True), False),
        (Count(Fraction(6), 103, 5, True), True),
        (Count(Fraction(6), 110, 0, False), False),
    ],
)
def test_a_fair_estimate_makes_a_close_call(count, correct):
    strategy = replace(strategy_of(), full=None)
    verdicts = (
        strategy.judge_play(situation_of(strategy, "T,2", "2"), count, Action.HIT),
        strategy.judge_true_count(count, Fraction(2)),
        strategy.judge_decks(count, Fraction(5, 2)),
    )
    assert {(each.correct, each.mark is Mark.CLOSE_CALL) for each in verdicts} == {(correct, correct)}


def test_an_answer_finer_than_asked_for_is_right():
    strategy = strategy_of()
    assert strategy.judge_true_count(Count(Fraction(7), 104), Fraction(7, 2)).correct
    assert strategy.judge_decks(Count(Fraction(0), 115), Fraction("2.2")).correct


def test_a_better_play_off_the_chart_is_accepted_unless_strict():
    indexed = strategy_of()
    strategy = replace(indexed, chart=indexed.basic, full=indexed.chart)
    question = situation_of(strategy, "T,2", "2"), Count(Fraction(5), 52)
    assert strategy.judge_play(*question, Action.STAND).mark is Mark.OFF_CHART
    assert strategy.judge_play(*question, Action.HIT).correct
    assert strategy.judge_play(*question, Action.DOUBLE).correct is False
    assert replace(strategy, leniency=Leniency(strict=True)).judge_play(*question, Action.STAND).correct is False


def test_cells_may_go_by_the_number_of_cards_and_indices_by_the_running_count():
    strategy = strategy_of()
    chart = strategy.basic.with_indices([(Spot("hard", 16, 10), Index(Action.STAND, Fraction(0), ">", True))])
    own = {Spot("hard", 15, 10, "4 cards"): Cell.parse("S"), Spot("pair", 4, 5): Cell.parse("Ph")}
    chart = chart_from_data(chart_to_data(replace(chart, cells={**chart.cells, **own})))
    strategy = replace(strategy, chart=chart)
    assert [play(strategy, "T,6", "T", count, 260) for count in (0, 1)] == ["hit", "stand"]
    assert [play(strategy, hand, "T") for hand in ("4,5,6", "2,3,4,6")] == ["hit", "stand"]
    no_das = replace(strategy, rules=replace(strategy.rules, double_after_split=False))
    assert [play(each, "4,4", "5") for each in (strategy, no_das)] == ["split", "hit"]


@pytest.mark.parametrize("code", ["H", "S", "Dh", "Ds", "P", "Ph", "Pd", "Ps", "Pn", "N", "Rh", "Rs", "Rp", "Rdh"])
def test_codes_read_back(code):
    assert Cell.parse(code).code == code


def test_a_rounding_mismatch_is_pointed_out():
    assert "floor" in strategy_of("tc_rounding=round").rounding_mismatch()
    assert not strategy_of().rounding_mismatch()


def test_a_split_ace_that_cannot_draw_splits_again_whatever_its_cell_says():
    strategy = strategy_of("hole_card=none resplit_aces=true")
    first = situation_of(strategy, "A,A", "A")
    again = replace(first, allowed=allowed_actions(strategy.rules, first.cards, first.up, 2), hands=2)
    assert [strategy.advise(each, Count(Fraction(0), 200)).action for each in (first, again)] == ["hit", "split"]
    assert play_values(strategy.rules, again, Unseen.full(strategy.rules).less(1, 4)).best == "split"


@pytest.mark.parametrize(("decks", "usual"), [(1, 3), (2, 6), (4, 13), (8, 13)])
def test_the_usual_tolerance_suits_the_shoe_and_a_chosen_one_stays(decks, usual):
    assert Leniency().tolerance(decks) == usual
    assert Leniency(tray_tolerance=10).tolerance(decks) == 10


def test_in_double_deck_a_tray_misread_by_ten_cards_excuses_no_bet():
    count = Count(Fraction(2), 48, estimated=True)
    verdict = Betting(Ramp.parse("0:1,2:2,4:8")).judge(strategy_of("decks=2 hit_soft_17=true"), count, Fraction(80))
    assert (verdict.correct, verdict.expected) == (False, 20)


@pytest.mark.parametrize("unseen", range(20, 312, 7))
def test_the_reason_for_a_tray_adds_up(unseen):
    reason = strategy_of().judge_decks(Count(Fraction(0), unseen, estimated=True), None).reason
    left, in_play, gone = map(Fraction, re.findall(r"\d+(?:\.\d+)?", reason))
    assert left == in_play - gone


def test_a_reason_says_that_the_count_falls_short_of_the_index():
    strategy = strategy_of()
    advice = strategy.advise(situation_of(strategy, "T,2", "2"), Count(Fraction(2), 104, true_given=True))
    assert advice.reason == "True count +1. With 12 v 2, you stand only at a count of +3 or higher, so hit."


def test_a_reason_quotes_no_division_that_was_not_shown():
    strategy = strategy_of()
    advice = strategy.advise(situation_of(strategy, "T,2", "2"), Count(Fraction(7), 104, true_given=True))
    assert advice.reason == "True count +3. With 12 v 2, you stand at a count of +3 or higher, so stand."


@pytest.mark.parametrize(("hand", "up", "row"), [("9,9", "T", 9), ("5,5", "T", 5), ("T,T", "8", 10), ("6,6", "7", 6)])
def test_a_wrong_split_is_explained_and_filed_under_the_pair(hand, up, row):
    strategy = strategy_of()
    question = situation_of(strategy, hand, up), Count(Fraction(0), 104), Action.SPLIT
    assert strategy.spot_of(*question)[:2] == ("pair", row)
    assert f"{hand} v {up}" in strategy.judge_play(*question).reason


def test_the_computed_index_does_not_excuse_the_wrong_side_of_ones_own():
    computed = strategy_of()
    own = computed.chart.with_indices([(Spot("hard", 12, 2), Index(Action.STAND, Fraction(6)))])
    strategy = replace(computed, chart=own, full=computed.chart)
    assert not strategy.judge_play(situation_of(strategy, "T,2", "2"), Count(Fraction(5), 52), Action.STAND).correct


def test_depth_excuses_a_play_only_where_a_tray_was_on_show():
    ko = strategy_of(system="ko")
    by_depth = ko.basic.with_indices([(Spot("hard", 12, 2), Index(Action.STAND, Fraction(3)))])
    strategy = replace(ko, chart=ko.basic, by_depth=by_depth)
    hand = situation_of(strategy, "T,2", "2")
    verdicts = [strategy.judge_play(hand, Count(Fraction(6), 104, 0, tray), Action.STAND) for tray in (True, False)]
    assert [each.correct for each in verdicts] == [True, False]
