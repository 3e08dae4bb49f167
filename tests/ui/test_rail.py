from datetime import date, datetime, timedelta
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QTabWidget

from tests.history.answers import answer
from tests.history.journal_edits import save_entry
from trainer.history.journal.entry import JournalEntry
from trainer.history.records import Entry
from trainer.history.short_rail import OWN_HISTORY
from trainer.profile.tables import SavedTables
from trainer.ui.context import Context
from trainer.ui.keys import KeysPage
from trainer.ui.pages import Page
from trainer.ui.rail import Rail
from trainer.ui.rail_menu import RailMenu
from trainer.ui.window import Window

FIRST_PAGES = [Page.TODAY, Page.TABLE, Page.DRILLS, Page.PROGRESS, Page.CHARTS]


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


def on_show(window):
    return [page for page, entry in window.rail.buttons.items() if entry.isVisibleTo(window)]


def at_the_next_start(player):
    window = Window(Context.of(player.context.store))
    player.qtbot.addWidget(window)
    return on_show(window)


def open_menu(window):
    window.rail.menu_button.click()
    return next(menu for menu in window.findChildren(RailMenu) if menu.isVisible())


def choose_in_menu(window, name):
    menu = open_menu(window)
    QTest.mouseClick(menu, Qt.MouseButton.LeftButton, pos=menu.actionGeometry(getattr(menu, name)).center())


def test_a_beginner_has_the_other_pages_a_click_or_a_shortcut_away(player):
    window = player.window
    assert on_show(window) == FIRST_PAGES
    window.rail.more_button.click()
    assert on_show(window) == list(Page)
    window.rail.more_button.click()
    window.setFocus()
    player.press(Qt.Key.Key_7, Qt.KeyboardModifier.ControlModifier)
    assert (window.current, on_show(window)) == (Page.JOURNAL, [*FIRST_PAGES, Page.JOURNAL])


def test_the_rail_follows_the_course_and_starts_as_it_was_left(player):
    for is_learning, pages in [(True, FIRST_PAGES), (False, list(Page)), (True, FIRST_PAGES)]:
        player.context.navigator.learning.emit(is_learning)
        assert on_show(player.window) == at_the_next_start(player) == pages
        assert player.window.rail.more_button.isVisible() == is_learning


def test_the_answers_of_the_course_do_not_lengthen_the_rail(player):
    player.context.navigator.learning.emit(True)
    later = datetime.now().astimezone() + timedelta(seconds=1)
    player.context.store.add_all(Entry(answer(number, time=later)) for number in range(2 * OWN_HISTORY))
    player.context.navigator.learning.emit(True)
    assert on_show(player.window) == at_the_next_start(player) == FIRST_PAGES


def keep_a_journal(context):
    save_entry(context.store, JournalEntry(date=date(2026, 3, 1), hours=Fraction(1), result=Fraction(5)))


def save_a_table(context):
    SavedTables(context.settings, context.store).save("Downtown")


def import_a_history(context):
    long_ago = datetime(2020, 1, 1).astimezone()
    context.store.add_all(Entry(answer(number, time=long_ago)) for number in range(OWN_HISTORY))


@pytest.mark.parametrize("was_short", [False, True])
@pytest.mark.parametrize("work", [keep_a_journal, save_a_table, import_a_history])
def test_someone_with_work_of_their_own_has_every_page(player, work, was_short):
    if was_short:
        player.context.navigator.learning.emit(True)
    work(player.context)
    assert at_the_next_start(player) == list(Page)
    player.window.go(Page.CHARTS)
    assert on_show(player.window) == list(Page)
    player.context.navigator.learning.emit(True)
    assert on_show(player.window) == list(Page)


def test_one_menu_has_the_keys_the_sound_the_full_screen_and_the_profiles(player):
    window = player.window
    assert not window.findChildren(RailMenu)
    choose_in_menu(window, "keys")
    assert isinstance(window.stack.currentWidget(), KeysPage)
    for is_on in (True, False):
        choose_in_menu(window, "mute")
        assert player.context.settings.sound.muted == is_on
        choose_in_menu(window, "full_screen")
        assert window.isFullScreen() == is_on
    choose_in_menu(window, "profiles")
    assert window.page(Page.SETTINGS).profiles.isVisible()
    choose_in_menu(window, "sound_settings")
    assert window.page(Page.SETTINGS).sound.isVisible()


def test_silence_stays_on_show_and_a_new_volume_does_not(qtbot, monkeypatch):
    monkeypatch.setattr("trainer.ui.rail.VOLUME_MS", 1)
    rail = Rail()
    qtbot.addWidget(rail)
    rail.show_volume(70, "")
    rail.show()
    entry = rail.sound_button
    assert not entry.isVisible()
    for volume, trouble, title in [(60, "", "Sound 60%"), (0, "", "Muted"), (60, "It is unplugged.", "No sound")]:
        rail.show_volume(volume, trouble)
        assert (entry.isVisible(), entry.title) == (True, title)
        qtbot.wait(20)
        assert entry.isVisible() == (title != "Sound 60%")


def test_a_sound_fault_leads_to_the_settings(player):
    player.context.sound.trouble = "It is unplugged."
    player.context.sound.changed.emit()
    player.window.rail.sound_button.click()
    assert player.window.page(Page.SETTINGS).sound.isVisible()
    assert not player.context.settings.sound.muted


def test_readiness_is_found_in_progress(player):
    player.context.navigator.readiness_wanted.emit()
    tabs = player.window.stack.currentWidget().findChild(QTabWidget)
    assert (player.window.current, tabs.tabText(tabs.currentIndex())) == (Page.PROGRESS, "Readiness")
