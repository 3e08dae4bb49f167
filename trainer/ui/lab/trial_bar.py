"""The head of the Lab: the table on trial, and the buttons that adopt or drop the trial."""

from collections.abc import Callable
from functools import partial
from math import ceil

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from trainer.base.errors import InputError
from trainer.base.words import nothing_changed
from trainer.game.rules import Rules
from trainer.lab import in_force
from trainer.lab.bench import Lab
from trainer.library import catalog
from trainer.ui.keyboard import key_names
from trainer.ui.picker import Picker
from trainer.ui.table_picker import OtherTables
from trainer.ui.widgets import button, label, tooltip

_OWN, _SAVED, _PRESET = "own", "saved:", "preset:"
_FEWEST_LETTERS, _MOST_LETTERS = 24, 44


class TrialBar(QWidget):
    edited = Signal()
    news = Signal(str)

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab = lab
        self.tables, self.others, self.state = Picker("Table on trial"), OtherTables(), label("", "muted")
        self.adopt, self.revert = button("Train this", primary=True), button("Go back")
        self.save = button("Save changes", primary=True)
        self._has_news = False  # of this trial, above the page
        self.adopt.setToolTip("Make this your table and your betting plan, at the table and in the drills.")
        self.revert.setToolTip("Go back to the table and the plan that you train, and to your own bankroll.")
        self.tables.setToolTip(key_names("Try another table (Ctrl+T)"))
        self._lay_out()
        self.tables.picked.connect(self._pick)
        self.others.chosen.connect(lambda name: self._pick(_SAVED + name))
        self.adopt.clicked.connect(lambda: self._end_trial(lab.adopt))
        self.save.clicked.connect(lambda: self._end_trial(lambda: lab.tables.save(lab.tables.in_use)))
        self.revert.clicked.connect(lambda: self._end_trial(lab.go_back))
        QShortcut(QKeySequence("Ctrl+T"), self, autoRepeat=False).activated.connect(self.tables.showPopup)

    def _lay_out(self) -> None:
        top = QHBoxLayout(self)
        top.setContentsMargins(0, 0, 0, 0)
        top.setSpacing(8)
        self.state.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.state.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for widget in (label("Lab", "title"), self.tables, self.others):
            top.addWidget(widget)
        top.addWidget(self.state, 1)
        top.addWidget(self.revert)
        top.addWidget(self.adopt)
        top.addWidget(self.save)

    def show_trial(self) -> None:
        lab = self.lab
        in_use, changed = lab.tables.in_use, lab.tables.changed
        self._offer_tables(in_use, changed)
        self.state.setText(in_force.caveat(lab))
        self.state.setMaximumHeight(2 * self.fontMetrics().height())  # squeezed, it would wrap at every word
        is_unsaved = not lab.on_trial and changed
        self.save.setToolTip(tooltip(f"Keep what you now train in “{in_use}”, which the Journal goes by."))
        self.save.setVisible(is_unsaved)
        self.adopt.setVisible(lab.on_trial)
        self.revert.setVisible(lab.on_trial or lab.tried_bankroll is not None)
        self.setMinimumHeight(self.adopt.sizeHint().height())  # so that nothing moves when the buttons come

    def _offer_tables(self, in_use: str, changed: bool) -> None:
        lab = self.lab
        names, tried = lab.tables.names, lab.trial.name
        own = f"{in_use}, with changes" if changed else in_use
        titles = {_OWN: f"Your table: {own}" if in_use else "Your table"}
        titles |= {_SAVED + name: name for name in names if name != in_use or name == tried or changed}
        titles |= {_PRESET + name: each.title for name, each in catalog.presets().items()}
        self.tables.offer(titles, _SAVED + tried if tried else _PRESET + lab.preset if lab.preset else _OWN)
        self.others.offer([name for name in names if name not in (in_use, tried)])
        self._fit_titles(titles[_OWN])

    def _fit_titles(self, own: str) -> None:
        """The box has room for your table's title and the chosen one, and its list has room for them all."""
        metrics, view = self.tables.fontMetrics(), self.tables.view()
        widest = max(metrics.horizontalAdvance(title) for title in (own, self.tables.currentText()))
        letters = ceil(widest / metrics.horizontalAdvance("X"))
        self.tables.setMinimumContentsLength(min(max(letters, _FEWEST_LETTERS), _MOST_LETTERS))
        view.setMinimumWidth(view.sizeHintForColumn(0) + 2 * view.verticalScrollBar().sizeHint().width())

    def _pick(self, choice: str) -> None:
        lab = self.lab
        self._withdraw_news()
        if choice.startswith(_SAVED):
            self._attempt(partial(lab.try_table, choice.removeprefix(_SAVED)))
        elif choice.startswith(_PRESET):
            self._attempt(partial(lab.try_preset, choice.removeprefix(_PRESET)))
        else:
            self._attempt(lab.revert)

    def try_rules(self, wanted: Callable[[], Rules]) -> None:
        def change() -> str:
            rules = wanted()
            rules.require_dealable()
            return self.lab.try_rules(rules)

        self._attempt(change)

    def _end_trial(self, how: Callable[[], str | None]) -> None:
        self.tables.setFocus()  # before the button that has it goes
        self._withdraw_news()
        self._attempt(how)

    def _withdraw_news(self) -> None:
        if self._has_news:
            self._has_news = False
            self.news.emit("")

    def _attempt(self, change: Callable[[], str | None]) -> None:
        try:
            news = change()
        except InputError as error:
            news = nothing_changed(error)
        if news:
            self._has_news = True
            self.news.emit(news)
        self.edited.emit()
