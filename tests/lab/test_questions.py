from dataclasses import replace
from fractions import Fraction

import pytest

from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.lab import words
from trainer.lab.best_plan import best_plan, best_ramp, plan_and_costs, start_of_two_hands, two_hands_from
from trainer.lab.experiments import at_its_own_leaving
from trainer.lab.gains import surrender_gain
from trainer.library import charts, table_words
from trainer.library.carrying import carried_over
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.library.timing import Timing
from trainer.pit.cover import cover_costs
from trainer.pricing import runs
from trainer.pricing.price import Hourly, Price
from trainer.simulation.proposal import Outlook, Terms

SETUP = Setup.default().with_values({"table_min": 10, "table_max": 2000})
GAME = Table(SETUP, Betting(Ramp.parse("0:1,2:4,3:8,4:12")), name="Mine")
TERMS = Terms(20_000, 0.05, Fraction(120))


@pytest.fixture(scope="module")
def price():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs.COMPILER, "wait_for", lambda game, waiting: None)
        yield Price(500_000)


def test_cover_costs_the_gap_in_the_win_and_surrender_is_worth_the_same_to_all(price):
    rule = CoverRule.NO_RAISE_AFTER_LOSS
    kept = GAME.with_tactics(cover=frozenset([rule]))
    cost = cover_costs(GAME, price)[rule]
    assert cost.is_clear
    assert cost.mean == pytest.approx(price(GAME).win.mean - price(kept).win.mean)
    basic = replace(SETUP, chart=charts.BASIC)
    setups = basic, basic.with_values({"surrender": "late"}), replace(basic, chart=charts.listed_chart(basic))
    without, offered, own_chart = (surrender_gain(replace(GAME, setup=each), price) for each in setups)
    assert without.hourly == offered.hourly
    assert own_chart.hourly.mean > 2 * own_chart.hourly.error


def test_a_gap_within_its_error_is_called_that(price):
    assert words.effect(Hourly(-1.9, 1))[0] == "Within its error"
    good = replace(GAME, name="Good").dealt_with(players=2)
    bad = replace(good, name="Bad", bad_company=True)
    assert words.winner([price(good), price(bad)]).startswith("There is no clear difference")
    themselves = replace(GAME, setup=replace(SETUP, chart=runs.to_simulate(bad).others))
    assert words.winner([price(themselves), price(GAME)]).startswith("“Mine” beats")


def test_the_best_ramp_keeps_its_constraints_and_says_what_each_costs(price):
    tactics = Tactics(cover=frozenset([CoverRule.NO_RAISE_AFTER_LOSS]))
    game = replace(GAME, betting=Betting(two_hands_from(Fraction(2)), tactics=tactics)).with_rules(players=2)
    plan, *costs = plan_and_costs(game, replace(TERMS, bankroll=40_000, may_leave=True), price)
    results, table = plan.priced.results, plan.priced.table
    ramp, leave_below = table.betting.ramp, table.betting.tactics.leave_below
    assert (results.covered_ramp.steps, min(results.by_count), results.hands_at(2)) == (ramp.steps, leave_below, 2)
    assert (start_of_two_hands(ramp), ramp.units(20), table.top_bet, plan.outlook) == (2, 6, 120, Outlook.GOOD)
    effects = {each.title: words.effect(each.hourly)[0] for each in costs}
    assert effects.pop(f"Leaving below −{-leave_below}") == "Gains"
    assert effects.pop("Two hands from +2") != "Gains"  # they share the top bet, and take longer
    assert effects == dict.fromkeys(
        ["A top bet of $120", "Never sitting a round out", "Never raise the bet after a loss"], "Costs"
    )


def test_the_longer_a_move_takes_the_later_the_best_plan_leaves(price):
    terms = replace(TERMS, bankroll=10**6, may_leave=True)
    tables = [replace(GAME, timing=Timing(move_minutes=minutes)) for minutes in (0, 3, 60)]
    free, usual, slow = (best_plan(table, terms, price).priced for table in tables)
    counts = [each.table.betting.tactics.leave_below for each in (free, usual, slow)]
    assert counts[0] == 0 > counts[1]
    assert counts[2] is None or counts[2] < counts[1] - 2
    others = (best_ramp(GAME.with_tactics(leave_below=count), terms, price) for count in (None, 0, -1, -2, -3))
    assert not any(each.priced.win.clearly_above(usual.win) for each in others)
    assert best_plan(usual.table, replace(terms, may_leave=False), price).priced.hour.moves == 0


def test_a_plan_is_not_priced_on_the_rounds_that_chose_it(price):
    assert price.to_choose(GAME).results != price(GAME).results


@pytest.mark.parametrize("rules", [{"players": 1}, {"players": 3, "mid_shoe_entry": False}])
def test_no_sitting_out_is_proposed_where_it_cannot_be_done(price, rules):
    plan = best_plan(GAME.with_rules(**rules), replace(TERMS, sit_out=True), price)
    assert plan.priced.figures.played_share == 1


def test_a_ramp_that_is_riskier_than_it_was_chosen_to_be_gives_way_to_a_safer_one(price, monkeypatch):
    terms, game, choose = replace(TERMS, bankroll=25_000, top_bet=Fraction(500)), GAME, price.to_choose
    monkeypatch.setattr(price, "to_choose", lambda table: choose(table.dealt_with(blackjack_pays=Fraction(8, 5))))
    safer = best_plan(game, terms, price)
    monkeypatch.setattr("trainer.lab.best_plan._MOST_TRIES", 1)
    first = best_plan(game, terms, price)
    assert (first.outlook, safer.outlook) == (Outlook.SHORT, Outlook.GOOD)
    risks = [plan.priced.walk(terms.bankroll).lifetime_ruin for plan in (safer, first)]
    assert 0.01 < risks[0] <= terms.risk < risks[1]


def test_a_summary_names_the_hands_and_the_count_to_leave_at():
    betting = Betting(Ramp.parse("0:1,3:10,4:2x8"), BetOptions(Fraction(25)), tactics=Tactics(Fraction(-1)))
    said = table_words.summary(replace(GAME, betting=betting))
    assert said.endswith("Hi-Lo, betting $25 up to 2 hands of $200. You leave below −1.")


def test_no_second_hand_is_proposed_at_a_full_table(price):
    full = Table(SETUP.with_values({"players": 7}), Betting(two_hands_from(Fraction(2))))
    assert not best_plan(full, TERMS, price).priced.table.betting.ramp.hands


@pytest.mark.parametrize("system", ["zen", "ko", "red-7", "hi-opt-2", "kiss-3"])
def test_a_plan_carried_to_another_system_bets_as_much_and_leaves_sensibly(price, system):
    plan = Betting(Ramp.parse("0:1,2:2x4,4:2x12"), tactics=Tactics(Fraction(-1)))
    own, setup = (replace(each, chart=charts.BASIC) for each in (SETUP, SETUP.with_system(system)))
    carried = carried_over(plan, own, setup)
    assert [units for _, units in carried.ramp.steps] == [1, 4, 12]
    assert carried.tactics.leave_below < setup.opening_level
    staying = [price(Table(*each).with_tactics(leave_below=None)) for each in ((own, plan), (setup, carried))]
    assert staying[1].figures.average_bet == pytest.approx(staying[0].figures.average_bet, rel=0.12)
    leaving = price(at_its_own_leaving(Table(setup, carried), price))
    assert leaving.win.clearly_above(staying[1].win)
    assert leaving.table.betting.tactics.leave_below <= setup.opening_level


def test_a_plan_that_plays_off_the_top_does_so_in_any_system_and_shoe():
    plan = Betting(Ramp.parse("-2:0,-1:1,2:4"), tactics=Tactics(Fraction(-1), enter_at=0, exit_below=-1))
    ko = SETUP.with_system("ko")
    in_ko, two_decks = carried_over(plan, SETUP, ko), ko.with_values({"decks": 2})
    assert not Table(ko, in_ko).deals_to_nobody
    assert not Table(two_decks, carried_over(in_ko, ko, two_decks)).deals_to_nobody
    assert carried_over(plan, SETUP, SETUP.with_values({"decks": 2})) == plan
