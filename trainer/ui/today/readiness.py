"""The readiness panel. Today shows it in brief, and Progress and the Lab with every skill."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.counting.derived import Progress
from trainer.drills.registry import DRILLS
from trainer.readiness.result import Readiness
from trainer.readiness.sample import SKILLS
from trainer.readiness.scoring import Status, status, work_out
from trainer.readiness.words import FINISH_THESE, ReadinessWords, in_brief, task
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import Jobs
from trainer.ui.widgets import Button, Panel, label

_STEPS = 1000
_OUTDATED = "Your last score is out of date. An earlier version worked it out, and that version missed some mistakes."


class ReadinessCard(Panel):
    worked_out = Signal()
    summarised = Signal(str)  # the status in a sentence or two, whenever it has been read

    def __init__(self, context: Context, brief: bool = False) -> None:
        super().__init__()
        self.context, self._brief = context, brief
        self.status: Status | None = None  # None until it has been read
        self.reading, self.jobs = Jobs(self), Jobs(self)
        self.action, self.bar, self.note = Button(""), QProgressBar(), label("", "muted")
        self._content = QWidget()
        self.setAccessibleName("Readiness")
        self.bar.setRange(0, _STEPS)
        self.bar.setAccessibleName("Working out your readiness")
        self.action.clicked.connect(self.toggle)
        self.jobs.progressed.connect(self._progressed)
        head = QHBoxLayout()
        head.addWidget(label("Readiness", "heading"), 1)
        head.addWidget(self.action)
        self.body.addLayout(head)
        for widget in (self.bar, self.note, self._content):
            self.body.addWidget(widget)
        self._tell("")

    def refresh(self) -> None:
        open_store, table = self.context.store.for_worker(), self.context.settings.table

        def read(_: Progress) -> Status:
            with open_store() as store:
                return status(store, table)

        self.reading.replace(read, self._show, self._tell)

    def toggle(self) -> None:
        """Starts the simulation, or cancels it."""
        open_store = self.context.store.for_worker()
        table, rounds = self.context.settings.table, self.context.settings.lab_options.rounds

        def work(progress: Progress) -> Readiness:
            with open_store() as store:
                return work_out(store, table, rounds, progress)

        if self.jobs.busy:
            self.jobs.cancel()
            self._tell("Cancelled.")
        elif self.status and not self.status.missing:
            self.jobs.add(work, partial(self._keep, table.setup.system.name), self._tell)
            self._progressed(0)

    def _progressed(self, share: float) -> None:
        self.bar.setValue(round(_STEPS * share))
        getting_ready = "Getting the simulator ready. The first time, this can take a minute."
        self._tell("Comparing your answers with the play of a perfect counter…" if share else getting_ready)

    def _tell(self, note: str) -> None:
        busy, known = self.jobs.busy, self.status
        text = "Cancel" if busy else "Work it out again" if known and known.last else "Work it out"
        self.action.setText(f"{text} (R)" if self._brief else text)
        self.action.setVisible(busy or bool(known and not known.missing))
        self.bar.setVisible(busy)
        self.note.setText(note)
        self.note.setVisible(bool(note))

    def _keep(self, system: str, result: Readiness) -> None:
        try:
            result.save(self.context.store, system)
        except InputError as error:
            self._tell(str(error))
            return
        self._tell("")
        self.refresh()
        self.worked_out.emit()

    def _show(self, known: Status) -> None:
        self.summarised.emit(in_brief(known.last, known.is_current, known.missing))
        if known == self.status:
            return
        self.status = known
        old = self._content
        self._content = QWidget()
        rows = QVBoxLayout(self._content)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(6 if self._brief else 12)
        if known.last and known.last.is_outdated:
            rows.addWidget(label(_OUTDATED, "warn"))
        elif known.last:
            self._add_result(rows, ReadinessWords(known.last), known.is_current)
        elif not known.missing:
            rows.addWidget(label("You have answered enough to find out what you would win or lose in an hour of play."))
        if known.missing:
            rows.addWidget(label(FINISH_THESE, "muted"))
        for skill, more in known.missing.items():
            self._add_line(rows, skill, task(skill, more), "", more)
        self.body.replaceWidget(old, self._content)
        old.hide()
        old.deleteLater()
        self._tell("")

    def _add_result(self, rows: QVBoxLayout, words: ReadinessWords, is_current: bool) -> None:
        if not is_current:
            rows.addWidget(label("Your game, count, chart or bets have changed since this was worked out.", "warn"))
        rows.addWidget(explained(words.verdict(), "heading"))
        rows.addWidget(label(words.money()))
        rows.addWidget(explained(words.caution(), "muted"))
        gains = words.result.gains
        if self._brief:
            gains = [gain for gain in gains[:1] if gain.is_clear]
        for gain in gains:
            self._add_line(rows, gain.skill, words.gain(gain), gain.evidence)
        rows.addWidget(explained(words.basis(), "muted"))

    def _add_line(self, rows: QVBoxLayout, skill: str, text: str, aside: str, answers: int = 0) -> None:
        words, line, drill = QVBoxLayout(), QHBoxLayout(), Button("Drill it")
        words.setSpacing(1)
        words.addWidget(explained(text))
        if aside:
            words.addWidget(label(aside, "muted"))
        drill.setAccessibleName(f"Drill it: {text}")
        drill.clicked.connect(partial(self._open, skill, answers))
        line.addLayout(words, 1)
        line.addWidget(drill)
        rows.addLayout(line)

    def _open(self, skill: str, answers: int, _checked: bool = False) -> None:
        # Basic strategy can be drilled with any chart, and deviations only with indices.
        drill = DRILLS["basic" if skill == "play" and answers else SKILLS[skill].drill]
        overrides = {"length": answers, "minutes": 0} if answers else {}
        self.context.navigator.drill_wanted.emit(replace(drill, overrides=overrides))
