"""Plays a drill, and then the table, by voice alone in a real window, through a virtual microphone.

python benchmarks/spoken_run.py [--loop] [--model DIR] [--pictures DIR] [--size 1366x768]

It needs Linux, a display, PulseAudio and flite, whose synthetic voice stands in for the user. It makes two null sinks,
and removes them. With --loop the app's own sound, casino noise and all, goes into the microphone too. It fails if
an answer is logged unconfirmed, or if our own sound is taken for speech. It takes about five minutes.
"""

import argparse
import os
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import replace
from fractions import Fraction
from pathlib import Path
from random import Random
from typing import Any

from PySide6.QtCore import QEventLoop, Qt, QTimer
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from trainer.audio import words
from trainer.audio.hearing.choices import Choices, SpokenAnswer
from trainer.drills.registry import DRILLS
from trainer.drills.script import Ask, Drill, Show, Wait
from trainer.drills.table.play import TABLE
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.pages import Page
from trainer.ui.practice.view import RunView
from trainer.ui.window import Window

MICROPHONE, SPEAKERS = "countroom_microphone", "countroom_speakers"


@contextmanager
def null_sink(name: str) -> Iterator[None]:
    module = subprocess.check_output(["pactl", "load-module", "module-null-sink", f"sink_name={name}"], text=True)
    try:
        yield
    finally:
        subprocess.run(["pactl", "unload-module", module.strip()], check=True)


def wait(until: Callable[[], object], seconds: float) -> bool:
    end = time.monotonic() + seconds
    while not until() and time.monotonic() < end:
        loop = QEventLoop()
        QTimer.singleShot(20, loop.quit)
        loop.exec()
    return bool(until())


class Speaker:
    """Answers at random, since only the hearing is on trial."""

    def __init__(self, window: Window, scratch: Path, pictures: Path | None) -> None:
        self.window, self._file, self._pictures = window, scratch / "said.wav", pictures
        self._rng = Random(1)
        self.said = self.misheard = self.unheard = 0

    def say(self, text: str) -> None:
        player = self.window.context.sound.player
        assert player
        wait(lambda: not player.mixer.is_sounding, 20)
        wait(bool, 0.4)
        voice = self._rng.choice(("rms", "awb", "kal16"))
        subprocess.run(["flite", "-voice", voice, "-t", text, "-o", self._file], check=True)
        playing = subprocess.Popen(["paplay", "--latency-msec=30", f"--device={MICROPHONE}", self._file])
        wait(lambda: playing.poll() is not None, 10)
        self.said += 1

    def look(self, name: str) -> None:
        if self._pictures and not (path := self._pictures / f"{name}-{self.window.width()}.png").exists():
            self.window.grab().save(str(path))

    def play(self, view: RunView, length: int) -> None:
        assert wait(lambda: view.voice.dialogue, 60), "the microphone did not open"
        run = view.run
        assert run
        while step := run.step:
            if isinstance(step, Show):
                wait(lambda: run.step is not step, 20)
            elif run.practice.done >= length:
                self.until(lambda: run.paused, "pause")
                self.look(f"{run.drill.name}-paused")
                self.until(lambda: run.step is None, "stop")
            elif isinstance(step, Wait):
                self.until(lambda: run.step is not step, "go on")
            else:
                self.answer(view, step)
        assert wait(lambda: not self.window.context.sound.microphone.is_open, 2), "the microphone stayed open"
        print(f"{run.drill.name}: {[(each.given, each.response_ms) for each in run.practice.logged]}")

    def until(self, done: Callable[[], object], text: str) -> None:
        for _ in range(6):
            self.say(text)
            if wait(done, 2):
                return
            self.unheard += 1
            print(f"  not heard: {text}")
        raise AssertionError(f"{text!r} was never heard")

    def answer(self, view: RunView, ask: Ask) -> None:
        run, dialogue, player = view.run, view.voice.dialogue, view.context.sound.player
        assert run
        assert dialogue
        assert player
        logged = len(run.practice.logged)
        wait(lambda: not player.mixer.is_sounding, 20)
        wait(bool, 1)
        assert (run.step, dialogue.pending, dialogue.remark) == (ask, None, ""), "our own sound was taken for speech"
        self.look(f"{run.drill.name}-asks")
        if ask.keys:
            text = self._rng.choice(ask.keys[:2]).label
        elif ask.about_money:
            text = self._rng.choice(("deal", "fifty", "one hundred"))
        else:
            text = " ".join(words.signed_number(Fraction(self._rng.randint(-12, 12), self._rng.choice((1, 1, 2)))))
        choices = Choices(run)
        meant = choices.meant_by(choices.grammar.meaning(text) or Fraction(0))
        assert isinstance(meant, SpokenAnswer)
        while dialogue.pending != meant:
            self.until(lambda: dialogue.pending, text.replace("-", " "))
            if dialogue.pending != meant:
                self.misheard += 1
                print(f"  {text} was read back as {dialogue.pending}")
                self.until(lambda: not dialogue.pending, "no")
        self.look(f"{run.drill.name}-reads-back")
        assert len(run.practice.logged) == logged, "an answer was logged before it was confirmed"
        self.until(lambda: run.step is not ask, "yes")


def start(window: Window, drill: Drill[Any], **options: object) -> RunView:
    settings = window.context.settings
    settings.set_options(drill, replace(settings.options(drill), **options))
    window.go(Page.TABLE) if drill is TABLE else window.open_drill(drill)
    view = next(each for each in window.findChildren(RunView) if each.isVisible())
    if not window.context.sound.microphone.is_on:
        QTest.keyClick(view, Qt.Key.Key_F9)
    if drill is not TABLE:
        QTest.keyClick(view, Qt.Key.Key_Space)
    return view


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--loop", action="store_true")
    parser.add_argument("--model", type=Path)
    parser.add_argument("--pictures", type=Path)
    parser.add_argument("--size", default="1366x768")
    asked = parser.parse_args()
    os.environ.update(PULSE_SOURCE=f"{MICROPHONE}.monitor", PULSE_SINK=MICROPHONE if asked.loop else SPEAKERS)
    QApplication(sys.argv[:1])
    with (
        tempfile.TemporaryDirectory() as scratch,
        null_sink(MICROPHONE),
        null_sink(SPEAKERS),
        Store(Path(scratch)) as store,
    ):
        context = Context.of(store, 7)
        context.sound.microphone.choose_model(asked.model)
        noise = "busy" if asked.loop else "off"
        context.settings.set_sound(replace(context.settings.sound, eyes_free=True, speaks=asked.loop, noise=noise))
        window = Window(context)
        window.resize(*map(int, asked.size.split("x")))
        window.show()
        window.activateWindow()
        context.sound.open()
        assert wait(lambda: context.sound.player, 20), context.sound.trouble
        speaker = Speaker(window, Path(scratch), asked.pictures)
        speaker.play(start(window, DRILLS["running-count"], length=4, cards=4), 4)
        speaker.play(start(window, DRILLS["deviations"], length=4), 4)
        speaker.play(start(window, TABLE, only_taught=False), 3)
        print(f"{speaker.said} utterances: {speaker.unheard} had to be said again, {speaker.misheard} were misheard.")
        window.close()


if __name__ == "__main__":
    main()
