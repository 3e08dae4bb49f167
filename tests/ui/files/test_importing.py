from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDragEnterEvent, QDropEvent
from PySide6.QtWidgets import QApplication, QFileDialog

from trainer.counting.chart import Cell, Chart, Index, Spot
from trainer.counting.ramp import Ramp
from trainer.drills.registry import DRILLS
from trainer.game.hand import Action
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.practice.chart_review import review
from trainer.practice.notation import meaning
from trainer.ui.files.dialog import Dialog
from trainer.ui.files.system_form import SystemForm
from trainer.ui.jobs import Jobs
from trainer.ui.pages import Page

CHART = "Hard,2,3,4,5,6,7,8,9,10,A\n13,S,S,S,S,S,H,H,H,H,H\n19,S,S,S,S,H,S,S,S,S,S\n"
RAMP = "True count\tBet\n0\t$25\n2\t$100\n"
SYSTEM = "Card,2,3,4,5,6,7,8,9,10,A\nTag,1,1,1,1,1,0,0,0,-1,-1\n"
CTRL = Qt.KeyboardModifier.ControlModifier


def settle(player):
    player.qtbot.waitUntil(lambda: not any(each.busy for each in player.window.findChildren(Jobs)), timeout=60000)


def dialog(player):
    settle(player)
    [shown] = [each for each in player.window.findChildren(Dialog) if each.isVisible()]
    return shown


def drop(player, content):
    data = QMimeData()
    data.setText(content) if isinstance(content, str) else data.setUrls([QUrl.fromLocalFile(str(content))])
    for kind in (QDragEnterEvent, QDropEvent):
        held = Qt.DropAction.CopyAction, data, Qt.MouseButton.LeftButton, CTRL
        try:
            event = kind(QPointF(400, 300), *held)
        except TypeError:  # the oldest Qt takes only a QPoint, which the newest deprecates
            event = kind(QPoint(400, 300), *held)
        QApplication.sendEvent(player.window, event)
        assert event.isAccepted()
    return dialog(player)


def home(player, kind):
    player.window.go(Page.CHARTS if kind == "chart" else Page.SETTINGS)
    page = player.window.page(player.window.current)
    settle(player)
    return page if kind == "chart" else page.betting if kind == "ramp" else page.counting


@pytest.mark.parametrize("way", ["button", "paste button", "ctrl+o", "ctrl+v", "dropped file", "dropped text"])
@pytest.mark.parametrize(("kind", "text"), [("chart", CHART), ("ramp", RAMP), ("system", SYSTEM)], ids=list("crs"))
def test_every_way_in_previews_and_then_saves(player, tmp_path, monkeypatch, way, kind, text):
    path, context = tmp_path / "mine.csv", player.context
    path.write_text(text)
    monkeypatch.setattr(QFileDialog, "getOpenFileName", lambda *_: (str(path), ""))
    QApplication.clipboard().setText(text)
    before = context.settings.setup, context.settings.betting
    if "button" in way:
        files = home(player, kind).files
        (files.paste if "paste" in way else files.open).click()
    elif "ctrl" in way:
        player.qtbot.keyClick(player.window, way[-1], CTRL)
    else:
        drop(player, path if "file" in way else text)
    shown = dialog(player)
    assert (shown.problem.text(), (context.settings.setup, context.settings.betting)) == ("", before)
    shown.ok.click()
    settle(player)
    if kind == "chart":
        assert context.settings.strategy().chart.cells[Spot("hard", 19, 6)].code == "H"
    elif kind == "ramp":
        assert (str(context.settings.betting.ramp), context.settings.betting.options.unit) == ("0:1,2:4", 25)
    else:
        assert context.settings.setup.system.name in context.systems.own.titles()


def test_the_preview_prices_a_slip_and_cancel_saves_nothing(player):
    shown = drop(player, CHART)
    assert shown.preview.differences.item(0).text().startswith("19 v 6 costs 1")
    assert "These hands follow basic strategy. Hard totals 4 to" in shown.preview.notes.toPlainText()
    assert shown.preview.grid.currentItem().text() == "≠ H"
    shown.cancel.click()
    assert player.context.charts.own.titles() == {}


def test_differences_are_the_slips_only_with_the_costliest_first():
    setup = Setup.default()
    chart = strategy_for(setup).chart
    assert review(strategy_for(replace(setup, chart="generated")).chart, setup).differences == []
    slips = {Spot("hard", 20, 6): Cell.parse("H"), Spot("soft", 18, 4): Cell.parse("Dh")}
    far = Spot("hard", 12, 3), Index(Action.STAND, Fraction(-4))
    slipped = replace(chart, cells={**chart.cells, **slips}, insurance=Index(Action.INSURE, Fraction(-3)))
    found = review(slipped.with_indices([far]), setup).differences
    assert {each.spot for each in found} == {*slips, far[0], None}
    assert found[0].spot == Spot("hard", 20, 6)
    assert [each.cost for each in found] == sorted((each.cost for each in found), reverse=True)
    assert found[-1].cost > 0


def test_a_split_that_needs_das_is_not_called_a_surrender():
    assert meaning("Pn").startswith("split if you may double")


def test_an_error_names_the_row_and_nothing_can_be_saved(player):
    shown = drop(player, CHART.replace("13,S,S", "13,<b>4,S"))
    assert "row 2" in shown.problem.text().lower()
    assert (shown.problem.textFormat(), shown.ok.isEnabled()) == (Qt.TextFormat.PlainText, False)


def test_a_journal_that_is_too_long_is_told_its_own_limit(player):
    shown = drop(player, "Date,Hours,Result\n" + "2026-03-06,2,5\n" * 20_000)
    assert "a journal 20,000" in shown.problem.text()


def test_a_private_code_is_asked_about_and_an_unused_row_is_named(player):
    shown = drop(player, CHART.replace("13,S,S", "13,<b>Q,S") + "Leave after 2 hours")
    [picker] = shown.questions.pickers.values()
    assert (shown.problem.text(), shown.ok.isEnabled()) == ("", False)
    picker.setCurrentIndex(picker.findText("Hit"))
    picker.activated.emit(picker.currentIndex())
    assert dialog(player).unused.toPlainText() == "Row 4: 'Leave after 2 hours'"
    shown.ok.click()
    settle(player)
    assert player.context.settings.strategy().chart.cells[Spot("hard", 13, 2)].code == "H"


def test_the_arrow_keys_go_through_the_answers_without_losing_the_focus(player):
    shown = drop(player, CHART.replace("13,S,S", "13,X,Z"))
    shown.activateWindow()
    for picker in shown.questions.pickers.values():
        picker.setFocus()
        player.qtbot.waitUntil(picker.hasFocus)
        for _ in range(2):
            player.qtbot.keyClick(shown.focusWidget(), Qt.Key.Key_Down)
            settle(player)
        assert (picker.currentText(), picker.hasFocus()) == ("Stand", True)
    assert shown.ok.isEnabled()


def test_a_changed_answer_changes_the_choices_of_the_next_question(player):
    shown = drop(player, "S,S,S,S,S,H,H,H,H,H\n" * 3)
    [first] = shown.questions.pickers.values()
    for hand in ("Hard 4", "Hard 14"):
        first.activated.emit(first.findText(hand))
        settle(player)
    _, last = shown.questions.pickers.values()
    assert [last.itemText(place) for place in (1, last.count() - 1)] == ["Hard 12", "Hard 16"]


def test_a_namesake_is_replaced_only_when_asked(player):
    player.context.charts.save(Chart("", "Mine", {}))
    shown = drop(player, CHART)
    shown.preview.name.text.setText("mine ")
    shown.ok.click()
    assert "already have" in shown.problem.text()
    assert not player.context.charts.own.get("own:Mine").cells
    shown.preview.name.replacing.click()
    shown.ok.click()
    settle(player)
    assert player.context.charts.own.get("own:Mine").cells
    assert len(player.context.charts.own.titles()) == 1


def test_an_own_chart_is_renamed_and_deleted(player):
    player.context.charts.save(Chart("", "Mine", {}))
    page = home(player, "chart")
    page.rename.click()
    player.qtbot.keyClicks(field := dialog(player).focusWidget(), "Vegas")
    player.qtbot.keyClick(field, Qt.Key.Key_Return)
    assert page.picker.currentText() == "Vegas"
    page.delete.click()
    dialog(player).ok.click()
    settle(player)
    assert (player.context.charts.own.titles(), player.context.settings.setup.chart) == ({}, "short-list")


def test_editing_a_built_in_system_makes_a_copy_that_every_page_takes(player):
    counting = home(player, "system")
    counting.edit.click()
    shown = dialog(player)
    form = shown.findChild(SystemForm)
    tags = [field.text() for field in form.black]
    for field in form.black:
        field.setText("0")
    shown.ok.click()
    assert "counts nothing" in shown.problem.text()
    for field, tag in zip(form.black, tags, strict=True):
        field.setText(tag)
    form.divisor.setText("½")
    shown.ok.click()
    assert (counting.system.currentText(), player.context.settings.setup.system.divisor) == ("My Hi-Lo", Fraction(1, 2))
    for _ in range(3):
        run = player.context.runs.start(DRILLS["true-count"])
        for key in ("9", "9", "enter"):
            run.press(key)
    for title in (Page.TODAY, Page.PROGRESS, Page.CHARTS, Page.SETTINGS):
        player.window.go(title)
        settle(player)
    progress = player.window.page(Page.PROGRESS)
    assert progress.systems.currentText() == "My Hi-Lo"
    counting.delete.click()
    dialog(player).ok.click()
    assert (player.context.systems.own.titles(), player.context.settings.setup.system) == ({}, Setup.default().system)


@pytest.mark.parametrize("kind", ["chart", "ramp", "system"])
def test_an_export_comes_back_the_same(player, tmp_path, monkeypatch, kind):
    def state():
        chart, system = player.context.settings.strategy().chart, player.context.settings.setup.system
        if kind == "chart":
            return {spot: (cell.code, set(cell.indices)) for spot, cell in chart.cells.items()}, chart.insurance
        return player.context.settings.betting.ramp if kind == "ramp" else (system.black, system.red, system.divisor)

    path = tmp_path / "out.csv"
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
    player.context.settings.set_ramp(Ramp.parse("-1:0,0:1,3:5"))
    before = state()
    home(player, kind).files.export.click()
    player.context.settings.set_ramp(None)
    player.context.charts.choose("basic")
    drop(player, path).ok.click()
    settle(player)
    assert state() == before


def test_among_several_systems_the_preview_asks_and_saves_the_chosen_one(player):
    QApplication.clipboard().setText("System,2-6,7,8-9,10-A\nMine,1,0,0,-1\nYours,1,1,0,-1")
    player.qtbot.keyClick(player.window, "v", CTRL)
    shown = dialog(player)
    [picker] = shown.questions.pickers.values()
    assert not shown.ok.isEnabled()
    picker.activated.emit(picker.findText("Yours"))
    settle(player)
    assert "Mine" in shown.unused.toPlainText()
    shown.ok.click()
    system = player.context.settings.setup.system
    assert (system.title, system.imbalance) == ("Yours", 4)
