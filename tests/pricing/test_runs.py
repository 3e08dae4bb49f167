import os
from dataclasses import replace
from fractions import Fraction

import pytest

from trainer.counting.betting import Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.library.setup import Setup
from trainer.pricing import cache, runs
from trainer.simulation.game import Errors
from trainer.simulation.results import AtCount, Results

COVER = Tactics(cover=frozenset([CoverRule.AT_MOST_DOUBLE]))


@pytest.fixture(autouse=True)
def empty_cache(tmp_path, monkeypatch):
    monkeypatch.setenv("COUNTROOM_CACHE_DIR", str(tmp_path))


@pytest.fixture
def dealt(monkeypatch):
    """The lengths of the runs that were really dealt, in batches of one round."""
    lengths = []

    def simulate(game, rounds, seed):
        lengths.append(rounds)
        return (Results({0: AtCount(done, 0.1 * done, 1.3 * done)}) for done in range(1, rounds + 1))

    monkeypatch.setattr("trainer.simulation.runner.simulate", simulate)
    monkeypatch.setattr(runs.COMPILER, "wait_for", lambda game, waiting: None)
    return lengths


def game(ramp="0:1,2:4", tactics=Tactics(), chart="", **values):
    return runs.game_for(
        replace(Setup.default().with_values(values), chart=chart), Betting(Ramp.parse(ramp), tactics=tactics)
    )


def place(game):
    return cache.place_of(game, 10, 0)


def test_a_run_is_dealt_once_and_one_cut_short_is_shown_until_it_is_bettered(dealt):
    first = runs.sharpening(game(), 4)
    assert [next(first).rounds, next(first).rounds] == [1, 2]
    first.close()
    assert [each.rounds for each in runs.sharpening(game(), 4)] == [2, 3, 4]
    assert [each.rounds for each in runs.sharpening(game("0:1,3:9", table_min=5), 4)] == [4]
    assert dealt == [4, 4]


def test_whatever_changes_the_deal_has_an_entry_of_its_own(monkeypatch):
    games = [
        game(),
        game(penetration="76%"),
        game(tc_rounding="round"),
        game(chart="basic"),
        game(players=3),
        game(players=3, seat=3),
        game("0:0,2:4", players=3),
        game("0:1,2:2x4"),
        game(tactics=Tactics(Fraction(-1))),
        game(tactics=COVER),
        game("0:1,2:5", COVER),
        game(tactics=COVER, table_max=20),
        replace(game(), errors=Errors(slip_rate=0.01)),
        replace(game(players=3), others=game().strategy.chart),
    ]
    places = {*map(place, games), cache.place_of(game(), 11, 0), cache.place_of(game(), 10, 1)}
    monkeypatch.setattr(cache, "_simulator", lambda: "another")
    assert len(places | {place(game())}) == len(games) + 3


@pytest.mark.parametrize(
    "damage", [lambda _: b"", lambda whole: whole[:-9], lambda whole: whole[:30] + bytes([whole[30] ^ 1]) + whole[31:]]
)
def test_a_damaged_entry_is_dealt_again(dealt, damage):
    whole, path = runs.finished(game(), 10), place(game())
    path.write_bytes(damage(path.read_bytes()))
    assert runs.finished(game(), 10) == whole == cache.read(path)
    assert dealt == [10, 10]


def test_a_cache_that_cannot_be_written_costs_only_time(dealt, tmp_path):
    (tmp_path / "lab").write_text("in the way")
    assert runs.finished(game(), 3).rounds == 3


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
    assert game().strategy.chart.name == "illustrious-18"
    with pytest.raises(InterruptedError):
        game(chart="best-10")
