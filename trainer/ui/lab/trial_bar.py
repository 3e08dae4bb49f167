"""The head of the Lab: the table on trial, its chief rules, and the buttons that adopt or drop the trial."""

from collections.abc import Callable
from fractions import Fraction
from functools import cached_property, partial
from math import ceil

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QSizePolicy, QSlider, QSpinBox, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.words import nothing_changed
from trainer.game.penetration import DEPTH
from trainer.game.rules import SEATS, Rules
from trainer.lab import words
from trainer.lab.bench import Lab
from trainer.library import catalog
from trainer.ui.glossary.terms import explained
from trainer.ui.keyboard import key_names
from trainer.ui.picker import Picker
from trainer.ui.settings.sheet import RulesForm
from trainer.ui.table_picker import OtherTables
from trainer.ui.widgets import Panel, button, label, scrolling, tooltip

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
        self.penetration, self.dealt = QSlider(Qt.Orientation.Horizontal), label("")
        self.decks, self.players = self._spin_box("decks", "Decks", 8), self._spin_box("players", "Players", SEATS)
        self.all_rules, self.save = button("All rules"), button("Save changes", primary=True)
        self.rules: RulesForm | None = None
        self._has_news = False  # of this trial, above the page
        self.adopt.setToolTip("Make this your table and your betting plan, at the table and in the drills.")
        self.revert.setToolTip("Go back to the table and the plan that you train.")
        self.tables.setToolTip(key_names("Try another table (Ctrl+T)"))
        self.all_rules.setCheckable(True)
        self.penetration.setAccessibleName("Penetration")
        self.penetration.setRange(int(100 * DEPTH.low), int(100 * DEPTH.high))
        self.penetration.setPageStep(5)
        self._lay_out()
        self.tables.picked.connect(self._pick)
        self.others.chosen.connect(lambda name: self._pick(_SAVED + name))
        self.penetration.valueChanged.connect(lambda percent: self._try_rule("penetration", Fraction(percent, 100)))
        self.all_rules.toggled.connect(self.edited)
        self.adopt.clicked.connect(lambda: self._end_trial(lab.adopt))
        self.save.clicked.connect(lambda: self._end_trial(lambda: lab.tables.save(lab.tables.in_use)))
        self.revert.clicked.connect(lambda: self._end_trial(lab.revert))
        QShortcut(QKeySequence("Ctrl+T"), self, autoRepeat=False).activated.connect(self.tables.showPopup)

    @cached_property
    def drawer(self) -> QScrollArea:
        """Every rule. The page stands it in the place of a tab's own controls."""
        self.rules, panel = RulesForm(self.lab.trial.setup.rules), Panel("The rules on trial")
        self.rules.changed.connect(lambda rules: self._attempt(partial(self._try_rules, rules)))
        panel.body.setContentsMargins(12, 10, 12, 10)
        panel.body.addWidget(self.rules)
        return scrolling(panel)

    def _spin_box(self, key: str, name: str, most: int) -> QSpinBox:
        box = QSpinBox()
        box.setRange(1, most)
        box.setAccessibleName(name)
        box.setKeyboardTracking(False)
        box.valueChanged.connect(partial(self._try_rule, key))
        return box

    def _lay_out(self) -> None:
        column, top, quick = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(6)
        column.addLayout(top)
        column.addLayout(quick)
        self.state.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.state.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        for widget in (label("Lab", "title"), self.tables, self.others):
            top.addWidget(widget)
        top.addWidget(self.state, 1)
        top.addWidget(self.revert)
        top.addWidget(self.adopt)
        top.addWidget(self.save)
        quick.setSpacing(8)
        quick.addWidget(explained("Penetration"))
        quick.addWidget(self.penetration, 1)
        quick.addWidget(self.dealt, 1)
        for control in (label("Decks"), self.decks, label("Players"), self.players, self.all_rules):
            quick.addWidget(control)

    def show_trial(self) -> None:
        lab, rules = self.lab, self.lab.trial.setup.rules
        in_use, changed = lab.tables.in_use, lab.tables.changed
        self._offer_tables(in_use, changed)
        for control, value in (
            (self.penetration, round(100 * rules.penetration)),
            (self.decks, rules.decks),
            (self.players, rules.players),
        ):
            with QSignalBlocker(control):
                control.setValue(value)
        self.penetration.setEnabled(not rules.continuous)
        self.dealt.setText(words.depth(rules))
        if self.rules and self.rules.value != rules:
            self.rules.set_value(rules)
        self.state.setText("This is only a trial." if lab.on_trial else "This is what you train.")
        self.state.setMaximumHeight(2 * self.fontMetrics().height())  # squeezed, it would wrap at every word
        is_unsaved = not lab.on_trial and changed
        self.save.setToolTip(tooltip(f"Keep what you now train in “{in_use}”, which the Journal goes by."))
        self.save.setVisible(is_unsaved)
        self.adopt.setVisible(not is_unsaved)
        self.revert.setVisible(not is_unsaved)
        self.adopt.setEnabled(lab.on_trial)
        self.revert.setEnabled(lab.on_trial)

    def _offer_tables(self, in_use: str, changed: bool) -> None:
        lab = self.lab
        names, tried = lab.tables.names, lab.trial.name
        own = f"{in_use}, with changes" if changed else in_use
        titles = {_OWN: f"Your table: {own}" if in_use else "Your table"}
        titles |= {_SAVED + name: name for name in names if name != in_use or name == tried or changed}
        titles |= {_PRESET + name: each.title for name, each in catalog.presets().items()}
        self.tables.offer(titles, _SAVED + tried if tried else _PRESET + lab.preset if lab.preset else _OWN)
        self.others.offer([name for name in names if name != in_use])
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

    def _try_rule(self, key: str, value: object) -> None:
        self._attempt(lambda: self._try_rules(self.lab.trial.setup.rules.with_values({key: value})))

    def _try_rules(self, rules: Rules) -> str:
        rules.require_dealable()
        return self.lab.try_rules(rules)

    def _end_trial(self, how: Callable[[], str | None]) -> None:
        self.tables.setFocus()  # before the button that has it is greyed out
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
