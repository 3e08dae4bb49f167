import pytest

from tests.drills.driver import Driver
from trainer.drills.registry import DRILLS
from trainer.drills.table import check_out
from trainer.drills.table.play import TABLE
from trainer.history.store import Store


@pytest.fixture(autouse=True)
def short_check_outs(monkeypatch):
    """They last only as long as their options say. `table/test_steering.py` deals whole ones."""
    monkeypatch.setattr(check_out, "shoes_needed", lambda *_: 1)
    monkeypatch.setattr(check_out, "MOST_OVERTIME", 0)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data") as opened:
        yield opened


@pytest.fixture
def begin(store):
    """Starts a drill, or the table, by its name."""

    def start(name, setup=None, **options):
        return Driver(TABLE if name == TABLE.name else DRILLS[name], store, setup, **options)

    return start
