"""Past runs, the mistakes of each, and a replay of any of them."""

import re
from collections.abc import Callable, Collection

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QVBoxLayout, QWidget

from trainer.base.words import short_date
from trainer.drills.registry import DRILLS, TITLES
from trainer.history import review
from trainer.history.filters import Filter
from trainer.history.records import Entry
from trainer.history.run_notes import note_of
from trainer.history.store import Store
from trainer.history.tally import seconds_text
from trainer.practice.mistakes import headline
from trainer.ui.progress.parts import GAP, Blank
from trainer.ui.progress.replay import Replay
from trainer.ui.widgets import takes_spare_height

PAGE = 40
_CHECK_OUTS = {name for name, drill in DRILLS.items() if drill.report}


class _List(QListWidget):
    """Asks for more on being scrolled to its end. Left and Right belong to the replay."""

    stepped = Signal(int)
    ended = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        takes_spare_height(self, 90)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def fill(self, lines: list[str]) -> None:
        with QSignalBlocker(self):
            self.clear()
            self.addItems(lines)
            self.setCurrentRow(0)
        self.currentRowChanged.emit(self.currentRow())  # Qt says nothing when a list is left empty

    def _scrolled(self, value: int) -> None:
        if 0 < value == self.verticalScrollBar().maximum():
            self.ended.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.stepped.emit(-1 if event.key() == Qt.Key.Key_Left else 1)
        else:
            super().keyPressEvent(event)


class PastRunsView(QWidget):
    def __init__(self, store: Store, under_way: Callable[[], Collection[str]]) -> None:
        super().__init__()
        self._under_way = under_way
        self.store, self.wanted = store, Filter()
        self._runs: list[review.PastRun] = []
        self._mistakes: list[Entry] = []
        self._run = Filter()
        self.runs, self.mistakes = _List("Runs"), _List("Mistakes, the latest first")
        self.replay, self.clean = Replay(), Blank()
        row, self.side = QHBoxLayout(self), QVBoxLayout()
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(GAP)
        row.addLayout(self.side, 2)
        row.addWidget(self.replay, 3)
        row.addWidget(self.clean, 3)
        self.side.addWidget(self.runs, 3)
        self.side.addWidget(self.mistakes, 2)
        takes_spare_height(self.replay.stage, 120)
        self.clean.say("No mistakes in this run", "Choose another run to replay its mistakes.")
        self.runs.currentRowChanged.connect(self._open_run)
        self.runs.ended.connect(self._more_runs)
        self.mistakes.currentRowChanged.connect(self._open_mistake)
        self.mistakes.ended.connect(self._more_mistakes)
        for each in (self.runs, self.mistakes):
            each.stepped.connect(self.replay.step)

    def refresh(self) -> None:
        self._runs = self._read(PAGE)
        self.runs.fill([_run_line(self.store, run) for run in self._runs])

    def _read(self, limit: int) -> list[review.PastRun]:
        hidden = self._under_way()
        return [run for run in review.past_runs(self.store, self.wanted, limit) if run.answers.run_id not in hidden]

    def _more_runs(self) -> None:
        known = {run.answers for run in self._runs}
        older = [each for each in self._read(len(known) + PAGE) if each.answers not in known]
        self._runs += older
        self.runs.addItems([_run_line(self.store, run) for run in older])

    def _open_run(self, row: int) -> None:
        self._mistakes = []
        if row >= 0:
            self._run = self._runs[row].answers
            self._mistakes = self.store.mistakes(self._run, PAGE)[::-1]
        self.mistakes.fill([_mistake_line(entry) for entry in self._mistakes])
        self.replay.setVisible(bool(self._mistakes))
        self.clean.setVisible(not self._mistakes)

    def _more_mistakes(self) -> None:
        known = {entry.answer.id for entry in self._mistakes}
        older = [each for each in self.store.mistakes(self._run, len(known) + PAGE) if each.answer.id not in known]
        self._mistakes += older[::-1]
        self.mistakes.addItems([_mistake_line(entry) for entry in older[::-1]])

    def _open_mistake(self, row: int) -> None:
        self.replay.display(self._mistakes[row] if row >= 0 else None)
        self.replay.show_verdict()


def _drill_title(name: str) -> str:
    """An imported answer may name a drill that we do not know."""
    return TITLES.get(name) or " ".join(re.split(r"[-_:/\s]+", name)).strip().capitalize() or "Unnamed drill"


def _run_line(store: Store, run: review.PastRun) -> str:
    started, tally = run.started.astimezone(), run.unaided
    parts = []
    if judgement := note_of(store, run.answers.run_id or "").judgement:
        parts.append(f"{judgement.sign} {judgement.label}")
    elif run.drill in _CHECK_OUTS:  # the window was closed during it, or it is older than stored results
        parts.append("No result")
    if tally.graded:
        parts.append(f"{tally.right:,} of {tally.graded:,} right")
    if tally.times:
        parts.append(f"{seconds_text(tally.median_ms)} an answer")
    if run.aided.answers:
        parts.append(f"{run.aided.answers:,} with help")
    when = f"{short_date(started.date())}, {started:%H:%M}"
    return f"{_drill_title(run.drill)} · {when}\n{' · '.join(parts) or 'Not graded'}"


def _mistake_line(entry: Entry) -> str:
    return f"✗ {headline(entry)} (with help)" if entry.answer.aided else f"✗ {headline(entry)}"
