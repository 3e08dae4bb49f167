from datetime import datetime, timedelta

import pytest
from PySide6.QtCore import QPoint, QRect, Qt
from PySide6.QtWidgets import QLabel

from tests.history.answers import play
from trainer.coach.agenda import REVIEWS
from trainer.coach.today import to_work_on
from trainer.ui.pages import Page

ALL_BUT_THE_LAST_UNIT = ["basic", "tags", "running-count", "tray", "true-count", "bets", "deviations"]


def opened(player, passed=(), days_ago=None, size=(1366, 728)):
    store = player.context.store
    store.set_setting("today.hi-lo", {"passed": list(passed)})
    if days_ago is not None:
        time = datetime.now().astimezone() - timedelta(days_ago)
        store.add_all(play(up, f"hard 12 v {up}", drill="basic", time=time) for up in range(2, 7))
    player.window.resize(*size)
    player.window.go(Page.TODAY)
    page = player.window.page(Page.TODAY)
    player.qtbot.waitUntil(lambda: page.today is not None, timeout=20_000)
    player.qtbot.wait(30)
    return page


def place(page, widget):
    return QRect(widget.mapTo(page, QPoint()), widget.size())


@pytest.mark.parametrize("size", [(1366, 728), (1920, 1040), (3840, 2100)])
@pytest.mark.parametrize(("passed", "days_ago"), [((), None), (ALL_BUT_THE_LAST_UNIT, 1), (ALL_BUT_THE_LAST_UNIT, 5)])
def test_the_whole_loop_is_in_view_and_fills_the_window(player, size, passed, days_ago):
    page = opened(player, passed, days_ago, size)
    board = page.board
    parts = [page.banner, *board.plan.rows, board.rating, board.shoe]
    assert [part for part in parts if not page.rect().contains(place(page, part))] == []
    assert {"Lesson", REVIEWS} <= {row.line.title.partition(":")[0] for row in board.plan.rows}
    filled = place(page, page.banner).united(place(page, board))
    assert filled.width() > 0.9 * page.width()
    assert filled.height() > 0.9 * page.height()
    labels = [each for each in board.findChildren(QLabel) if each.isVisible() and each.wordWrap()]
    assert [each.text() for each in labels if each.heightForWidth(each.width()) > each.height()] == []


def test_only_the_unit_in_hand_is_unfolded_until_another_is_chosen(player):
    path = opened(player, ["cards", "first-hand", "more-plays"]).board.path

    def on_show():
        return {stone.lesson.unit for stone in path.stones if stone.isVisible()}

    first, second, *_ = path.chips
    assert on_show() == {second}
    player.qtbot.mouseClick(path.chips[first], Qt.MouseButton.LeftButton)
    assert on_show() == {first}
    player.qtbot.mouseClick(path.chips[first], Qt.MouseButton.LeftButton)
    assert on_show() == set()


def test_the_daily_shoe_waits_for_the_running_count(player):
    page = opened(player)
    player.press("d")
    assert page.plan_player is None


@pytest.mark.parametrize(("key", "drill"), [("d", "daily-shoe"), ("r", "basic")])
def test_a_key_starts_the_daily_shoe_or_the_reviews(player, key, drill):
    opened(player, ALL_BUT_THE_LAST_UNIT, 1)
    player.press(key)
    player.qtbot.waitUntil(lambda: player.view.run is not None)
    assert player.view.run.drill.name == drill


def test_another_page_can_start_an_item_of_the_plan(player):
    page = opened(player, ALL_BUT_THE_LAST_UNIT, 1)
    player.window.go(Page.CHARTS)
    item = to_work_on(player.context.store, player.context.settings.table)
    player.context.navigator.item_wanted.emit(item)
    player.qtbot.waitUntil(lambda: page.plan_player is not None, timeout=20_000)
    assert (page.isVisible(), page.plan_player.item) == (True, item)
