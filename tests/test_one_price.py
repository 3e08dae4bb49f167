"""The Lab, Compare, Risk, readiness, the Journal, the pit and `simulate` give one figure for one table."""

from datetime import date
from fractions import Fraction

import pytest

from tests.readiness.learners import FEW_ROUNDS, bet, fill, learner
from tests.user import User
from trainer.base.money import estimate_text
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.history.journal.entry import JournalEntry
from trainer.history.store import Store
from trainer.journal.book import JournalBook, Rate
from trainer.lab import experiments
from trainer.lab.bench import Lab
from trainer.lab.words import chance
from trainer.library.timing import Timing
from trainer.pit.cover import cover_costs
from trainer.pricing.price import Price, price
from trainer.pricing.runs import SEED, Deal
from trainer.simulation import runner
from trainer.simulation.risk import Walk
from trainer.ui.lab.bankroll import BankrollTab
from trainer.ui.lab.worth import WorthTab

RAMP = Ramp.parse("1:1,2:2,3:4,4:2x6")
RULE = CoverRule.NO_RAISE_AFTER_LOSS


def joins(was_playing, answer):
    question = {"playing": was_playing, "line": 0 if was_playing else 2}
    return [("join", question, answer, answer)] * 10


@pytest.mark.parametrize(
    ("timing", "counts", "flags"),
    [
        (Timing(), {}, ""),
        (Timing(80), {"leave_below": -1}, "--rounds-per-hour 80 --leave-below -1"),
        (
            Timing(0, "machine", 5),
            {"enter_at": 2, "exit_below": 0, "leave_below": -1},
            "--shuffle-seconds 30 --move-minutes 5 --enter-at 2 --exit-below 0 --leave-below -1",
        ),
    ],
)
def test_every_page_and_command_gives_one_hourly_win(ask, tmp_path, monkeypatch, qtbot, timing, counts, flags):
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", FEW_ROUNDS)
    monkeypatch.setattr("trainer.readiness.estimate.PLAYERS", 20)
    with Store(tmp_path) as store:
        settings = User(store).settings
        settings.set_setup(settings.setup.with_values({"players": 2}))
        tactics = Tactics(cover=frozenset([RULE]), **{key: Fraction(count) for key, count in counts.items()})
        settings.set_betting(Betting(RAMP, BetOptions(Fraction(25)), tactics))
        settings.set_timing(timing)
        bets = [bet(level, RAMP.units(level), RAMP, unit=25) for level in [*range(-1, 4)] * 6]
        fill(store, [row for row in learner() if row[0] != "bet"] + bets + joins(False, "in") + joins(True, "out"))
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

        worth_tab, risk_tab = WorthTab(lab), BankrollTab(lab)
        for tab in (worth_tab, risk_tab):
            qtbot.addWidget(tab)
            tab.display(worth)
        assert worth_tab.hourly.figure.text() == estimate_text(worth.win.mean, signed=True)

    assert ask(f"readiness --data-dir '{tmp_path}'")["perfect_per_hour"] == win
    plan = f"--ramp {RAMP} --cover {RULE} --set players=2 --set seat=4 {flags}"
    found = ask(f"simulate --rounds {FEW_ROUNDS} --seed {SEED} {plan}")
    assert 25 * found["win_per_hour"] == win
    # Risk goes by the same hour: the trip's 16 of them, and $2,000.
    an_hour = Walk(2000, 25 * found["win_per_hour"], 25 * found["sd_per_hour"])
    assert risk_tab.trip.figure.text() == chance(an_hour.trip_ruin(16))
