import sys
from contextlib import ExitStack
from datetime import date

import pytest
from PySide6.QtWidgets import QPushButton

from tests.history.answers import answer
from tests.history.harm import change_byte, fill, from_the_future, locked, scribble, stored
from trainer.history import backups
from trainer.history.buffered import BufferedStore
from trainer.ui.context import Context
from trainer.ui.faults import catching_faults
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
    assert "close again" in window.notices.unsaved.words.text()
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
    assert window.page(Page.PROGRESS).tabs.isHidden()
    window.notices.restore.click()
    qtbot.waitUntil(window.page(Page.PROGRESS).tabs.isVisible, timeout=15000)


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
    assert data.backups.currentText().startswith("The damaged history of")
    data.restore.click()
    qtbot.waitUntil(lambda: not data.jobs.busy, timeout=15000)
    assert (data.status.text(), stored(tmp_path)) == ("Restored 4 missing answers.", 4)
