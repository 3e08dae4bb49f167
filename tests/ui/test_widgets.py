import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent

from trainer.ui.theme import apply_theme
from trainer.ui.widgets import KeyButton, button, label


def test_a_label_never_reads_markup(qapp):
    assert label("<b>mine</b>").textFormat() == Qt.TextFormat.PlainText


@pytest.mark.parametrize("key", [Qt.Key.Key_Return, Qt.Key.Key_Enter])
def test_enter_presses_a_button_once_however_long_it_is_held(qapp, qtbot, key):
    start, presses = button("Start"), []
    start.clicked.connect(lambda: presses.append(key))
    qtbot.keyPress(start, key)
    qapp.sendEvent(start, QKeyEvent(QEvent.Type.KeyPress, key, Qt.KeyboardModifier.NoModifier, "", True))
    assert presses == [key]


def test_seven_key_buttons_fit_the_smallest_window(qapp):
    apply_theme(qapp, "light")
    keys = ["H Hit", "S Stand", "D Double", "P Split", "R Surrender", "I Insurance", "Space Deal"]
    buttons = [KeyButton(*each.split()) for each in keys]
    assert sum(each.minimumSizeHint().width() + 8 for each in buttons) <= 840
    assert {each.focusPolicy() for each in buttons} == {Qt.FocusPolicy.NoFocus}


def test_a_key_button_shows_and_speaks_its_new_text(qapp):
    key = KeyButton("I", "Insurance")
    key.setFixedSize(140, 40)
    before = key.grab().toImage()
    key.setText("Even money")
    assert key.grab().toImage() != before
    assert key.accessibleName() == "Even money"
