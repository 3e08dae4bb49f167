"""What the user learned, what they tick, and the game that an own chart belongs to."""

import json
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import play
from tests.test_released_files import FIRST, printed
from tests.user import User
from trainer.counting.chart import Index, IndexKey, Spot
from trainer.game.hand import Action
from trainer.history.store import Store
from trainer.library.charts import strategy_for
from trainer.library.ranking import share_of_gain
from trainer.library.setup import snapshot

INSURANCE = IndexKey(None, Action.INSURE)
SIXTEEN = IndexKey(Spot("hard", 16, 10), Action.STAND)
FIFTEEN = IndexKey(Spot("hard", 15, 10), Action.STAND)
UNLISTED = IndexKey(Spot("hard", 8, 6), Action.DOUBLE)


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        yield opened


@pytest.fixture
def user(store):
    return User(store)


def graded_by(user):
    return strategy_for(user.settings.setup).chart.keyed_indices()


def change_rules(user, **values):
    user.settings.set_setup(user.settings.setup.with_values(values))


def edit(user, key, value):
    chart = strategy_for(user.settings.setup).chart
    return user.charts.save_edit(chart.with_indices([(key.spot, Index(key.action, Fraction(value)))]))


@pytest.mark.parametrize(
    ("name", "system", "rounding"),
    [("illustrious-18", "hi-lo", "floor"), ("apprenticeship", "hi-lo", "truncate"), ("red-7-simple", "red-7", "round")],
)
def test_one_answer_sets_the_system_the_chart_and_the_rounding(user, store, name, system, rounding):
    user.systems.choose("zen")
    change_rules(user, tc_rounding="round")
    user.learned.answer(name)
    later = User(store)
    setup = later.settings.setup
    assert (setup.system.name, setup.chart, setup.convention.tc_rounding) == (system, name, rounding)
    assert later.learned.is_answered
    assert later.learned.in_use == name


def test_ko_rookie_has_two_bets_with_the_high_one_from_the_key_count(user):
    user.learned.answer("ko-rookie")
    ramp = user.settings.betting.ramp
    assert ramp.units(-20) == ramp.units(-5) == 1 < ramp.units(-4) == ramp.units(10)


def test_a_new_user_has_a_short_list_in_a_pitch_game_and_after_a_change_of_system(user):
    user.settings.set_setup(user.settings.setup.with_game("single-deck"))
    assert len(graded_by(user)) == 18
    user.systems.choose("zen")
    assert user.settings.setup.chart == "short-list"


def test_ticks_grade_and_are_logged_and_saved(user, store):
    user.indices.untick([FIFTEEN])
    user.indices.tick([UNLISTED])
    strategy = User(store).settings.strategy()
    assert play(strategy, "T,5", "T", running=6) == "hit"
    assert play(strategy, "5,3", "6", running=6) == "double"
    logged = json.dumps(snapshot(strategy)["chart"]["indices"])
    assert "hard 8 v 6" in logged
    assert "hard 15 v T" not in logged


def test_ticks_follow_the_rules_and_stay_with_their_system(user):
    ace = IndexKey(Spot("hard", 10, 1), Action.DOUBLE)
    user.indices.clear()
    user.indices.tick([ace])
    assert graded_by(user)[ace].value == 4
    change_rules(user, hit_soft_17=True)
    assert {key: index.value for key, index in graded_by(user).items()} == {ace: 3}
    assert not strategy_for(replace(user.settings.setup, chart="basic")).chart.keyed_indices()
    user.learned.answer("ko-preferred")
    assert INSURANCE in graded_by(user)
    user.systems.choose("hi-lo")
    assert list(graded_by(user)) == [ace]


def test_the_share_of_the_gain_runs_from_nothing_to_everything(user):
    assert 0.6 < share_of_gain(user.indices.ranked()) < 0.95
    user.indices.clear()
    assert share_of_gain(user.indices.ranked()) == 0
    user.charts.choose("generated")
    assert share_of_gain(user.indices.ranked()) == pytest.approx(1)


def test_an_edited_index_has_its_own_worth(user):
    def worth_at(value):
        edit(user, FIFTEEN, value)
        return next(each.worth for each in user.indices.ranked() if each.key == FIFTEEN)

    assert worth_at(4) > worth_at(6) > worth_at(12) >= 0 > worth_at(-5)


def test_an_unticked_own_index_survives_an_edit(user):
    edit(user, FIFTEEN, 7)
    user.indices.untick([FIFTEEN])
    assert edit(user, SIXTEEN, 2).title == "My chart"
    assert FIFTEEN not in graded_by(user)
    user.indices.tick([FIFTEEN])
    assert graded_by(user)[FIFTEEN].value == 7


def test_each_game_gets_its_own_chart_back(user, store):
    user.learned.answer("apprenticeship")
    first = edit(user, FIFTEEN, 7)
    change_rules(user, penetration="0.8", table_min=25)
    assert user.charts.in_use == first.name
    change_rules(user, hit_soft_17=True)
    assert user.charts.in_use == "apprenticeship"
    assert [chart.name for chart in user.charts.set_aside()] == [first.name]
    edit(user, FIFTEEN, 8)
    later = User(store)
    for hit_soft_17, index in ((False, 7), (True, 8)):
        change_rules(later, hit_soft_17=hit_soft_17)
        assert graded_by(later)[FIFTEEN].value == index


def test_a_game_from_the_command_line_sets_the_own_chart_aside_too(user):
    edit(user, FIFTEEN, 7)
    user.settings.override_setup(user.settings.setup.with_values({"decks": 2}))
    assert user.charts.in_use == "short-list"


def test_an_own_chart_that_was_given_up_does_not_come_back(user):
    edit(user, FIFTEEN, 7)
    user.charts.choose("basic")
    change_rules(user, decks=2)
    change_rules(user, decks=6)
    assert user.charts.in_use == "basic"


def test_a_released_own_chart_works_in_any_game(store):
    released = printed(FIRST, "settings")
    for key, value in released.items():
        store.set_setting(key, value)
    user, name = User(store), next(iter(released["charts"]))
    assert not user.learned.is_answered
    user.charts.choose(name)
    change_rules(user, decks=3)
    user.learned.answer("kept")
    assert user.charts.in_use == name
    assert store.setting("charts") == released["charts"]


@pytest.mark.parametrize("name", ["new", "illustrious-18"])
def test_naming_one_s_strategy_again_keeps_the_ticks(user, name):
    user.learned.answer(name)
    user.indices.tick([IndexKey(Spot("hard", 12, 2), Action.STAND)])
    ticks = user.settings.setup.ticks_in_force
    user.learned.answer("ko-rookie")
    user.learned.answer(name)
    assert user.settings.setup.ticks_in_force == ticks
