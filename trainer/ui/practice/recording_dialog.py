"""Save as audio: writes a spoken drill to a file."""

from datetime import date
from pathlib import Path
from random import Random
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QFileDialog, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from trainer.audio import recording
from trainer.audio.recording import RecordingOptions, Utterance
from trainer.base.atomic_write import with_suffix
from trainer.base.errors import InputError
from trainer.base.words import capitalised
from trainer.counting.derived import Progress
from trainer.drills import running_count
from trainer.drills.script import Drill
from trainer.profile.settings import Settings
from trainer.ui.form import OptionsForm
from trainer.ui.jobs import Jobs
from trainer.ui.widgets import button, label, set_role

_STEPS = 100
_WIDTH = 34  # lines of text


def _form_for(own: object) -> OptionsForm:
    if isinstance(own, running_count.Options):
        return OptionsForm(RecordingOptions(cards=own.cards, pace_ms=own.pace_ms))
    return OptionsForm(RecordingOptions(questions=30), skip=("cards", "pace_ms"))


class RecordingDialog(QDialog):
    def __init__(self, parent: QWidget, settings: Settings, drill: Drill[Any]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Save as audio")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._drill, self._drill_options, self._setup = drill, settings.options(drill), settings.setup
        self._seed = Random().random()
        self.jobs, self.measuring = Jobs(self), Jobs(self)
        self.form = _form_for(self._drill_options)
        self.message = label("Preparing the questions…")
        self.progress = QProgressBar(maximum=_STEPS, textVisible=False)
        self.progress.setAccessibleName("Saving the recording")
        self.leave, self.save = button("Close"), button("Save…", primary=True)
        self.save.setDefault(True)
        self._lay_out()
        self.form.changed.connect(self._measure)
        self.jobs.progressed.connect(lambda share: self.progress.setValue(round(_STEPS * share)))
        self.leave.clicked.connect(self.reject)
        self.save.clicked.connect(self._choose_file)
        self.finished.connect(self.jobs.cancel)
        self.finished.connect(self.measuring.cancel)
        self._show_saving(False)
        self._measure()

    def _lay_out(self) -> None:
        about = (
            f"The dealer speaks the {self._drill.title} drill for {self._setup.system.title}, with the answers. "
            "Copy the file to your phone, and practise on a walk."
        )
        foot = QHBoxLayout()
        foot.addWidget(self.leave)
        foot.addStretch()
        foot.addWidget(self.save)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 16, 20, 16)
        column.setSpacing(10)
        for each in (label("Save as audio", "title"), label(about), self.form, self.message, self.progress):
            column.addWidget(each)
        column.addLayout(foot)
        line = self.fontMetrics().height()
        self.message.setMinimumHeight(2 * line)
        # The bar keeps its room, so that the buttons stay in their places.
        policy = self.progress.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.progress.setSizePolicy(policy)
        self.setMinimumSize(_WIDTH * line, column.totalHeightForWidth(_WIDTH * line))
        self.resize(self.minimumSize())

    def _lines(self, options: RecordingOptions, seed: float, progress: Progress) -> list[Utterance]:
        """Runs on a worker."""
        lines = []
        for line in recording.lines_for(self._drill, self._drill_options, self._setup, options, Random(seed)):
            progress(0)  # where cancelled work stops
            lines.append(line)
        return lines

    def _measure(self) -> None:
        options, seed = self.form.value, self._seed
        self.measuring.replace(
            lambda progress: recording.length_of(self._lines(options, seed, progress)), self._show_length, self._refuse
        )

    def _show_length(self, seconds: float) -> None:
        size = max(1, round(recording.megabytes(seconds)))
        self._say(f"The recording will last {recording.length_in_words(seconds)} and take about {size} MB.")
        self.save.setEnabled(True)

    def _refuse(self, problem: str) -> None:
        self._say(f"✗ {capitalised(problem).rstrip('.')}.", "bad")
        self.save.setEnabled(False)

    def _choose_file(self) -> None:
        suggested = str(Path.home() / f"{self._drill.name}-{date.today()}{recording.SUFFIX}")
        if name := QFileDialog.getSaveFileName(self, "Save as audio", suggested, f"Sound (*{recording.SUFFIX})")[0]:
            try:
                path = with_suffix(name, recording.SUFFIX)
            except InputError as error:
                self._say(f"✗ Not saved: {error}.", "bad")
            else:
                self._save_as(path)

    def _save_as(self, path: Path) -> None:
        options, seed = self.form.value, self._seed

        def write(progress: Progress) -> float:
            return recording.write(self._lines(options, seed, progress), path, progress)

        def saved(seconds: float) -> None:
            self._seed = Random().random()  # so that the next file has other questions
            self._show_saving(False)
            self._say(f"✓ Saved {path.name}. It lasts {recording.length_in_words(seconds)}.", "good")

        def failed(problem: str) -> None:
            self._show_saving(False)
            self._say(f"✗ Not saved: {problem}", "bad")

        self.measuring.cancel()
        self._show_saving(True)
        self._say(f"Saving {path.name}…")
        self.jobs.add(write, saved, failed)

    def _show_saving(self, saving: bool) -> None:
        self.form.setEnabled(not saving)
        self.save.setEnabled(not saving)
        self.leave.setText("Cancel" if saving else "Close")
        self.progress.setValue(0)
        self.progress.setVisible(saving)

    def _say(self, text: str, role: str = "") -> None:
        self.message.setText(text)
        set_role(self.message, role)
