"""Edits the hands that the best ramp must keep to."""

import math
from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number, signed
from trainer.counting.betting import Betting
from trainer.counting.ramp import Ramp
from trainer.game.rules import SEATS
from trainer.lab.best_plan import start_of_two_hands, two_hands_from
from trainer.library.carrying import ramp_from_deck
from trainer.library.table import Table
from trainer.ui.widgets import label

_TWO_HANDS = "Play two hands from a count of"


class HandsEditor(QWidget):
    """They start as those of the plan on trial, and editing them leaves that plan alone."""

    changed = Signal()

    def __init__(self, table: Table) -> None:
        super().__init__()
        self.two_hands, self.problem, self.note = QLineEdit(), label("", "bad"), label("", "note")
        self.two_hands.setAccessibleName(_TWO_HANDS)
        self.two_hands.editingFinished.connect(self._take_count)
        column, hands = QVBoxLayout(self), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        column.addLayout(hands)
        hands.addWidget(label(_TWO_HANDS), 2)
        hands.addWidget(self.two_hands, 1)
        for widget in (self.problem, self.note):
            column.addWidget(widget)
        self._deck = table.setup.rules.deck
        self._start_from(table.betting)

    def laid_over(self, betting: Betting) -> Betting:
        return replace(betting, ramp=self._hands)

    def follow(self, table: Table) -> None:
        betting, rules = table.betting, table.setup.rules
        if betting.ramp.hands != self._followed.ramp.hands:
            self._start_from(betting)
        elif rules.deck != self._deck and self._hands.hands:
            self._show_hands(ramp_from_deck(self._hands, self._deck, table.setup))
        self._deck = rules.deck
        self.note.setText("This table is full, so it has no room for a second hand.")
        self.note.setVisible(rules.players == SEATS and bool(self._hands.hands))

    def _start_from(self, betting: Betting) -> None:
        self._followed = betting
        self._show_hands(betting.ramp if betting.ramp.hands else Ramp())

    def _show_hands(self, hands: Ramp) -> None:
        self._hands, start = hands, start_of_two_hands(hands)
        self.two_hands.setText("" if start is None else signed(start))
        self.two_hands.setPlaceholderText("As planned" if hands.hands and start is None else "Never")
        self.problem.hide()

    def _take_count(self) -> None:
        if not self.two_hands.isModified():
            return
        text = self.two_hands.text().strip()
        try:
            count = Fraction(math.ceil(parse_number(text))) if text else None
        except InputError as error:
            self.problem.setText(f"✗ This is not used yet. “{_TWO_HANDS}” takes a count such as +2, and {error}.")
            self.problem.show()
            return
        self._show_hands(two_hands_from(count))
        self.changed.emit()
