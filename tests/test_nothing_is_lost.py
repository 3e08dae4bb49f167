"""Whatever happens in whatever order, all that the user made is there at the end, or they were told."""

import os
import shutil
import sqlite3
import tempfile
from contextlib import ExitStack, closing
from dataclasses import replace
from datetime import date, datetime, timedelta
from fractions import Fraction
from functools import partial
from itertools import count
from operator import attrgetter
from pathlib import Path
from unittest.mock import patch

from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, precondition, rule

from tests.history.answers import answer
from tests.history.harm import locked
from tests.history.own_items import TWELVE_V_2, chart
from tests.user import User
from trainer.base.money import money_text
from trainer.coach.plan import lesson_item
from trainer.coach.today import load_course, load_today
from trainer.counting.chart import Chart, Index
from trainer.game.hand import Action
from trainer.history import backups, transfer
from trainer.history.buffered import BufferedStore
from trainer.history.copies import backups as backups_in
from trainer.history.database import FILE_NAME
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.settings import made
from trainer.history.store import Store
from trainer.journal.book import JournalBook, Rate
from trainer.profile.tables import SavedTables

WINDOWS = st.integers(0, 2)  # the first two are on one computer
COMPUTERS = st.integers(0, 1)
_DAY = date(2026, 3, 1)
_PLAYED = JournalEntry(id="first", date=_DAY, game="Your table", hours=Fraction(1))
ENTRIES = {
    entry.id: entry
    for entry in (
        _PLAYED,
        replace(_PLAYED, id="abroad", trip="Alps", tips=Fraction(5), comps=Fraction(9)).at_rate("CHF", Fraction(9, 8)),
        JournalEntry(id="flight", kind=EntryKind.COST, date=_DAY, trip="Alps", expenses=Fraction(420)),
        JournalEntry(id="deposit", kind=EntryKind.TRANSFER, date=_DAY, moved=Fraction(2000)),
        JournalEntry(id="opening", kind=EntryKind.OPENING, date=_DAY, moved=Fraction(5000)),
    )
}
SESSIONS = st.sampled_from(list(ENTRIES))
books_of = attrgetter("kind", "trip", "tips", "expenses", "comps", "moved", "currency", "rate")


def number_of(own_chart):
    """Each chart and table that is made holds a number of its own, by which it is known under any name."""
    return own_chart.cells[TWELVE_V_2].indices[0].value if isinstance(own_chart, Chart) else None


def table_fact(store, table):
    return "table", table["bets"]["unit"], number_of(made.CHARTS.get(store, table["chart"]))


def facts_in(store):
    course = load_course(store, User(store).settings.setup)
    return {
        *(("answer", entry.answer.id) for entry, _ in store.exportable_entries()),
        *(("lesson", lesson.name) for lesson in course.lessons if course.has_passed(lesson)),
        *(("chart", number_of(each)) for each in made.CHARTS.all(store).values()),
        *(table_fact(store, each) for each in made.TABLES.all(store).values()),
        *((field, each.id, getattr(each, field)) for each in store.journal() for field in ("result", "notes")),
        *(("books", each.id, books_of(each)) for each in store.journal()),
    }


class Computer:
    def __init__(self, folder):
        self.folder, self.told, self.lock = folder, [], None
        self.made, self.saved_over = set(), set()  # facts; the user replaced the second kind knowingly

    def was_told_of(self, fact):
        words = {"result": partial(money_text, signed=True), "notes": "“{}”".format}.get(fact[0])
        return bool(words) and any(words(fact[2]) in message for message in self.told)


class Window(User):
    """What it has read, it keeps until the test has it read again."""

    def __init__(self, computer):
        super().__init__(BufferedStore(computer.folder))
        self.computer, self.tables = computer, SavedTables(self.settings, self.store)
        self.book = JournalBook(self.settings, self.store)
        self.store.listeners.append(self._listen)
        self.read()

    def read(self):
        self.today = load_today(self.store, self.settings.setup, [], datetime.now().astimezone())
        self.book.entries = self.store.journal()

    def _listen(self):
        if news := self.store.news:
            self.computer.told += news
            news.clear()
            self.settings.reload()


class NothingIsLost(RuleBasedStateMachine):
    def __init__(self):
        super().__init__()
        self.undo, self.numbers, self.deleted, self.rescues = ExitStack(), count(100), set(), []
        self.root = Path(self.undo.enter_context(tempfile.TemporaryDirectory()))
        for wait in ("WRITING_WAIT", "OPENING_WAIT"):
            self.undo.enter_context(patch(f"trainer.history.buffered.{wait}", 0))
        self.undo.enter_context(patch("trainer.history.journal.records.now_ms", count(1, 100).__next__))
        self.computers = [Computer(self.root / name) for name in ("desk", "laptop")]
        self.windows = [Window(self.computers[place]) for place in (0, 0, 1)]

    @initialize(is_used=st.sampled_from([True, True, False]))
    def begin(self, is_used):
        """Most sequences start with work on both computers, so that they soon meet a conflict."""
        for place in (0, 2) if is_used else ():
            self.save_a_table(place, "Home", with_a_new_chart=True)
            self.write_in_the_journal(place, "first", "result")
        self.windows[1].read()

    @rule(place=WINDOWS)
    def give_an_answer(self, place):
        window, given = self.windows[place], answer(next(self.numbers))
        window.store.add(given)
        window.computer.made.add(("answer", given.id))

    @rule(place=WINDOWS, number=st.integers(0, 11))
    def pass_a_lesson(self, place, number):
        window = self.windows[place]
        lesson = window.today.course.lessons[number]
        window.today.record(lesson_item(lesson), 5, 5, passed=True)
        window.today.save(window.store)
        window.computer.made.add(("lesson", lesson.name))

    @rule(place=WINDOWS)
    def read_again(self, place):
        self.windows[place].store.flush()
        self.windows[place].settings.reload()
        self.windows[place].read()

    @rule(place=WINDOWS, name=st.sampled_from(["Home", "Trip"]), with_a_new_chart=st.booleans())
    def save_a_table(self, place, name, with_a_new_chart):
        window, number = self.windows[place], Fraction(next(self.numbers))
        if with_a_new_chart:
            index = Index(Action.STAND, number, ">=", False)
            window.charts.save(chart(window.charts.own.free_title("My chart")).with_indices([(TWELVE_V_2, index)]))
            window.computer.made.add(("chart", number))
        if saved_over := made.TABLES.get(window.store, name):
            window.computer.saved_over.add(table_fact(window.store, saved_over))
        window.settings.set_bet_options(replace(window.settings.betting.options, unit=number))
        window.tables.save(name)
        window.computer.made.add(("table", number, number_of(window.settings.setup.chart)))

    @rule(name=st.sampled_from(["Home", "Trip"]), with_a_new_chart=st.booleans())
    def save_in_both_windows_while_one_cannot_write(self, name, with_a_new_chart):
        self.let_writes_fail_halfway(0, "settings")
        for place in (0, 1):
            self.save_a_table(place, name, with_a_new_chart)

    @rule(place=WINDOWS, which=st.integers(0, 3))
    def change_tables(self, place, which):
        if names := (tables := self.windows[place].tables).names:
            tables.choose(names[which % len(names)])

    @rule(place=WINDOWS, name=SESSIONS, field=st.sampled_from(["result", "notes"]))
    def write_in_the_journal(self, place, name, field):
        window, number = self.windows[place], next(self.numbers)
        record, opened = window.store.journal_record(name), window.book.find(name)
        if record and not opened:  # a new session never has another's id
            return
        new = ENTRIES[name]
        field = field if new.is_session else "notes"
        if record and record.entry:
            window.computer.saved_over.add((field, name, getattr(record.entry, field)))
        value = Fraction(number) if field == "result" else f"note {number}"
        window.book.save(replace(opened or new, **{field: value}))
        window.computer.made |= {(field, name, value), ("books", name, books_of(new))}

    @rule(name=SESSIONS)
    def edit_one_session_in_both_windows(self, name):
        self.write_in_the_journal(0, name, "result")
        self.write_in_the_journal(1, name, "notes")

    @rule(place=WINDOWS, undone=st.booleans())
    def delete_a_session(self, place, undone):
        if entries := (book := self.windows[place].book).entries[:1]:
            book.delete(entries)
            book.undelete() if undone and not self.windows[place].store.trouble else self.deleted.add(entries[0].id)

    @rule(place=WINDOWS)
    def price_the_sessions(self, place):
        for waiting in (book := self.windows[place].book).waiting():
            book.settle(waiting, Rate(10, 100))

    @rule(place=WINDOWS, table=st.sampled_from(["answers", "settings", "journal"]))
    def let_writes_fail_halfway(self, place, table):
        failing = f"BEFORE INSERT ON {table} BEGIN SELECT RAISE(ABORT, 'the disk is full'); END"
        self.windows[place].store.query(f"CREATE TEMP TRIGGER IF NOT EXISTS full_{table} {failing}")

    @rule(place=COMPUTERS)
    def lock_the_history(self, place):
        if not (computer := self.computers[place]).lock:
            computer.lock = ExitStack()
            computer.lock.enter_context(locked(computer.folder))

    @rule()
    def end_the_trouble(self):
        for computer in self.computers:
            self.unlock(computer)
        for window in self.windows:
            window.store.renew_locks()

    @rule(place=WINDOWS)
    def close_and_open_again(self, place):
        window = self.windows[place]
        if window.store.unsaved_work:  # the window warns, and offers this
            window.store.save_unsaved(path := self.root / f"{next(self.numbers)}.countroom")
            self.rescues.append((window.computer, path))
        window.store.close()
        self.windows[place] = Window(window.computer)

    @rule(place=WINDOWS, to=COMPUTERS)
    def export_and_import(self, place, to):
        source, path = self.windows[place], self.root / "all.countroom"
        with source.store.for_worker()() as reader:
            transfer.export_history(reader, path)
            self.computers[to].made |= source.computer.made & facts_in(reader)
        self.take_in(self.computers[to], path)

    @rule(place=COMPUTERS)
    def back_up(self, place):
        self.unlock(computer := self.computers[place])
        backups.back_up(computer.folder, date(2020, 1, 1) + timedelta(next(self.numbers)))

    @rule(place=COMPUTERS, source=COMPUTERS, which=st.integers(0, 2))
    def restore(self, place, source, which):
        self.unlock(computer := self.computers[place])
        if found := backups_in(self.computers[source].folder):
            computer.told.append(backups.restore(computer.folder, found[which % len(found)]).remarks)

    @precondition(lambda _: os.name == "posix")
    @rule()
    def let_a_sync_tool_replace_the_history(self):
        desk, laptop = self.computers
        self.unlock(desk)
        with (
            closing(sqlite3.connect(laptop.folder / FILE_NAME)) as db,
            closing(sqlite3.connect(self.root / "sync")) as copy,
        ):
            db.backup(copy)
        with Store(laptop.folder) as store:
            desk.made |= laptop.made & facts_in(store)
        shutil.move(self.root / "sync", desk.folder / FILE_NAME)
        for window in self.windows[:2]:
            window.store.flush()

    def unlock(self, computer):
        if computer.lock:
            computer.lock = computer.lock.close()

    def take_in(self, computer, path):
        self.unlock(computer)
        with Store(computer.folder) as store:
            computer.told.append(transfer.import_file(store, path).remarks)

    def teardown(self):
        with self.undo:
            self.end_the_trouble()
            for window in self.windows:
                assert (window.store.trouble, window.store.unsaved_work) == ("", {})
                window.store.close()
            for computer, path in self.rescues:
                self.take_in(computer, path)
            for computer in self.computers:
                with Store(computer.folder) as store:
                    gone = computer.made - computer.saved_over - facts_in(store)
                assert {
                    fact for fact in gone if fact[1] not in self.deleted and not computer.was_told_of(fact)
                } == set()


TestNothingIsLost = NothingIsLost.TestCase
TestNothingIsLost.settings = settings(
    max_examples=int(os.environ.get("COUNTROOM_SEQUENCES", "40")),
    stateful_step_count=40,
    phases=[Phase.generate],  # shrinking a failure takes longer than a test may
    suppress_health_check=list(HealthCheck),
)
