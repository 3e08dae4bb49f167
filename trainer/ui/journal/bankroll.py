"""The Journal's Bankroll tab: the real bankroll, whether it carries the ramp, and the money put in and taken out."""

from fractions import Fraction
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.money import money_text, parse_money
from trainer.base.words import capitalised
from trainer.history.journal.entry import MOST_MONEY, JournalEntry
from trainer.history.settings.balance import gone_in_words, had_today, started_with
from trainer.history.settings.forms import Bankroll
from trainer.history.settings.made import BANKROLL
from trainer.journal.book import JournalBook
from trainer.journal.ramp_check import RampCheck
from trainer.profile.bankroll import RealBankroll
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.journal.overview import AdviceLine
from trainer.ui.journal.transfers import TransferList
from trainer.ui.lab.options import LabOptionsForm
from trainer.ui.picker import DropDown
from trainer.ui.widgets import Panel, button, in_a_row, label, set_role

_INVITATION = "Type the money that you have set aside for blackjack. The Lab goes by it too."


class RealBankrollTab(QWidget):
    changed = Signal()
    stated = Signal(str, object)  # the news, and what takes it back
    saving_wanted = Signal(object, object)  # an entry, and how the form first showed it or None if it is new
    deletion_wanted = Signal(list)

    def __init__(self, context: Context, book: JournalBook) -> None:
        super().__init__()
        self._store, self._settings, self._book = context.store, context.settings, book
        self._real = RealBankroll(context.store)
        self.figure, self.how, self.problem = label("", "heading"), label("", "muted"), label("", "bad")
        self.when, self.amount, self.set, row = DropDown(), QLineEdit(), button("Set"), QHBoxLayout()
        self.when.addItems(["Today I have", "I started with"])
        self.when.setToolTip("What you have today includes all that the Journal holds so far.")
        self.when.setAccessibleName("When you had this bankroll")
        self.amount.setAccessibleName("Your bankroll")
        self.amount.setPlaceholderText("e.g. $10,000")
        self.amount.returnPressed.connect(self._set)
        self.set.clicked.connect(self._set)
        row.addWidget(self.when)
        row.addWidget(self.amount, 1)
        row.addWidget(self.set)
        self.earlier = AdviceLine("OK", "note")
        self.earlier.button.clicked.connect(self._forget_earlier)
        self.problem.hide()
        money = Panel()
        money.body.addWidget(self.figure)
        money.body.addWidget(self.how)
        money.body.addLayout(row)
        money.body.addWidget(self.problem)
        self.transfers = transfers = TransferList(book)
        transfers.saving_wanted.connect(self.saving_wanted)
        transfers.deletion_wanted.connect(self.deletion_wanted)
        money.body.addLayout(in_a_row(transfers.deposit, transfers.withdrawal, transfers.expense))
        money.body.addWidget(self.earlier)

        self.headline, self.risk, self.advice = label(""), explained(""), explained("")
        self.adopt = button("Use the smaller ramp", primary=True)
        self.accepted = LabOptionsForm(self._settings, "risk")
        self.accepted.changed.connect(self.changed)
        ramp = Panel("Does it carry your ramp?")
        for each in (self.headline, self.risk, self.advice):
            ramp.body.addWidget(each)
        ramp.body.addWidget(self.adopt, 0, Qt.AlignmentFlag.AlignLeft)
        ramp.body.addWidget(self.accepted)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 12, 0, 0)
        for panel in (money, ramp, self.transfers):
            panel.body.setContentsMargins(12, 10, 12, 10)
            panel.body.setSpacing(6)
            column.addWidget(panel)
        column.addStretch(1)

    @property
    def held(self) -> Fraction | None:
        self._real.go_by(self._book.entries)
        return self._real.amount

    def counts(self, entry: JournalEntry) -> bool:
        """False if it is from before the day on which the bankroll was last stated."""
        self._real.go_by(self._book.entries)
        return self._real.balance is None or entry.date >= self._real.balance.since

    def display(self) -> None:
        held, balance = self.held, self._real.balance
        self.accepted.follow_settings()
        if held is None:
            self.figure.setText("Your bankroll")
        else:
            self.figure.setText(f"Your bankroll is {money_text(held)}." if held > 0 else gone_in_words(held))
        self.how.setText(balance.in_words if balance else _INVITATION)
        self.earlier.say(self._real.earlier_in_lab and f"{self._real.earlier_in_lab} It now goes by this bankroll.")
        self.transfers.display()

    def show_check(self, check: RampCheck | None, instead: str = "") -> None:
        self.headline.setText(check.headline if check else instead)
        set_role(self.headline, "muted" if check is None else "good" if check.carried else "bad")
        for line, text in ((self.risk, check and check.risk), (self.advice, check and check.advice)):
            line.setText(text or "")
            line.setVisible(bool(text))
        self.adopt.setVisible(bool(check and check.smaller))

    def _set(self) -> None:
        try:
            amount = parse_money(self.amount.text())
            if not 0 <= amount <= MOST_MONEY:
                raise InputError(f"a bankroll must be from $0 to {money_text(MOST_MONEY)}")
            stated = had_today if self.when.currentIndex() == 0 else started_with
            before, after = BANKROLL.read(self._store), stated(amount, self._book.entries)
            BANKROLL.write(self._store, after)
        except InputError as error:
            self.problem.setText(f"✗ {capitalised(error.in_form)}.")
            self.problem.show()
            return
        self.problem.hide()
        self.amount.clear()
        self.stated.emit("Set your bankroll.", partial(self._take_back, before, after))

    def _take_back(self, before: Bankroll | None, after: Bankroll) -> str | None:
        if BANKROLL.read(self._store) != after:
            return "Your bankroll has been set again since, so it stays."
        BANKROLL.write(self._store, before)
        return None

    def _forget_earlier(self) -> None:
        self.amount.setFocus()  # before the button that has it goes
        self._real.forget_earlier()
        self.display()
