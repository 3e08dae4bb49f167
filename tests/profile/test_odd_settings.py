import pytest

from tests.history.harm import fill
from tests.user import User
from trainer.coach.today import plan_data
from trainer.history.store import Store
from trainer.profile.rule_sets import RuleSets

KEYS = ("setup", "appearance", "leniency", "bets", "ramps", "charts", "systems", "last_charts", "rule-sets")
PARTS = ("values", "system", "chart", "theme", "hi-lo", "own:A", "passed", "items", "ranking", "gains", "day")


@pytest.mark.parametrize("odd", [None, -7, "own:A", [], [[1]], {"decks": [], "title": 3, "rows": 1, "tags": 2}])
@pytest.mark.parametrize("nested", [False, True])
def test_malformed_settings_give_way_to_the_defaults(tmp_path, odd, nested):
    value = dict.fromkeys(PARTS, odd) if nested else odd
    fill(tmp_path / "odd", [1], **dict.fromkeys((*KEYS, "today.hi-lo", "readiness.hi-lo"), value))
    with Store(tmp_path / "odd") as store, Store(tmp_path / "new") as new:
        user, usual = User(store), User(new)
        assert (user.settings.setup, user.settings.appearance, user.settings.betting) == (
            usual.settings.setup,
            usual.settings.appearance,
            usual.settings.betting,
        )
        assert user.charts.in_use == usual.charts.in_use
        assert RuleSets(store).matching(user.settings.setup) == []
        assert plan_data(store, [])
