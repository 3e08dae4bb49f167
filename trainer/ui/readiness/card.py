"""The readiness panel. Today shows it in brief, and Progress and the Lab with every part."""

from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.words import counted
from trainer.counting.derived import Progress
from trainer.drills.registry import DRILLS
from trainer.drills.script import Drill
from trainer.readiness.drilling import drill_for_answers, drill_for_part
from trainer.readiness.result import Part, Proof, Readiness, ReadinessVerdict
from trainer.readiness.scoring import Status, status, work_out
from trainer.readiness.words import FINISH_THESE, PARTS, ReadinessWords, in_brief, task
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import Jobs
from trainer.ui.readiness.parts import PartRows
from trainer.ui.widgets import Button, Panel, label

_STEPS = 1000
_PARTS_IN_BRIEF, _PARTS_AT_FIRST = 2, 6
_WORTH_A_LOOK = 0.01  # of the win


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
            self.jobs.add(work, self._keep, self._tell)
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

    def _keep(self, result: Readiness) -> None:
        try:
            result.save(self.context.store)
        except InputError as error:
            self._tell(str(error))
            return
        self._tell("")
        self.refresh()
        self.worked_out.emit()

    def _show(self, known: Status) -> None:
        self.summarised.emit(in_brief(known.last, known.missing))
        if known == self.status:
            return
        self.status = known
        old = self._content
        self._content = QWidget()
        rows = QVBoxLayout(self._content)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(6 if self._brief else 12)
        if known.last:
            self._add_result(rows, ReadinessWords(known.last))
        elif known.missing:
            rows.addWidget(label(FINISH_THESE, "muted"))
            _add_buttons(rows, self._check_out())
            for skill, more in known.missing.items():
                self._add_task(rows, skill, more)
        else:
            rows.addWidget(label("You have answered enough to find out what you would win or lose at this table."))
        self.body.replaceWidget(old, self._content)
        old.hide()
        old.deleteLater()
        self._tell("")

    def _add_result(self, rows: QVBoxLayout, words: ReadinessWords) -> None:
        result = words.result
        rows.addWidget(explained(words.verdict(), "heading"))
        rows.addWidget(label(words.money()))
        rows.addWidget(explained(words.caution(), "muted"))
        if result.verdict is ReadinessVerdict.UNPROVEN:
            _add_buttons(rows, self._check_out())
        needy = [part for part in result.parts if part.proof is not Proof.PROVEN and part.share >= _WORTH_A_LOOK]
        if self._brief:
            self._add_parts(rows, words, needy[:_PARTS_IN_BRIEF])
        elif result.parts:
            proven = [part for part in result.parts if part.proof is Proof.PROVEN]
            first = [*needy, *proven][:_PARTS_AT_FIRST]
            self._add_parts(rows, words, first, PARTS)
            more, rivals = Button(""), Button("Would another count earn me more?")
            rivals.clicked.connect(self.context.navigator.rivals_wanted)
            if rest := [part for part in result.parts if part not in first]:
                more.setText(f"Show {counted(len(rest), 'more part')}")
                more.clicked.connect(partial(self._show_all, rows, rows.count() - 1, words, more, len(first)))
            _add_buttons(rows, *[more] * bool(rest), rivals)
        rows.addWidget(explained(words.basis(), "muted"))

    def _add_parts(self, rows: QVBoxLayout, words: ReadinessWords, parts: list[Part], heading: str = "") -> PartRows:
        listed = PartRows(words, parts, heading)
        listed.chosen.connect(self._drill_part)
        rows.addWidget(listed)
        return listed

    def _show_all(
        self,
        rows: QVBoxLayout,
        place: int,
        words: ReadinessWords,
        more: QPushButton,
        shown: int,
        _checked: bool = False,
    ) -> None:
        item = rows.takeAt(place)
        few = item and item.widget()
        assert few
        every = self._add_parts(rows, words, list(words.result.parts), PARTS)
        rows.insertWidget(place, every)
        drills = every.findChildren(QPushButton)
        for before, after in pairwise([self.action, *drills, more]):
            self.setTabOrder(before, after)
        every.show()
        drills[shown].setFocus()
        for gone in (few, more):
            gone.hide()

    def _add_task(self, rows: QVBoxLayout, skill: str, answers: int) -> None:
        line, drill, text = QHBoxLayout(), Button("Drill it"), task(skill, answers)
        drill.setAccessibleName(f"Drill it: {text}")
        drill.clicked.connect(partial(self._open, drill_for_answers(skill, answers)))
        line.addWidget(explained(text), 1)
        line.addWidget(drill)
        rows.addLayout(line)

    def _check_out(self) -> QPushButton:
        check_out = Button("Take the check-out")
        check_out.clicked.connect(partial(self._open, DRILLS["check-out"]))
        return check_out

    def _drill_part(self, part: Part) -> None:
        self._open(drill_for_part(part, self.status.last.untested if self.status and self.status.last else ()))

    def _open(self, drill: Drill[Any], _checked: bool = False) -> None:
        self.context.navigator.drill_wanted.emit(drill)


def _add_buttons(rows: QVBoxLayout, *buttons: QPushButton) -> None:
    line = QHBoxLayout()
    for each in buttons:
        line.addWidget(each)
    line.addStretch(1)
    rows.addLayout(line)
