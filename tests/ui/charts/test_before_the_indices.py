"""A new game whose indices are held back until the test lets them through."""

from dataclasses import replace
from threading import Event

import pytest

from trainer.coach.course.outline import lessons_for
from trainer.coach.plan import lesson_item
from trainer.counting.chart import Cell, Spot
from trainer.drills.registry import DRILLS
from trainer.game.rules import Rules
from trainer.library import analyses, charts
from trainer.library.catalog import systems
from trainer.library.setup import Setup
from trainer.ui.pages import Page
from trainer.ui.today.lesson import LessonView
from trainer.ui.today.plan_player import PlanPlayer

SIXTEEN, ELEVEN = Spot("hard", 16, 10), Spot("hard", 11, 1)


@pytest.fixture
def indices_may_come(player, monkeypatch, tmp_path):
    shipped, may_come = analyses.crossings(Rules(), systems()["hi-lo"]), Event()

    def derive_crossings(rules, system, progress):
        while not may_come.wait(0.01):
            progress(0)
        return shipped

    monkeypatch.setenv("COUNTROOM_CACHE_DIR", str(tmp_path / "cache"))
    monkeypatch.setattr(analyses, "_crossings", {})
    monkeypatch.setattr("trainer.analysis.indices.derive_crossings", derive_crossings)
    new_game = Setup.default().with_values({"decks": 7, "hit_soft_17": True, "blackjack_pays": "11:8"})
    player.context.settings.set_setup(new_game)
    yield may_come
    may_come.set()
    with analyses._computing_crossings:  # the stand-in's result must not outlive the test
        pass


def test_the_charts_page_shows_basic_strategy_and_then_its_indices(player, qtbot, indices_may_come):
    player.window.go(Page.CHARTS)
    page = player.window.page(Page.CHARTS)
    qtbot.waitUntil(page.content.isVisible, timeout=30000)
    page.select(SIXTEEN)
    assert "still working out the indices" in page.gate.text.text()
    assert "not known until" in page.side.why.reason.text()
    assert [each.isEnabled() for each in (page.side.editor, page.side.ticks, page.files.export)] == [False] * 3
    assert page._played.squares[ELEVEN].code == "Dh"  # the default game hits it

    page.gate.button.click()
    assert (page.content.isVisible(), page.gate.button.text()) == (True, "Work it out")
    page.gate.button.click()
    indices_may_come.set()
    qtbot.waitUntil(page.gate.isHidden, timeout=30000)
    assert (page.spot, page._played.small_print(SIXTEEN)) == (SIXTEEN, ["H below 0"])
    assert [each.isEnabled() for each in (page.side.editor, page.side.ticks, page.files.export)] == [True] * 3
    qtbot.waitUntil(lambda: not page.side.why.jobs.busy, timeout=30000)


@pytest.mark.parametrize("name", ["basic", "table-scan"])
def test_a_drill_without_indices_starts(player, qtbot, indices_may_come, name):
    player.window.open_drill(DRILLS[name])
    player.space()
    qtbot.waitUntil(lambda: player.view.run is not None, timeout=30000)
    assert player.view.run.practice.strategy.basic.cells[ELEVEN].code == "Dh"
    assert not charts.is_ready(player.context.settings.setup)


def test_a_drill_of_indices_waits_for_them(player, qtbot, indices_may_come):
    player.window.open_drill(DRILLS["deviations"])
    player.space()
    qtbot.waitUntil(lambda: "Basic strategy is ready" in player.view.gate.text.text(), timeout=30000)
    assert player.view.run is None
    indices_may_come.set()
    qtbot.waitUntil(lambda: player.view.run is not None, timeout=30000)
    assert player.view.run.practice.strategy.chart.insurance


def test_a_lesson_of_basic_strategy_opens(player, qtbot, monkeypatch, indices_may_come):
    player.window.go(Page.TODAY)
    page = player.window.page(Page.TODAY)
    qtbot.waitUntil(lambda: page.today is not None, timeout=30000)
    lesson = next(each for each in lessons_for(player.context.settings.setup) if each.exercise == "chart")
    monkeypatch.setattr(type(page.today.course), "is_open", lambda *_: True)
    lessons = PlanPlayer(player.context, page.today, lesson_item(lesson))
    qtbot.addWidget(lessons)
    lessons.begin(lessons.item)
    qtbot.waitUntil(lambda: isinstance(lessons.currentWidget(), LessonView), timeout=30000)
    assert not charts.is_ready(player.context.settings.setup)


def test_an_own_chart_keeps_its_plain_plays(player, indices_may_come):
    settings = player.context.settings
    own = charts.listed_chart(Setup.default())
    own = replace(own, name="own:Mine", title="Mine", cells={**own.cells, ELEVEN: Cell(stand=True)})
    chart = charts.strategy_without_indices(replace(settings.setup, chart=own), settings.leniency).chart
    assert (chart.title, chart.cells[ELEVEN].code, chart.keyed_indices()) == ("Mine, without indices", "S", {})
