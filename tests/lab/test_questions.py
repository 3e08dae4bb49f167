from dataclasses import replace
from fractions import Fraction

import pytest

from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.lab import words
from trainer.lab.best_plan import best_plan, plan_and_costs, start_of_two_hands, two_hands_from
from trainer.lab.experiments import carried_over
from trainer.lab.gains import surrender_gain
from trainer.library import charts
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.pit.cover import cover_costs
from trainer.pricing import runs
from trainer.pricing.price import Hourly, Price
from trainer.simulation.proposal import Outlook, Terms

SETUP = Setup.default().with_values({"table_min": 10, "table_max": 2000})
GAME = Table(SETUP, Betting(Ramp.parse("0:1,2:4,3:8,4:12")), name="Mine")
TERMS = Terms(20_000, 0.05, Fraction(10), Fraction(2000), 12)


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
    tactics = Tactics(Fraction(-1), frozenset([CoverRule.NO_RAISE_AFTER_LOSS]))
    game = replace(GAME, betting=Betting(two_hands_from(Fraction(2)), tactics=tactics))
    plan, *costs = plan_and_costs(game, replace(TERMS, spread=6), price)
    results, ramp = plan.priced.results, plan.priced.table.betting.ramp
    assert (results.covered_ramp.steps, min(results.by_count), results.hands_at(2)) == (ramp.steps, -1, 2)
    assert (start_of_two_hands(ramp), ramp.units(20), plan.outlook) == (2, 6, Outlook.GOOD)
    effects = {each.title: words.effect(each.hourly)[0] for each in costs}
    assert effects.pop("Leaving at -2 or below".replace("-", "−")) == "Gains"
    assert effects.pop("Two hands from +2") != "Costs"
    assert effects == dict.fromkeys(
        ["A top bet of 6 units", "Never sitting a round out", "Never raise the bet after a loss"], "Costs"
    )


def test_a_ramp_that_cover_makes_too_risky_gives_way_to_a_safer_one(price, monkeypatch):
    terms = replace(TERMS, bankroll=25_000)
    game = GAME.with_tactics(cover=frozenset([CoverRule.NO_CUT_AFTER_WIN]))
    safer = best_plan(game, terms, price)
    monkeypatch.setattr("trainer.lab.best_plan._MOST_TRIES", 1)
    first = best_plan(game, terms, price)
    assert (first.outlook, safer.outlook) == (Outlook.SHORT, Outlook.GOOD)
    risks = [plan.priced.walk(terms.bankroll).lifetime_ruin for plan in (safer, first)]
    assert 0.01 < risks[0] <= terms.risk < risks[1]


def test_a_summary_names_the_hands_and_the_count_to_leave_at():
    betting = Betting(Ramp.parse("0:1,3:10,4:2x8"), BetOptions(Fraction(25)), tactics=Tactics(Fraction(-1)))
    said = words.summary(replace(GAME, betting=betting))
    assert said.endswith("Hi-Lo, betting $25 up to 2 hands of $200. You leave at −2.")


def test_no_second_hand_is_proposed_at_a_full_table(price):
    full = Table(SETUP.with_values({"players": 7}), Betting(two_hands_from(Fraction(2))))
    assert not best_plan(full, TERMS, price).priced.table.betting.ramp.hands


def test_a_plan_is_carried_to_the_counts_of_another_system():
    plan = Betting(Ramp.parse("0:1,2:2x4,4:2x12"), tactics=Tactics(Fraction(-1)))
    zen, ko = (carried_over(plan, SETUP, SETUP.with_system(name)) for name in ("zen", "ko"))
    assert (str(zen.ramp), zen.tactics.leave_below) == ("3:1,4:2x4,7:2x12", -2)  # its tags are 1.8 times as wide
    assert [units for _, units in ko.ramp.steps] == [1, 4, 12]
    assert abs(ko.ramp.steps[-1][0] - 4) <= 1  # KO's pivot is a true count of +4 at any depth
    assert carried_over(plan, SETUP, SETUP.with_values({"decks": 2})) == plan
