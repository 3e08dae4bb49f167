import pytest
from PySide6.QtCore import Qt

from trainer.ui.pages import Page
from trainer.ui.rail import Rail


@pytest.fixture
def rail(qtbot):
    made = Rail()
    qtbot.addWidget(made)
    made.show()
    return made


def marked(rail):
    return [page for page, entry in rail.buttons.items() if entry.isChecked()]


def test_mouse_and_keyboard_choose_one_page(rail, qtbot):
    chosen = []
    rail.chosen.connect(chosen.append)
    qtbot.keyClick(rail.buttons[Page.SETTINGS], Qt.Key.Key_Return)
    for _ in range(2):
        qtbot.mouseClick(rail.buttons[Page.DRILLS], Qt.MouseButton.LeftButton)
    assert chosen == [Page.SETTINGS, Page.DRILLS, Page.DRILLS]
    assert marked(rail) == [Page.DRILLS]


def test_select_marks_the_page_silently(rail, qtbot):
    before = rail.grab().toImage()
    with qtbot.assertNotEmitted(rail.chosen):
        rail.select(Page.SETTINGS)
    assert marked(rail) == [Page.SETTINGS]
    assert rail.grab().toImage() != before


def test_shortcuts_go_by_position(rail):
    assert rail.buttons[Page.SETTINGS].toolTip() in ("Settings (Ctrl+8)", "Settings (⌘8)")


def test_the_footer_asks_for_the_keys(rail, qtbot):
    with qtbot.waitSignal(rail.keys_requested, timeout=100):
        qtbot.mouseClick(rail.keys_button, Qt.MouseButton.LeftButton)
