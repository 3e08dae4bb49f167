"""The Journal's Bankroll tab: the real bankroll, and whether it carries the ramp."""

from dataclasses import replace
from datetime import date
from fractions import Fraction

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.money import money_text, parse_money
from trainer.base.words import capitalised, short_date
from trainer.history.journal.entry import MOST_MONEY
from trainer.history.settings.forms import Bankroll
from trainer.history.settings.made import BANKROLL
from trainer.journal.book import JournalBook
from trainer.journal.ramp_check import RampCheck
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.journal.overview import AdviceLine
from trainer.ui.lab.options import LabOptionsForm
from trainer.ui.widgets import Panel, button, label, set_role

_LAB_LIMIT = 10**9


class RealBankrollTab(QWidget):
    changed = Signal()
    saving_wanted = Signal(object, object)  # an entry, and how the form first showed it or None if it is new
    deletion_wanted = Signal(list)

    def __init__(self, context: Context, book: JournalBook) -> None:
        super().__init__()
        self._store, self._settings, self._book = context.store, context.settings, book
        self.how, self.problem = explained(""), label("", "bad")
        self.when, self.amount, self.set, row = QComboBox(), QLineEdit(), button("Set"), QHBoxLayout()
        self.when.addItems(["Today I have", "I started with"])
        self.when.setAccessibleName("When you had this bankroll")
        self.amount.setAccessibleName("Your bankroll")
        self.amount.setPlaceholderText("e.g. $10,000")
        self.amount.returnPressed.connect(self._set)
        self.set.clicked.connect(self._set)
        row.addWidget(self.when)
        row.addWidget(self.amount, 1)
        row.addWidget(self.set)
        self.lab = AdviceLine("Copy to the Lab", "muted")
        self.lab.button.clicked.connect(self._copy_to_lab)
        self.problem.hide()
        money = Panel("Your real bankroll")
        money.body.addWidget(self.how)
        money.body.addLayout(row)
        money.body.addWidget(label("Add today's sessions before you say what you have today.", "help"))
        money.body.addWidget(self.problem)
        money.body.addWidget(self.lab)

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
        for panel in (money, ramp):
            panel.body.setContentsMargins(12, 10, 12, 10)
            panel.body.setSpacing(6)
            column.addWidget(panel)
        column.addStretch()

    @property
    def held(self) -> Fraction | None:
        bankroll = BANKROLL.read(self._store)
        return bankroll.after(self._book.entries) if bankroll else None

    def display(self) -> None:
        bankroll, held, options = BANKROLL.read(self._store), self.held, self._settings.lab_options
        self.accepted.follow_settings()
        if bankroll is None or held is None:
            self.how.setText("Enter the money that you have set aside for blackjack. Your results are added to it.")
        else:
            start = "You started with" if bankroll.since == date.min else f"You began {short_date(bankroll.since)} with"
            self.how.setText(
                f"You have {money_text(held)}. {start} {money_text(bankroll.opening)}, and your sessions since come "
                f"to {money_text(held - bankroll.opening, signed=True)}. "
                "When you add money or take some out, set it again."
            )
        self.lab.say(
            f"The Lab works with {money_text(options.bankroll)}, a figure that your results do not change. "
            "The bankroll at the practice table is play money, and never counts here.",
            offered=held is not None and held != options.bankroll and 1 <= held <= _LAB_LIMIT,
        )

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
            today = self.when.currentIndex() == 0
            bankroll = Bankroll.counted_on(date.today(), amount, self._store.journal()) if today else Bankroll(amount)
            BANKROLL.write(self._store, bankroll)
        except InputError as error:
            self.problem.setText(f"✗ {capitalised(error.in_form)}.")
            self.problem.show()
            return
        self.problem.hide()
        self.amount.clear()
        self.changed.emit()

    def _copy_to_lab(self) -> None:
        if held := self.held:
            self._settings.set_lab_options(replace(self._settings.lab_options, bankroll=held))
            self.changed.emit()
