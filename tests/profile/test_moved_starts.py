from fractions import Fraction

import pytest

from tests.history.harm import fill
from trainer.counting.ramp import Ramp
from trainer.history.store import Store
from trainer.profile.settings import Settings

CHART = {
    "name": "own:Mine",
    "title": "Mine",
    "system": "kiss-2",
    "rows": {"hard 16": "S S S S S H H H H H"},
    "indices": ["hard 16 v T: stand >= -1 running"],
    "insurance": "insure >= 4 running",
}


@pytest.mark.parametrize(
    ("system", "decks", "old_start"),
    [("kiss-2", 6, -12), ("kiss-3", 8, -16), ("kiss-3", 6, 9), ("reko", 5, -20), ("ko", 6, -20), ("hi-lo", 6, 0)],
)
def test_an_old_ramp_rises_as_far_above_the_start_as_it_did(tmp_path, system, decks, old_start):
    fill(tmp_path, (), setup={"system": system, "values": {"decks": decks}}, ramps={system: "-2:1,3:8"})
    with Store(tmp_path) as store:
        settings = Settings(store)
        start = settings.setup.system.initial_count(decks)
        assert [count - start for count, _ in settings.betting.ramp.steps] == [-2 - old_start, 3 - old_start]


def test_a_ramp_saved_now_is_never_moved(tmp_path):
    fill(tmp_path, (), setup={"system": "kiss-2"}, ramps={"kiss-2": "-2:1,3:8"})
    with Store(tmp_path) as store:
        Settings(store).set_ramp(Ramp.parse("-2:1,3:8"))
        assert Settings(store).betting.ramp == Ramp.parse("-2:1,3:8")


def test_an_old_chart_is_moved_once(tmp_path):
    fill(tmp_path, (), setup={"system": "kiss-2", "chart": "own:Mine"}, charts={"own:Mine": CHART})
    with Store(tmp_path) as store:
        for _ in range(2):
            chart = Settings(store).setup.chart
            assert ([index.value for _, index in chart.indices()], chart.insurance.value) == ([20], Fraction(25))
