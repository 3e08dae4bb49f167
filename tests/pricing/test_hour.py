from dataclasses import replace

import pytest

from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.history.store import Store
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.pricing.hour import Hour, usual_pace
from trainer.profile.settings import Settings


@pytest.mark.parametrize(
    ("rules", "ramp", "least", "most"),
    [
        ({}, "0:1", 210, 210),
        ({"players": 4}, "0:1", 84, 84),
        ({"players": 7}, "0:1,2:2x4", 52, 53),  # there is no room for the second hand
        ({"players": 3, "boxes": 2}, "0:1", 84, 84),
        ({"variant": "switch"}, "0:1", 140, 140),
        ({}, "0:2x1", 140, 140),
        ({}, "0:1,2:2x4", 192, 198),  # about one round in six has two hands
        ({}, "0:0,1:1", 210, 210),
        ({"players": 2}, "0:0,1:1", 180, 190),
        ({"shuffler": "continuous"}, "0:1,2:2x4", 210, 210),
    ],
)
def test_a_round_takes_as_long_as_its_hands(rules, ramp, least, most):
    assert least <= usual_pace(Table(Setup.default().with_values(rules), Betting(Ramp.parse(ramp)))) <= most


def test_a_saved_figure_is_kept_and_saving_another_option_fixes_none(tmp_path):
    with Store(tmp_path) as store:
        settings = Settings(store)
        settings.set_lab_options(replace(settings.lab_options, trip_hours=5))
        settings.set_setup(settings.setup.with_values({"players": 5}))
        assert Hour.at(Settings(store).table).rounds == 70
        store.set_setting("lab", {"rounds_per_hour": 80})
        assert Hour.at(Settings(store).table).rounds == 80
