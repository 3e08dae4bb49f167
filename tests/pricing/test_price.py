from dataclasses import replace
from fractions import Fraction
from statistics import mean, stdev

import pytest

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.library.timing import Timing
from trainer.pricing import runs
from trainer.pricing.price import Priced, sharpening_answers
from trainer.simulation.results import AtCount, Groups, Results

TABLE = Table(Setup.default().with_values({"table_max": 2000}), Betting(Ramp.parse("0:1,2:4,3:8,4:12")), Timing(100))


def test_an_hour_wins_its_rounds_at_the_bets_that_the_table_allows():
    results = Results({0: AtCount(300, -3, 300), 4: AtCount(100, 2, 100)})
    priced = Priced(TABLE.with_rules(table_min=Fraction(20), table_max=Fraction(100)), results)
    assert priced.win.mean == pytest.approx(100 * (20 * -3 + 100 * 2) / 400)
    assert priced.swing == pytest.approx(10 * ((300 * 20**2 + 100 * 100**2) / 400 - 0.35**2) ** 0.5)


def test_the_gap_in_money_leaves_out_the_luck_that_two_runs_share():
    won = [(-1) ** group * 10.0 + 1 for group in range(40)]
    results = Results({0: AtCount(4000, 40, 5200)}, groups=Groups.from_data([[100] * 40, [[0, won]], [0] * 40, []]))
    slow, fast = (Priced(replace(TABLE, timing=Timing(pace)), results) for pace in (100, 150))
    assert (fast.beats(slow).mean, fast.beats(slow).error) == pytest.approx((5, slow.win.error / 2))


def test_the_error_of_a_gap_is_honest_where_units_and_paces_differ(monkeypatch):
    from trainer.simulation.runner import encode, final

    deeper = (
        replace(TABLE, timing=Timing(80))
        .with_ramp(TABLE.betting.ramp, Fraction(15))
        .dealt_with(penetration=Fraction(4, 5))
    )
    games = [(each, runs.to_simulate(each)) for each in (deeper, TABLE)]
    encoded = {id(game): encode(game) for _, game in games}
    monkeypatch.setattr("trainer.simulation.runner.encode", lambda game: encoded[id(game)])
    pairs = [[Priced(each, final(game, 10_000, seed, 1)) for each, game in games] for seed in range(60)]
    gaps = [first.beats(second) for first, second in pairs]
    assert 0.75 < stdev(gap.mean for gap in gaps) / mean(gap.error for gap in gaps) < 1.3
    assert mean(gap.error for gap in gaps) < 0.7 * mean(first.win.error for first, _ in pairs)


def test_answers_sharpen_part_by_part_up_to_the_rounds_asked_for(monkeypatch):
    monkeypatch.setattr("trainer.pricing.price.Price", lambda rounds, report: rounds)
    answers = list(sharpening_answers(lambda rounds: [rounds] * 2, 30_000_000, runs.unreported))
    assert answers == [[2_000_000], [2_000_000] * 2, [30_000_000, 2_000_000], [30_000_000] * 2]
