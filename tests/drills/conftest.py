import pytest

from tests.drills.driver import Driver
from trainer.drills.registry import DRILLS
from trainer.drills.table.play import TABLE
from trainer.history.store import Store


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
