"""The fields of a session that most players never need: its trip, its costs and its currency."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import date
from fractions import Fraction

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QCheckBox, QFormLayout

from trainer.base.errors import InputError
from trainer.base.money import currencies_for, currency_of, money_text, parse_money, parse_rate
from trainer.base.words import sentences
from trainer.history.journal.entry import JournalEntry, check_rate
from trainer.history.settings.names import quoted
from trainer.journal.recall import Recall, tipped_in_chips
from trainer.journal.wording import rate_text
from trainer.ui.fold import Fold
from trainer.ui.journal.fields import CompletedField, EntryField
from trainer.ui.widgets import label

_COMPS = "Enter cash back, but no free meal."
_OWN_SIGN = "$"


class SessionExtras(Fold):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__("Trip, costs and currency")
        self.recall = Recall()
        self.trip, self.currency = CompletedField("Trip", "Optional"), EntryField("Currency", "If not your own")
        self.tips, self.expenses = EntryField("Tips", "To the dealers"), EntryField("Expenses", "Travel, meals")
        self.comps, self.rate = EntryField("Comps", "Paid in money"), EntryField("Rate", "")
        self.in_chips, self.about_comps = QCheckBox("Paid in chips"), label(_COMPS, "help")
        self.costs = {"tips": self.tips, "expenses": self.expenses, "comps": self.comps}
        self.in_chips.setToolTip("They were missing from your cash-out, so they are added back to your result.")
        self.comps.setToolTip(_COMPS)
        self.currency.setToolTip("Type its three letters, such as EUR. Every amount of the session is in it.")
        self.rows = QFormLayout()
        self.rows.setVerticalSpacing(5)
        for field in (self.trip, self.tips, self.in_chips, self.expenses, self.comps, self.currency, self.rate):
            self.rows.addRow(field.accessibleName(), field)
            if field is self.comps:
                self.rows.addRow(self.about_comps)
        self.body.setContentsMargins(0, 5, 0, 0)
        self.body.addLayout(self.rows)
        self.currency.textChanged.connect(self._follow_currency)
        self.in_chips.toggled.connect(self.changed)
        self._opened: JournalEntry | None = None
        self._follow_currency()

    @property
    def code(self) -> str:
        """Of the currency, as far as it has been typed."""
        if (typed := self.currency.tidy) in ("", _OWN_SIGN):
            return ""
        return named if (named := currency_of(typed)).isupper() else typed.upper()

    @property
    def is_in_use(self) -> bool:
        return any(field.text() for field in (self.trip, self.currency, *self.costs.values()))

    def fill(self, entry: JournalEntry | None) -> None:
        """The form fills in the amounts."""
        self._opened = entry
        self.trip.setText(entry.trip if entry else "")
        self.currency.setText(entry.currency if entry else "")
        self._follow_currency()
        self.in_chips.setChecked(tipped_in_chips(entry) if entry else False)

    def suggest(self, day: date, casino: str, amounts: Sequence[EntryField]) -> None:
        """A currency that an amount names comes before any that is recalled."""
        opened = self._opened
        named = next(filter(str.isupper, (currency_of(field.text()) for field in amounts)), "")
        self.currency.suggest(named or (opened.currency if opened else self.recall.currency_at(day, casino)))
        if not opened:
            self.trip.suggest(self.recall.trip_on(day, casino))

    def follow_recall(self) -> None:
        if not self.rate.isModified():
            self._follow_currency()

    def show_what_applies(self, has_cashed_out: bool) -> None:
        applies = has_cashed_out and bool(self.tips.text())
        if applies and self.in_chips.isHidden() and not self._opened:
            self.in_chips.setChecked(self.recall.tips_in_chips)
        self.rows.setRowVisible(self.in_chips, applies)
        self.rows.setRowVisible(self.about_comps, bool(self.comps.text()))

    def in_words(self, result: str) -> str:
        """What would otherwise be booked unseen, while these fields are folded away or scrolled out of sight."""
        trip = f"It is part of {quoted(self.trip.tidy)}." if self.trip.tidy else ""
        with suppress(InputError):
            check_rate(self.code, rate := parse_rate(self.rate.tidy))
            exchange = f"It is in {self.code} at {self.rate.tidy}"
            with suppress(InputError):
                won = parse_money(result) * rate
                exchange += f", so you {'lost' if won < 0 else 'won'} {money_text(abs(won))}"
            return sentences(trip, f"{exchange}.")
        return trip

    def exchange(self, amounts: Sequence[EntryField]) -> tuple[str, Fraction]:
        """The currency and its rate. Raises InputError, and moves to the field at fault."""
        code = self.code
        if code:
            self.currency.read(lambda _: check_rate(code, Fraction(1)))
        for field in amounts:
            sign = currency_of(field.text())
            if sign and not code and sign != _OWN_SIGN:
                raise self.currency.fault(f"Type the three letters of the currency of {field.tidy}")
            if sign and code and code not in currencies_for(sign):
                raise field.fault(f"This session is in {code}, and {field.tidy} is not. Change it, or the currency")
        if not code:
            return "", Fraction(1)
        opened = self._opened
        if opened and opened.currency == code and self.rate.text() == rate_text(opened.rate):
            return code, opened.rate
        if (rate := self.rate.read(parse_rate)) is None:
            raise self.rate.fault(f"Type what 1 {code} was worth, or 1 if your whole journal is in {code}")
        self.rate.read(lambda _: check_rate(code, rate))
        return code, rate

    def _follow_currency(self) -> None:
        code, opened = self.code, self._opened
        self.rate.setPlaceholderText(f"{_OWN_SIGN} for 1 {code}")
        self.rate.setText(
            rate_text(opened.rate if code and opened and opened.currency == code else self.recall.rate_of(code))
        )
        self.rows.setRowVisible(self.rate, bool(code))
