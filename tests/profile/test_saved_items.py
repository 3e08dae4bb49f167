from dataclasses import replace
from fractions import Fraction

import pytest

from tests.support import FakeClock
from trainer.base.errors import InputError
from trainer.counting.chart import Chart, Index
from trainer.counting.ramp import Ramp
from trainer.drills.registry import DRILLS
from trainer.game.hand import Action
from trainer.history.store import Store
from trainer.library.setup import Setup
from trainer.profile.profile import Profile

HI_LO = Setup.default().system
MINE = replace(HI_LO, name="", title="Mine", divisor=Fraction(2))
INDEXED = Chart("", "Vegas", {}, Index(Action.INSURE, Fraction(3)), "floor", "hi-lo")


@pytest.fixture
def profile(tmp_path):
    with Store(tmp_path) as store:
        yield Profile(store, 1, FakeClock())


def test_an_own_system_and_its_ramp_outlive_a_restart_and_a_new_title(profile):
    saved = profile.save_system(MINE)
    profile.set_ramp(Ramp.parse("0:1,3:9"))
    profile.save_system(replace(saved, title="Renamed"))
    again = Profile(profile.store)
    assert (again.setup.system, str(again.betting.ramp)) == (replace(saved, title="Renamed"), "0:1,3:9")
    assert profile.save_system(MINE).name != saved.name


@pytest.mark.parametrize("name", ["file:mine", "hi-lo"])
def test_a_system_and_a_chart_from_files_are_kept_once_settings_change(profile, name):
    for _ in range(2):
        profile.setup = replace(profile.setup, system=replace(MINE, name=name), chart=INDEXED)
        profile.set_setup(profile.setup.with_values({"decks": 8}))
    again = Profile(profile.store)
    assert (again.setup.system.divisor, again.setup.chart.title) == (2, "Vegas")
    assert (len(again.own_systems.titles()), len(again.own_charts.titles())) == (1, 1)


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
def test_a_refused_system_changes_nothing(profile, change, why):
    saved = profile.save_system(MINE)
    with pytest.raises(InputError, match=why):
        profile.save_system(replace(MINE, **change))
    assert (profile.setup.system, profile.own_systems.titles()) == (saved, {saved.name: "Mine"})


def test_an_own_chart_comes_back_with_its_system(profile):
    profile.save_chart(INDEXED)
    profile.choose_system("ko")
    assert profile.setup.chart == ""
    again = Profile(profile.store)
    again.choose_system("hi-lo")
    assert again.setup.chart.title == "Vegas"


def test_old_answers_keep_the_system_and_chart_that_graded_them(profile):
    def answer():
        run = profile.start(DRILLS["true-count"])
        run.press("1")
        run.press("enter")

    system, chart = profile.save_system(MINE), profile.save_chart(INDEXED)
    answer()
    [before] = profile.store.answers()
    profile.save_system(replace(system, divisor=Fraction(1, 2)))
    profile.save_chart(replace(chart, insurance=None))
    answer()
    profile.delete_chart(chart.name)
    profile.delete_system(system.name)
    answers = list(profile.store.answers())
    assert before in answers
    logged = {(each.setup["system"]["divisor"], each.setup["chart"]["insurance"]) for each in answers}
    assert logged == {(2, "insure >= 3"), (0.5, None)}
