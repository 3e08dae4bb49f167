"""The net, the totals, trips and casinos on the Journal page."""

from datetime import date
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.ui.journal.test_journal_page import CTRL, opened, write
from tests.ui.test_fit import overflowing, set_text_size
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.settings.forms import Bankroll
from trainer.history.settings.made import BANKROLL
from trainer.ui.pages import Page
from trainer.ui.theme import apply_theme
from trainer.ui.window import SMALLEST

FLIGHT = JournalEntry(kind=EntryKind.COST, date=date(2026, 2, 27), trip="Reno", expenses=Fraction(400))
DEPOSIT = JournalEntry(kind=EntryKind.TRANSFER, date=date(2026, 1, 1), moved=Fraction(5000))


@pytest.fixture(autouse=True)
def nothing_is_simulated(monkeypatch):
    for work in ("price_waiting", "check"):
        monkeypatch.setattr(f"trainer.ui.journal.work.JournalWork.{work}", lambda *_: None)


def session(month=3, day=6, result=100, casino="Sands", **more):
    return JournalEntry(date=date(2026, month, day), casino=casino, hours=Fraction(2), result=Fraction(result), **more)


def click(player, control):
    player.qtbot.mouseClick(control, Qt.MouseButton.LeftButton)
    QApplication.processEvents()


def column(grid, title):
    model = grid.model()
    place = [model.headerData(at, Qt.Orientation.Horizontal) for at in range(model.columnCount())].index(title)
    assert not grid.isColumnHidden(place)
    return [model.index(row, place).data() for row in range(model.rowCount())]


def headings(grid):
    shown = (at for at in range(grid.model().columnCount()) if not grid.isColumnHidden(at))
    return [grid.model().headerData(at, Qt.Orientation.Horizontal) for at in shown]


def tabs_on_show(page):
    return [page.tabs.tabText(at) for at in range(page.tabs.count()) if page.tabs.isTabVisible(at)]


def stored(player, field):
    return [getattr(entry, field) for entry in player.context.store.journal()]


def test_the_overview_leads_with_the_net_and_judges_the_result(player):
    page = opened(player, DEPOSIT, FLIGHT, session(result=300, tips=Fraction(20), expected=40.0, deviation=500.0))
    overview = page.overview
    assert (overview.net.isVisible(), overview.result.isVisible()) == (True, False)
    assert overview.net.accessibleDescription() == "−$120 +$300 at the table, less $420 of costs."
    assert "you won $300 at the table" in overview.perfect.text()
    assert "costs of $420 took all" in overview.meaning.text()
    assert not overview.left_out.isVisible()


@pytest.mark.parametrize("entries", [[], [DEPOSIT]])
def test_a_journal_without_sessions_shows_its_bankroll(player, entries):
    BANKROLL.write(player.context.store, Bankroll(Fraction(30_000)))
    page = opened(player, *entries)
    assert tabs_on_show(page) == ["Overview", "Bankroll"]
    assert page.overview.bankroll.isVisible()
    assert page.overview.bankroll.figure.text() == ("$35,000" if entries else "$30,000")
    assert page.first_import.isVisible()


def test_the_list_holds_only_sessions_and_the_columns_that_they_use(player):
    page = opened(player, DEPOSIT, FLIGHT, session())
    page.tabs.setCurrentWidget(page.sessions)
    assert column(page.sessions.grid, "Result") == ["+$100"]
    assert headings(page.sessions.grid) == ["Date", "Casino", "Hours", "Result", "Expected", "Table", "Notes"]
    page = opened(player, session(day=7, trip="Nice", tips=Fraction(10)).at_rate("EUR", Fraction(2)))
    page.work.load()
    player.qtbot.waitUntil(lambda: len(page.book.sessions) == 2)
    shown = [column(page.sessions.grid, title)[0] for title in ("Result", "Net", "Trip", "In its currency")]
    assert shown == ["+$200", "+$180", "Nice", "+100 EUR"]


def test_a_trip_is_renamed_from_its_totals_with_its_flight_and_that_is_undone(player):
    player.window.resize(1600, 900)
    page = opened(player, DEPOSIT, FLIGHT, session(3, 1, trip="Reno"), session(3, 2, trip="reno"), session(4))
    page.tabs.setCurrentWidget(page.totals)
    assert column(page.totals.grid, "Net") == ["+$100", "+$200", "−$400"]
    click(player, page.totals.switch.buttons[2])
    assert column(page.totals.grid, "Dates") == ["27 Feb – 2 Mar 2026", ""]
    assert column(page.totals.grid, "Net") == ["−$200", "+$100"]
    page.totals.grid.setFocus()
    write(player, "\n")
    assert column(page.sessions.grid, "Date") == ["2 Mar 2026", "1 Mar 2026"]
    player.press(Qt.Key.Key_A, CTRL)
    click(player, page.sessions.trip)
    write(player, "Tahoe\n")
    assert stored(player, "trip") == ["", "Tahoe", "Tahoe", "Tahoe", ""]
    player.press(Qt.Key.Key_Z, CTRL)
    assert stored(player, "trip") == ["", "Reno", "Reno", "reno", ""]


def test_one_session_leaves_its_trip_and_the_flight_stays(player):
    page = opened(player, FLIGHT, session(3, 1, trip="Reno"), session(3, 2, trip="Reno"))
    page.tabs.setCurrentWidget(page.sessions)
    click(player, page.sessions.trip)
    click(player, QApplication.activeModalWidget().take_out)
    assert stored(player, "trip") == ["Reno", "Reno", ""]


def test_a_bar_is_noted_on_a_casinos_page_and_follows_a_merger(player):
    player.window.resize(SMALLEST)
    page = opened(player, session(game="6D"), session(day=7, game="2D"), session(4, 9, -50, "Snads", game="6D"))
    tab = page.casinos
    page.tabs.setCurrentWidget(tab)
    tab.grid.setFocus()
    player.press(Qt.Key.Key_Down)
    write(player, "\n")
    click(player, tab.page.mark)
    click(player, QApplication.activeModalWidget().barred)
    write(player, f"\t9 April 2026\t<b>{'x' * 150}\n")
    assert tab.page.lines[0].words.text().startswith("Barred on 9 Apr 2026. <b>x")
    assert overflowing(player.window, Page.JOURNAL) == []
    click(player, tab.page.rename)
    write(player, "sands\n")
    assert (tab.page.title.text(), len(tab.page.lines)) == ("Sands", 1)
    assert "last visit was on 9 Apr 2026" in tab.page.about.text()
    assert column(tab.page.tables, "Result") == ["+$50", "+$100"]
    player.press(Qt.Key.Key_Escape)
    assert column(tab.grid, "Standing") == ["Barred"]
    player.press(Qt.Key.Key_Z, CTRL)
    assert (column(tab.grid, "Casino"), column(tab.grid, "Standing")) == (["Sands", "Snads"], ["", "Barred"])


def test_a_back_off_is_removed_and_put_back(player):
    page = opened(player, session())
    page.tabs.setCurrentWidget(page.casinos)
    click(player, page.casinos.mark)
    write(player, "Palais\n")
    assert page.casinos.page.title.text() == "Palais"
    click(player, page.casinos.page.lines[0].change)
    click(player, QApplication.activeModalWidget().remove)
    assert column(page.casinos.grid, "Casino") == ["Sands"]
    click(player, page.undo)
    assert column(page.casinos.grid, "Standing") == ["", "Backed off"]


def test_what_the_bankroll_tab_saves_is_told_as_what_it_is(player):
    page = opened(player)
    page.bankroll.saving_wanted.emit(DEPOSIT, None)
    assert (page.status.text(), stored(player, "moved")) == ("Added a deposit of $5,000 on 1 Jan 2026.", [5000])
    click(player, page.undo)
    assert stored(player, "moved") == []


def test_rows_are_pasted_from_the_import_menu_and_undone_on_the_page(player):
    page = opened(player)
    QApplication.clipboard().setText("Date\tHours\tResult\n2026-03-06\t2\t100\n2026-03-07\t3\t-40")
    next(action for action in page.open.menu().actions() if action.text().startswith("Paste")).trigger()
    dialog = QApplication.activeModalWidget()
    player.qtbot.waitUntil(dialog.ok.isEnabled, timeout=20_000)
    click(player, dialog.ok)
    player.qtbot.waitUntil(lambda: "Sessions" in tabs_on_show(page))
    click(player, page.undo)
    player.qtbot.waitUntil(lambda: "Sessions" not in tabs_on_show(page))
    assert stored(player, "result") == []


def test_every_view_of_full_books_fits_the_smallest_window_with_large_text(player, qapp, request):
    request.addfinalizer(lambda: apply_theme(qapp, "system"))
    set_text_size(player, 130)
    player.window.resize(SMALLEST)
    name = "W" * 200
    page = opened(player, FLIGHT, session(result=123_456, casino=name, trip=name).at_rate("EUR", Fraction(7, 6)))
    page.form.edit(page.book.sessions[0])
    found = []
    for place in range(page.tabs.count()):
        page.tabs.setCurrentIndex(place)
        player.qtbot.wait(10)
        found += overflowing(player.window, Page.JOURNAL)
    page.tabs.setCurrentWidget(page.casinos)
    click(player, page.casinos.open)
    found += overflowing(player.window, Page.JOURNAL)
    click(player, page.casinos.page.sessions)
    assert page.sessions.show_all.isVisible()
    assert found + overflowing(player.window, Page.JOURNAL) == []
