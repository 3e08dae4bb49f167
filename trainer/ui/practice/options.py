"""One drill's options, on a sheet of their own."""

from dataclasses import replace
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCheckBox, QHBoxLayout, QVBoxLayout, QWidget

from trainer.drills.script import LENGTH, Drill
from trainer.drills.skills import Skill
from trainer.profile.settings import Settings
from trainer.ui.form import OptionsForm
from trainer.ui.glossary.terms import explained
from trainer.ui.practice.code_words import CodeWordsForm
from trainer.ui.practice.samples import SamplePicture
from trainer.ui.widgets import Panel, button, label, scrolling

_WIDEST = 42  # lines of text


class DrillOptionsSheet(QWidget):
    left = Signal()
    started = Signal()

    def __init__(self, settings: Settings, drill: Drill[Any]) -> None:
        super().__init__()
        self.code_words = CodeWordsForm(settings) if Skill.CODE_WORD in drill.skills else None
        self._has_warned = False
        self.form = OptionsForm(settings.options(drill), last=LENGTH)
        self.form.set_surroundings(system=settings.setup.system)
        self.form.changed.connect(lambda options: settings.set_options(drill, options))
        self.back = button("Back to the drills")
        self.start = button("Start", primary=True)
        self.back.clicked.connect(self._leave)
        self.start.clicked.connect(self._start)
        words = QVBoxLayout()
        words.setSpacing(2)
        words.addWidget(label(drill.title, "title"))
        words.addWidget(explained(drill.about))
        head = QHBoxLayout()
        head.setSpacing(14)
        head.addWidget(SamplePicture(drill.name))
        head.addLayout(words, 1)
        fields = QWidget()
        column = QVBoxLayout(fields)
        column.setContentsMargins(0, 6, 0, 0)
        if drill.eyes_free:
            self.eyes_free = QCheckBox("Eyes-free: do it by ear, with one hand on the number pad")
            self.eyes_free.setChecked(settings.sound.eyes_free)
            self.eyes_free.clicked.connect(lambda on: settings.set_sound(replace(settings.sound, eyes_free=on)))
            column.addWidget(self.eyes_free)
        if self.code_words:
            column.addWidget(self.code_words)
        column.addWidget(self.form)
        column.addStretch()
        foot = QHBoxLayout()
        foot.addWidget(self.back)
        foot.addStretch()
        if drill.eyes_free:
            self.record = button("Save as audio…")
            self.record.clicked.connect(lambda: self._record(settings, drill))
            foot.addWidget(self.record)
        foot.addWidget(self.start)
        panel = Panel()
        panel.body.addLayout(head)
        panel.body.addWidget(scrolling(fields), 1)
        panel.body.addLayout(foot)
        line = self.fontMetrics().height()
        panel.setMaximumSize(_WIDEST * line, fields.sizeHint().height() + 14 * line)
        margins = QHBoxLayout(self)
        margins.setContentsMargins(24, 20, 24, 20)
        margins.addWidget(panel)
        self.setFocusProxy(self.code_words.fields[0] if self.code_words else next(iter(self.form.controls.values())))

    def _leave(self) -> None:
        """Words that cannot be saved are given up only at the second try."""
        if self.code_words is None or self.code_words.save() or self._has_warned:
            self.left.emit()
        self._has_warned = True

    def _start(self) -> None:
        """Never with other words than those on show."""
        if self.code_words is None or self.code_words.save():
            self.started.emit()

    def _record(self, settings: Settings, drill: Drill[Any]) -> None:
        from trainer.ui.practice.recording_dialog import RecordingDialog  # it brings numpy

        RecordingDialog(self, settings, drill).open()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape:
            self._leave()
        else:
            super().keyPressEvent(event)
