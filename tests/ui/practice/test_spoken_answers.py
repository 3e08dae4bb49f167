"""The window's microphone, with a device that is handed generated sound and a recogniser that is told the words."""

import time

import numpy as np
import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QWidget

from tests.audio.hearing.sounds import hiss, spoken
from trainer.audio.hearing import model
from trainer.audio.hearing.recogniser import Heard
from trainer.audio.hearing.utterances import Captured
from trainer.base.errors import InputError
from trainer.drills.registry import DRILLS
from trainer.drills.script import Ask
from trainer.ui import microphone
from trainer.ui.pages import Page
from trainer.ui.practice.bar import Prompt
from trainer.ui.settings.spoken_answers import SpokenAnswers


class Room:
    def __init__(self, player):
        self.player, self.switch = player, player.context.sound.microphone
        self.blocks, self.text, self.devices = [], "", 0

    def open(self, *_):
        self.devices += 1
        return self

    def close(self):
        self.devices -= 1

    def take(self):
        blocks, self.blocks = self.blocks, []
        return blocks

    def hear(self, _, grammar):
        return Heard(grammar.meaning(self.text), is_sure=True)

    def say(self, text):
        self.text = text
        self.blocks.append(Captured(np.concatenate([hiss(1), spoken("seven"), hiss(1)]), time.monotonic(), ours=False))
        self.switch.poll()
        self.player.qtbot.waitUntil(lambda: not self.switch.recognising.busy)


@pytest.fixture
def room(player, monkeypatch):
    made = Room(player)
    monkeypatch.setattr(microphone, "find_model", lambda folder: folder)
    monkeypatch.setattr(microphone, "_load", lambda *_: made)
    monkeypatch.setattr(microphone, "_open_device", made.open)
    monkeypatch.setattr(microphone, "GONE_SECONDS", 1000)
    return made


def start(player):
    player.set(DRILLS["true-count"], length=2)
    player.window.open_drill(DRILLS["true-count"])
    player.space()
    player.qtbot.waitUntil(lambda: player.view.run is not None)
    return player.view


def test_a_drill_is_done_by_voice_and_the_microphone_is_open_only_meanwhile(player, room, qtbot):
    view = start(player)
    assert (room.devices, view.voice.line.isVisible()) == (0, False)
    player.press(Qt.Key.Key_F9)
    qtbot.waitUntil(view.voice.meter.isVisible)
    room.say("pause")
    assert view.run.paused
    room.say("go on")
    room.say("minus forty")
    assert (view.bar.prompt.text(), view.run.score.answers) == ("Did you say −40?", [])
    assert [view.voice.prompt(Prompt(text)).hint for text in ("“Which day?”", "The count is")] == ["“Which day?”", ""]
    for is_sounding, advice in (
        (True, "Wait until the dealer has finished."),
        (False, "Listening. Say “yes” or “no”."),
    ):
        room.switch.is_sounding = lambda now=is_sounding: now
        room.switch.poll()
        assert view.voice.words.text() == advice
    player.click("delete")
    room.say("forty")
    room.say("yes")
    while not isinstance(view.run.step, Ask):
        room.say("go on")
    room.say("fifty")
    player.click("enter")
    room.say("go on")
    assert [answer.given for answer in view.run.score.answers] == [40, 50]
    assert view.run.step is None
    qtbot.waitUntil(lambda: room.devices == 0)


def test_leaving_the_page_closes_the_microphone_and_drops_the_read_back(player, room, qtbot):
    room.switch.turn(True)
    view = start(player)
    qtbot.waitUntil(view.voice.meter.isVisible)
    room.say("four")
    player.window.go(Page.SETTINGS)
    qtbot.waitUntil(lambda: room.devices == 0)
    assert (view.voice.dialogue, view.run.is_held, view.run.score.answers) == (None, False, [])


def test_another_window_pauses_the_run_and_closes_the_microphone_until_the_user_is_back(player, room, qtbot):
    room.switch.turn(True)
    view, other = start(player), QWidget()
    qtbot.addWidget(other)
    qtbot.waitUntil(view.voice.meter.isVisible)
    other.show()
    other.activateWindow()
    qtbot.waitUntil(lambda: room.devices == 0)
    assert view.run.paused
    player.window.activateWindow()
    qtbot.waitUntil(view.voice.meter.isVisible)


def test_without_the_extra_or_a_microphone_it_says_why_and_stays_off(player, room, qtbot, monkeypatch):
    def no_device(*_):
        raise InputError("No microphone was found.")

    monkeypatch.setattr(microphone, "_open_device", no_device)
    view = start(player)
    with qtbot.waitSignal(player.context.sound.failed) as told:
        player.press(Qt.Key.Key_F9)
    assert (told.args, room.switch.is_on) == (["No microphone was found."], False)
    monkeypatch.setattr(microphone, "find_model", model.find_model)
    monkeypatch.setattr(model, "has_library", lambda: False)
    with qtbot.waitSignal(player.context.sound.failed) as told:
        player.press(Qt.Key.Key_F9)
    settings = SpokenAnswers(room.switch)
    assert "packaging/start.py voice" in told.args[0]
    assert (settings.about.text(), settings.listens.isHidden(), view.voice.line.isVisible()) == (
        told.args[0],
        True,
        False,
    )
