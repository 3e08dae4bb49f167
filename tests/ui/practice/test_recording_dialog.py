import threading
import wave

import pytest
from PySide6.QtWidgets import QFileDialog

from trainer.audio import recording, voice
from trainer.drills.running_count import DRILL
from trainer.ui.pages import Page
from trainer.ui.practice.recording_dialog import RecordingDialog
from trainer.ui.practice.tiles import DrillMode


@pytest.fixture
def folder(tmp_path, monkeypatch):
    chosen = tmp_path / "walks"
    chosen.mkdir()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(chosen / "walk.wav"), ""))
    return chosen


def opened(player, name=DRILL.name):
    player.window.go(Page.DRILLS)
    page = player.window.page(Page.DRILLS)
    page.menu.cards[name].modes[DrillMode.OPTIONS].click()
    page.sheet.record.click()
    return page.findChild(RecordingDialog)


def wait_for(player, dialog, text):
    player.qtbot.waitUntil(lambda: text in dialog.message.text())


def test_it_saves_a_file_of_the_length_that_it_foretold(player, folder):
    player.set(DRILL, cards=3, pace_ms=2000)
    dialog = opened(player)
    assert (dialog.form.value.cards, dialog.form.value.pace_ms) == (3, 2000)
    dialog.form.controls["questions"].setValue(1000)
    wait_for(player, dialog, "over 3 hours")
    assert not dialog.save.isEnabled()
    dialog.form.controls["questions"].setValue(2)
    wait_for(player, dialog, "will last")
    foretold = dialog.message.text()
    dialog.save.click()
    wait_for(player, dialog, "Saved walk.wav")
    with wave.open(str(folder / "walk.wav")) as file:
        assert f"will last {recording.length_in_words(file.getnframes() / file.getframerate())} and" in foretold
    first = (folder / "walk.wav").read_bytes()
    dialog.save.click()
    wait_for(player, dialog, "Saved walk.wav")
    assert (folder / "walk.wav").read_bytes() != first
    (folder / "walk.wav").unlink()
    folder.rmdir()
    dialog.save.click()
    wait_for(player, dialog, "Not saved: cannot write")
    assert dialog.save.isEnabled()


def test_a_name_without_its_ending_gets_one_but_replaces_no_file_unasked(player, folder, monkeypatch):
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(folder / "walk"), ""))
    dialog = opened(player)
    dialog.form.controls["questions"].setValue(1)
    dialog.save.click()
    wait_for(player, dialog, "Saved walk.wav")
    first = (folder / "walk.wav").read_bytes()
    dialog.save.click()
    wait_for(player, dialog, "walk.wav exists already")
    assert (folder / "walk.wav").read_bytes() == first


def test_cancel_leaves_the_old_file_and_no_other(player, folder, monkeypatch):
    (folder / "walk.wav").write_text("old")
    cancelled, speech = threading.Event(), voice.speech
    monkeypatch.setattr(voice, "speech", lambda words: cancelled.wait() and speech(words))
    dialog = opened(player)
    wait_for(player, dialog, "will last")
    dialog.save.click()
    player.qtbot.waitUntil(lambda: len(list(folder.iterdir())) == 2)
    assert dialog.leave.text() == "Cancel"
    dialog.leave.click()
    cancelled.set()
    player.qtbot.waitUntil(lambda: len(list(folder.iterdir())) == 1)
    assert (folder / "walk.wav").read_text() == "old"


def test_another_spoken_drill_is_saved_without_options_about_cards(player, folder):
    dialog = opened(player, "index-recall")
    assert set(dialog.form.controls) == {"questions", "pause_seconds"}
    dialog.form.controls["questions"].setValue(2)
    dialog.save.click()
    wait_for(player, dialog, "Saved walk.wav")
    assert (folder / "walk.wav").stat().st_size > 100_000
