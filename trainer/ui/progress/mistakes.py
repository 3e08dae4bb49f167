"""The costliest mistakes, where on the chart they lie, and the way to past runs."""

from itertools import pairwise

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.base.words import short_date
from trainer.coach.progress.leaks import Leak, Leaks, read_leaks
from trainer.counting.chart import Spot
from trainer.counting.system import System
from trainer.history.filters import Filter
from trainer.history.store import StorageError
from trainer.ui.announcing import announce
from trainer.ui.columns import Columns
from trainer.ui.context import Context, Navigator
from trainer.ui.progress.missed_hands import MissedHands
from trainer.ui.progress.parts import ProgressTab
from trainer.ui.progress.past_runs import PastRunsView
from trainer.ui.widgets import Panel, button, label

COSTLIEST = 4


class LeakRow(QWidget):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self.leak: Leak | None = None
        self.name, self.figures, self.drill = label("", "heading"), label("", "muted"), button("Drill it")
        self.drill.clicked.connect(lambda: self.leak and navigator.drill_wanted.emit(self.leak.drill))
        row, words = QHBoxLayout(self), QVBoxLayout()
        row.setContentsMargins(0, 0, 0, 0)
        words.setSpacing(2)
        words.addStretch()
        words.addWidget(self.name)
        words.addWidget(self.figures)
        words.addStretch()
        row.addLayout(words, 1)
        row.addWidget(self.drill)

    def display(self, leak: Leak | None) -> None:
        self.leak = leak
        self.setVisible(leak is not None)
        if leak:
            self.name.setText(leak.title)
            self.figures.setText(leak.figures)
            self.drill.setAccessibleName(f"Drill it: {leak.title}")


class MistakesTab(ProgressTab):
    """Past runs take the place of the rest on request, and whenever no hand or bet was missed."""

    def __init__(self, context: Context) -> None:
        super().__init__(context.store)
        self._context = context
        self._leaks: Leaks | None = None
        self._has_costliest = self._wants_runs = False
        self.rows = [LeakRow(context.navigator) for _ in range(COSTLIEST)]
        self.heading, self.see_runs = label("", "muted"), button("Past runs and replays")
        self.chart, self.chosen = MissedHands(), LeakRow(context.navigator)
        self.runs, self.back = PastRunsView(context.store, context.runs.shoes_under_way), button("‹ Costliest mistakes")
        self.runs.side.insertWidget(0, self.back, 0, Qt.AlignmentFlag.AlignLeft)
        self.rows[0].drill.setProperty("role", "primary")
        self.chart.picked.connect(self._pick)
        self.see_runs.clicked.connect(self.show_runs)
        self.back.clicked.connect(self.show_costliest)

        self._costliest = Columns([self._list_panel(), self._chart_panel()], shares=(2, 3))
        column = QVBoxLayout(self.content)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self._costliest)
        column.addWidget(self.runs)
        stops = [*(each.drill for each in self.rows), self.see_runs, self.chart, self.chosen.drill, self.back]
        for before, after in pairwise([*stops, self.runs.runs, self.runs.mistakes]):
            self.setTabOrder(before, after)

    def display(self, system: System) -> None:
        settings = self._context.settings
        unit, variant = float(settings.betting.options.unit), settings.setup.rules.variant
        self.runs.wanted = Filter(system=system.name)
        self.read(lambda store: read_leaks(store, system.name, unit, variant), self._show)

    def show_runs(self) -> None:
        self._wants_runs = True
        self._arrange()
        self.runs.runs.setFocus()

    def show_costliest(self) -> None:
        if self._wants_runs:
            self._wants_runs = False
            self._arrange()
            self.see_runs.setFocus()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Escape and self._wants_runs:
            self.show_costliest()
        else:
            super().keyPressEvent(event)

    def _list_panel(self) -> Panel:
        panel = Panel()
        panel.body.addWidget(self.heading)
        for each in self.rows:
            policy = each.sizePolicy()
            policy.setRetainSizeWhenHidden(True)  # or a lone mistake would drift to the middle
            each.setSizePolicy(policy)
            panel.body.addWidget(each, 1)
        panel.body.addWidget(self.see_runs, 0, Qt.AlignmentFlag.AlignLeft)
        return panel

    def _chart_panel(self) -> Panel:
        panel = Panel()
        panel.body.setContentsMargins(12, 8, 12, 8)
        panel.body.setSpacing(6)
        panel.body.addWidget(self.chart, 1)
        panel.body.addWidget(self.chosen)
        return panel

    def _show(self, leaks: Leaks) -> None:
        self._leaks, ranked = leaks, leaks.ranked()
        self._has_costliest = bool(ranked)
        since = f" since {short_date(leaks.since)}" if leaks.since else ""
        self.heading.setText(f"Your costliest mistakes{since}")
        for place, row in enumerate(self.rows):
            row.display(ranked[place] if place < len(ranked) else None)
        self.chart.display(leaks.missed)
        # The list has told of the first few, so the chart opens on the next.
        hands = [leak.spot for leak in (*ranked[COSTLIEST:], *ranked) if leak.spot]
        self.chosen.display(None)
        if hands:
            self.chart.pick(hands[0])
        self._arrange()

    def _arrange(self) -> None:
        shows_runs = self._wants_runs or not self._has_costliest
        self._costliest.setVisible(not shows_runs)
        self.runs.setVisible(shows_runs)
        self.back.setVisible(self._has_costliest)
        try:
            if shows_runs:
                self.runs.refresh()
        except StorageError as error:
            self.fail(str(error))
            return
        if shows_runs and not self.runs.runs.count():
            self.say("No mistakes yet", "Every run is kept here, so that you can replay what you missed and drill it.")
        else:
            self.reveal()

    def _pick(self, spot: Spot) -> None:
        assert self._leaks
        leak = self._leaks.at(spot)
        self.chosen.display(leak)
        self.chart.setAccessibleDescription(f"{leak.title}. {leak.figures}")
        if self.chart.hasFocus():
            announce(self.chart, self.chart.accessibleDescription())
