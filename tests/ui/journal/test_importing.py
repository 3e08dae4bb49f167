from datetime import date
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication

from tests.history.journal_edits import delete_entry
from tests.ui.files.test_importing import dialog, drop
from trainer.journal.files.dates import DateOrder
from trainer.ui.journal.importing import JournalFiles
from trainer.ui.pages import Page

SAMPLE = Path(__file__).parents[2] / "samples" / "journal.csv"


def test_a_dropped_journal_is_previewed_and_added_once(player, qtbot):
    context = player.window.context
    shown = drop(player, SAMPLE)
    rows = shown.preview.model()
    assert [rows.index(1, column).data() for column in (0, 1, 4, 7)] == ["New", "7 Mar 2026", "4", "−$1,175"]
    assert "Row 8 was not used" in shown.remarks.toPlainText()
    assert context.store.journal() == []
    with qtbot.waitSignal(context.navigator.journal_changed):
        shown.ok.click()
    entries = context.store.journal()
    assert (len(entries), player.window.current) == (4, Page.JOURNAL)

    delete_entry(context.store, entries[0].id)
    shown = drop(player, SAMPLE)
    assert not shown.ok.isEnabled()
    shown.deleted_too.click()
    assert shown.ok.text() == "Add 1 session"
    shown.ok.click()
    assert context.store.journal() == entries


def test_pasted_dates_are_asked_about_and_a_bad_row_is_named(player, qtbot):
    context = player.window.context
    files = JournalFiles(player.window, context)
    QApplication.clipboard().setText("Date\tHours\tNet\n06/03/2026\t2:30\t($640)")
    files.paste()
    shown = dialog(player)
    assert not shown.ok.isEnabled()
    assert "3 June 2026" in shown.orders[DateOrder.MONTH_FIRST].text()
    qtbot.keyClick(shown.orders[DateOrder.MONTH_FIRST], Qt.Key.Key_Space)
    dialog(player).ok.click()
    assert [(entry.date, entry.result) for entry in context.store.journal()] == [(date(2026, 6, 3), -640)]

    QApplication.clipboard().setText("Date\tHours\tNet\n2026-03-06\t2\t5\n2026-03-07\tlong\t5")
    files.paste()
    assert "the clipboard, row 3" in dialog(player).problem.text()
    assert not dialog(player).ok.isEnabled()


def test_the_preview_stays_within_a_low_window(player):
    player.window.resize(1280, 600)
    assert player.window.frameGeometry().contains(drop(player, SAMPLE).frameGeometry())
