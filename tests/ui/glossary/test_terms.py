import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QLabel, QLineEdit, QVBoxLayout, QWidget

from trainer.ui.glossary.dialog import GlossaryDialog, show_glossary
from trainer.ui.glossary.popover import TermPopover
from trainer.ui.glossary.terms import explained


@pytest.fixture
def window(qtbot):
    made = QWidget()
    made.words = explained("Penetration matters.")
    made.words.setAlignment(Qt.AlignmentFlag.AlignTop)
    made.field = QLineEdit()
    column = QVBoxLayout(made)
    column.addWidget(made.words)
    column.addWidget(made.field)
    made.resize(700, 500)
    qtbot.addWidget(made)
    made.show()
    made.activateWindow()
    qtbot.waitActive(made)
    made.field.setFocus()
    return made


@pytest.fixture
def popover(window, qtbot):
    qtbot.mouseClick(window.words, Qt.MouseButton.LeftButton, pos=QPoint(12, 8))
    return window.findChild(TermPopover)


@pytest.mark.parametrize("text", ['<b>My</b>  ramp & <a href="x">co</a>\nagain', "<i>mine</i>"])
def test_a_users_text_stays_text(window, text):
    window.words.setText(text)
    shown = QLabel.text(window.words)
    if window.words.textFormat() == Qt.TextFormat.RichText:
        shown = QTextDocumentFragment.fromHtml(shown).toPlainText()
    assert shown == window.words.text() == text


def test_a_click_explains_the_term_and_no_key_is_lost(window, popover, qtbot):
    assert popover.entry.name == "penetration"
    assert window.rect().contains(popover.geometry())
    qtbot.keyClick(window.focusWidget(), "7")
    assert window.field.text() == "7"
    assert popover.isHidden()


def test_the_popover_leaves_with_its_sentence(window, popover):
    window.words.hide()
    assert popover.isHidden()


def test_the_popover_leads_to_other_terms_and_to_the_glossary(window, popover, qtbot):
    popover.entry.meaning.linkActivated.emit("shoe")
    qtbot.mouseClick(popover.more, Qt.MouseButton.LeftButton)
    assert window.findChild(GlossaryDialog).terms.currentItem().text() == "Shoe"


def test_the_glossary_is_searched_by_keyboard(window, qtbot):
    dialog = show_glossary(window)
    qtbot.waitUntil(dialog.search.hasFocus)
    qtbot.keyClicks(dialog.search, "surrender")
    qtbot.keyClick(dialog.search, Qt.Key.Key_Down)
    qtbot.keyClick(dialog.search, Qt.Key.Key_Return)
    assert dialog.entry.name == "early surrender"
    qtbot.keyClicks(dialog.search, "zz")
    qtbot.keyClick(dialog.search, Qt.Key.Key_Down)
    assert dialog.nothing_found.isVisible()
    assert show_glossary(window, "tags") is dialog
    assert dialog.entry.name == "tag"
