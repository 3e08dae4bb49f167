"""A window's microphone. It is open only while it is turned on and a run wants it, and slow work is on workers."""

from __future__ import annotations

import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from threading import Thread
from typing import TYPE_CHECKING, Protocol

from PySide6.QtCore import QObject, QTimer, Signal

from trainer.audio.hearing.model import find_model, name_folder, named_folder
from trainer.base.errors import InputError
from trainer.ui.jobs import Jobs

if TYPE_CHECKING:  # the first frame needs neither numpy nor the model
    from trainer.audio.hearing.grammar import Grammar
    from trainer.audio.hearing.microphone import Microphone
    from trainer.audio.hearing.recogniser import Heard, Recogniser
    from trainer.audio.hearing.utterances import Began, Ended, Sound, Splitter

POLL_MS = 30
GONE_SECONDS = 3  # without a block of sound


class Listener(Protocol):
    def hear(self, event: Began | Ended) -> None: ...


def _load(folder: Path, _progress: object) -> Recogniser:
    from trainer.audio.hearing.recogniser import Recogniser

    return Recogniser(folder)


def _open_device(is_sounding: Callable[[], bool], _progress: object) -> Microphone:
    from trainer.audio.hearing.microphone import Microphone

    return Microphone(is_sounding)


class MicrophoneSwitch(QObject):
    changed = Signal()
    failed = Signal(str)  # why it went off, or would not come on
    level_changed = Signal(float)  # of full scale

    def __init__(self, data_folder: Path, is_sounding: Callable[[], bool]) -> None:
        super().__init__()
        self._data_folder, self.is_sounding = data_folder, is_sounding
        self.is_on = False  # never saved, so that every start finds it off
        self._listener: Listener | None = None
        self._recogniser: Recogniser | None = None
        self._open: tuple[Microphone, Splitter] | None = None
        self._last_block = 0.0
        self._loading, self._opening, self.recognising = Jobs(self), Jobs(self), Jobs(self)
        self._poll = QTimer(self, interval=POLL_MS)
        self._poll.timeout.connect(self.poll)

    @property
    def is_open(self) -> bool:
        return self._open is not None

    @property
    def model_folder(self) -> Path | None:
        """None for the usual one."""
        return named_folder(self._data_folder)

    @property
    def obstacle(self) -> str:
        """A sentence, if the optional library or the model is missing."""
        try:
            find_model(self.model_folder)
        except InputError as error:
            return error.in_form
        return ""

    def choose_model(self, folder: Path | None) -> None:
        self.turn(False)
        self._loading.cancel()
        self._recogniser = None
        try:
            name_folder(self._data_folder, folder)
        except InputError as error:
            self.failed.emit(error.in_form)
        self.changed.emit()

    def turn(self, on: bool) -> None:
        if on and (obstacle := self.obstacle):
            self._fail(obstacle)
            return
        self.is_on = on
        self._follow()
        self.changed.emit()

    def close(self) -> None:
        self.is_on = False
        self._follow()

    def want(self, listener: Listener, wanted: bool) -> None:
        if wanted != (self._listener is listener):
            self._listener = listener if wanted else None
            self._follow()

    def recognise(self, sound: Sound, grammar: Grammar, done: Callable[[Heard | None], None]) -> None:
        if recogniser := self._recogniser:
            self.recognising.add(lambda _: recogniser.hear(sound, grammar), done, self._fail)

    def poll(self) -> None:
        if self._open is None:
            return
        device, splitter = self._open
        blocks = device.take()
        if blocks:
            self._last_block = time.monotonic()
        elif time.monotonic() - self._last_block > GONE_SECONDS:
            self._fail("The microphone has stopped, or was unplugged.")
        for event in [event for block in blocks for event in splitter.feed(block)]:
            if self._listener:
                self._listener.hear(event)
        self.level_changed.emit(splitter.level)

    def _follow(self) -> None:
        if self.is_on and not (self._recogniser or self._loading.busy):
            folder = self.model_folder
            self._loading.add(lambda progress: _load(find_model(folder), progress), self._loaded, self._fail)
        if not (self.is_on and self._listener):
            self._let_go()
        elif self._recogniser and not (self._open or self._opening.busy):
            self._opening.add(partial(_open_device, self.is_sounding), self._opened, self._fail)

    def _loaded(self, recogniser: Recogniser) -> None:
        self._recogniser = recogniser
        self._follow()

    def _opened(self, device: Microphone) -> None:
        from trainer.audio.hearing.utterances import Splitter

        self._open, self._last_block = (device, Splitter()), time.monotonic()
        self._poll.start()
        self._follow()  # it may no longer be wanted
        self.changed.emit()

    def _let_go(self) -> None:
        self._poll.stop()
        self.recognising.cancel()
        if self._open:
            # A device that has gone may never finish closing.
            Thread(target=self._open[0].close, daemon=True).start()
            self._open = None

    def _fail(self, trouble: str) -> None:
        self.close()
        self.failed.emit(trouble)
        self.changed.emit()
