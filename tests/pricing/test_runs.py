import os
from dataclasses import replace

import pytest

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.pricing import cache, runs
from trainer.pricing.price import price
from trainer.pricing.runs import Deal
from trainer.simulation.game import Errors
from trainer.simulation.results import AtCount, Results


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTROOM_CACHE_DIR", str(tmp_path))


@pytest.fixture
def dealt(monkeypatch):
    """The lengths of the runs that were really dealt, in batches of one round."""
    lengths = []

    def simulate(game, rounds, seed, threads):
        lengths.append(rounds)
        return (Results({0: AtCount(done, 0.1 * done, 1.3 * done)}) for done in range(1, rounds + 1))

    monkeypatch.setattr("trainer.simulation.runner.simulate", simulate)
    monkeypatch.setattr(runs.COMPILER, "wait_for", lambda game, waiting: None)
    return lengths


def table(ramp="0:1,2:4", chart="short-list", **values):
    return Table(replace(Setup.default().with_values(values), chart=chart), Betting(Ramp.parse(ramp)))


def place(table, rounds=10, seed=0, **changes):
    return cache.place_of(table, replace(runs.to_simulate(table), **changes), rounds, seed)


def finished(rounds):
    return price(table(), Deal(rounds)).results


def test_a_run_is_dealt_once_and_one_cut_short_is_shown_until_it_is_bettered(dealt):
    first = runs.dealing(table(), Deal(4))
    assert [next(first).rounds, next(first).rounds] == [1, 2]
    first.close()
    assert [each.rounds for each in runs.dealing(table(), Deal(4))] == [2, 3, 4]
    assert [each.rounds for each in runs.dealing(table("0:1,3:9", table_min=5), Deal(4))] == [4]
    assert dealt == [4, 4]


def test_a_run_that_is_not_cached_neither_reads_nor_writes(dealt):
    finished(3)
    for rounds in (3, 4):
        price(table(), Deal(rounds, cached=False))
    finished(4)
    assert dealt == [3, 3, 4, 4]


def test_whatever_changes_the_deal_has_an_entry_of_its_own(monkeypatch):
    places = [place(table()), place(table(players=3)), place(table(), 11), place(table(), seed=1)]
    places += [place(table(), errors=Errors(slip_rate=0.01))]
    places += [place(table(), strategy=runs.to_simulate(table(chart="basic")).strategy)]
    monkeypatch.setattr(cache, "_simulator", lambda: "another")
    assert len({*places, place(table())}) == len(places) + 1


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda whole: whole[:-9], lambda whole: whole[:30] + bytes([whole[30] ^ 1]) + whole[31:]]
)
def test_a_damaged_entry_is_dealt_again(dealt, damage):
    whole, path = finished(10), place(table())
    path.write_bytes(damage(path.read_bytes()))
    assert finished(10) == whole == cache.read(path)
    assert dealt == [10, 10]


def test_a_cache_that_cannot_be_written_costs_only_time(dealt, tmp_path):
    (tmp_path / "lab").write_text("in the way")
    assert finished(3).rounds == 3


def test_the_entries_least_used_make_room(tmp_path, monkeypatch):
    results, paths = Results({0: AtCount(1, 1, 1)}), [tmp_path / f"{name}.json.gz" for name in "abc"]
    for age, path in enumerate(paths[:2]):
        cache.write(path, results)
        os.utime(path, (age, age))
    monkeypatch.setattr(cache, "MOST_BYTES", 2 * paths[0].stat().st_size)
    cache.read(paths[0])
    cache.write(paths[2], results)
    assert [path.exists() for path in paths] == [True, False, True]


def test_a_book_s_chart_does_not_wait_for_computed_indices(monkeypatch):
    def crossings(rules, system, progress):
        raise InterruptedError

    monkeypatch.setattr(runs.analyses, "known_crossings", lambda rules, system: None)
    monkeypatch.setattr(runs.analyses, "crossings", crossings)
    assert runs.to_simulate(table()).strategy.chart.name == "illustrious-18"
    with pytest.raises(InterruptedError):
        runs.to_simulate(table(chart="best-10"))


@pytest.mark.parametrize("folder", ["simulation/sides", "analysis/side_bets"])
def test_runs_are_named_by_the_source_that_pays_their_side_bets(folder, tmp_path, monkeypatch):
    monkeypatch.setattr(cache, "SOURCE", tmp_path / "simulation")
    before = cache._simulator.__wrapped__()
    (tmp_path / folder).mkdir(parents=True)
    (tmp_path / folder / "changed.py").write_text("PRIZE = 1")
    assert cache._simulator.__wrapped__() != before
