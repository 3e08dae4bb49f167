from dataclasses import replace
from fractions import Fraction

import pytest

from tests.user import User
from trainer.counting.ramp import Ramp
from trainer.history.store import Store
from trainer.lab.bench import Lab
from trainer.lab.earnings import Earnings
from trainer.library.charts import usual_ramp
from trainer.simulation.results import AtCount, Groups, Results

STEEP = Ramp.parse("0:1,2:16")


@pytest.fixture
def user(tmp_path):
    with Store(tmp_path) as store:
        yield User(store)


@pytest.fixture
def lab(user):
    made = Lab(user.settings, user.store)
    user.settings.plan_on_trial = made.plan_to_keep
    return made


def test_a_saved_table_is_tried_whole_and_adopted_with_its_edits(user, lab):
    settings = user.settings
    lab.tables.save("Home")
    user.systems.choose("ko")
    settings.set_setup(settings.setup.with_values({"decks": 2, "players": 3}))
    lab.tables.save("Away")
    away = settings.setup, settings.betting
    lab.tables.choose("Home")
    lab.follow_settings()
    lab.try_table("Away")
    assert (lab.setup.rules, lab.setup.system, lab.betting, lab.pace) == (away[0].rules, away[0].system, away[1], 105)
    assert lab.tables.in_use == "Home"
    lab.try_rules(replace(lab.setup.rules, players=2))
    lab.try_out(STEEP, Fraction(25))
    tried = lab.setup.rules, lab.setup.system, lab.betting
    assert lab.adopt() == ""
    assert (settings.setup.rules, settings.setup.system, settings.betting) == tried
    assert (lab.tables.names, lab.tables.in_use, lab.on_trial) == (["Away", "Home"], "Away", False)


def test_an_unbalanced_count_takes_the_usual_ramp_of_the_decks_on_trial(user, lab):
    user.systems.choose("ko")
    lab.follow_settings()
    six = lab.setup.rules
    lab.try_rules(replace(six, decks=2))
    assert lab.betting.ramp == usual_ramp(lab.setup) != user.settings.betting.ramp
    lab.try_rules(six)
    assert not lab.on_trial


def test_an_edited_plan_outlasts_a_change_of_rules_in_settings_and_an_unedited_one_follows(user, lab):
    settings = user.settings
    user.systems.choose("ko")
    lab.follow_settings()
    settings.set_setup(settings.setup.with_values({"decks": 2}))
    lab.follow_settings()
    assert not lab.on_trial
    lab.try_out(STEEP, Fraction(25))
    settings.set_setup(settings.setup.with_values({"players": 2}))
    lab.follow_settings()
    assert (lab.setup, lab.betting.ramp) == (settings.setup, STEEP)


def test_the_gap_in_money_leaves_out_the_luck_that_two_runs_share():
    won = [(-1) ** group * 10.0 + 1 for group in range(40)]
    results = Results({0: AtCount(4000, 40, 5200)}, groups=Groups.from_data([[100] * 40, [[0, won]], [0] * 40]))
    slow, fast = (Earnings(results, Ramp(), 10, pace) for pace in (100, 150))
    assert fast.more_than(slow) == pytest.approx((5, slow.error / 2))


def test_rules_on_trial_outlast_a_change_of_chart(user, lab):
    lab.try_rules(replace(lab.setup.rules, players=4))
    user.charts.choose("basic")
    lab.follow_settings()
    assert (lab.setup.rules.players, lab.setup.chart) == (4, "basic")
