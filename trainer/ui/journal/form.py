"""The form in which a session is entered or edited."""

from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date
from fractions import Fraction
from typing import Any

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent, QKeySequence
from PySide6.QtWidgets import QApplication, QFormLayout, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.money import parse_money
from trainer.base.words import capitalised, short_date
from trainer.history.journal.entry import LONGEST_NOTES, JournalEntry, same_name
from trainer.history.journal.incident import Incident
from trainer.journal import typed
from trainer.journal.book import JournalBook
from trainer.journal.casinos import standing
from trainer.journal.files.hours import read_hours
from trainer.journal.recall import Recall
from trainer.journal.tables import IN_FORCE
from trainer.journal.wording import amount_text
from trainer.ui.journal.extras import SessionExtras
from trainer.ui.journal.fields import CompletedField, DateField, EntryField
from trainer.ui.picker import Picker
from trainer.ui.widgets import Panel, button, label, reveal, scrolling, set_role

_ANOTHER_GAME = "Another game"
_ENTER = (Qt.Key.Key_Return, Qt.Key.Key_Enter)
_MOST_OF_THE_ROOM = 1000  # a stretch factor
_NARROWEST_FIELD = 13  # in digits of the text


@dataclass(frozen=True)
class _Draft:
    """A new session, while another is being edited."""

    texts: dict[EntryField, tuple[str, bool]]  # each with whether the user typed it
    table: str
    in_chips: bool


class EntryForm(Panel):
    """The fields scroll in a low window. The button stays in sight, with whatever must be read before it is pressed."""

    submitted = Signal()

    def __init__(self, book: JournalBook) -> None:
        super().__init__()
        self._book, self._recall = book, Recall()
        self._incidents: dict[str, list[Incident]] = {}
        self.editing: JournalEntry | None = None
        self._draft: _Draft | None = None
        self._filled: dict[EntryField, str] = {}  # as the entry that is being edited was first shown
        self._extras_were_in_use = False
        self.heading, self.about_table, self.problem = label("", "heading"), label("", "help"), label("", "bad")
        self.welcome, self.booking = label(""), label("", "help")
        self.date, self.casino = DateField(), CompletedField("Casino", "Where you played")
        self.table, self.hours = Picker("Table"), EntryField("Hours", "e.g. 2:30")
        self.buy_in, self.cash_out = EntryField("Buy-in", "e.g. $1,000"), EntryField("Cash-out", "e.g. $1,640")
        self.result, self.notes = EntryField("Result", "e.g. -300"), EntryField("Notes", "Optional")
        self.extras = extras = SessionExtras()
        self.save, self.cancel = button("", primary=True), button("Cancel")
        self._amounts = {"buy_in": self.buy_in, "cash_out": self.cash_out, "result": self.result, **extras.costs}
        self._fields = [self.date, self.casino, self.hours, self.notes, *self._amounts.values()]
        self._fields += [extras.trip, extras.currency, extras.rate]
        self.notes.setMaxLength(LONGEST_NOTES)
        self.setAccessibleName("A session")
        self._lay_out()
        self._connect()
        self.start_afresh()

    def _lay_out(self) -> None:
        self._rows = rows = QFormLayout()
        rows.setVerticalSpacing(5)
        rows.addRow("Date", self.date)
        rows.addRow("Casino", self.casino)
        rows.addRow(self.welcome)
        rows.addRow("Table", self.table)
        rows.addRow("", self.about_table)
        for field in (self.hours, self.buy_in, self.cash_out, self.result, self.notes):
            rows.addRow("or Result" if field is self.result else field.accessibleName(), field)
        self._sheet = _Sheet()
        column, foot = QVBoxLayout(self._sheet), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(5)
        column.addLayout(rows)
        column.addWidget(self.extras)
        column.addStretch()
        self._area = scrolling(self._sheet)
        foot.addWidget(self.save, 1)
        foot.addWidget(self.cancel)
        self.body.setContentsMargins(14, 12, 14, 12)
        self.body.setSpacing(8)
        self.body.addWidget(self.heading)
        self.body.addWidget(self._area, _MOST_OF_THE_ROOM)
        for line in (self.booking, self.problem):
            line.setMinimumWidth(1)  # a long word must not widen the form
            self.body.addWidget(line)
        self.body.addLayout(foot)
        self.body.addStretch(1)

    def _connect(self) -> None:
        for control in (*self._fields, self.table, self.extras.in_chips):
            control.installEventFilter(self)
        for field in self._fields:
            field.textEdited.connect(self._follow_typing)
        self.casino.typed.connect(self._follow_casino)
        self.extras.trip.typed.connect(self._follow_typing)
        self.extras.currency.textEdited.connect(self._show_amounts)
        self.extras.changed.connect(self._work_out_result)
        self.table.currentIndexChanged.connect(self._describe_table)
        self.save.clicked.connect(self.submitted)

    def fit(self, comfortable: int) -> None:
        """It takes that width, or more if it must, and keeps it when the extra fields open."""
        metrics, margins = self.fontMetrics(), self.body.contentsMargins()
        firsts = self._rows.labelForField(self.date), self.extras.rows.labelForField(self.extras.trip)
        widest = 1 + max(map(metrics.horizontalAdvance, ("Expenses", "Cash-out", "or Result")))
        for title in firsts:
            title.setMinimumWidth(widest)
        self.table.setMinimumWidth(_NARROWEST_FIELD * metrics.horizontalAdvance("0"))
        inside = widest + self._rows.horizontalSpacing() + self.table.minimumWidth()
        least = inside + margins.left() + margins.right() + self._area.verticalScrollBar().sizeHint().width()
        self.setFixedWidth(max(comfortable, least))

    def follow_book(self) -> None:
        """Offers the casinos, trips and tables that there are by now, and keeps what has been typed."""
        self._recall = recall = Recall(self._book.entries)
        self._incidents = self._book.incidents.by_casino()
        self.casino.names.setStringList(self.casinos)
        self.extras.go_by(recall)
        if self.editing or self._is_begun:
            self._offer_tables(self.table.currentData())
        else:
            self._offer_tables(None)
            self.casino.suggest(recall.last.casino if recall.last else "")
            self._recall_table()
            if not self.extras.rate.isModified():
                self.extras.exchange.offer_rate()
        self._follow_fields()

    @property
    def casinos(self) -> list[str]:
        unplayed = (each[0].casino for each in self._incidents.values() if not self._recall.latest_at(each[0].casino))
        return [*self._recall.casinos, *unplayed]

    def start_afresh(self) -> None:
        draft, self._draft = self._draft, None
        self._fill(None)
        if draft:
            for field, (text, is_typed) in draft.texts.items():
                field.setText(text)
                field.setModified(is_typed)
            self._offer_tables(draft.table)
        self.follow_book()
        if draft:
            self.extras.in_chips.setChecked(draft.in_chips)

    def edit(self, entry: JournalEntry) -> None:
        if self._is_begun and not self.editing:
            texts = {field: (field.text(), field.isModified()) for field in self._fields}
            self._draft = _Draft(texts, self.table.currentData(), self.extras.in_chips.isChecked())
        self._fill(entry)
        self._offer_tables(entry.game)
        self.hours.take_focus()
        self._follow_fields()

    def entry(self) -> JournalEntry:
        """Raises InputError, and moves to the field at fault."""
        before = self.editing
        day = self.date.day(before.date if before else None)
        hours = before.hours if before and self._is_as_filled(self.hours) else self.hours.read(read_hours)
        amounts = {name: field.read(parse_money) for name, field in self._amounts.items()}
        if not hours and not (before and not before.hours):
            raise self.hours.fault("Type how long you played, such as 2:30")
        self._check_amounts(amounts)
        currency, rate = self.extras.exchange.read(list(self._amounts.values()))
        values: dict[str, Any] = {
            **{name: amount and amount * rate for name, amount in amounts.items()},
            **{name: Fraction(0) for name in self.extras.costs if amounts[name] is None},
            "casino": self.casino.tidy if before else self._recall.casino_spelt(self.casino.tidy),
            "trip": self._recall.trip_spelt(self.extras.trip.tidy),
            "notes": self.notes.text(),
        }
        for name, field in (("casino", self.casino), ("trip", self.extras.trip), ("notes", self.notes)):
            if self._is_as_filled(field):
                del values[name]
        values |= {"game": self.table.currentData(), "hours": hours or Fraction(0), "currency": currency, "rate": rate}
        return replace(before or JournalEntry(date=day), date=day, **values)

    def complain(self, problem: str) -> None:
        _say(self.problem, f"✗ {capitalised(problem).removesuffix('.')}." if problem else "")
        if problem:
            self._reveal_focus()

    def eventFilter(self, field: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.FocusIn:
            self._reveal_focus()
        if not isinstance(event, QKeyEvent):
            return False
        if event.type() == QEvent.Type.KeyPress and event.key() in _ENTER:
            if not event.isAutoRepeat():
                self.submitted.emit()
            return True
        # These two are the page's, unless the field has a use for them.
        rows_pasted = event.matches(QKeySequence.StandardKey.Paste) and field is not self.notes and _holds_rows()
        undoes = event.matches(QKeySequence.StandardKey.Undo) and not field.property("modified")
        if rows_pasted or undoes:
            event.ignore()
        return rows_pasted or undoes

    @property
    def _is_begun(self) -> bool:
        return any(field.text() for field in (self.hours, self.notes, *self._amounts.values()))

    def _is_as_filled(self, field: EntryField) -> bool:
        """Its value then stays just as it was, though the field may show it rounded."""
        return self._filled.get(field) == field.text()

    def _check_amounts(self, amounts: dict[str, Fraction | None]) -> None:
        for name, amount in amounts.items():
            if amount and amount < 0 and name != "result":
                raise self._amounts[name].fault(f"Type the {name.replace('_', '-')} without a minus sign")
        buy_in, cash_out = amounts["buy_in"], amounts["cash_out"]
        if amounts["result"] is None:
            missing = self.result if buy_in is cash_out else self.cash_out if cash_out is None else self.buy_in
            raise missing.fault("Type both your buy-in and your cash-out, or else the result")

    def _fill(self, entry: JournalEntry | None) -> None:
        self.editing = entry
        self.result.setEnabled(True)
        for field in self._fields:
            field.setText("")
        self.extras.fill(entry)
        if entry:
            self.date.setText(entry.date.isoformat())
            self.casino.setText(entry.casino)
            self.hours.setText(typed.hours_text(entry.hours))
            self.notes.setText(entry.notes)
            self.notes.home(False)
            self._show_amounts()
        self._filled = {field: field.text() for field in self._fields} if entry else {}
        self._extras_were_in_use = False
        self.extras.head.setChecked(False)
        self.heading.setText("Edit this session" if entry else "Add a session")
        self.save.setText("Save (Enter)" if entry else "Add (Enter)")
        self.cancel.setVisible(bool(entry))
        self.complain("")

    def _show_amounts(self) -> None:
        """Those of the entry that is being edited, as they were typed."""
        if entry := self.editing:
            for name, field in self._amounts.items():
                amount = getattr(entry, name)
                is_blank = amount is None or (name in self.extras.costs and not amount)
                field.suggest("" if is_blank else amount_text(amount / entry.rate, self.extras.exchange.code))
            self._work_out_result()

    def _follow_typing(self) -> None:
        self.complain("")
        self._follow_fields()

    def _follow_casino(self) -> None:
        self._recall_table()
        self._follow_fields()

    def _follow_fields(self) -> None:
        day, extras = date.today(), self.extras
        with suppress(InputError):
            day = typed.read_day(self.date.tidy or "today", day)
        typed_amounts = [field for field in self._amounts.values() if field.isEnabled()]
        extras.suggest(day, self.casino.tidy, typed_amounts)
        self._work_out_result()
        worst = standing(self._incidents.get(same_name(self.casino.text()), ()))
        self.welcome.setText(f"You were {worst.title.lower()} here on {short_date(worst.date)}." if worst else "")
        set_role(self.welcome, "bad" if worst and worst.is_bar else "warn")
        self._rows.setRowVisible(self.welcome, bool(worst))
        last = None if self.editing else self._recall.last
        is_in_use = extras.is_in_use or bool(last and last.has_costs)
        if is_in_use and not self._extras_were_in_use:
            extras.head.setChecked(True)
            reveal(self.date)  # the fold would scroll to itself
            self._reveal_focus()
        self._extras_were_in_use = is_in_use

    def _reveal_focus(self) -> None:
        focused = self.window().focusWidget()
        if focused and self._sheet.isAncestorOf(focused):
            reveal(*([self.date] if focused is self.casino else []), focused)

    def _work_out_result(self) -> None:
        extras = self.extras
        try:
            result = parse_money(self.cash_out.text()) - parse_money(self.buy_in.text())
        except InputError:
            if not self.result.isEnabled():
                self.result.setText("")
            self.result.setEnabled(True)
            extras.show_what_applies(has_cashed_out=False)
        else:
            extras.show_what_applies(has_cashed_out=True)
            with suppress(InputError):
                result += parse_money(extras.tips.text()) if extras.in_chips.isChecked() else 0
            self.result.setText(amount_text(result, extras.exchange.code))
            self.result.setEnabled(False)
        _say(self.booking, extras.in_words(self.result.text()))

    def _offer_tables(self, chosen: str | None) -> None:
        names = [*self._book.tables.names, *([self.editing.game] if self.editing else []), ""]
        with QSignalBlocker(self.table):
            self.table.offer({name: name or _ANOTHER_GAME for name in names}, names[0] if chosen is None else chosen)
        self._describe_table()

    def _recall_table(self) -> None:
        latest = self._recall.latest_at(self.casino.text())
        if latest and not self.editing and (place := self.table.findData(latest.game)) >= 0:
            self.table.setCurrentIndex(place)

    def _describe_table(self) -> None:
        name, tables = self.table.currentData(), self._book.tables
        if self.editing and self.editing.game == name and self.editing.expected is not None:
            about = "It keeps the expected win of its day."
        elif name not in tables.names:
            about = "It gets no expected win."
        else:
            about = tables.in_brief(name)
        self.about_table.setText(about)
        self.table.setToolTip("Save your casinos' tables in Settings, under Trip and bets." if name == IN_FORCE else "")


class _Sheet(QWidget):
    """It keeps the area that scrolls it from being taller than it needs, so that the button follows the fields."""

    def event(self, event: QEvent) -> bool:
        handled = super().event(event)
        is_laid_out = event.type() in (QEvent.Type.LayoutRequest, QEvent.Type.Resize)
        if is_laid_out and (viewport := self.parentWidget()) and (area := viewport.parentWidget()):
            area.setMaximumHeight(self.heightForWidth(area.width()))
        return handled


def _say(line: QLabel, text: str) -> None:
    line.setText(text)
    line.setVisible(bool(text))


def _holds_rows() -> bool:
    return "\n" in QApplication.clipboard().text().strip()
