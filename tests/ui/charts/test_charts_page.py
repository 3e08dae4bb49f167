import re
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from trainer.base.numbers import signed
from trainer.counting.chart import Cell, Spot
from trainer.library.charts import strategy_for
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


def test_arrows_explain_cells_and_step_over_headings(player, page):
    player.press(Qt.Key.Key_Up)
    assert page.spot == Spot("hard", 15, 10)
    assert "Stand from +4. Worth 0.0" in page.side.indices.text()
    page.select(Spot("hard", 20, 10))
    player.press(Qt.Key.Key_Down)
    assert page.spot == Spot("soft", 12, 10)


def test_edits_update_an_own_chart_and_never_overwrite_another(player, page):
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


def test_a_case_is_laid_over_the_plain_cells(player, page):
    assert page.cases.isHidden()
    chart, long = player.context.settings.strategy().chart, SIXTEEN._replace(case="4 cards")
    player.context.charts.save(replace(chart, cells={**chart.cells, long: Cell.parse("S")}))
    page.cases.picked.emit("4 cards")
    assert (page.spot, page.grid.currentItem().text()) == (long, "S*")
    assert page.side.why.heading.text().count(",") == 3


def test_drills_the_cell(player, page, monkeypatch):
    opened = []
    monkeypatch.setattr(player.window, "open_drill", opened.append)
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
