from dataclasses import replace
from fractions import Fraction

import pytest

from trainer.counting.betting import Betting
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.game.side_bets import parse_pays
from trainer.journal.book import Rate
from trainer.journal.ramp_check import check_ramp
from trainer.lab import words
from trainer.lab.bench import as_built_in
from trainer.lab.by_count import count_rows
from trainer.lab.experiments import with_setup
from trainer.lab.gains import SIDES, gains, without_side_bet
from trainer.lab.leaving import with_best_leaving
from trainer.library import catalog, table_words
from trainer.library.setup import Setup
from trainer.library.side_advice import Purse, advise, why_stake
from trainer.library.sides import sides_for
from trainer.library.table import Table
from trainer.pricing import runs
from trainer.pricing.price import Price
from trainer.profile.options import LabOptions
from trainer.profile.side_choices import going_by, with_bet, with_stake

SETUP = Setup.default().with_values({"table_min": 10})
GAME = Table(SETUP, Betting(Ramp.parse("0:1,2:4,3:8,4:12")), name="Mine")


@pytest.fixture(scope="module")
def price():
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(runs.COMPILER, "wait_for", lambda game, waiting: None)
        yield Price(500_000)


def betting_on(name, stake, second=None, **terms):
    setup = with_stake(replace(SETUP, rules=SETUP.rules.offering(name, **terms)), name, Fraction(stake))
    return replace(GAME, setup=going_by(setup, name, second and catalog.find_system(second)))


def test_a_side_bets_win_is_in_the_hour_the_counts_and_the_journal_and_each_part_is_priced(price):
    table = betting_on("over-13", 25, "crush")
    priced, plain = price(table), price(GAME)
    side = priced.side_win("over-13")
    assert side.mean == pytest.approx(priced.win.mean - plain.win.mean, rel=0.02)
    assert sum(row.win for row in count_rows(priced)) == pytest.approx(priced.win.mean) == Rate.of(priced).win
    assert priced.swing > plain.swing
    assert words.side_share(priced).startswith(f"Over 13 adds {side.text()} an hour.")
    assert words.side_share(plain) == ""
    found = gains(table, price)
    (heading, bet), (_, count) = next(found), next(found)
    assert (heading, bet.title, count.title) == (SIDES, "Over 13", "Your second count, Wong's Crush")
    assert bet.about.startswith("You bet $25 at a true count of +3 or higher by Wong's Crush.")
    assert bet.hourly.mean == pytest.approx(side.mean, rel=0.02)
    assert 0.7 * side.mean < count.hourly.mean < 0.9 * side.mean
    assert table_words.summary(table).endswith("The table offers Over 13. You keep Wong's Crush for Over 13.")


def test_the_safe_stake_keeps_a_safe_game_safe_and_the_journal_blames_a_larger_one(price):
    bankroll = round(1.05 * price(GAME).walk(0).bankroll_for(0.05))
    # One prize of 1000 to 1 would swamp the swings of so short a run.
    terms = {"limit": Fraction(500), "prizes": parse_pays("50/50/25/10/4")}
    advice = advise(betting_on("lucky-ladies", 0, **terms), "lucky-ladies", Purse(bankroll, Fraction(1, 20)))
    safe, wild = (betting_on("lucky-ladies", stake, **terms) for stake in (advice.safe, 500))
    risks = [price(each).walk(bankroll).lifetime_ruin for each in (safe, without_side_bet(safe, "lucky-ladies"), wild)]
    assert risks[0] < risks[1] < 0.05 < risks[2]
    check = check_ramp(wild, bankroll, LabOptions(), None, price)
    assert (check.carried, check.advice.startswith("Without your side bets, it would.")) == (False, True)


@pytest.mark.parametrize(
    ("ramp", "second", "stake"),
    [
        ("0:1,2:4,3:8,4:12", None, 100),
        ("0:1,2:3", None, 30),
        ("0:1,2:8,8:2", None, 20),
        ("0:1,2:4,3:8,4:12", "crush", 10),
        ("0:0,1:2,4:12", "crush", 20),
    ],
)
def test_the_first_stake_is_never_above_the_main_bet(ramp, second, stake):
    table = replace(betting_on("over-13", 0, second, limit=Fraction(100)), betting=Betting(Ramp.parse(ramp)))
    purse = Purse(Fraction(1_000_000), Fraction(1, 20))
    advice = advise(table, "over-13", purse)
    assert advice.safe == stake
    assert why_stake(advice, advice.safe, 100, purse).startswith("Your main bet") == (stake < 100)


def test_insurance_by_a_second_count_is_named_and_needs_no_offer():
    setup = with_bet(SETUP, "insurance")
    assert table_words.side_bets(setup) == "You keep Unbalanced Ten Count (Archer) for insurance."


def test_spanish_21_is_compared_and_left_at_its_own_counts():
    plan = replace(GAME, betting=replace(GAME.betting, tactics=Tactics(leave_below=Fraction(-1))))
    spanish = with_setup(plan, SETUP.with_game("spanish-21"), "Spanish")
    assert (str(spanish.betting.ramp), spanish.betting.tactics.leave_below) == ("-4:1,-2:4,-1:8,0:12", -5)
    tried = []
    with_best_leaving(spanish, lambda table: tried.append(table.betting.tactics.leave_below) or 0)
    assert tried == [None, -4, -5, -6, -7, -8]
    assert table_words.summary(spanish).startswith("Spanish 21. 6 decks")


def test_usual_prizes_that_would_beat_the_house_off_the_top_do_not_join_the_plan_unasked():
    table = replace(GAME, setup=with_bet(SETUP.with_game("spanish-21"), "perfect-pairs"))
    advice = advise(table, "perfect-pairs", Purse(Fraction(20_000), Fraction(1, 20)))
    assert (advice.edge, advice.pays, advice.joins) == ("Player edge 1.74%", True, False)


def test_the_verdict_is_green_only_within_the_accepted_risk_and_with_believable_prizes(price):
    assert words.worth(price(GAME), 0.04, 0.05)[1] == "good"
    assert "risk ruin more often than the 5%" in words.worth(price(GAME), 0.06, 0.05)[0]
    mistyped = betting_on("over-13", 25, prizes=parse_pays("10"))
    assert words.worth(price(mistyped), 0, 0.05)[0].startswith("Check the prizes of Over 13")


def test_a_built_in_game_has_no_side_bet():
    assert sides_for(as_built_in(betting_on("over-13", 25).setup, "double-deck")).wagers == ()


def test_advice_goes_by_the_second_count_that_is_kept_already():
    table = betting_on("over-13", 25, "snyder-over-under")
    table = replace(table, setup=with_bet(table.setup, "under-13"))
    assert "Snyder" in advise(table, "under-13", Purse(Fraction(20_000), Fraction(1, 20))).about_count
