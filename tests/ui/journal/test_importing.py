from datetime import date
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QLabel

from tests.history.journal_edits import delete_entry
from tests.ui.files.test_importing import CTRL, dialog, drop, settle
from trainer.ui.journal.page import JournalPage
from trainer.ui.pages import Page

SAMPLE = Path(__file__).parents[2] / "samples" / "journal.csv"
LOGS = SAMPLE.parent / "logs"


def cells(shown, row):
    model, grid = shown.preview.model(), shown.preview
    return [model.index(row, place).data() for place in range(model.columnCount()) if not grid.isColumnHidden(place)]


def pick(player, picker, title):
    """By the keyboard, as typing the start of an item chooses it."""
    picker.setFocus()
    player.qtbot.keyClicks(picker, title.split()[0])
    settle(player)
    assert picker.currentText() == title


def answer(player, shown, title):
    player.qtbot.mouseClick(shown.question.answers[title], Qt.MouseButton.LeftButton)
    settle(player)


def confirm(player, shown):
    assert shown.ok.isEnabled()
    shown.ok.click()
    settle(player)
    return [(float(entry.hours), entry.result) for entry in player.window.context.store.journal() if entry.is_session]


def test_a_dropped_journal_is_previewed_and_added_once(player):
    store = player.window.context.store
    shown = drop(player, SAMPLE)
    assert cells(shown, 2) == ["7 Mar 2026", "4", "−$1,175", "+$160", "Riverside · 6D H17"]
    assert cells(shown, 5) == ["", "", "", "", "Not used: Total, 10.75"]
    assert shown.mapper.columns["EV per hour"].currentText() == "Expected an hour"
    assert store.journal() == []
    assert (len(confirm(player, shown)), player.window.current) == (4, Page.JOURNAL)

    entries = store.journal()
    delete_entry(store, entries[0].id)
    shown = drop(player, SAMPLE)
    assert not shown.ok.isEnabled()
    shown.deleted_too.click()
    assert shown.ok.text() == "Add 1 session"
    shown.ok.click()
    assert store.journal() == entries


def test_a_column_is_corrected_the_choice_is_remembered_and_the_import_is_undone(player, qtbot):
    shown = drop(player, LOGS / "tracker-1.csv")
    assert "2 sessions and 1 transfer" in shown.status.text()
    pick(player, shown.mapper.columns["breakminutes"], "Minutes")
    assert shown.mapper.columns["playingminutes"].currentText() == "Not used"
    assert confirm(player, shown) == [(0.25, 310), (1, -650)]

    page = player.window.findChild(JournalPage)
    assert "Added 2 sessions" in page.status.text()
    qtbot.keyClick(page, Qt.Key.Key_Z, CTRL)
    settle(player)
    assert player.window.context.store.journal() == page.book.entries == []
    assert drop(player, LOGS / "tracker-1.csv").mapper.columns["breakminutes"].currentText() == "Minutes"


def test_a_doubt_is_asked_and_a_mended_reading_corrects_the_import(player):
    shown = drop(player, LOGS / "minutes-1.csv")
    assert ("more hours than a day" in shown.question.text.text(), shown.ok.isEnabled()) == (True, False)
    answer(player, shown, "Hours")
    assert confirm(player, shown)[0] == (150, 100)
    shown = drop(player, LOGS / "minutes-1.csv")
    pick(player, shown.mapper.columns["Duration"], "Minutes")
    assert cells(shown, 0)[:3] == ["Corrected", "14 Mar 2026", "2.5"]
    assert confirm(player, shown) == [(2.5, 100), (0.75, -50), (3.5, 320)]


def test_any_earlier_import_is_undone_from_the_list_and_that_too_is_taken_back(player):
    for name in ("breaks-1.csv", "money-headings-1.csv"):
        whole = confirm(player, drop(player, LOGS / name))
    page = player.window.findChild(JournalPage)
    page.open.menu().actions()[-1].trigger()
    listed = dialog(player)
    player.qtbot.keyClick(listed.grid, Qt.Key.Key_Down)
    assert confirm(player, listed) == whole[2:]
    assert "breaks-1.csv" in page.status.text()
    page.undo.click()
    settle(player)
    assert len(page.book.sessions) == 4


def test_rates_are_typed_beside_the_columns(player, qtbot):
    shown = drop(player, LOGS / "currencies-1.csv")
    assert shown.focusWidget() is shown.mapper.rates["KRW"]
    for code, rate in (("KRW", "0.001"), ("USD", "1")):
        assert not shown.ok.isEnabled()
        qtbot.keyClicks(shown.mapper.rates[code], rate)
        settle(player)
    assert confirm(player, shown) == [(2, 100), (2, -450)]


def test_a_code_page_is_offered_only_where_names_can_be_wrong(player, tmp_path):
    log = tmp_path / "log.csv"
    log.write_text("Date,Casino,Hours,Result\n2026-03-06,Łódź,1,5", "utf-8")
    shown = drop(player, log)
    assert not shown.mapper.options
    shown.reject()
    log.write_text(log.read_text("utf-8"), "cp1250")
    shown = drop(player, log)
    pick(player, shown.mapper.options["Code page"], "Central European")
    assert cells(shown, 0)[-1] == "Łódź"


def test_pasted_dates_are_asked_about_and_a_bad_row_can_be_left_out(player):
    shown = drop(player, "Date\tHours\tNet\n06/03/2026\t2:30\t($640)\n07/03/2026\tlong\t5")
    assert not shown.ok.isEnabled()
    answer(player, shown, "3 June 2026")
    assert ("the drop, row 3" in shown.problem.text(), shown.ok.isEnabled()) == (True, False)
    answer(player, shown, "Leave this row out")
    pick(player, shown.mapper.options["Dates"], "Day first")
    confirm(player, shown)
    assert [(entry.date, entry.result) for entry in player.window.context.store.journal()] == [(date(2026, 3, 6), -640)]


def test_a_row_is_taken_as_a_transfer_and_headings_stay_text(player):
    player.window.go(Page.JOURNAL)
    QApplication.clipboard().setText(
        "Date,Casino,Hours,Result,<b>R&D\n2026-03-06,Aunt May,0,950,<i>x\n2026-03-07,X,1,5,"
    )
    player.window.findChild(JournalPage).files.paste()
    shown = dialog(player)
    marked = [each for each in shown.mapper.findChildren(QLabel) if "<" in each.text()]
    assert [each.textFormat() for each in marked] == [Qt.TextFormat.PlainText] * 2
    shown.preview.selectRow(0)
    assert shown.take_as.isVisible()
    shown.take_as.menu().actions()[1].trigger()
    settle(player)
    assert confirm(player, shown) == [(1, 5)]


def test_tab_goes_down_the_columns_in_sight_and_then_to_the_rows(player, qtbot):
    player.window.resize(1024, 570)
    shown = drop(player, LOGS / "tracker-1.csv")
    shown.cancel.setFocus()
    for wanted in [*shown.mapper.columns.values(), shown.preview]:
        qtbot.keyClick(shown.focusWidget(), Qt.Key.Key_Tab)
        assert shown.focusWidget() is wanted
        qtbot.waitUntil(lambda wanted=wanted: not wanted.visibleRegion().isEmpty())


def test_the_preview_stays_within_a_low_window(player):
    player.window.resize(1024, 570)
    assert player.window.frameGeometry().contains(drop(player, LOGS / "tracker-1.csv").frameGeometry())
