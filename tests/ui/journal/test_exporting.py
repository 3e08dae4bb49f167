from datetime import date

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from tests.history.journal_edits import save_entry
from tests.journal.year import YEAR, entry
from tests.ui.files.test_importing import dialog, settle
from trainer.history.journal.entry import EntryKind
from trainer.ui.pages import Page


@pytest.fixture
def ask(player, monkeypatch):
    """Presses Export…, and has the file chooser answer with `path`."""
    news = []
    player.window.context.navigator.news.connect(news.append)

    def press(path, entries=()):
        for each in entries:
            save_entry(player.window.context.store, each)
        monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(path), ""))
        player.window.go(Page.JOURNAL)
        settle(player)
        player.window.page(Page.JOURNAL).export.click()
        return dialog(player)

    press.news = news
    return press


def test_enter_prints_last_year(player, qtbot, ask, tmp_path):
    last = date.today().year - 1
    shown = ask(tmp_path / "log", [entry(1, 1, year, result=5) for year in (last - 1, last, last, last + 1)])
    assert [shown.years.itemText(place) for place in range(3)] == [str(last + 1), str(last), str(last - 1)]
    qtbot.keyClick(shown.focusWidget(), Qt.Key.Key_Return)
    settle(player)
    assert (tmp_path / "log.pdf").read_bytes().startswith(b"%PDF")
    assert ask.news[-1] == f"Exported the log of {last}, with 2 sessions, to {tmp_path / 'log.pdf'}."


def test_another_year_as_csv_and_the_whole_journal(player, ask, tmp_path):
    shown = ask(tmp_path / "year.CSV", YEAR)
    shown.csv.click()
    shown.years.setCurrentText("2025")
    shown.ok.click()
    settle(player)
    [_, row] = (tmp_path / "year.CSV").read_text("utf-8-sig").splitlines()
    assert row.startswith("2025-12-31,Session,Old Mill")

    shown = ask(tmp_path / "all")
    shown.whole.click()
    assert not shown.years.isEnabled()
    shown.ok.click()
    settle(player)
    content = (tmp_path / "all.csv").read_text("utf-8-sig")
    assert (len(content.splitlines()), "Backed off" in content) == (len(YEAR) + 1, True)


def test_a_file_that_the_added_suffix_would_replace_is_asked_about(player, ask, tmp_path):
    (path := tmp_path / "log.pdf").write_text("older")
    ask(tmp_path / "log", YEAR).ok.click()
    assert dialog(player).heading.text() == "Replace log.pdf?"
    dialog(player).cancel.click()
    settle(player)
    assert path.read_text() == "older"
    ask(tmp_path / "log").ok.click()
    dialog(player).ok.click()
    settle(player)
    assert path.read_bytes().startswith(b"%PDF")


def test_transfers_alone_have_no_log_and_a_failure_is_told(player, ask, tmp_path):
    shown = ask(tmp_path / "missing" / "all.csv", [entry(1, 1, kind=EntryKind.TRANSFER, moved=5)])
    assert (shown.pdf.isEnabled(), shown.csv.isEnabled(), shown.whole.isChecked()) == (False, False, True)
    shown.ok.click()
    settle(player)
    assert ask.news[-1].startswith("Nothing was exported. Cannot write")
