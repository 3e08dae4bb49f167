from fractions import Fraction

import pytest

from tests.user import User
from trainer.drills.registry import DRILLS
from trainer.history.store import Store
from trainer.library import catalog, charts
from trainer.profile.side_choices import going_by, with_stake


def test_a_drill_borrows_its_game_and_leaves_the_user_s_alone(tmp_path):
    with Store(tmp_path) as store:
        user = User(store)
        user.systems.choose("ko")
        before = user.settings.setup
        strategy = user.runs.start(DRILLS["switch"]).practice.strategy
        assert (strategy.rules.variant, strategy.system.name) == ("switch", "ko")
        assert User(store).settings.setup == user.settings.setup == before


@pytest.mark.parametrize("drill", ["bets", "ace-side-count"])
def test_a_drill_that_needs_no_chart_has_the_side_plan_before_the_indices_are_known(tmp_path, drill):
    with Store(tmp_path) as store:
        user = User(store)
        setup = user.settings.setup.with_values({"decks": 7, "double_on": "10-11", "side_bets": "over-13"})
        second = catalog.second_systems()["snyder-over-under"]
        user.settings.set_setup(going_by(with_stake(setup, "over-13", Fraction(5)), "over-13", second))
        sides = user.runs.start(DRILLS[drill]).practice.strategy.sides
        assert ([wager.offer.name for wager in sides.wagers], sides.second) == (["over-13"], second)
        assert not charts.is_ready(user.settings.setup)
