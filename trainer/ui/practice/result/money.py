"""The panel of the result screen that sets a sitting's result beside what the play was worth."""

import math
from collections.abc import Sequence
from fractions import Fraction
from functools import partial

from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QSizePolicy

from trainer.base.money import money_text
from trainer.base.words import sentences
from trainer.drills.ledger import LedgerRow
from trainer.practice.pricing import about_unfinished_round
from trainer.practice.result import money as words
from trainer.practice.result.shoes import caption, stretches
from trainer.practice.result.worth import Worth, worth_of
from trainer.practice.run import Run
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import Jobs
from trainer.ui.practice.result.plot import ShoePlot
from trainer.ui.widgets import KeyButton, Panel, label, set_role

EARLIER_KEY, LATER_KEY = "[", "]"
_MOST_FIGURES = 7
_GAP = 12


class ResultMoney(Panel):
    def __init__(self) -> None:
        super().__init__()
        self.jobs = Jobs(self)
        self.worth: Worth | None = None
        self._unfinished = ""
        self._ledger: Sequence[LedgerRow] = ()
        self._stretches: list[range] = []
        self._shown = 0
        self._amounts: dict[str, str] = {}
        self.figures = [(label("", "muted"), label("", "heading")) for _ in range(_MOST_FIGURES)]
        self.verdict = explained("")
        self.plot = ShoePlot()
        self.caption = label("", "muted")
        self.earlier = KeyButton(EARLIER_KEY, "Earlier")
        self.later = KeyButton(LATER_KEY, "Later")
        self.earlier.clicked.connect(lambda: self.turn(-1))
        self.later.clicked.connect(lambda: self.turn(1))
        self.method = explained("")
        set_role(self.method, "muted")
        self.setAccessibleName("What your play was worth")
        self._grid = QGridLayout()
        self._grid.setVerticalSpacing(0)
        self._grid.setHorizontalSpacing(_GAP)
        under_plot = QHBoxLayout()
        under_plot.addWidget(self.caption, 1)
        under_plot.addWidget(self.earlier)
        under_plot.addWidget(self.later)
        self.body.addLayout(self._grid)
        self.body.addWidget(self.verdict)
        self.body.addWidget(self.plot)
        self.body.addLayout(under_plot)
        self.body.addWidget(self.method)

    def display(self, run: Run) -> None:
        strategy = run.practice.strategy
        self._ledger = ledger = tuple(run.practice.ledger)
        self._stretches = stretches(ledger)
        self.worth = None
        self.show_prices(run)
        self.jobs.cancel()
        self.setVisible(bool(ledger))
        if not ledger:
            return
        result = money_text(sum((row.net for row in ledger), Fraction(0)), signed=True)
        self._show_figures({} if any(row.stacked for row in ledger) else {"Result": result})
        self.verdict.show()
        self.verdict.setText("Working out what your play was worth. For new rules, this takes a few seconds.")
        self.method.setText(words.method_note(ledger))
        self.plot.scale_to(ledger, strategy.system)
        self._show_stretch(len(self._stretches) - 1)
        self.jobs.add(partial(worth_of, strategy, ledger), self._show_worth, self.verdict.setText)

    def show_prices(self, run: Run) -> None:
        self._unfinished = about_unfinished_round(run.unfinished_cost)
        if self.worth:
            self._show_worth(self.worth)

    def turn(self, by: int) -> None:
        if 0 <= self._shown + by < len(self._stretches):
            self._show_stretch(self._shown + by)

    def _show_stretch(self, place: int) -> None:
        self._shown = place
        stretch = self._stretches[place]
        rows = self._ledger[stretch.start : stretch.stop]
        self.plot.display(rows)
        self.caption.setText(caption(self._ledger, stretch))
        self.earlier.setEnabled(place > 0)
        self.later.setEnabled(place + 1 < len(self._stretches))
        for button in (self.earlier, self.later):
            button.setVisible(len(self._stretches) > 1)

    def _show_worth(self, worth: Worth) -> None:
        self.worth = worth
        self._show_figures(words.figures(worth))
        said = sentences(words.verdict(worth), self._unfinished)
        self.verdict.setText(said)
        self.verdict.setVisible(bool(said))

    def resizeEvent(self, event: QResizeEvent) -> None:
        if self._amounts and event.size().width() != event.oldSize().width():
            self._show_figures(self._amounts)

    def _show_figures(self, figures: dict[str, str]) -> None:
        self._amounts = figures
        for pair in self.figures:
            for each in pair:
                self._grid.removeWidget(each)
                each.hide()
        if not figures:
            return
        title_label, amount_label = self.figures[0]
        amount_label.ensurePolished()
        widths = [title_label.fontMetrics().horizontalAdvance(title) for title in figures]
        widths += [amount_label.fontMetrics().horizontalAdvance(amount) for amount in figures.values()]
        fitting = max(1, (self.width() - 2 * self.body.contentsMargins().left()) // (max(widths) + _GAP))
        across = math.ceil(len(figures) / math.ceil(len(figures) / fitting))
        for column in range(_MOST_FIGURES):
            self._grid.setColumnStretch(column, 1 if column < across else 0)
        for place, (title, amount) in enumerate(figures.items()):
            row, column = divmod(place, across)
            title_label, amount_label = self.figures[place]
            self._put(title_label, title, 2 * row, column)
            self._put(amount_label, amount, 2 * row + 1, column)

    def _put(self, figure: QLabel, text: str, row: int, column: int) -> None:
        figure.setText(text)
        figure.setWordWrap(False)
        # The room decides how many stand in a row, so they must not widen it.
        figure.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._grid.addWidget(figure, row, column)
        figure.show()
