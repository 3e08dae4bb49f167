import pytest

from tests.history.harm import fill, fill_as_released
from tests.user import User
from trainer.coach.today import plan_data
from trainer.history.store import Store
from trainer.profile.tables import SavedTables

KEYS = ("setup", "appearance", "leniency", "bets", "ramps", "charts", "systems", "last_charts", "tables", "ticks")
PARTS = ("values", "system", "chart", "theme", "hi-lo", "own:A", "passed", "items", "ranking", "gains", "day")


@pytest.mark.parametrize("odd", [None, -7, "own:A", [], [[1]], {"decks": [], "title": 3, "rows": 1, "tags": 2}])
@pytest.mark.parametrize("nested", [False, True])
@pytest.mark.parametrize("released", [False, True])
def test_malformed_settings_give_way_to_the_defaults(tmp_path, odd, nested, released):
    value = dict.fromkeys(PARTS, odd) if nested else odd
    settings = dict.fromkeys((*KEYS, "journal_waiting", "current_ramps", "today.hi-lo", "readiness.hi-lo"), value)
    fill_as_released(tmp_path / "odd", **settings) if released else fill(tmp_path / "odd", [1], **settings)
    with Store(tmp_path / "odd") as store, Store(tmp_path / "new") as new:
        user, usual = User(store), User(new)
        assert (user.settings.setup, user.settings.appearance, user.settings.betting) == (
            usual.settings.setup,
            usual.settings.appearance,
            usual.settings.betting,
        )
        assert user.charts.in_use == usual.charts.in_use
        assert SavedTables(user.settings, store).in_use == ""
        assert plan_data(store, [])
