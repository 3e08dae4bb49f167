import pytest
from PySide6.QtCore import Qt

from trainer.ui.pages import Page


@pytest.fixture
def page(player, qtbot):
    player.window.go(Page.TODAY)
    page = player.window.page(Page.TODAY)
    qtbot.waitUntil(lambda: page.today is not None, timeout=30000)
    player.press("k")
    qtbot.waitUntil(lambda: page.strategy_card is not None and page.strategy_card.isVisible(), timeout=30000)
    yield page
    qtbot.waitUntil(lambda: not page.jobs.busy, timeout=30000)


def test_the_first_tab_stop_is_the_card_and_an_answer_puts_it_away(player, page, qtbot):
    card = page.strategy_card
    assert "kept" not in card.answers
    player.press(Qt.Key.Key_Tab)
    assert player.view is card.answers["new"]
    for _ in range(3):
        player.press(Qt.Key.Key_Tab)
    player.press(Qt.Key.Key_Return)
    assert player.context.settings.setup.chart == "ko-rookie"
    qtbot.waitUntil(card.isHidden, timeout=30000)
    assert page.today.system == "ko"


def test_something_else_opens_the_counting_settings(player, page, qtbot):
    qtbot.mouseClick(page.strategy_card.answers["other"], Qt.MouseButton.LeftButton)
    assert player.window.page(Page.SETTINGS).counting.isVisible()
    assert player.context.learned.is_answered


def test_closing_the_window_straight_after_an_answer_reads_nothing_more(player, page, qtbot, qapp, monkeypatch):
    qtbot.mouseClick(page.strategy_card.answers["other"], Qt.MouseButton.LeftButton)
    player.window.close()
    loads = []
    monkeypatch.setattr(page, "_load", lambda: loads.append(True))
    qtbot.wait(qapp.doubleClickInterval() + 100)
    assert loads == []
