import pytest
from PySide6.QtCore import Qt

from trainer.ui.rail import Rail


@pytest.fixture
def rail(qtbot):
    made = Rail(["Table", "Drills", "Settings"])
    qtbot.addWidget(made)
    made.show()
    return made


def marked(rail):
    return [title for title, entry in rail.buttons.items() if entry.isChecked()]


def test_mouse_and_keyboard_choose_one_page(rail, qtbot):
    chosen = []
    rail.chosen.connect(chosen.append)
    qtbot.keyClick(rail.buttons["Settings"], Qt.Key.Key_Return)
    for _ in range(2):
        qtbot.mouseClick(rail.buttons["Drills"], Qt.MouseButton.LeftButton)
    assert chosen == ["Settings", "Drills", "Drills"]
    assert marked(rail) == ["Drills"]


def test_select_marks_the_page_silently(rail, qtbot):
    before = rail.grab().toImage()
    with qtbot.assertNotEmitted(rail.chosen):
        rail.select("Settings")
    assert marked(rail) == ["Settings"]
    assert rail.grab().toImage() != before


def test_shortcuts_go_by_position(rail):
    assert rail.buttons["Settings"].toolTip() in ("Settings (Ctrl+3)", "Settings (⌘3)")


def test_the_footer_asks_for_the_keys(rail, qtbot):
    with qtbot.waitSignal(rail.keys_requested, timeout=100):
        qtbot.mouseClick(rail.keys_button, Qt.MouseButton.LeftButton)
