"""The Lab, readiness, the Journal, the pit and `simulate` give one figure for one table, from one run."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest

from tests.readiness.learners import FEW_ROUNDS, bet, fill, learner
from tests.user import User
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.history.journal.entry import JournalEntry
from trainer.history.store import Store
from trainer.journal.book import JournalBook, Rate
from trainer.lab import experiments
from trainer.lab.bench import Lab
from trainer.pit.cover import cover_costs
from trainer.pricing.price import Price, price
from trainer.pricing.runs import SEED, Deal
from trainer.simulation import runner

RAMP = Ramp.parse("1:1,2:2,3:4,4:2x6")
RULE = CoverRule.NO_RAISE_AFTER_LOSS


@pytest.mark.parametrize(("pace", "leave_below"), [(0, None), (80, Fraction(-1))])
def test_every_page_and_command_gives_one_hourly_win(ask, tmp_path, monkeypatch, pace, leave_below):
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", FEW_ROUNDS)
    monkeypatch.setattr("trainer.readiness.estimate.USERS", 20)
    with Store(tmp_path) as store:
        settings = User(store).settings
        settings.set_setup(settings.setup.with_values({"players": 2}))
        settings.set_betting(Betting(RAMP, BetOptions(Fraction(25)), Tactics(leave_below, frozenset([RULE]))))
        settings.set_lab_options(replace(settings.lab_options, rounds_per_hour=pace))
        bets = [bet(level, RAMP.units(level), RAMP, unit=25) for level in [*range(-1, 4)] * 6]
        fill(store, [row for row in learner() if row[0] != "bet"] + bets)
        lab, book = Lab(settings, store), JournalBook(settings, store)
        lab.tables.save("Home")
        worth = price(lab.trial, Deal(FEW_ROUNDS))
        win = pytest.approx(worth.win.mean)

        uncovered = Price(FEW_ROUNDS)(lab.trial.with_tactics(cover=frozenset())).win.mean
        assert uncovered - cover_costs(settings.table, Price(FEW_ROUNDS))[RULE].mean == win

        book.save(JournalEntry(date=date(2026, 3, 1), game="Home", hours=Fraction(1), result=Fraction(0)))
        with monkeypatch.context() as patch:
            patch.setattr(runner, "simulate", None)  # the Lab's run serves
            assert Price(FEW_ROUNDS)(experiments.chosen(lab, f"{experiments.SAVED}Home", "Home")).win.mean == win
            [waiting] = book.waiting()
            book.settle(waiting, Rate.of(price(book.table_of(waiting), Deal(FEW_ROUNDS))))
        assert store.journal()[0].expected == win

    assert ask(f"readiness --data-dir '{tmp_path}'")["perfect_per_hour"] == win
    plan = f"--ramp {RAMP} --cover {RULE} --set players=2 --set seat=4"
    plan += "" if leave_below is None else f" --leave-below {leave_below}"
    in_units = ask(f"simulate --rounds {FEW_ROUNDS} --seed {SEED} {plan}")["win_per_100"]
    assert in_units / 100 * 25 * (pace or worth.hour.rounds) == win
