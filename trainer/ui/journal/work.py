"""The Journal's slow work. It goes on while another page is on show."""

from functools import partial
from importlib import import_module
from threading import Lock

from PySide6.QtCore import QObject, Signal

from trainer.base.errors import InputError
from trainer.counting.derived import Progress
from trainer.history.journal.entry import JournalEntry
from trainer.history.settings.forms import Waiting
from trainer.history.settings.made import BANKROLL
from trainer.journal.book import JournalBook, Rate
from trainer.journal.ramp_check import RampCheck, check_ramp
from trainer.journal.scores import CurrentScores
from trainer.library.table import Table
from trainer.pricing.price import Price, price
from trainer.pricing.runs import Deal, Report
from trainer.profile.settings import Change
from trainer.readiness.result import Readiness
from trainer.ui.context import Context
from trainer.ui.jobs import DIED, Jobs, not_worked_out
from trainer.ui.threads import create_qt_classes


class JournalWork(QObject):
    loaded = Signal()
    unreadable = Signal(str)
    priced = Signal()  # sessions have got their expectation, or tables their scores
    checked = Signal(object, str)  # a RampCheck, or None and the reason

    def __init__(self, parent: QObject, context: Context, book: JournalBook) -> None:
        super().__init__(parent)
        self._context, self._book = context, book
        self.loading, self.pricing, self.checking, self.scoring = Jobs(self), Jobs(self), Jobs(self), Jobs(self)
        self._scores = CurrentScores()
        self._scored: object = None
        self._turn = Lock()  # one at a time, so that the second finds the first one's run in the cache
        self._checked: object = None
        self._bankroll: object = None  # when the journal was last read
        self._is_behind = False  # another window wrote while it was being read
        context.settings.on_change(Change.SETUP | Change.BETTING | Change.TIMING | Change.TABLES, self._forget_scores)

    def follow(self) -> None:
        """A reading under way is left to end, or a window that keeps writing could put it off for ever."""
        if self.loading.busy:
            self._is_behind = True
        else:
            self.load(only_if_changed=True)

    def load(self, only_if_changed: bool = False) -> None:
        connect, self._is_behind = self._context.store.for_worker(), False
        if not only_if_changed:  # the user may have practised meanwhile
            self._checked = None
            self._forget_scores()

        def read(_: Progress) -> list[JournalEntry]:
            with connect() as store:
                entries = store.journal()
            import_module("trainer.ui.lab.marks")  # slow, and it builds no widget
            return entries

        create_qt_classes()
        self.loading.replace(read, partial(self._take_entries, only_if_changed), self.unreadable.emit)

    def price_waiting(self) -> None:
        """And scores the tables that were played, whenever those are others than before."""
        self._score()
        if self.pricing.busy or not (queue := self._book.waiting()):
            return
        waiting, rounds = queue[0], self._context.settings.lab_options.rounds
        try:
            table = self._book.table_of(waiting)
        except InputError as error:
            self._give_up(waiting, error.in_form)
            return

        def work(progress: Progress) -> Rate:
            with self._turn:
                return Rate.of(price(table, Deal(rounds), _as_report(progress)))

        self.pricing.add(work, partial(self._settle, waiting), partial(self._give_up, waiting))

    def check(self, table: Table, bankroll: float, costs: float) -> None:
        """A table that has no current score is given one, if the answers allow it."""
        options, connect = self._context.settings.lab_options, self._context.store.for_worker()
        if self._checked == (subject := (table, bankroll, costs, options)):
            return

        def work(progress: Progress) -> RampCheck:
            with self._turn:
                progress(0)
                with connect() as store:
                    readiness = self._scores.at(store, table, options.rounds, progress)
                return check_ramp(
                    table, bankroll, options, readiness, Price(options.rounds, _as_report(progress)), costs
                )

        self.stop_checking("Working out your risk of ruin…")
        self._checked = subject
        self.checking.add(work, lambda check: self.checked.emit(check, ""), self.refuse_check)

    def stop_checking(self, why: str) -> None:
        self._checked = None
        self.checking.cancel()
        self.checked.emit(None, why)

    def refuse_check(self, why: str) -> None:
        self.stop_checking(not_worked_out(why))

    def _score(self) -> None:
        played = {entry.game for entry in self._book.entries}
        if played == self._scored or not played:
            return
        self._scored, opened = played, self._book.tables.for_worker(played)
        rounds, connect = self._context.settings.lab_options.rounds, self._context.store.for_worker()

        def work(progress: Progress) -> dict[str, Readiness]:
            with connect() as store:
                return self._scores.of_scored(store, opened(store), rounds, progress)

        self.scoring.replace(work, self._take_scores, lambda _: self._take_scores({}))

    def _take_scores(self, scores: dict[str, Readiness]) -> None:
        if scores != self._book.tables.current_scores:
            self._book.tables.current_scores = scores
            self.priced.emit()

    def _forget_scores(self) -> None:
        self.scoring.cancel()
        self._scored, self._book.tables.current_scores = None, {}

    def _take_entries(self, only_if_changed: bool, entries: list[JournalEntry]) -> None:
        """Drawing the page again for every answer in another window would disturb whoever is using it."""
        bankroll = BANKROLL.read(self._context.store)
        if only_if_changed and (entries, bankroll) == (self._book.entries, self._bankroll):
            self.price_waiting()
        else:
            self._book.entries, self._bankroll = entries, bankroll
            self.loaded.emit()
        if self._is_behind:
            self.follow()

    def _settle(self, waiting: Waiting, rate: Rate | None) -> None:
        if not self.loading.busy:  # what is being read would lack the rate, and the page asks again once loaded
            self._book.settle(waiting, rate)
            self.priced.emit()

    def _give_up(self, waiting: Waiting, why: str) -> None:
        reason = why if why == DIED else f"The reason is that {why.removesuffix('.')}."
        self._context.navigator.news.emit(
            f"Your sessions at {waiting.name} are saved without an expected win. {reason}"
        )
        self._settle(waiting, None)


def _as_report(progress: Progress) -> Report:
    return lambda _doing, share: progress(share or 0)
