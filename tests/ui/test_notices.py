import json
import sys
import time
from contextlib import ExitStack
from datetime import date
from fractions import Fraction
from unittest.mock import patch

import pytest
from PySide6.QtWidgets import QPushButton, QTabWidget

from tests.history.answers import answer
from tests.history.harm import change_byte, fill, from_the_future, locked, scribble, stored
from tests.history.journal_edits import save_entry
from tests.history.own_items import charts
from trainer.coach.plan import lesson_item
from trainer.counting.ramp import Ramp
from trainer.history import backups
from trainer.history.buffered import BufferedStore
from trainer.history.journal.entry import JournalEntry
from trainer.history.settings.keys import users_work
from trainer.ui.context import Context
from trainer.ui.faults import catching_faults
from trainer.ui.files.dialog import Dialog
from trainer.ui.jobs import Jobs
from trainer.ui.pages import Page
from trainer.ui.settings.data import DataSettings
from trainer.ui.window import Window


@pytest.fixture
def opened(qtbot):
    with ExitStack() as undo:

        def open_on(folder):
            window = Window(Context.of(undo.enter_context(BufferedStore(folder))))
            undo.callback(lambda: window.close() or window.close())
            window.show()
            return window

        yield open_on


def test_the_warning_comes_and_goes_by_itself(opened, qtbot, tmp_path):
    window = opened(tmp_path)
    strip = window.notices.unsaved
    assert strip.isHidden()
    with locked(tmp_path):
        window.context.store.add(answer())
        assert strip.isVisible()
        assert "keeping 1 answer in memory" in strip.words.text()
    qtbot.waitUntil(strip.isHidden)
    assert stored(tmp_path) == 1


def test_a_newer_history_is_explained_and_closing_warns_once(opened, tmp_path):
    fill(tmp_path, [1])
    from_the_future(tmp_path)
    window = opened(tmp_path)
    assert "update Countroom" in window.notices.unsaved.words.text()
    window.context.store.add(answer())
    assert not window.close()
    window.findChild(Dialog).accept()
    window.context.store.add(answer(2))
    window.notices.save_elsewhere(tmp_path / "rescue.countroom")
    assert (tmp_path / "rescue.countroom").read_text().count("answer-0-") == 2
    assert window.close()


def test_damage_that_the_backup_finds_is_offered_a_restore(opened, qtbot, tmp_path):
    fill(tmp_path, range(4), appearance={"theme": "dark"})
    backups.back_up(tmp_path, date(2020, 1, 1))
    scribble(tmp_path, "answers")
    window = opened(tmp_path)
    window.notices.back_up()
    qtbot.waitUntil(window.notices.damage.isVisible)
    window.notices.restore.click()
    qtbot.waitUntil(window.notices.damage.isHidden, timeout=15000)
    assert (stored(tmp_path), window.context.settings.appearance.theme) == (4, "dark")


def test_a_row_that_a_page_cannot_read_is_mended_and_named(opened, qtbot, tmp_path):
    fill(tmp_path, range(4))
    backups.back_up(tmp_path, date.today())
    change_byte(tmp_path, "answers", "question")
    window = opened(tmp_path)
    with window.context.store.for_worker()() as reader:
        assert len(reader.answers()) == 3
    qtbot.waitUntil(lambda: "(id answer-0-1). A sound copy was put back" in window.notices.news.words.text())
    assert stored(tmp_path) == 4


def test_the_data_tab_moves_everything(opened, qtbot, tmp_path):
    fill(tmp_path / "old", range(3), appearance={"theme": "dark"})
    old, new = opened(tmp_path / "old"), opened(tmp_path / "new")
    source, target = old.page(Page.SETTINGS).data, new.page(Page.SETTINGS).data
    source.export_to(tmp_path / "all.countroom")
    qtbot.waitUntil(lambda: "Exported 3 answers" in source.status.text())
    target.import_from(tmp_path / "all.countroom")
    qtbot.waitUntil(lambda: "Imported 3 new answers" in target.status.text())
    assert new.context.settings.appearance.theme == "dark"


def test_a_worker_s_error_is_logged_and_told(opened, qtbot, tmp_path):
    window, hook = opened(tmp_path), sys.excepthook
    with catching_faults(tmp_path, window.notices.tell_fault, window.close):
        Jobs(window).add(lambda _: 1 / 0, print)
        qtbot.waitUntil(window.notices.news.isVisible)
    assert "ZeroDivisionError" in (tmp_path / "errors.log").read_text()
    assert "errors.log" in window.notices.news.words.text()
    assert sys.excepthook is hook


def spoil_header(folder):
    path = folder / "history.sqlite3"
    path.write_bytes(path.read_bytes().replace(b"SQLite format", b"SQLite f0rmat"))


def test_the_page_on_show_has_the_restored_answers(opened, qtbot, tmp_path):
    fill(tmp_path, range(4))
    spoil_header(tmp_path)
    window = opened(tmp_path)
    window.go(Page.PROGRESS)
    tab = window.page(Page.PROGRESS).rating
    qtbot.waitUntil(tab.content.isVisible, timeout=15000)
    assert tab.plot.days == []
    window.notices.restore.click()
    qtbot.waitUntil(lambda: bool(tab.plot.days), timeout=15000)


def test_a_restore_that_was_put_off_can_be_made_in_settings(opened, qtbot, tmp_path):
    fill(tmp_path, range(4))
    spoil_header(tmp_path)
    window = opened(tmp_path)
    window.notices.damage.findChildren(QPushButton)[-1].click()
    assert window.notices.damage.isHidden()
    assert "Settings › Data" in window.notices.news.words.text()
    data = DataSettings(window.context)
    qtbot.addWidget(data)
    data.show()
    assert data.backups.currentText().startswith("The history set aside on")
    data.restore.click()
    qtbot.waitUntil(lambda: not data.jobs.busy, timeout=15000)
    assert (data.status.text(), stored(tmp_path)) == ("Restored 4 missing answers.", 4)


def today_in(window, qtbot):
    window.go(Page.TODAY)
    page = window.page(Page.TODAY)
    qtbot.waitUntil(lambda: page.today is not None, timeout=20_000)
    return page


def test_a_missing_history_is_offered_its_backup_and_a_key_press_does_not_beat_that(opened, qtbot, tmp_path):
    fill(tmp_path, range(4), setup={"values": {"decks": 2}, "system": "hi-lo", "chart": "short-list"})
    backups.back_up(tmp_path, date(2020, 1, 1))
    (tmp_path / "history.sqlite3").unlink()
    window = opened(tmp_path)
    assert "was missing" in (offer := window.notices.damage.words.text())
    assert "the backup of 1 January 2020" in offer
    today_in(window, qtbot).start()
    window.notices.restore.click()
    qtbot.waitUntil(window.notices.damage.isHidden, timeout=15000)
    setup = window.context.settings.setup
    assert (stored(tmp_path), setup.rules.decks, setup.ticks_in_force.cleared) == (4, 2, False)


def test_looking_at_every_page_makes_no_setting_one_s_own(opened, qtbot, tmp_path):
    window = opened(tmp_path)
    today_in(window, qtbot)
    for page in Page:
        window.go(page)
        for tabs in window.page(page).findChildren(QTabWidget):
            for place in range(tabs.count()):
                tabs.setCurrentIndex(place)
    assert users_work(window.context.store.settings()) == {}


def test_closing_over_an_unsaved_lesson_asks_each_time(opened, qtbot, tmp_path):
    window = opened(tmp_path)
    today = today_in(window, qtbot).today
    with locked(tmp_path), patch("trainer.ui.notices.OPENING_WAIT", 0):
        for lesson in today.course.lessons[:2]:
            today.record(lesson_item(lesson), 5, 5, passed=True)
            today.save(window.context.store)
            assert not window.close()
            window.findChildren(Dialog)[-1].cancel.click()
        assert not window.close()
        buttons = window.findChildren(Dialog)[-1].findChildren(QPushButton)
        next(each for each in buttons if each.text() == "Lose it and leave").click()
        assert window.isHidden()


def test_a_chart_that_no_longer_reads_is_told_and_comes_back(opened, qtbot, tmp_path):
    fill(tmp_path, [1], charts=charts("Mine"), setup={"system": "hi-lo", "chart": "own:Mine"})
    backups.back_up(tmp_path, date.today())
    fill(tmp_path, (), charts={"own:Mine": charts("Mine")["own:Mine"] | {"rows": {"hard 12": "?"}}})
    window = opened(tmp_path)
    qtbot.waitUntil(lambda: "the chart “Mine”. A sound copy was put back" in window.notices.news.words.text())
    assert window.context.settings.setup.chart_name == "own:Mine"


def test_one_window_s_journal_shows_the_other_s_session(opened, qtbot, tmp_path):
    one, two = opened(tmp_path), opened(tmp_path)
    one.go(Page.JOURNAL)
    page = one.page(Page.JOURNAL)
    qtbot.waitUntil(page.first_import.isVisible, timeout=20_000)
    save_entry(two.context.store, JournalEntry(date=date(2026, 3, 1), hours=Fraction(1), result=Fraction(5)))
    qtbot.waitUntil(page.overview.result.isVisible, timeout=20_000)
    assert [entry.result for entry in page.book.entries] == [5]


def test_a_session_that_is_added_elsewhere_during_a_reading_is_shown_too(opened, qtbot, tmp_path):
    one, two = opened(tmp_path), opened(tmp_path)
    one.notices._retry.stop()
    one.go(Page.JOURNAL)
    page = one.page(Page.JOURNAL)
    while not page.work.loading._jobs[0].outcome:  # read, but not yet delivered
        time.sleep(0.01)
    save_entry(two.context.store, JournalEntry(date=date(2026, 3, 1), hours=Fraction(1), result=Fraction(5)))
    one.context.navigator.written_elsewhere.emit()
    qtbot.waitUntil(lambda: len(page.book.entries) == 1, timeout=20_000)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows lets nobody replace an open file")
def test_a_history_that_is_replaced_under_the_window_is_joined_and_told(opened, qtbot, tmp_path):
    fill(tmp_path / "there", range(3), appearance={"theme": "dark"})
    window = opened(tmp_path)
    window.context.store.add(answer(9))
    (tmp_path / "there" / "history.sqlite3").replace(tmp_path / "history.sqlite3")
    qtbot.waitUntil(lambda: "joined the two versions" in window.notices.news.words.text())
    assert (stored(tmp_path), window.context.settings.appearance.theme) == (4, "dark")


def test_one_window_s_ramp_editor_shows_the_other_s_ramp(opened, qtbot, tmp_path):
    one, two = opened(tmp_path), opened(tmp_path)
    one.go(Page.SETTINGS)
    two.context.settings.set_ramp(ramp := Ramp.parse("0:1,2:3"))
    qtbot.waitUntil(lambda: one.page(Page.SETTINGS).betting.ramp.ramp == ramp)


def test_an_import_that_replaces_makes_a_backup_first_and_asks_anew_next_time(opened, qtbot, tmp_path):
    fill(tmp_path, (), charts=charts("Mine"))
    (path := tmp_path / "other.countroom").write_text(
        json.dumps({"countroom_settings": {"charts": charts("Mine", play="S")}})
    )
    data = opened(tmp_path).page(Page.SETTINGS).data
    data.overwrite.setChecked(True)
    data.import_from(path)
    qtbot.waitUntil(lambda: "replaced the chart “Mine”" in data.remarks.text())
    assert not data.overwrite.isChecked()
    data.restore.click()
    qtbot.waitUntil(lambda: "“Mine (restored)”" in data.remarks.text())
