from dataclasses import replace
from fractions import Fraction

import pytest

from tests.user import User
from trainer.base.errors import InputError
from trainer.counting.chart import Chart, Index
from trainer.counting.ramp import Ramp
from trainer.drills.registry import DRILLS
from trainer.game.hand import Action
from trainer.history.store import Store
from trainer.library.setup import Setup

HI_LO = Setup.default().system
MINE = replace(HI_LO, name="", title="Mine", divisor=Fraction(2))
INDEXED = Chart("", "Vegas", {}, Index(Action.INSURE, Fraction(3)), "floor", "hi-lo")


@pytest.fixture
def user(tmp_path):
    with Store(tmp_path) as store:
        yield User(store)


def test_an_own_system_and_its_ramp_outlive_a_restart_and_a_new_title(user):
    saved = user.systems.save(MINE)
    user.settings.set_ramp(Ramp.parse("0:1,3:9"))
    user.systems.save(replace(saved, title="Renamed"))
    again = User(user.store)
    assert (again.settings.setup.system, str(again.settings.betting.ramp)) == (
        replace(saved, title="Renamed"),
        "0:1,3:9",
    )
    assert user.systems.save(MINE).name != saved.name


@pytest.mark.parametrize("name", ["file:mine", "hi-lo"])
def test_a_system_and_a_chart_from_files_are_kept_once_settings_change(user, name):
    for _ in range(2):
        user.settings.setup = replace(user.settings.setup, system=replace(MINE, name=name), chart=INDEXED)
        user.settings.set_setup(user.settings.setup.with_values({"decks": 8}))
    again = User(user.store)
    assert (again.settings.setup.system.divisor, again.settings.setup.chart.title) == (2, "Vegas")
    assert (len(again.systems.own.titles()), len(again.charts.own.titles())) == (1, 1)


@pytest.mark.parametrize(
    ("change", "why"),
    [
        ({"title": "MINE"}, "already have"),
        ({"title": "hi-lo"}, "built in"),
        ({"title": " "}, "give it a name"),
        ({"title": "New", "divisor": Fraction(0)}, "divisor"),
        ({"title": "New", "black": (Fraction(1),) * 13, "red": (Fraction(-1),) * 13}, "counts nothing"),
    ],
)
def test_a_refused_system_changes_nothing(user, change, why):
    saved = user.systems.save(MINE)
    with pytest.raises(InputError, match=why):
        user.systems.save(replace(MINE, **change))
    assert (user.settings.setup.system, user.systems.own.titles()) == (saved, {saved.name: "Mine"})


def test_an_own_chart_comes_back_with_its_system(user):
    user.charts.save(INDEXED)
    user.systems.choose("ko")
    assert user.settings.setup.chart == "short-list"
    again = User(user.store)
    again.systems.choose("hi-lo")
    assert again.settings.setup.chart.title == "Vegas"


def test_old_answers_keep_the_system_and_chart_that_graded_them(user):
    def answer():
        run = user.runs.start(DRILLS["true-count"])
        run.press("1")
        run.press("enter")

    system, chart = user.systems.save(MINE), user.charts.save(INDEXED)
    answer()
    [before] = user.store.answers()
    user.systems.save(replace(system, divisor=Fraction(1, 2)))
    user.charts.save(replace(chart, insurance=None))
    answer()
    user.charts.delete(chart.name)
    user.systems.delete(system.name)
    answers = list(user.store.answers())
    assert before in answers
    logged = {(each.setup["system"]["divisor"], each.setup["chart"]["insurance"]) for each in answers}
    assert logged == {(2, "insure >= 3"), (0.5, None)}
