import re
from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from trainer.base.numbers import signed
from trainer.counting.chart import Cell, Index, Spot
from trainer.game.hand import Action
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.practice.played_chart import PlayedChart
from trainer.ui.charts.sheet import sheet
from trainer.ui.pages import Page

SIXTEEN = Spot("hard", 16, 10)


@pytest.fixture
def page(player, qtbot):
    player.window.go(Page.CHARTS)
    page = player.window.page(Page.CHARTS)
    qtbot.waitUntil(page.content.isVisible, timeout=60000)
    yield page
    qtbot.waitUntil(lambda: not page.side.why.jobs.busy, timeout=30000)


def set_index(page, action, value):
    row = page.side.editor.rows[action]
    row.when.setCurrentIndex(row.when.findData(">="))
    row.value.setText(value)
    page.side.editor.save.click()


def test_arrows_explain_cells_and_run_on_into_the_next_block(player, page):
    page.select(SIXTEEN)
    player.press(Qt.Key.Key_Up)
    assert page.spot == Spot("hard", 15, 10)
    assert "At a true count of +4 or higher, stand." in page.side.why.reason.text()
    page.select(Spot("hard", 20, 10))
    player.press(Qt.Key.Key_Down)
    assert page.spot == Spot("soft", 12, 10)
    player.press(Qt.Key.Key_Left)
    assert page.spot == Spot("soft", 12, 9)


def test_it_opens_on_a_cell_whose_figures_agree_with_its_letter(page, qtbot):
    why = page.side.why
    qtbot.waitUntil(lambda: not why.jobs.busy, timeout=30000)
    assert page.board.blocks["hard"].grid.currentItem().text() == "S"
    assert why.rows[0][0].text() == "Stand"
    assert why.gap.isHidden()


def test_a_large_window_shows_every_cell_and_a_small_one_turns_tabs(player, page, qtbot):
    player.context.charts.choose("generated")
    grids = [page.board.blocks[kind].grid for kind in ("hard", "soft", "pair")]
    player.window.resize(1920, 1010)
    qtbot.waitUntil(lambda: all(grid.isVisible() and not grid.verticalScrollBar().maximum() for grid in grids))
    player.window.resize(1024, 600)
    qtbot.waitUntil(page.board.tabs.isVisible)
    page.board.tabs.setCurrentIndex(2)
    assert [grid.isVisible() for grid in grids] == [False, False, True]
    assert page.spot.kind == "pair"
    assert page.minimumSizeHint().width() <= page.width()


def test_a_cell_shows_its_ordinary_play_and_the_index_as_the_exception():
    strategy = strategy_for(Setup.default().with_game("double-deck"))
    eleven = Spot("hard", 11, 1)
    chart = strategy.basic.with_indices([(eleven, Index(Action.DOUBLE, Fraction(4), running=True))])
    played = PlayedChart(replace(strategy, system=Setup.default().with_system("ko").system, chart=chart))
    assert chart.cells[eleven].code == "Dh"
    assert (played.squares[eleven].code, played.small_print(eleven)) == ("H", ["D from +4"])


def test_edits_update_an_own_chart_and_never_overwrite_another(player, page):
    page.select(SIXTEEN)
    set_index(page, "stand", "2")
    page.insurance.click()
    set_index(page, "insure", "5")
    player.context.charts.choose("basic")
    set_index(page, "insure", "1")
    assert [name for name in player.context.charts.titles() if "own" in name] == ["own:My chart", "own:My chart 2"]
    player.context.charts.choose("own:My chart")
    chart = player.context.settings.strategy().chart
    assert chart.cells[SIXTEEN].indices[-1].value == 2
    assert chart.insurance.value == 5


def test_a_bad_index_saves_nothing(player, page):
    set_index(page, "stand", "lots")
    assert "'lots' is not a number" in page.side.editor.message.text()
    assert player.context.charts.in_use == "short-list"


def test_the_sizes_of_a_total_share_its_square(player, page):
    assert page.layers.isHidden()
    assert page.side.hands.isHidden()
    chart, long = player.context.settings.strategy().basic, SIXTEEN._replace(case="4 cards")
    player.context.charts.save(replace(chart, cells={**chart.cells, SIXTEEN: Cell.parse("H"), long: Cell.parse("S")}))
    page.select(long)
    assert (page.spot, page.board.blocks["hard"].grid.currentItem().text()) == (long, "H4S5")
    assert page.layers.isHidden()
    assert page.side.why.heading.text().count(",") == 3


def test_drills_the_cell(player, page, monkeypatch):
    opened = []
    monkeypatch.setattr(player.window, "open_drill", opened.append)
    page.select(SIXTEEN)
    page.side.drill.click()
    assert [drill.focus for drill in opened] == [(SIXTEEN,)]


def test_pdf_is_one_page_and_a_failure_is_said(player, page, tmp_path, monkeypatch):
    player.context.charts.choose("generated")
    paths = iter([tmp_path / "chart.pdf", tmp_path / "missing" / "chart.pdf"])
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(next(paths)), ""))
    page.pdf_button.click()
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "chart.pdf").read_bytes())) == 1
    page.pdf_button.click()
    assert page.message.text().startswith("✗ cannot write")


def test_a_title_stays_text_on_paper(player, page):
    player.context.charts.save(replace(player.context.settings.strategy().chart, title="<i>mine"))
    assert "&lt;i&gt;mine" in sheet(player.context.settings.strategy())


def test_settings_lead_to_the_indices_where_space_ticks_one(player, page):
    player.window.go(Page.SETTINGS)
    player.window.page(Page.SETTINGS).counting.indices.click()
    page.side.ticks.rows.setCurrentRow(0)
    for insures in (False, True):
        player.space()
        assert bool(player.context.settings.strategy().chart.insurance) == insures
        assert page.side.ticks.rows.currentRow() == 0
    page.side.ticks.clear.click()
    assert not player.context.settings.strategy().chart.keyed_indices()


def test_an_own_chart_chosen_in_another_game_is_one_click_from_a_fitting_one(player, page):
    settings = player.context.settings
    set_index(page, "stand", "2")
    assert page.game_notice.isHidden()
    settings.set_setup(settings.setup.with_values({"hit_soft_17": True}))
    assert page.game_notice.isVisible()
    player.context.charts.choose("own:My chart")
    assert page.game_notice.leave.isVisible()
    page.game_notice.leave.click()
    assert player.context.charts.in_use == "short-list"


def test_the_sheet_gives_the_key_count_and_the_pivot(player):
    player.context.learned.answer("ko-rookie")
    printed = sheet(strategy_for(player.context.settings.setup))
    assert f"key count is {signed(-4)}" in printed
    assert f"pivot is {signed(4)}" in printed
