import re

import pytest
import shiboken6
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QTextDocumentFragment
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit, QTabWidget, QVBoxLayout, QWidget

from trainer.ui.glossary.dialog import GlossaryDialog, show_glossary
from trainer.ui.glossary.entries import glossary
from trainer.ui.glossary.popover import TermPopover
from trainer.ui.glossary.terms import explained
from trainer.ui.pages import Page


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


def links(*labels):
    QApplication.processEvents()
    return [re.findall(r'href="([^"]+)"', QLabel.text(each)) for each in labels]


def test_only_the_first_use_on_a_screen_is_a_link_as_labels_come_and_go(window):
    first, later = window.words, explained("Penetration and the ramp.")
    window.layout().addWidget(later)
    later.show()
    assert links(first, later) == [["penetration"], ["ramp"]]
    first.setText("A ramp.")
    assert links(first, later) == [["ramp"], ["penetration"]]
    first.hide()
    assert links(later) == [["penetration", "ramp"]]
    first.show()
    assert links(first, later) == [["ramp"], ["penetration"]]
    newest = explained("Your ramp, and penetration.")
    window.layout().insertWidget(0, newest)
    newest.show()
    assert links(newest, first, later) == [["ramp", "penetration"], [], []]
    shiboken6.delete(newest)
    assert links(first, later) == [["ramp"], ["penetration"]]


def test_each_tab_has_its_own_links(window):
    tabs, labels = QTabWidget(), [explained("A ramp."), explained("The ramp.")]
    for each in labels:
        tabs.addTab(each, "")
    window.layout().addWidget(tabs)
    for place in (0, 1, 0):
        tabs.setCurrentIndex(place)
        assert links(labels[place]) == [["ramp"]]


def test_a_popover_and_a_dialog_are_screens_of_their_own(window, popover):
    window.words.setText("Penetration of the shoe.")
    dialog = show_glossary(window, "penetration")
    assert all("shoe" in each for each in links(window.words, popover.entry.meaning, dialog.entry.meaning))


def test_an_entry_links_no_term_twice_and_never_itself(window):
    dialog = show_glossary(window)
    for name in glossary().entries:
        dialog.look_up(name)
        meaning, example = links(dialog.entry.meaning, dialog.entry.example)
        names = [name, *meaning, *example]
        assert len(names) == len(set(names)), name


@pytest.mark.parametrize("page", list(Page))
def test_no_page_links_a_term_twice(player, page):
    player.window.go(page)
    on_show = [each for each in player.window.findChildren(QLabel) if each.isVisible()]
    names = [name for each in links(*on_show) for name in each]
    assert len(names) == len(set(names))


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
