"""The form that changes one cell of a chart, or its insurance index."""

from dataclasses import replace

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number, plain
from trainer.base.words import capitalised
from trainer.counting.cell_plays import always_doubles, barred
from trainer.counting.chart import INDEXED, Cell, Chart, Index, Spot
from trainer.counting.squares import written
from trainer.game.hand import Action
from trainer.game.rules import Rules
from trainer.practice import notation
from trainer.practice.played_chart import PlayedChart
from trainer.ui.glossary.terms import explained
from trainer.ui.picker import Picker
from trainer.ui.widgets import button, label, set_role

_WHEN = {"": "no index", ">=": "from (≥)", ">": "above (>)", "<": "below (<)", "<=": "up to (≤)"}
_HINT = (
    "Choose the play to make without counting. If you give a play an index below, "
    "you make that play at the counts that the index names, and at no others."
)
_ACTIONS = (*INDEXED, Action.INSURE)


def _plays(rules: Rules, spot: Spot) -> list[Action]:
    """Those that an index of this cell can decide."""
    plays = [Action.RESCUE, Action.DOUBLE] if spot.doubled else [Action.SURRENDER, Action.DOUBLE, Action.STAND]
    return [each for each in plays if each not in barred(rules, spot)] + [Action.SPLIT] * (spot.kind == "pair")


def _codes(rules: Rules, spot: Spot, current: str) -> list[str]:
    plays = _plays(rules, spot)
    codes = ["S"] if spot.doubled else ["H", "S"]
    if Action.DOUBLE in plays:
        # Where a hand may always double, Dh and Ds are one play.
        sole = "Ds" if spot.doubled or current == "Ds" else "Dh"
        codes += [sole] if spot.doubled or always_doubles(rules) else ["Dh", "Ds"]
    codes += ["Rh", "Rs"] * (Action.SURRENDER in plays) + ["Rs"] * (Action.RESCUE in plays)
    return [*codes, *(notation.PAIR_CODES if spot.kind == "pair" else ()), current]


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

    def load(self, played: PlayedChart, spot: Spot | None) -> None:
        """No spot: insurance."""
        chart, rules = played.strategy.chart, played.strategy.rules
        self._chart, self._spot = chart, spot
        self.heading.setText(capitalised(chart.name_of(spot)) if spot else "Insurance")
        self.message.clear()
        self.code.setVisible(spot is not None)
        indices = {Action.INSURE: chart.insurance}
        if spot:
            cell, doubled = chart.cells[spot], bool(spot.doubled)
            codes = _codes(rules, spot, cell.code)
            self.code.offer(
                {each: f"{written(each, doubled)}: {played.meaning(each, doubled)}" for each in codes}, cell.code
            )
            indices = {
                each: cell.index(each) for each in (*_plays(rules, spot), *(each.action for each in cell.indices))
            }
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
