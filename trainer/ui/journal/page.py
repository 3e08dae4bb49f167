"""The Journal: a form for a session of real play, beside what the sessions add up to."""

from collections.abc import Callable, Sequence
from functools import partial

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QStackedWidget, QTabWidget, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.words import counted
from trainer.history.journal.entry import JournalEntry
from trainer.history.journal.incident import Incident
from trainer.history.settings.names import quoted
from trainer.journal.book import JournalBook
from trainer.journal.casinos import known_casinos
from trainer.journal.ramp_check import RampCheck
from trainer.journal.recall import Recall
from trainer.journal.summary import can_be_judged, sessions_and_costs, total_of
from trainer.journal.wording import entry_in_brief
from trainer.ui.context import Context
from trainer.ui.journal.assigning import AssignDialog
from trainer.ui.journal.bankroll import RealBankrollTab
from trainer.ui.journal.casinos import CasinosTab
from trainer.ui.journal.exporting import JournalExports
from trainer.ui.journal.form import EntryForm
from trainer.ui.journal.importing import JournalFiles
from trainer.ui.journal.naming import CasinoNameDialog, IncidentDialog, TripDialog
from trainer.ui.journal.overview import JournalOverview
from trainer.ui.journal.sessions import SessionsTab, Subset
from trainer.ui.journal.totals import TotalsTab
from trainer.ui.journal.work import JournalWork
from trainer.ui.keyboard import key_names
from trainer.ui.progress.parts import Blank
from trainer.ui.widgets import button, label, scrolling, tooltip
from trainer.ui.zoom import ZoomedMargins

_FORM_WIDTH = 33  # in digits of the text
_LINES_FOR_PLOT = 44  # of text; in a lower page the plot takes turns with the answer
_INVITATION = (
    "After you play in a casino, add the session here. It takes ten seconds.\n\n"
    "The Journal keeps your bankroll, and holds your results against a perfect counter's. "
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
        self.exports = JournalExports(self, context)
        self._undo: Callable[[], object] | None = None
        self._check: RampCheck | None = None
        self._incidents: dict[str, list[Incident]] = {}
        self._is_loaded = False
        self.setAccessibleName("Journal")
        self.form, self.blank, self.tabs = EntryForm(self.book), Blank(), QTabWidget()
        self.overview, self.sessions, self.totals = JournalOverview(), SessionsTab(), TotalsTab()
        self.casinos, self.bankroll = CasinosTab(), RealBankrollTab(context, self.book)
        self.status, self.undo = label("", "muted"), button("Undo")
        self.open, self.export = button("Import"), button("Export…")
        self.first_import = button("Import a spreadsheet…")
        self._lay_out()
        self._connect()

    def _lay_out(self) -> None:
        self.undo.setToolTip(key_names("Take this back (Ctrl+Z)"))
        self.undo.hide()
        invitation = self.overview.blank
        invitation.say("Is it luck, or is it you?", _INVITATION)
        invitation.body.insertWidget(invitation.body.count() - 1, self.first_import, 0, Qt.AlignmentFlag.AlignCenter)
        self.status.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.status.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self.tabs.tabBar().setAccessibleName("Views of your journal")
        self._bankroll_area = scrolling(self.bankroll)
        self.tabs.addTab(scrolling(self.overview), "Overview")
        self.tabs.addTab(self.sessions, "Sessions")
        self.tabs.addTab(self.totals, "Totals")
        self.tabs.addTab(self.casinos, "Casinos")
        self.tabs.addTab(self._bankroll_area, "Bankroll")
        self._findings = QStackedWidget()
        self._findings.addWidget(self.blank)
        self._findings.addWidget(self.tabs)
        top, row, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(label("Journal", "title"))
        top.addWidget(self.status, 1)
        top.addWidget(self.undo)
        top.addSpacing(12)
        top.addWidget(self.open)
        top.addWidget(self.export)
        row.setSpacing(12)
        row.addWidget(self.form)
        row.addWidget(self._findings, 1)
        column.setContentsMargins(24, 16, 24, 14)
        column.addLayout(top)
        column.addLayout(row, 1)

    def _connect(self) -> None:
        menu = QMenu(self.open)
        menu.addAction(key_names("From a file…\tCtrl+O"), self.files.choose_file)
        menu.addAction(key_names("Paste\tCtrl+V"), self.files.paste)
        menu.addAction("Earlier imports…", self.files.show_imports)
        self.open.setMenu(menu)
        self.files.imported.connect(self._changed)
        self.form.submitted.connect(self._submit)
        self.form.cancel.clicked.connect(self._stop_editing)
        self.sessions.edit_wanted.connect(self.form.edit)
        self.sessions.deletion_wanted.connect(self._delete)
        self.sessions.trip_wanted.connect(self._ask_for_trip)
        self.totals.sessions_wanted.connect(self._show_sessions)
        self.casinos.sessions_wanted.connect(self._show_sessions)
        self.casinos.renaming_wanted.connect(self._ask_for_name)
        self.casinos.incident_wanted.connect(self._ask_for_incident)
        self.overview.left_out.button.clicked.connect(self._ask_for_table)
        self.overview.readiness.button.clicked.connect(self._context.navigator.readiness_wanted)
        self.overview.warning.button.clicked.connect(lambda: self.tabs.setCurrentWidget(self._bankroll_area))
        self.overview.untimed.button.clicked.connect(partial(self._answer_offer, True))
        self.overview.keep_untimed.clicked.connect(partial(self._answer_offer, False))
        self.bankroll.changed.connect(self._refresh)
        self.bankroll.stated.connect(self._changed)
        self.bankroll.saving_wanted.connect(self._save)
        self.bankroll.deletion_wanted.connect(self._delete)
        self.bankroll.adopt.clicked.connect(self._adopt)
        self.tabs.currentChanged.connect(self._show_tab)
        self.undo.clicked.connect(self._take_back)
        self.first_import.clicked.connect(self.files.choose_file)
        self.export.clicked.connect(self.exports.ask)
        self.work.loaded.connect(self._loaded)
        self.work.unreadable.connect(self._show_unreadable)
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
            if self._is_loaded and self._incidents != self.book.incidents.by_casino():
                self._loaded()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.form.casino.take_focus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.form.fit(min(_FORM_WIDTH * self.fontMetrics().horizontalAdvance("0"), self.width() // 3))
        self.overview.place_plot(apart=self.height() < _LINES_FOR_PLOT * self.fontMetrics().height())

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
        entries, self._incidents = self.book.entries, self.book.incidents.by_casino()
        has_sessions = any(entry.is_session for entry in entries)
        wanted = {
            self.sessions: has_sessions,
            self.totals: bool(sessions_and_costs(entries)),
            self.casinos: has_sessions or bool(self._incidents),
        }
        if not wanted.get(self.tabs.currentWidget(), True):
            self.go_home()
        for tab, is_wanted in wanted.items():
            self.tabs.setTabVisible(self.tabs.indexOf(tab), is_wanted)
        self.export.setEnabled(bool(entries))
        self._show_tab()
        self._findings.setCurrentWidget(self.tabs)
        self._check_ramp()

    def _show_unreadable(self, why: str) -> None:
        self.blank.say("The journal cannot be shown", why)
        self._findings.setCurrentWidget(self.blank)

    def _show_tab(self) -> None:
        book, tab = self.book, self.tabs.currentWidget()
        if tab is not self.sessions:
            self.sessions.subset = None
        if tab is self.sessions:
            self.sessions.display(book.sessions, book.waiting_ids())
        elif tab is self.totals:
            self.totals.display(book.entries)
        elif tab is self.casinos:
            self.casinos.display(known_casinos(book.entries, self._incidents))
        elif tab is self._bankroll_area:
            self.bankroll.display()
        elif self._is_loaded:
            scores = book.tables.scores({entry.game for entry in book.sessions})
            self.overview.display(book.entries, book.waiting_ids(), self.bankroll.held, scores)
            self.overview.offer_repricing(book.priced_with_free_moves())

    def _show_sessions(self, subset: Subset) -> None:
        self.sessions.subset = subset
        self.tabs.setCurrentWidget(self.sessions)
        self.sessions.grid.selectRow(0)
        self.sessions.grid.setFocus()

    def _check_ramp(self) -> None:
        """At the table that was played last, or else at the one in use."""
        names, held = self.book.tables.names, self.bankroll.held
        if held is None:
            self.work.stop_checking("Once you have entered your bankroll, this says whether your bets are too large.")
            return
        played = dict.fromkeys(entry.game for entry in reversed(self.book.sessions) if entry.game in names)
        name = next(filter(self.book.tables.has_hours, played), names[0])
        try:
            self.work.check(self.book.tables.named(name), float(held), total_of(self.book.entries).hourly_costs)
        except InputError as error:
            self.work.refuse_check(error.in_form)

    def _show_check(self, check: RampCheck | None, instead: str) -> None:
        self._check = check
        self.overview.warn(check)
        self.bankroll.show_check(check, instead)

    def _submit(self) -> None:
        opened = self.form.editing
        try:
            entry = self.form.entry()
            self.book.save(entry, opened)
        except InputError as error:
            self.form.complain(error.in_form)
            return
        self._leave_form()
        self._tell_saved(entry, opened)

    def _save(self, entry: JournalEntry, opened: JournalEntry | None) -> None:
        self.book.save(entry, opened)
        self._tell_saved(entry, opened)

    def _tell_saved(self, entry: JournalEntry, opened: JournalEntry | None) -> None:
        counts = any(self.bankroll.counts(each) for each in (entry, opened) if each)
        earlier = "" if counts else " You stated your bankroll later, so that stays as it is."
        self._changed(f"{'Changed' if opened else 'Added'} {entry_in_brief(entry)}.{earlier}", self.book.revert)

    def _stop_editing(self) -> None:
        if self.form.editing:
            self._leave_form()

    def _leave_form(self) -> None:
        back_to_the_list = self.form.editing and self.sessions.isVisible()
        self.form.start_afresh()
        if back_to_the_list:
            self.sessions.grid.setFocus()
        else:
            self.form.casino.take_focus()

    def _delete(self, entries: Sequence[JournalEntry]) -> None:
        if self.form.editing and self.form.editing.id in {entry.id for entry in entries}:
            self._leave_form()
        self.book.delete(entries)
        kind = ("session",) if all(entry.is_session for entry in entries) else ("entry", "entries")
        what = entry_in_brief(entries[0]) if len(entries) == 1 else counted(len(entries), *kind)
        self._changed(f"Deleted {what}.", self.book.undelete)
        if entries[0].is_session and not self.book.sessions:
            self.undo.setFocus()

    def _ask_for_trip(self, sessions: Sequence[JournalEntry]) -> None:
        def put(trip: str) -> None:
            what = counted(len(sessions), "session")
            news = f"Put {what} in {quoted(trip)}." if trip else f"Took {what} out of the trip."
            self._changed(news, self.book.put_in_trip(sessions, trip))

        trips, has_followers = Recall(self.book.entries).trips, bool(self.book.left_behind(sessions))
        TripDialog(self, sessions, trips, has_followers, put).open()

    def _ask_for_name(self, casino: str) -> None:
        def rename(name: str) -> None:
            news = (
                f"{quoted(casino)} is now {quoted(name)}." if casino else f"Those sessions are now at {quoted(name)}."
            )
            self._changed(news, self.book.rename_casino(casino, name))
            self.casinos.go_to(name)

        CasinoNameDialog(self, casino, self.form.casinos, rename).open()

    def _ask_for_incident(self, casino: str, before: Incident | None) -> None:
        def keep(after: Incident | None) -> None:
            undo = self.book.incidents.change([before] if before else [], [after] if after else [])
            name = after.casino if after else casino
            self._changed(f"Noted what happened at {quoted(name)}." if after else "That was removed.", undo)
            self.casinos.go_to(name)

        IncidentDialog(self, casino, self.form.casinos, before, keep).open()

    def _ask_for_table(self) -> None:
        waiting = self.book.waiting_ids()
        lacking = [
            each for each in self.book.sessions if each.hours and not (can_be_judged(each) or each.id in waiting)
        ]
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
            outcome = self._undo()  # in words, if there is more to say
            self._changed(outcome if isinstance(outcome, str) else "That was undone.", None)
            if had_focus:
                self.form.casino.take_focus()

    def _changed(self, news: str, undo: Callable[[], object] | None) -> None:
        self._undo = undo
        self.status.setText(news)
        self.status.setToolTip(tooltip(news))
        self.undo.setVisible(undo is not None)
        if self.work.loading.busy:
            self.work.load()  # what is being read lacks this change
        self.form.follow_book()
        self._refresh()
