"""The real bankroll away from the Journal: keeping it up to date, and a field for it."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QLineEdit, QWidget

from trainer.base.money import to_the_cent
from trainer.counting.derived import Progress
from trainer.history.journal.entry import JournalEntry
from trainer.profile.bankroll import Stamp, TypedBankroll
from trainer.ui.context import Context
from trainer.ui.form import OptionsForm
from trainer.ui.jobs import Jobs


class BankrollReader(QObject):
    """It reads a long journal on a worker, and only while `page` is on show."""

    changed = Signal()

    def __init__(self, page: QWidget, context: Context) -> None:
        super().__init__(page)
        self._page, self._context, self._bankroll = page, context, context.settings.bankroll
        self.jobs = Jobs(self)
        context.navigator.journal_changed.connect(self._follow_others)
        context.navigator.written_elsewhere.connect(self._follow_others)

    def follow(self) -> None:
        if self._bankroll.catch_up() or self.jobs.busy:
            return
        connect = self._context.store.for_worker()

        def read(_: Progress) -> list[JournalEntry]:
            with connect() as store:
                return store.journal()

        self.jobs.add(read, partial(self._take, self._bankroll.stamp), self._context.navigator.news.emit)

    def _take(self, stamp: Stamp, entries: list[JournalEntry]) -> None:
        self._bankroll.go_by(entries, stamp)
        self.changed.emit()

    def _follow_others(self) -> None:
        if self._page.isVisible():
            self.follow()
            self.changed.emit()


class BankrollField(OptionsForm):
    typed = Signal(object)  # another amount than the one on show, or None for an emptied field

    def __init__(self) -> None:
        super().__init__(TypedBankroll())
        self.changed.connect(lambda value: self.typed.emit(value.bankroll))

    def show_amount(self, amount: Fraction | None, instead: str) -> None:
        """What is being typed stays, unless the amount has changed."""
        shown = TypedBankroll(None if amount is None else to_the_cent(max(amount, Fraction(0))))
        if shown != self.value:
            self.set_value(shown)
        field = self.controls["bankroll"]
        assert isinstance(field, QLineEdit)
        field.setPlaceholderText(instead)
