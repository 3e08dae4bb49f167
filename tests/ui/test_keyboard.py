import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QTabWidget, QWidget

from trainer.drills.registry import DRILLS
from trainer.ui.pages import Page


def assert_tab_goes_round(player):
    stops = []
    while player.press(Qt.Key.Key_Tab) or player.view not in stops:
        stops.append(player.view)
    assert player.view is stops[0], "Tab is trapped"
    controls = [
        each
        for each in player.window.findChildren(QWidget)
        if each.isVisible() and each.isEnabled() and each.focusPolicy() & Qt.FocusPolicy.TabFocus
    ]
    assert [each.accessibleName() for each in controls if each not in stops and not each.focusProxy()] == []


@pytest.mark.parametrize("page", Page)
def test_tab_reaches_every_control(player, page):
    player.window.go(page)
    tabs = player.window.page(page).findChild(QTabWidget)
    for place in range(tabs.count() if tabs else 1):
        if tabs:
            tabs.setCurrentIndex(place)
        player.qtbot.wait(10)
        assert_tab_goes_round(player)


@pytest.mark.parametrize(("name", "shown"), [("tags", True), ("tray", False), ("basic", False), ("bets", False)])
def test_an_intro_shows_the_tags_only_where_cards_are_counted(player, name, shown):
    player.window.open_drill(DRILLS[name])
    assert ("Hi-Lo" in player.view.stage.accessibleDescription()) == shown
