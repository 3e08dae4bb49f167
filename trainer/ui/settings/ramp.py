"""Edits a bet ramp, one row for each step."""

from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.money import CURRENCY, money_text, parse_money
from trainer.base.numbers import exact, parse_number
from trainer.counting.ramp import Ramp, parse_hands, split_hands
from trainer.ui.help_mark import HelpMark
from trainer.ui.widgets import button, label, reveal

_HELP = (
    "Each step says what to bet on each hand from its count up, and the first also covers all lower counts. "
    "Type 0 to sit out, or 2x{example} for two hands of {example} each."
)
_PADDING = 26  # the stylesheet's, with the frame and the cursor


class MoneyEdit(QLineEdit):
    """It is never narrower than its amount, where the other columns can give way."""

    def minimumSizeHint(self) -> QSize:
        amount = self.fontMetrics().horizontalAdvance(self.text()[: len("$1,000,000")])
        return super().minimumSizeHint().expandedTo(QSize(amount + _PADDING, 0))


class StepRow(NamedTuple):
    level: QLineEdit
    bet: QLineEdit  # the units, as money
    units: QLineEdit
    hands: QLineEdit
    remove: QPushButton


class StepTexts(NamedTuple):
    level: str
    units: str
    hands: str


class RampEditor(QWidget):
    """The column of money appears once `set_unit` has said what a unit is."""

    changed = Signal(Ramp)

    def __init__(self, ramp: Ramp | None = None) -> None:
        super().__init__()
        self.ramp = ramp or Ramp()
        self.rows: list[StepRow] = []
        self._unit: Fraction | None = None
        self._boxes = 1
        self.help = HelpMark("the ramp", _HELP.format(example=4))
        self.heading, self.problem = label("From count", "muted"), label("", "bad")
        self._bet_heading = label("Bet", "muted")
        self.add = button("Add a step")
        self.add.clicked.connect(self._add_step)
        self._grid = QGridLayout()
        self._grid.setSpacing(4)
        headings = (self.heading, self._bet_heading, label("Units", "muted"), label("Hands", "muted"))
        for place, heading in enumerate(headings):
            self._grid.addWidget(heading, 0, place, Qt.AlignmentFlag.AlignBottom)
        self._grid.addWidget(self.help, 0, len(headings), Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignBottom)
        self._bet_heading.hide()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(self._grid)
        column.addWidget(self.problem)
        self._show(self.ramp)  # before the button joins, so that Tab reaches the rows first
        column.addWidget(self.add, alignment=Qt.AlignmentFlag.AlignLeft)
        self.setAccessibleName("Bet ramp")

    def set_ramp(self, ramp: Ramp) -> None:
        """Shows `ramp` in place of any invalid edits, without emitting `changed`."""
        # Rows that already say so keep their order, and so the cursor keeps its step.
        if ramp != self.ramp or not self.problem.isHidden():
            self._show(ramp)

    def set_unit(self, unit: Fraction, boxes: int = 1) -> None:
        """`boxes` is the number of hands of a step that names none."""
        if (unit, boxes) != (self._unit, self._boxes):
            self._unit, self._boxes = unit, boxes
            self._bet_heading.show()
            self.help.say(_HELP.format(example=money_text(8 * unit)))
            self._show(self.ramp)

    def _show(self, ramp: Ramp) -> None:
        self.ramp = ramp
        hands = dict(ramp.hands)
        steps = [StepTexts(str(exact(at)), str(exact(units)), str(hands.get(at, ""))) for at, units in ramp.steps]
        self._fill(steps)
        self._show_money()
        self._complain("")

    def _texts(self) -> list[StepTexts]:
        return [StepTexts(row.level.text(), row.units.text(), row.hands.text()) for row in self.rows]

    def _fill(self, steps: list[StepTexts]) -> None:
        while len(self.rows) < len(steps):
            self._new_row()
        while len(self.rows) > len(steps):
            for widget in self.rows.pop():
                widget.blockSignals(True)  # losing the focus would count as an edit
                self._grid.removeWidget(widget)
                widget.hide()
                widget.deleteLater()
        for row, step in zip(self.rows, steps, strict=True):
            row.level.setText(step.level)
            row.units.setText(step.units)
            row.hands.setText(step.hands)
            row.hands.setPlaceholderText(str(self._boxes))
            row.bet.setVisible(self._unit is not None)
            row.remove.setEnabled(len(steps) > 1)

    def _show_money(self) -> None:
        if self._unit is None:
            return
        for row in self.rows:
            money = money_text(parse_number(row.units.text()) * self._unit)
            if money != row.bet.text():
                row.bet.setText(money)
                row.bet.updateGeometry()

    def _new_row(self) -> None:
        place = len(self.rows)
        row = StepRow(QLineEdit(), MoneyEdit(), QLineEdit(), QLineEdit(), button("✕"))
        names = [f"Step {place + 1}: {part}" for part in ("from count", "bet on each hand", "units", "hands")]
        for column, (widget, name) in enumerate(zip(row, [*names, f"Remove step {place + 1}"], strict=True)):
            widget.setAccessibleName(name)
            self._grid.addWidget(widget, place + 1, column)
            widget.show()  # at once, or Tab would skip it
        for field in row[:-1]:
            self.help.serve(field)
        row.remove.setToolTip("Remove this step")
        row.level.editingFinished.connect(self._apply)
        row.bet.editingFinished.connect(lambda: self._take_bet(row, row.bet))
        row.units.editingFinished.connect(lambda: self._take_bet(row, row.units))
        row.hands.editingFinished.connect(self._apply)
        row.remove.clicked.connect(lambda: self._remove_step(place))
        order: list[QWidget] = [*(self.rows[-1][-1:] if self.rows else ()), *row, self.add]
        if self.add.parentWidget():
            for before, after in pairwise(order):
                self.setTabOrder(before, after)
        self.rows.append(row)

    def _add_step(self) -> None:
        level, units = self.ramp.steps[-1]
        hands = self.ramp.hands_at(level)
        step = StepTexts(str(exact(level + 1)), str(exact(units or Fraction(1))), str(hands or ""))
        self._fill([*self._texts(), step])
        self._apply()
        self.rows[-1].level.setFocus(Qt.FocusReason.TabFocusReason)

    def _remove_step(self, place: int) -> None:
        texts = self._texts()
        del texts[place]
        self.rows[min(place, len(texts) - 1)].level.setFocus()
        self._fill(texts)
        self._apply()

    def _take_bet(self, row: StepRow, typed: QLineEdit) -> None:
        """Spreads what was typed, such as `2x$200`, over the row's units and hands."""
        hands, each = split_hands(typed.text())
        in_money = typed is row.bet or CURRENCY.search(each)
        try:
            units = parse_money(each) / self._unit if in_money and self._unit else parse_number(each)
        except InputError as error:
            self._refuse(error)
            return
        row.units.setText(str(exact(units)))
        if hands is not None:
            row.hands.setText(str(hands))
        self._apply()

    def _apply(self) -> None:
        try:
            ramp = _ramp_of(self._texts())
        except InputError as error:
            self._refuse(error)
            return
        self._complain("")
        self._show_money()
        if ramp != self.ramp:
            self.ramp = ramp
            self.changed.emit(ramp)

    def _refuse(self, error: InputError) -> None:
        self._complain(f"✗ This is not saved yet: {error}.")
        reveal(self.problem)

    def _complain(self, message: str) -> None:
        self.problem.setText(message)
        self.problem.setVisible(bool(message))


def _ramp_of(steps: list[StepTexts]) -> Ramp:
    hands = {parse_number(step.level): parse_hands(step.hands) for step in steps}
    named = {level: number for level, number in hands.items() if number is not None}
    return Ramp.of([(parse_number(step.level), parse_number(step.units)) for step in steps], named)
