"""The Lab shows little at first, hides nothing that is in force, and cuts nothing off."""

from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QSize, Qt
from PySide6.QtWidgets import QLabel, QScrollArea

from tests.ui.lab.test_question_tabs import COMPILE_MS, type_in
from tests.ui.looks import clipped, controls, on_show, words
from trainer.counting.plan import COVER_TITLES, CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.library.timing import Timing
from trainer.ui.fold import Fold
from trainer.ui.jobs import Jobs
from trainer.ui.pages import Page
from trainer.ui.window import SMALLEST

LAPTOP, UHD = QSize(1366, 768), QSize(3840, 2160)
MOST_CONTROLS, MOST_WORDS = 19, 140


@pytest.fixture
def page(player, monkeypatch):
    monkeypatch.setattr("trainer.library.compiler.COMPILER.wait_for", lambda game, waiting: None)
    player.window.resize(LAPTOP)
    player.window.go(Page.LAB)
    return player.window.page(Page.LAB)


@pytest.fixture
def settle(page, qtbot):
    def settled():
        page.enter()
        qtbot.waitUntil(lambda: not any(jobs.busy for jobs in page.findChildren(Jobs)), timeout=COMPILE_MS)
        qtbot.wait(20)
        return " ".join(each.text() for each in on_show(page) if isinstance(each, QLabel))

    return settled


def is_whole(widget):
    return widget.visibleRegion().boundingRect() == widget.rect()


def test_it_opens_with_the_win_the_risk_and_a_plot_and_little_else(page, settle):
    said, worth = settle(), page.worth
    assert len(controls(page)) <= MOST_CONTROLS
    assert len(words(page)) <= MOST_WORDS
    assert "Win an hour with perfect play" in said
    assert all(map(is_whole, (worth.hourly.figure, worth.ruin.figure, worth.plot.plot.viewport())))
    bars = [win for line in worth.plot.plot.lines for win in line.points.values()]
    assert sum(bars) == pytest.approx(page.lab.priced(page.lab.trial).win.mean)


def test_whatever_is_in_force_is_named_on_every_tab(player, page, settle):
    settings = player.context.settings
    settings.set_setup(settings.setup.with_values({"players": 3}))
    settings.set_ramp(Ramp.parse("0:0,1:2,3:2x900"))
    settings.set_tactics(Tactics(Fraction(-1), frozenset(CoverRule), Fraction(2), Fraction(0)))
    settings.set_timing(Timing(rounds_per_hour=90, shuffle="machine", move_minutes=7))
    page.enter()
    page.trial.try_rules(lambda: replace(settings.setup.rules, burn_cards=3))
    signs = ["3 players", "sit out", "2 hands of $500", "table's limits", "“Burn cards”", "only a trial"]
    signs += ["join from +2", "drop out below 0", "leave below −1", *COVER_TITLES.values()]
    signs += ["90 rounds an hour", "by machine", "7 minutes"]
    for place in range(page.tabs.count()):
        page.tabs.setCurrentIndex(place)
        said = " ".join(each.text() for each in on_show(page) if isinstance(each, QLabel))
        assert [sign for sign in signs if sign not in said] == []
    page.hide()


def test_a_losing_game_says_so_and_the_bankroll_is_changed_beside_its_risk(player, page, settle, qtbot):
    settle()
    risk = page.worth.ruin.figure.text()
    page.side.money_fold.head.click()
    type_in(qtbot, page.side.money.controls["bankroll"], "3000")
    assert float(page.worth.ruin.figure.text()[:-1]) > float(risk[:-1])
    player.context.settings.set_setup(player.context.settings.setup.with_values({"shuffler": "continuous"}))
    said = settle()
    assert "the house wins" in said
    assert "you would lose all of your $3,000" in said
    assert (page.worth.hourly.figure.text()[0], page.worth.ruin.figure.text()) == ("−", "100%")


def test_the_keyboard_opens_a_fold_and_goes_on_into_it(player, page, settle):
    settle()
    side = page.side
    page.worth.views.buttons[0].setFocus()
    for view in (page.worth.counts, page.worth.more):
        player.press(Qt.Key.Key_Right)
        assert view.isVisible()
    side.rules_fold.head.setFocus()
    player.press(Qt.Key.Key_Enter)
    stops = []
    while player.view is not side.bets_fold.head and len(stops) < 100:
        player.press(Qt.Key.Key_Tab)
        stops.append(player.view)
    form = side.rules
    shown = {key: each for key, each in form.controls.items() if each.isVisible()}
    assert stops[:-1] == [each if each.isEnabled() else form.helps[key] for key, each in shown.items()]
    player.context.navigator.plan_wanted.emit()
    player.qtbot.waitUntil(lambda: is_whole(side.tactics.counts["enter_at"]))
    assert player.view is side.tactics.counts["enter_at"]


def test_a_change_moves_no_control_and_a_refused_one_cannot_be_folded_away(page, settle, qtbot):
    settle()
    page.show_tactics()
    qtbot.wait(20)
    fold, tactics = page.side.tactics_fold, page.side.tactics
    places = [box.mapTo(page, box.rect().topLeft()) for box in tactics.cover.values()]
    for box in tactics.cover.values():
        box.click()
    settle()
    assert [box.mapTo(page, box.rect().topLeft()) for box in tactics.cover.values()] == places
    for text, stays_open in (("soon", True), ("-1", False)):
        type_in(qtbot, tactics.counts["leave_below"], text)
        fold.head.click()
        assert (tactics.problem.isVisible(), fold.head.isChecked(), tactics.isVisible()) == (stays_open,) * 3


@pytest.mark.parametrize("size", [SMALLEST, LAPTOP], ids=["smallest", "laptop"])
def test_nothing_is_cut_off_and_the_figures_stay_in_view_beside_every_control(player, page, settle, qtbot, size):
    player.window.resize(size)
    settle()
    worth = page.worth
    assert [area.verticalScrollBar().maximum() for area in page.findChildren(QScrollArea) if area.isVisible()] == [0, 0]
    page.side.table.players.setValue(2)  # a trial adds a line above the plot
    settle()
    for view in worth.views.buttons:
        view.click()
        qtbot.wait(20)
        assert clipped(page) == [], view.text()
    for fold in page.findChildren(Fold):
        qtbot.mouseClick(fold.head, Qt.MouseButton.LeftButton)
        qtbot.wait(20)
        assert clipped(page) == [], fold.head.title.text()
        assert all(map(is_whole, (fold.head, worth.hourly.figure, worth.ruin.figure)))
    for place in range(1, page.tabs.count()):
        page.tabs.setCurrentIndex(place)
        settle()
        for fold in page.findChildren(Fold):
            fold.open()
        qtbot.wait(20)
        assert clipped(page) == [], page.tabs.tabText(place)


def test_the_type_grows_to_fill_a_large_window_and_shrinks_again(player, page, settle):
    settle()
    figure = page.worth.hourly.figure
    usual = figure.font().pointSizeF()
    player.window.resize(UHD)
    settle()
    assert figure.font().pointSizeF() == 2 * usual
    assert page.worth.plot.height() > UHD.height() / 2
    assert clipped(page) == []
    player.window.resize(LAPTOP)
    settle()
    assert (figure.font().pointSizeF(), clipped(page)) == (usual, [])
