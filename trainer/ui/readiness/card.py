"""The readiness score of the table in use. It is worked out whenever the saved one is not up to date."""

from functools import partial
from itertools import pairwise
from typing import Any

from PySide6.QtGui import QHideEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QPushButton, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.words import sentences
from trainer.counting.derived import Progress
from trainer.drills.registry import DRILLS
from trainer.drills.script import Drill
from trainer.readiness.drilling import drill_for_answers, drill_for_part
from trainer.readiness.result import Part, Proof, Readiness, ReadinessVerdict
from trainer.readiness.scoring import Status, status, work_out
from trainer.readiness.words import FINISH_THESE, PARTS, ReadinessWords, still_open, task
from trainer.ui.announcing import announce
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import Jobs
from trainer.ui.readiness.parts import PartRows
from trainer.ui.widgets import Button, Panel, button, label

QUESTION = "Would you win in a casino yet?"
_STEPS = 1000
_PARTS_AT_FIRST = 3
_WORTH_A_LOOK = 0.01  # of the win


class ReadinessCard(Panel):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.status: Status | None = None  # None until it has been read
        self.reading, self.jobs = Jobs(self), Jobs(self)
        self.verdict = explained(QUESTION, "title")
        self.action, self.bar, self.note = Button(""), QProgressBar(), label("", "muted")
        self._content = QWidget()
        self.setAccessibleName("Readiness")
        self.bar.setRange(0, _STEPS)
        self.bar.setAccessibleName("Working out your readiness")
        self.action.clicked.connect(self.toggle)
        self.jobs.progressed.connect(self._progressed)
        head = QHBoxLayout()
        head.addWidget(self.verdict, 1)
        head.addWidget(self.action)
        self.body.addLayout(head)
        for widget in (self.bar, self.note, self._content):
            self.body.addWidget(widget)
        self._tell("")

    def refresh(self) -> None:
        """What is on show may be another table's, or outdated, so it goes first."""
        open_store, table = self.context.store.for_worker(), self.context.settings.table

        def read(_: Progress) -> Status:
            with open_store() as store:
                return status(store, table)

        self.jobs.cancel()
        self._show(None)
        self.reading.replace(read, self._found, self._tell)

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
        else:
            self.jobs.add(work, self._keep, self._tell)
            self._progressed(0)

    def hideEvent(self, event: QHideEvent) -> None:
        """Work that nobody waits for must not slow a drill. A minimised window goes on with it."""
        if not event.spontaneous():
            self.reading.cancel()
            self.jobs.cancel()

    @property
    def _lacks_a_score(self) -> bool:
        return bool(self.status and not self.status.score and not self.status.missing)

    def _found(self, known: Status) -> None:
        self._show(known)
        if self._lacks_a_score:
            self.toggle()

    def _progressed(self, share: float) -> None:
        self.bar.setValue(round(_STEPS * share))
        why = "You have played since your last score." if self.status and self.status.is_outdated else ""
        getting_ready = "Getting the simulator ready. The first time, this can take a minute."
        self._tell(sentences(why, "Comparing your play with a perfect counter's…" if share else getting_ready))

    def _tell(self, note: str) -> None:
        busy = self.jobs.busy
        self.action.setText("Cancel" if busy else "Work it out")
        self.action.setVisible(self._lacks_a_score)
        self.bar.setVisible(busy)
        self.note.setText(note)
        self.note.setVisible(bool(note))

    def _keep(self, score: Readiness) -> None:
        self._show(Status(score))
        announce(self, sentences(self.verdict.text(), ReadinessWords(score).money()))
        try:
            score.save(self.context.store)
        except InputError as error:
            self._tell(str(error))

    def _show(self, known: Status | None, in_full: bool = False) -> None:
        self.status = known
        old, self._content = self._content, QWidget()
        rows = QVBoxLayout(self._content)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(10)
        self.verdict.setText(ReadinessWords(known.score).verdict() if known and known.score else QUESTION)
        if known and known.score:
            self._add_score(rows, ReadinessWords(known.score), in_full)
        elif known and known.missing:
            rows.addWidget(label(FINISH_THESE, "muted"))
            _add_buttons(rows, self._check_out())
            for skill, more in known.missing.items():
                self._add_task(rows, skill, more)
        self.body.replaceWidget(old, self._content)
        old.hide()
        old.deleteLater()
        self._content.show()
        for before, after in pairwise([self.action, *self._content.findChildren(QPushButton)]):
            self.setTabOrder(before, after)
        self._tell("")

    def _add_score(self, rows: QVBoxLayout, words: ReadinessWords, in_full: bool) -> None:
        score = words.result
        needy = [part for part in score.parts if part.proof is not Proof.PROVEN and part.share >= _WORTH_A_LOOK]
        shown = list(score.parts) if in_full else needy[:_PARTS_AT_FIRST]
        rows.addWidget(label(words.money()))
        _add_note(rows, words.caution())
        if shown:
            listed = PartRows(words, shown, PARTS if in_full else "")
            listed.chosen.connect(partial(self._drill_part, score))
            rows.addWidget(listed)
        _add_note(rows, still_open([part for part in score.parts if part not in shown]))
        buttons = [self._check_out()] if score.verdict is ReadinessVerdict.UNPROVEN else []
        if in_full or not score.parts:
            _add_note(rows, words.basis())
        else:
            buttons.append(Button(f"Show all {len(score.parts)} parts"))
            buttons[-1].clicked.connect(self._show_in_full)
        if score.parts:
            buttons.append(Button("Would another count earn me more?"))
            buttons[-1].clicked.connect(self.context.navigator.rivals_wanted)
        _add_buttons(rows, *buttons)

    def _show_in_full(self) -> None:
        self._show(self.status, in_full=True)
        self._content.findChildren(QPushButton)[0].setFocus()

    def _add_task(self, rows: QVBoxLayout, skill: str, answers: int) -> None:
        line, drill, text = QHBoxLayout(), Button("Drill it"), task(skill, answers)
        drill.setAccessibleName(f"Drill it: {text}")
        drill.clicked.connect(partial(self._open, drill_for_answers(skill, answers)))
        line.addWidget(explained(text), 1)
        line.addWidget(drill)
        rows.addLayout(line)

    def _check_out(self) -> QPushButton:
        check_out = button("Take the check-out", primary=True)
        check_out.clicked.connect(partial(self._open, DRILLS["check-out"]))
        return check_out

    def _drill_part(self, score: Readiness, part: Part) -> None:
        self._open(drill_for_part(part, score.untested))

    def _open(self, drill: Drill[Any], _checked: bool = False) -> None:
        self.context.navigator.drill_wanted.emit(drill)


def _add_note(rows: QVBoxLayout, text: str) -> None:
    if text:
        rows.addWidget(explained(text, "muted"))


def _add_buttons(rows: QVBoxLayout, *buttons: QPushButton) -> None:
    line = QHBoxLayout()
    for each in buttons:
        line.addWidget(each)
    line.addStretch(1)
    rows.addLayout(line)
