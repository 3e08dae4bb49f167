"""The window on a small screen, with large text, and on a full screen."""

from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QEvent, QSize, Qt
from PySide6.QtWidgets import QApplication, QScrollArea, QTabWidget

from tests.ui.test_rail import choose_in_menu
from trainer.ui.pages import Page
from trainer.ui.practice.head import RunHead
from trainer.ui.theme import apply_theme
from trainer.ui.widgets import KeyButton
from trainer.ui.window import SMALLEST, opening_size


@pytest.fixture(autouse=True)
def usual_text_afterwards(qapp):
    yield
    apply_theme(qapp, "system")


def set_text_size(player, size):
    settings = player.context.settings
    settings.set_appearance(replace(settings.appearance, text_size=size))


def overflowing(window, page):
    """What needs more room than it has. Scrolling down is fine, but scrolling sideways is not."""
    for _ in range(10):  # a change of size climbs one layout at a time
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    widget, found = window.page(page), []
    needed = widget.minimumSizeHint()
    if needed.expandedTo(window.stack.size()) != window.stack.size():
        found.append(f"{page.title} needs {needed.toTuple()} and has {window.stack.size().toTuple()}")
    for area in widget.findChildren(QScrollArea):
        if area.isVisible() and (hidden := area.horizontalScrollBar().maximum()):
            found.append(f"{page.title} hides {hidden} pixels of {type(area.widget()).__name__}")
    return found


@pytest.mark.parametrize(
    ("text_size", "pages"),
    [(100, list(Page)), (115, [Page.TODAY]), (130, [page for page in Page if page is not Page.TODAY])],
)
def test_every_page_fits_the_smallest_window(player, text_size, pages):
    window, found = player.window, []
    set_text_size(player, text_size)
    window.resize(SMALLEST)
    for page in pages:
        window.go(page)
        if page is Page.TODAY:  # all but its banner comes after the first frame
            player.qtbot.waitUntil(lambda: window.page(Page.TODAY).board is not None, timeout=20000)
        tabs = window.page(page).findChild(QTabWidget)
        for place in range(tabs.count() if tabs else 1):
            if tabs:
                tabs.setCurrentIndex(place)
            player.qtbot.wait(10)
            found += overflowing(window, page)
    assert found == []
    assert window.size() == SMALLEST
    assert window.rail.minimumSizeHint().height() <= SMALLEST.height()


@pytest.mark.parametrize("free", [QSize(1024, 600), QSize(1280, 672), QSize(1366, 728), QSize(3840, 2100)])
def test_the_window_opens_within_the_free_screen(free):
    size, title_bar = opening_size(free), 32
    assert SMALLEST.width() <= size.width() <= free.width()
    assert SMALLEST.height() <= size.height() <= free.height() - title_bar


def test_a_text_size_reaches_open_pages_at_once(player):
    window = player.window
    window.go(Page.LAB)
    window.go(Page.SETTINGS)
    form = window.page(Page.SETTINGS).appearance.form
    samples = [
        window.rail.menu_button,
        window.page(Page.LAB).side.card,
        form.controls["theme"],
        form.helps["theme"],
    ]
    samples.append(window.page(Page.SETTINGS).tabs.tabBar())
    for each in samples:
        each.ensurePolished()
    before = [each.font().pointSizeF() for each in samples]
    size = form.controls["text_size"]
    size.setCurrentIndex(size.count() - 1)
    assert [each.font().pointSizeF() / 1.5 for each in samples] == pytest.approx(before, rel=0.03)


def test_full_screen_by_key_and_by_mouse(player):
    window = player.window
    window.go(Page.SETTINGS)
    box = window.page(Page.SETTINGS).appearance.full_screen
    player.press(Qt.Key.Key_F11)
    assert (window.isFullScreen(), box.isChecked()) == (True, True)
    choose_in_menu(window, "full_screen")
    assert (window.isFullScreen(), box.isChecked()) == (False, False)
    box.click()
    assert window.isFullScreen()


def test_the_rail_leads_home_only_from_the_page_on_show(player):
    window, calls = player.window, []
    window.page(Page.SETTINGS).go_home = lambda: calls.append(window.current)
    window.go(Page.TODAY)
    for _ in range(2):
        window.rail.buttons[Page.SETTINGS].click()
    assert calls == [Page.SETTINGS]


def test_large_text_leaves_room_for_the_table_status(player):
    window = player.window
    set_text_size(player, 150)
    window.resize(SMALLEST)
    window.go(Page.TABLE)
    head = window.page(Page.TABLE).findChild(RunHead)
    player.qtbot.wait(50)
    head.show_progress("Round 12  ·  19 of 22 right", None)
    _font, shown = head.status.fitted()
    assert shown == head.status.text()
    on_show = [each for each in head.findChildren(KeyButton) if each.isVisible()]
    assert {"Faster", "Slower"} <= {each.text() for each in on_show}
    assert all(each.width() >= each.width_needed(with_cap=False) for each in on_show)
    window.resize(1920, 900)
    player.qtbot.wait(50)
    assert all(each.sizeHint().width() == each.width_needed(with_cap=True) for each in head.findChildren(KeyButton))


def test_the_table_has_a_single_row_above_the_felt_in_the_smallest_window(player):
    player.window.resize(SMALLEST)
    player.window.go(Page.TABLE)
    table = player.window.page(Page.TABLE)
    table.levels.choices[-1].trigger()
    player.qtbot.wait(50)
    assert table.stage.mapTo(table, table.stage.rect().topLeft()).y() < 1.5 * table.stop.height()
    assert table.money.fitted()[1] == "Play money $20,000"


def test_a_large_bet_shows_whole_in_the_ramp(player):
    window, settings = player.window, player.context.settings
    settings.set_bet_options(replace(settings.betting.options, unit=Fraction(1125)))
    set_text_size(player, 130)
    window.resize(SMALLEST)
    window.go(Page.LAB)
    window.page(Page.LAB).side.bets_fold.open()
    bet = window.page(Page.LAB).side.ramp.rows[-1].bet
    player.qtbot.wait(50)
    assert bet.text() == "$9,000"
    assert bet.width() >= bet.fontMetrics().horizontalAdvance(bet.text()) + 22  # the padding and the frame
