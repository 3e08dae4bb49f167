from dataclasses import replace
from fractions import Fraction

import pytest

from tests.user import User
from trainer.base.errors import InputError
from trainer.base.options import with_values
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.history.store import Store
from trainer.lab import experiments
from trainer.lab.bench import Lab
from trainer.library.charts import listed_chart, usual_ramp
from trainer.library.timing import Timing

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
    settings.set_timing(Timing(105))
    lab.tables.save("Away")
    away = settings.setup, settings.betting
    lab.tables.choose("Home")
    lab.follow_settings()
    lab.try_table("Away")
    assert (lab.trial.setup.rules, lab.trial.setup.system, lab.trial.betting, lab.trial.timing) == (
        away[0].rules,
        away[0].system,
        away[1],
        Timing(105),
    )
    assert lab.tables.in_use == "Home"
    lab.try_rules(replace(lab.trial.setup.rules, players=2))
    lab.trial = lab.trial.with_ramp(STEEP, Fraction(25))
    tried = lab.trial.setup.rules, lab.trial.setup.system, lab.trial.betting
    assert lab.adopt() == ""
    assert (settings.setup.rules, settings.setup.system, settings.betting) == tried
    assert (lab.tables.names, lab.tables.in_use, lab.on_trial) == (["Away", "Home"], "Away", False)


def test_an_unbalanced_count_takes_the_usual_ramp_of_the_decks_on_trial(user, lab):
    user.systems.choose("ko")
    lab.follow_settings()
    six = lab.trial.setup.rules
    lab.try_rules(replace(six, decks=2))
    assert lab.trial.betting.ramp == usual_ramp(lab.trial.setup) != user.settings.betting.ramp
    lab.try_rules(six)
    assert not lab.on_trial


def test_an_edited_plan_outlasts_a_change_of_rules_in_settings_and_an_unedited_one_follows(user, lab):
    settings = user.settings
    user.systems.choose("ko")
    lab.follow_settings()
    settings.set_setup(settings.setup.with_values({"decks": 2}))
    lab.follow_settings()
    assert not lab.on_trial
    lab.trial = lab.trial.with_ramp(STEEP, Fraction(25))
    settings.set_setup(settings.setup.with_values({"players": 2}))
    lab.follow_settings()
    assert (lab.trial.setup, lab.trial.betting.ramp) == (settings.setup, STEEP)


def test_a_pace_is_tried_and_adopted_for_one_table_alone(user, lab):
    lab.tables.save("Away")
    lab.tables.save("Home")
    lab.follow_settings()
    lab.trial = replace(lab.trial, timing=Timing(60))
    user.settings.set_ramp(STEEP)
    lab.follow_settings()
    assert (lab.on_trial, lab.trial.timing, user.settings.table.timing) == (True, Timing(60), Timing())
    lab.adopt()
    lab.tables.save("Home")
    assert [lab.tables.opened(name).timing for name in ("Home", "Away")] == [Timing(60), Timing()]


def test_a_change_of_rules_says_when_it_sets_an_own_chart_aside_and_brings_it_back(user, lab):
    settings, told = user.settings, []
    settings.announce = told.append
    user.charts.save(replace(listed_chart(settings.setup), name="", title="Mine"))
    lab.follow_settings()
    own = settings.setup.rules
    assert lab.try_rules(replace(own, players=3)) == ""
    assert "Mine was made for another game" in lab.try_rules(replace(own, hit_soft_17=True))
    assert (lab.try_rules(replace(own, hit_soft_17=True, players=2)), told) == ("", [])
    for rules in (replace(own, hit_soft_17=True), replace(own, hit_soft_17=True, decks=8), own):
        settings.set_setup(replace(settings.setup, rules=rules))
    lab.tables.change_game(settings.setup.with_game("european"))
    assert ["stands in" in each for each in told] == [True, False, True]
    assert "“Mine” was made for these rules" in told[1]


def test_rules_on_trial_outlast_a_change_of_chart(user, lab):
    lab.try_rules(replace(lab.trial.setup.rules, players=4))
    user.charts.choose("basic")
    lab.follow_settings()
    assert (lab.trial.setup.rules.players, lab.trial.setup.chart) == (4, "basic")


def test_a_typed_pace_slows_with_the_table_and_comes_back(user, lab):
    settings, own = user.settings, user.settings.setup.rules
    settings.set_timing(Timing(105))  # half the usual for a lone player
    lab.follow_settings()
    for percent in range(74, 49, -1):
        lab.try_rules(replace(own, penetration=Fraction(percent, 100)))
    assert 97 <= lab.trial.timing.rounds_per_hour <= 100
    lab.try_rules(replace(own, players=5))
    assert lab.trial.timing == Timing(35)
    lab.try_rules(own)
    assert not lab.on_trial
    assert experiments.by_company(lab)[0].timing.rounds_per_hour == pytest.approx(70, abs=1)
    settings.set_setup(settings.setup.with_values({"players": 7}).with_game("switch"))
    lab.follow_settings()
    assert settings.table.timing == lab.trial.timing == Timing(14)


def test_counts_that_a_change_of_decks_leaves_behind_are_pointed_out(user, lab):
    settings, told = user.settings, []
    settings.announce = told.append
    user.systems.choose("ko")
    settings.set_setup(settings.setup.with_values({"decks": 8}))
    assert told == []  # the usual ramp follows the decks
    settings.set_tactics(Tactics(Fraction(-30)))
    lab.follow_settings()
    assert "KO now starts at −4 instead of −28" in lab.try_preset("double-deck")
    settings.set_setup(settings.setup.with_values({"decks": 6}))
    assert ["KO now starts at −20" in each for each in told] == [True]


def test_the_top_bet_is_the_plans_own_until_one_is_typed(user, lab):
    lab.trial = lab.trial.with_ramp(Ramp.parse("0:1,3:2x6"), Fraction(25))
    assert lab.terms.top_bet == 300
    user.settings.set_lab_options(replace(lab.options, top_bet=Fraction(200)))
    assert lab.terms.top_bet == 200


def test_a_goal_is_at_least_a_dollar_though_a_top_bet_may_be_less(lab):
    assert with_values(lab.options, {"top_bet": "$0.50"}).top_bet == Fraction(1, 2)
    with pytest.raises(InputError):
        with_values(lab.options, {"goal": "$0.50"})


def test_the_top_bet_in_switch_is_on_both_hands(lab):
    lab.trial = lab.trial.with_ramp(Ramp.parse("0:1,3:6")).with_rules(variant="switch")
    assert lab.trial.top_bet == 120
