"""The fields of a session that most players never need: its trip, its costs and its currency."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout

from trainer.base.errors import InputError
from trainer.base.money import money_text, parse_money, parse_rate
from trainer.base.words import sentences
from trainer.history.journal.entry import JournalEntry, check_rate
from trainer.history.settings.names import quoted
from trainer.journal.recall import Recall
from trainer.ui.fold import Fold
from trainer.ui.journal.exchange import ExchangeFields
from trainer.ui.journal.fields import CompletedField, EntryField
from trainer.ui.widgets import label

_COMPS = "Enter cash back, but no free meal."


class SessionExtras(Fold):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__("Trip, costs and currency")
        self._recall = Recall()
        self.trip, self.tips = CompletedField("Trip", "Optional"), EntryField("Tips", "To the dealers")
        self.expenses, self.comps = EntryField("Expenses", "Travel, meals"), EntryField("Comps", "Paid in money")
        self.in_chips, self.about_comps = QCheckBox("Paid in chips"), label(_COMPS, "help")
        self.costs = {"tips": self.tips, "expenses": self.expenses, "comps": self.comps}
        self.in_chips.setToolTip("They were missing from your cash-out, so they are added back to your result.")
        self.comps.setToolTip(_COMPS)
        self.rows = QFormLayout()
        self.rows.setVerticalSpacing(5)
        for field in (self.trip, self.tips, self.in_chips, self.expenses, self.comps):
            self.rows.addRow(field.accessibleName(), field)
        self.rows.addRow(self.about_comps)
        self.exchange = ExchangeFields(self.rows)
        self.currency, self.rate = self.exchange.currency, self.exchange.rate
        self.body.setContentsMargins(0, 5, 0, 0)
        self.body.addLayout(self.rows)
        self.in_chips.toggled.connect(self.changed)
        self._opened: JournalEntry | None = None

    @property
    def is_in_use(self) -> bool:
        return any(field.text() for field in (self.trip, self.currency, *self.costs.values()))

    def fill(self, entry: JournalEntry | None) -> None:
        """The form fills in the amounts."""
        self._opened = entry
        self.trip.setText(entry.trip if entry else "")
        self.exchange.fill(entry)
        self.in_chips.setChecked(bool(entry and entry.tipped_in_chips))

    def go_by(self, recall: Recall) -> None:
        self._recall = self.exchange.recall = recall
        self.trip.names.setStringList(recall.trips)

    def suggest(self, day: date, casino: str, amounts: Sequence[EntryField]) -> None:
        self.exchange.suggest(amounts, self._recall.currency_at(day, casino))
        if not self._opened:
            self.trip.suggest(self._recall.trip_on(day, casino))

    def show_what_applies(self, has_cashed_out: bool) -> None:
        applies = has_cashed_out and bool(self.tips.text())
        if applies and self.in_chips.isHidden() and not self._opened:
            self.in_chips.setChecked(self._recall.tips_in_chips)
        self.rows.setRowVisible(self.in_chips, applies)
        self.rows.setRowVisible(self.about_comps, bool(self.comps.text()))

    def in_words(self, result: str) -> str:
        """What would otherwise be booked unseen, while these fields are folded away or scrolled out of sight."""
        trip = f"It is part of {quoted(self.trip.tidy)}." if self.trip.tidy else ""
        with suppress(InputError):
            check_rate(code := self.exchange.code, rate := parse_rate(self.rate.tidy))
            exchange = f"It is in {code} at {self.rate.tidy}"
            with suppress(InputError):
                won = parse_money(result) * rate
                exchange += f", so you {'lost' if won < 0 else 'won'} {money_text(abs(won))}"
            return sentences(trip, f"{exchange}.")
        return trip
