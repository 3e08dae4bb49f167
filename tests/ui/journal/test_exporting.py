from PySide6.QtWidgets import QFileDialog

from tests.ui.files.test_importing import drop, settle
from tests.ui.journal.test_importing import SAMPLE
from trainer.ui.journal.exporting import JournalExports


def test_the_whole_journal_is_exported(player, tmp_path, monkeypatch):
    drop(player, SAMPLE).ok.click()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "out"), ""))
    JournalExports(player.window, player.window.context).ask()
    settle(player)
    assert "Old Mill,DD,1.25,500,712.5,212.5,75" in (tmp_path / "out.csv").read_text("utf-8-sig")
