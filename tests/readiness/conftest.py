import pytest

from tests.readiness.learners import RAMP
from tests.user import User
from trainer.history.store import Store
from trainer.library.setup import Setup


@pytest.fixture
def few_players(monkeypatch):
    monkeypatch.setattr("trainer.readiness.estimate.PLAYERS", 40)
    monkeypatch.setattr("trainer.readiness.estimate._PLAYERS_FOR_A_SKILL", 8)
    monkeypatch.setattr("trainer.readiness.carrying._PLAYERS", 20)


@pytest.fixture
def user(tmp_path, few_players):
    with Store(tmp_path) as store:
        made = User(store)
        made.settings.set_setup(Setup.default())
        made.settings.set_ramp(RAMP)
        yield made
