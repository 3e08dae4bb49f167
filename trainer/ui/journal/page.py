"""The Journal: a form for a session of real play, beside what the sessions add up to."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.money import money_text
from trainer.base.words import counted, short_date
from trainer.history.journal.entry import JournalEntry
from trainer.journal.book import JournalBook
from trainer.journal.luck import hours_played
from trainer.journal.ramp_check import RampCheck
from trainer.journal.summary import can_be_judged
from trainer.ui.context import Context
from trainer.ui.journal.assigning import AssignDialog
from trainer.ui.journal.bankroll import RealBankrollTab
from trainer.ui.journal.exporting import JournalExports
from trainer.ui.journal.form import EntryForm
from trainer.ui.journal.grids import SessionsTab, TotalsTab
from trainer.ui.journal.importing import JournalFiles
from trainer.ui.journal.overview import JournalOverview
from trainer.ui.journal.work import JournalWork
from trainer.ui.keyboard import key_names
from trainer.ui.progress.parts import Blank
from trainer.ui.widgets import button, label, scrolling
from trainer.ui.zoom import ZoomedMargins

_FORM_WIDTH = 33  # in digits of the text
_LINES_FOR_PLOT = 44  # of text; in a lower page the plot gets a tab of its own
_INVITATION = (
    "After you play in a casino, add the session here. It takes ten seconds.\n\n"
    "The Journal keeps your bankroll, and holds your results against a perfect counter's.\n"
    "It tells you whether a bad month was luck or you, and when it is too early to say.\n\n"
    "If you already keep a spreadsheet, import it, or copy its rows and paste them here."
)


class JournalPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        ZoomedMargins(self)
        self._context = context
        self.book = JournalBook(context.settings, context.store)
        self.work, self.files = JournalWork(self, context, self.book), JournalFiles(self, context)
        self._undo: Callable[[], object] | None = None
        self._check: RampCheck | None = None
        self._is_loaded = False
        self.setAccessibleName("Journal")
        self.form, self.blank, self.tabs = EntryForm(self.book), Blank(), QTabWidget()
        self.overview, self.sessions, self.totals = JournalOverview(), SessionsTab(), TotalsTab()
        self.bankroll = RealBankrollTab(context, self.book)
        self.status, self.undo = label("", "muted"), button("Undo")
        self.open, self.paste, self.export = button("Import…"), button("Paste"), button("Export…")
        self.first_import = button("Import a spreadsheet…")
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        self.open.setToolTip(key_names("Read your sessions from a spreadsheet (Ctrl+O)"))
        self.paste.setToolTip(key_names("Read the rows that you have copied from a spreadsheet (Ctrl+V)"))
        self.undo.setToolTip(key_names("Take this back (Ctrl+Z)"))
        self.undo.hide()
        self.blank.body.insertWidget(self.blank.body.count() - 1, self.first_import, 0, Qt.AlignmentFlag.AlignCenter)
        self.first_import.hide()
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs.tabBar().setAccessibleName("Views of your journal")
        self.tabs.addTab(scrolling(self.overview), "Overview")
        self._plot_place = self.tabs.addTab(scrolling(self.overview.plot_tab), "Plot")
        self.tabs.addTab(self.sessions, "Sessions")
        self.tabs.addTab(self.totals, "Casinos and tables")
        self._bankroll_area = scrolling(self.bankroll)
        self.tabs.addTab(self._bankroll_area, "Bankroll")
        self._form_area, self._findings = scrolling(self.form), QStackedWidget()
        self._findings.addWidget(self.blank)
        self._findings.addWidget(self.tabs)
        top, row, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(label("Journal", "title"))
        top.addWidget(self.status, 1)
        top.addWidget(self.undo)
        top.addSpacing(12)
        for each in (self.open, self.paste, self.export):
            top.addWidget(each)
        row.setSpacing(12)
        row.addWidget(self._form_area)
        row.addWidget(self._findings, 1)
        column.setContentsMargins(24, 16, 24, 14)
        column.addLayout(top)
        column.addLayout(row, 1)

    def _connect(self) -> None:
        self.form.submitted.connect(self._save)
        self.form.cancel.clicked.connect(self._stop_editing)
        self.sessions.edit_wanted.connect(self.form.edit)
        self.sessions.deletion_wanted.connect(self._delete)
        self.overview.left_out.button.clicked.connect(self._ask_for_table)
        self.overview.readiness.button.clicked.connect(self._context.navigator.readiness_wanted)
        self.overview.warning.button.clicked.connect(lambda: self.tabs.setCurrentWidget(self._bankroll_area))
        self.overview.untimed.button.clicked.connect(partial(self._answer_offer, True))
        self.overview.keep_untimed.clicked.connect(partial(self._answer_offer, False))
        self.bankroll.changed.connect(self._refresh)
        self.bankroll.adopt.clicked.connect(self._adopt)
        self.tabs.currentChanged.connect(self._show_tab)
        self.undo.clicked.connect(self._take_back)
        self.open.clicked.connect(self.files.choose_file)
        self.first_import.clicked.connect(self.files.choose_file)
        self.paste.clicked.connect(self.files.paste)
        self.export.clicked.connect(JournalExports(self, self._context).ask)
        self.work.loaded.connect(self._loaded)
        self.work.unreadable.connect(partial(self._show_instead, "The journal cannot be shown"))
        self.work.priced.connect(self._refresh)
        self.work.checked.connect(self._show_check)
        self._context.navigator.journal_changed.connect(self.work.load)
        self._context.navigator.written_elsewhere.connect(self._follow_other_windows)

    def enter(self) -> None:
        self.form.follow_book()
        self.work.load()

    def go_home(self) -> None:
        self.tabs.setCurrentIndex(0)

    def _follow_other_windows(self) -> None:
        if self.isVisible():
            self.work.follow()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.form.focus(self.form.casino)

    def resizeEvent(self, event: QResizeEvent) -> None:
        comfortable = min(_FORM_WIDTH * self.fontMetrics().horizontalAdvance("0"), self.width() // 3)
        least = self.form.minimumSizeHint().width() + self._form_area.verticalScrollBar().sizeHint().width()
        self._form_area.setFixedWidth(max(comfortable, least))
        is_low = self.height() < _LINES_FOR_PLOT * self.fontMetrics().height()
        if not is_low and self.tabs.currentIndex() == self._plot_place:
            self.go_home()
        self.tabs.setTabVisible(self._plot_place, is_low)
        self.overview.place_plot(apart=is_low)

    def event(self, event: QEvent) -> bool:
        # Elsewhere the window takes these keys, to import a chart.
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent) and self._action_for(event):
            event.accept()
            return True
        return super().event(event)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not (action := self._action_for(event)):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            action()

    def _action_for(self, event: QKeyEvent) -> Callable[[], object] | None:
        keys = QKeySequence.StandardKey
        actions: dict[QKeySequence.StandardKey, Callable[[], object]] = {
            keys.Open: self.files.choose_file,
            keys.Paste: self.files.paste,
            keys.Undo: self._take_back,
            keys.Cancel: self._stop_editing,
        }
        return next((action for key, action in actions.items() if event.matches(key)), None)

    def _loaded(self) -> None:
        self._is_loaded = True
        self.form.follow_book()
        self._refresh()

    def _refresh(self) -> None:
        self.work.price_waiting()
        self.export.setEnabled(bool(self.book.entries))
        if not self.book.entries:
            self._show_instead("Is it luck, or is it you?", _INVITATION)
            self.first_import.show()
            return
        self._findings.setCurrentWidget(self.tabs)
        self._show_tab()
        self._check_ramp()

    def _show_instead(self, notice: str, advice: str) -> None:
        self.blank.say(notice, advice)
        self.first_import.hide()
        self._findings.setCurrentWidget(self.blank)

    def _show_tab(self) -> None:
        entries, tab = self.book.entries, self.tabs.currentWidget()
        if tab is self.sessions:
            self.sessions.display(entries, self.book.waiting_ids())
        elif tab is self.totals:
            self.totals.display(entries)
        elif tab is self._bankroll_area:
            self.bankroll.display()
        elif self._is_loaded:
            scores = self.book.tables.scores({entry.game for entry in entries})
            self.overview.display(entries, self.book.waiting_ids(), self.bankroll.held, scores)
            self.overview.offer_repricing(self.book.priced_with_free_moves())

    def _check_ramp(self) -> None:
        """At the table that was played last, or else at the one in use."""
        names, held = self.book.tables.names, self.bankroll.held
        if held is None:
            self.work.stop_checking("Once you have entered your bankroll, this says whether your bets are too large.")
            return
        played = dict.fromkeys(entry.game for entry in reversed(self.book.entries) if entry.game in names)
        name = next(filter(self.book.tables.has_hours, played), names[0])
        try:
            self.work.check(self.book.tables.named(name), float(held))
        except InputError as error:
            self.work.refuse_check(error.in_form)

    def _show_check(self, check: RampCheck | None, instead: str) -> None:
        self._check = check
        self.overview.warn(check)
        self.bankroll.show_check(check, instead)

    def _save(self) -> None:
        before = self.form.editing
        try:
            entry = self.form.entry()
            self.book.save(entry, before)
        except InputError as error:
            self.form.complain(error.in_form)
            return
        self._leave_form()
        if before:
            self._changed(f"Changed {_in_brief(entry)}.", self.book.revert)
        else:
            self._changed(f"Added {_in_brief(entry)}.", self.book.revert)

    def _stop_editing(self) -> None:
        if self.form.editing:
            self._leave_form()

    def _leave_form(self) -> None:
        back_to_the_list = self.form.editing and self.sessions.isVisible()
        self.form.start_afresh()
        if back_to_the_list:
            self.sessions.grid.setFocus()
        else:
            self.form.focus(self.form.casino)

    def _delete(self, entries: Sequence[JournalEntry]) -> None:
        if self.form.editing and self.form.editing.id in {entry.id for entry in entries}:
            self._leave_form()
        self.book.delete(entries)
        what = _in_brief(entries[0]) if len(entries) == 1 else counted(len(entries), "session")
        self._changed(f"Deleted {what}.", self.book.undelete)
        if not self.book.entries:
            self.undo.setFocus()

    def _ask_for_table(self) -> None:
        waiting = self.book.waiting_ids()
        lacking = [each for each in self.book.entries if each.hours and not (can_be_judged(each) or each.id in waiting)]
        AssignDialog(self, lacking, self.book.tables, self._assign).open()

    def _assign(self, entries: Sequence[JournalEntry], table: str) -> None:
        self.book.assign(entries, table)
        self._changed(f"Named the table of {counted(len(entries), 'session')}.", partial(self.book.unassign, entries))

    def _answer_offer(self, reprice: bool, *_: object) -> None:
        entries = self.book.priced_with_free_moves()
        (self.book.charge_for_time if reprice else self.book.keep_untimed)(entries)
        self.tabs.setFocus()  # before the button that has it is hidden
        self._changed(
            f"{'Repriced' if reprice else 'Kept'} {counted(len(entries), 'session')}.",
            partial(self.book.unassign, entries),
        )

    def _adopt(self) -> None:
        if self._check and (smaller := self._check.smaller):
            tables, name = self.book.tables, smaller.name
            undo = partial(tables.set_betting, name, tables.named(name).betting)
            tables.set_betting(name, smaller.betting)
            self._changed(f"The smaller ramp is now yours at {name}.", undo)

    def _take_back(self) -> None:
        if self._undo:
            had_focus = self.undo.hasFocus()
            self._undo()
            self._changed("That was undone.", None)
            if had_focus:
                self.form.focus(self.form.casino)

    def _changed(self, news: str, undo: Callable[[], object] | None) -> None:
        self._undo = undo
        self.status.setText(news)
        self.undo.setVisible(undo is not None)
        if self.work.loading.busy:
            self.work.load()  # what is being read lacks this change
        self.form.follow_book()
        self._refresh()


def _in_brief(entry: JournalEntry) -> str:
    return f"{money_text(entry.result, signed=True)} in {hours_played(float(entry.hours))} on {short_date(entry.date)}"
