"""The readiness panel. Today shows it in brief, and the Lab with every skill."""

from dataclasses import replace
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.coach.measuring import SKILLS
from trainer.coach.readiness import Gain, Readiness, Status, status, wanted, work_out
from trainer.counting.derived import Progress
from trainer.drills.registry import DRILLS
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.widgets import Button, Panel, label

_STEPS = 1000


class ReadinessCard(Panel):
    worked_out = Signal()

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
        open_store, setup, betting = (
            self.context.store.for_worker(),
            self.context.settings.setup,
            self.context.settings.betting,
        )

        def read(_: Progress) -> Status:
            with open_store() as store:
                return status(store, setup, betting)

        self.reading.replace(read, self._show, self._tell)

    def toggle(self) -> None:
        """Starts the simulation, or cancels it."""
        open_store, setup, betting = (
            self.context.store.for_worker(),
            self.context.settings.setup,
            self.context.settings.betting,
        )

        def work(progress: Progress) -> Readiness:
            with open_store() as store:
                return work_out(store, setup, betting, progress)

        if self.jobs.busy:
            self.jobs.cancel()
            self._tell("Cancelled.")
        elif self.status and not self.status.missing:
            self.jobs.add(work, partial(self._keep, setup.system.name), self._tell)
            self._progressed(0)

    def _progressed(self, share: float) -> None:
        self.bar.setValue(round(_STEPS * share))
        getting_ready = "Getting the simulator ready. The first time, this can take a minute."
        self._tell("Dealing the same shoes to you and to a perfect counter…" if share else getting_ready)

    def _tell(self, note: str) -> None:
        busy, known = self.jobs.busy, self.status
        text = "Cancel" if busy else "Work it out afresh" if known and known.last else "Work it out"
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
        if known == self.status:
            return
        self.status, old, self._content = known, self._content, QWidget()
        rows = QVBoxLayout(self._content)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(6 if self._brief else 12)
        if known.last:
            self._add_result(rows, known.last, known.is_current)
        elif not known.missing:
            ready = (
                "You have answered enough. Find out how much of a perfect counter's edge you keep: about 15 seconds."
            )
            rows.addWidget(label(ready))
        if known.missing:
            needs = "How much of a perfect counter's edge do you keep? To tell, it takes these, without aids:"
            rows.addWidget(label("To work it out afresh, it takes these:" if known.last else needs, "muted"))
        for skill, more in known.missing.items():
            self._add_line(rows, skill, wanted(skill, more), "", more)
        self.body.replaceWidget(old, self._content)
        old.hide()
        old.deleteLater()
        self._tell("")

    def _add_result(self, rows: QVBoxLayout, result: Readiness, is_current: bool) -> None:
        perfect = f"{result.perfect:+.2f} ± {result.perfect_margin:.2f} units in 100 rounds".replace("-", "−")
        if not is_current:
            rows.addWidget(label("Your game, chart or ramp has changed since this was worked out.", "warn"))
        if result.kept is None:
            edge = "no edge" if result.perfect < -result.perfect_margin else "no clear edge"
            rows.addWidget(label(f"Even a perfect counter has {edge} with this game and ramp: {perfect}."))
            rows.addWidget(label("Try a wider ramp, a deeper cut or better rules in Settings.", "muted"))
        else:
            figure, line = label(_percent(result.kept), "figure"), QHBoxLayout()
            figure.setWordWrap(False)
            said = f"of a perfect counter's edge is kept; likely {_percent(result.low)} to {_percent(result.high)}."
            line.setSpacing(12)
            line.addWidget(figure)
            if result.kept < 0:
                said = f"{said} Below zero, your errors cost more than the edge."
            line.addWidget(label(said), 1)
            rows.addLayout(line)
            if not result.ranking:
                none = "No one skill stands out." if result.gains else "Your recent answers hold no error that costs."
                rows.addWidget(label(none))
            for place, gain in enumerate(result.gains):
                if not self._brief or (gain.is_clear and not place):
                    self._add_line(rows, gain.skill, _worth(gain, not place), gain.evidence)
            if not self._brief:
                rows.addWidget(label(f"A perfect counter makes {perfect}, over {result.rounds:,} rounds.", "muted"))
        rows.addWidget(label(f"Simulated on {result.day} for {result.game}.", "muted"))

    def _add_line(self, rows: QVBoxLayout, skill: str, text: str, aside: str, answers: int = 0) -> None:
        words, line, drill = QVBoxLayout(), QHBoxLayout(), Button("Drill it")
        words.setSpacing(1)
        words.addWidget(label(text))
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


def _percent(share: float) -> str:
    return f"{round(100 * share)}%".replace("-", "−")


def _worth(gain: Gain, first: bool) -> str:
    title = SKILLS[gain.skill].title
    if not gain.is_clear:
        return f"{title}: no clear cost, at most {_percent(max(gain.share, 0) + gain.margin)} of the edge"
    share = f"{_percent(gain.share)} of the edge, ± {100 * gain.margin:.0f}"
    return f"{title} would win back most: {share}" if first else f"{title} would win back {share}"
