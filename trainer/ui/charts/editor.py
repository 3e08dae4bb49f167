"""The form that changes one cell of a chart, or its insurance index."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number, plain
from trainer.counting.chart import Cell, Chart, Index, Spot
from trainer.game.hand import Action
from trainer.practice import notation
from trainer.ui.glossary.terms import explained
from trainer.ui.picker import Picker
from trainer.ui.widgets import button, label, set_role

_WHEN = {"": "no index", ">=": "from (≥)", ">": "above (>)", "<": "below (<)", "<=": "up to (≤)"}
_HINT = (
    "Choose the play to make without counting. If you give a play an index below, "
    "you make that play at the counts that the index names, and at no others."
)
_ACTIONS = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.INSURE)


class IndexRow(QWidget):
    def __init__(self, action: Action) -> None:
        super().__init__()
        self._action, name = action, action.capitalize()
        self.when, self.value, self.running = Picker(f"{name}: comparison"), QLineEdit(), QCheckBox("By running count")
        self.when.setMinimumContentsLength(6)
        self.value.setAccessibleName(f"{name}: index")
        self.value.setFixedWidth(56)
        self.running.setAccessibleName(f"{name}: by running count")
        self.when.currentIndexChanged.connect(self._enable)
        title = label(name)
        title.setMinimumWidth(76)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setVerticalSpacing(2)
        grid.setColumnStretch(1, 1)
        for column, widget in enumerate((title, self.when, self.value)):
            grid.addWidget(widget, 0, column)
        grid.addWidget(self.running, 1, 1, 1, 2)

    def load(self, index: Index | None) -> None:
        self.when.offer(_WHEN, index.when if index else "")
        self.value.setText(str(plain(index.value)) if index else "0")
        self.running.setChecked(bool(index and index.running))

    def read(self) -> Index | None:
        if not (when := self.when.currentData()):
            return None
        try:
            return Index(self._action, parse_number(self.value.text()), when, self.running.isChecked())
        except InputError as error:
            raise InputError(f"The index to {self._action}: {error}") from None

    def _enable(self) -> None:
        self.value.setEnabled(bool(self.when.currentData()))
        self.running.setVisible(bool(self.when.currentData()))


class CellEditor(QWidget):
    edited = Signal(object)  # the whole Chart

    def __init__(self) -> None:
        super().__init__()
        self._chart = Chart("", "", {})
        self._spot: Spot | None = None
        self.heading, self.code, self.message = label("", "heading"), Picker("Play without an index"), label("")
        self.rows = {action: IndexRow(action) for action in _ACTIONS}
        self.save = button("Save to my chart", primary=True)
        self.save.clicked.connect(self._submit)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        hint = explained(_HINT, "muted")
        for widget in (self.heading, self.code, hint, *self.rows.values(), self.save, self.message):
            column.addWidget(widget)
        column.addStretch()
        for row in self.rows.values():
            row.value.returnPressed.connect(self._submit)

    def load(self, chart: Chart, spot: Spot | None) -> None:
        """No spot: insurance."""
        self._chart, self._spot = chart, spot
        self.heading.setText(str(spot or "Insurance"))
        self.message.clear()
        self.code.setVisible(spot is not None)
        indices, pair = {Action.INSURE: chart.insurance}, bool(spot and spot.kind == "pair")
        if spot:
            cell = chart.cells[spot]
            codes = [*notation.CODES, *(notation.PAIR_CODES if pair else ()), cell.code]
            self.code.offer({code: f"{notation.written(code)}: {notation.meaning(code)}" for code in codes}, cell.code)
            indices = {each: cell.index(each) for each in _ACTIONS[:-1] if pair or each is not Action.SPLIT}
        for action, row in self.rows.items():
            row.setVisible(action in indices)
            row.load(indices.get(action))

    def say(self, text: str, role: str) -> None:
        self.message.setText(text)
        set_role(self.message, role)

    def _submit(self) -> None:
        try:
            indices = tuple(index for row in self.rows.values() if (index := row.read()))
        except InputError as error:
            self.say(f"{error}. Nothing was saved.", "bad")
            return
        if self._spot is None:
            self.edited.emit(replace(self._chart, insurance=indices[0] if indices else None))
        else:
            cell = replace(Cell.parse(self.code.currentData()), indices=indices)
            self.edited.emit(replace(self._chart, cells={**self._chart.cells, self._spot: cell}))
