"""Whatever we export, we import."""

from datetime import datetime

import pytest

from tests.history.answers import answer
from tests.history.own_items import charts
from trainer.history import statistics, transfer
from trainer.history.filters import EVERYTHING
from trainer.history.records import Entry
from trainer.history.store import Store

CLOCKS = ["1601-01-01T00:00Z", "1969-12-31T16:00-08:00", "1970-01-01T00:00Z", "2262-04-12T00:00Z", "9999-01-01T00:00Z"]


@pytest.fixture
def stores(tmp_path):
    with Store(tmp_path / "here") as here, Store(tmp_path / "there") as there:
        yield here, there


@pytest.mark.parametrize("name", ["all.countroom", "all.jsonl", "all.csv"])
def test_any_clock_and_any_name_of_a_system(stores, tmp_path, name):
    here, there = stores
    times = map(datetime.fromisoformat, CLOCKS)
    answers = [answer(number, time=time, system="My\xa0count") for number, time in enumerate(times)]
    here.add_all(map(Entry, answers))
    transfer.export_history(here, tmp_path / name)
    transfer.import_file(there, tmp_path / name)
    assert there.answers() == answers
    assert statistics.overall(there, EVERYTHING).answers == len(CLOCKS)


@pytest.mark.parametrize("name", ["all.countroom", "all.jsonl"])
def test_more_own_charts_than_fit_on_a_line(stores, tmp_path, name):
    here, there = stores
    here.add(answer())
    here.set_setting(
        "charts", {name: data | {"x": "H" * 40_000} for name, data in charts(*map(str, range(60))).items()}
    )
    transfer.export_history(here, tmp_path / name)
    transfer.import_file(there, tmp_path / name)
    assert there.settings() == here.settings()
