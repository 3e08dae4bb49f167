"""The fields for an entry's currency and its rate."""

from collections.abc import Sequence
from fractions import Fraction

from PySide6.QtWidgets import QFormLayout

from trainer.base.money import currencies_for, currency_of, parse_rate, rate_text
from trainer.history.journal.entry import JournalEntry, check_rate
from trainer.journal.recall import Recall
from trainer.ui.journal.fields import EntryField

_OWN_SIGN = "$"


class ExchangeFields:
    """They add themselves to `rows`. The rate is on show only while there is a currency."""

    def __init__(self, rows: QFormLayout) -> None:
        self.recall, self._rows = Recall(), rows
        self._opened: JournalEntry | None = None
        self.currency, self.rate = EntryField("Currency", "If not your own"), EntryField("Rate", "")
        self.currency.setToolTip("Type its three letters, such as EUR. Every amount here is in it.")
        for field in (self.currency, self.rate):
            rows.addRow(field.accessibleName(), field)
        self.currency.textChanged.connect(self.offer_rate)
        self.offer_rate()

    @property
    def code(self) -> str:
        """Of the currency, as far as it has been typed."""
        if (typed := self.currency.tidy) in ("", _OWN_SIGN):
            return ""
        return named if (named := currency_of(typed)).isupper() else typed.upper()

    def fill(self, entry: JournalEntry | None) -> None:
        self._opened = entry
        self.currency.setText(entry.currency if entry else "")
        self.offer_rate()

    def suggest(self, amounts: Sequence[EntryField], recalled: str = "") -> None:
        """A currency that an amount names comes before any other."""
        named = next(filter(str.isupper, (currency_of(field.text()) for field in amounts)), "")
        self.currency.suggest(named or (self._opened.currency if self._opened else recalled))

    def offer_rate(self) -> None:
        code, opened = self.code, self._opened
        rate = opened.rate if code and opened and opened.currency == code else self.recall.rate_of(code)
        self.rate.setPlaceholderText(f"{_OWN_SIGN} for 1 {code}")
        self.rate.setText(rate_text(rate) if rate else "")
        self._rows.setRowVisible(self.rate, bool(code))

    def read(self, amounts: Sequence[EntryField]) -> tuple[str, Fraction]:
        """The currency and its rate. Raises InputError, and moves to the field at fault."""
        code = self.code
        if code:
            self.currency.read(lambda _: check_rate(code, Fraction(1)))
        for field in amounts:
            sign = currency_of(field.text())
            if sign and not code and sign != _OWN_SIGN:
                raise self.currency.fault(f"type the three letters of the currency of {field.tidy}")
            if sign and code and code not in currencies_for(sign):
                raise field.fault(f"this is in {code}, and {field.tidy} is not. Change it, or the currency")
        if not code:
            return "", Fraction(1)
        opened = self._opened
        if opened and opened.currency == code and self.rate.text() == rate_text(opened.rate):
            return code, opened.rate
        if (rate := self.rate.read(parse_rate)) is None:
            raise self.rate.fault(f"type what 1 {code} was worth, or 1 if your whole journal is in {code}")
        self.rate.read(lambda _: check_rate(code, rate))
        return code, rate
