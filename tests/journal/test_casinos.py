from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest

from tests.history.settings.test_joining import by_backup, by_export
from tests.user import User
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.journal.incident import Incident
from trainer.history.settings.made import INCIDENTS, unreadable_parts
from trainer.history.store import Store
from trainer.journal.book import JournalBook
from trainer.journal.casinos import Incidents, known_casinos, standing

BAR = Incident("Sands", date(2026, 3, 6), True, "Trespassed")
BACK_OFF = Incident("sands ", date(2026, 5, 1), False)


@pytest.fixture
def users(tmp_path):
    with Store(tmp_path / "here") as here, Store(tmp_path / "there") as there:
        yield User(here), User(there)


@pytest.mark.parametrize("join", [by_export, by_backup])
@pytest.mark.parametrize(("mine", "theirs"), [(BAR, BACK_OFF), (BACK_OFF, BAR)])
def test_joining_two_histories_loses_no_bar(users, join, mine, theirs):
    here, there = users
    Incidents(here.store).change([], [mine])
    Incidents(there.store).change([], [theirs])
    join(there, here)
    assert Incidents(here.store).by_casino() == {"sands": [BACK_OFF, BAR]}
    assert standing([BACK_OFF, BAR]) == BAR


def test_undoing_an_incident_that_was_known_already_keeps_it(users):
    incidents = Incidents(users[0].store)
    incidents.change([], [BAR])
    incidents.change([], [BAR])()
    assert incidents.by_casino() == {"sands": [BAR]}


@pytest.mark.parametrize("damage", [{"date": "soon"}, {"is_bar": "no"}, {"casino": " "}, {"note": None}])
def test_a_damaged_incident_is_found(damage):
    assert unreadable_parts(INCIDENTS.key, {"a": BAR.to_data(), "b": BAR.to_data() | damage}) == [("b",)]


def test_a_hotel_bill_is_a_cost_of_its_casino_but_no_visit():
    session = JournalEntry(date=date(2026, 3, 1), casino="Sands", hours=Fraction(2), result=Fraction(100))
    bill = JournalEntry(kind=EntryKind.COST, date=date(2026, 3, 9), casino="SANDS", expenses=Fraction(80))
    deposit = JournalEntry(kind=EntryKind.TRANSFER, date=date(2026, 3, 9), casino="Bank", moved=Fraction(900))
    (casino,) = known_casinos([session, bill, replace(bill, casino=""), deposit], {})
    assert (casino.last_visit, casino.total.sessions, casino.total.net) == (session.date, 1, 20)


def test_undoing_a_new_name_keeps_what_another_window_did_meanwhile(users):
    store = users[0].store
    book = JournalBook(users[0].settings, store)
    first, second = (JournalEntry(date=date(2026, 3, day), casino="Snads") for day in (1, 2))
    book.save(first)
    book.save(second)
    undo = book.rename_casino("snads", "Sands")
    store.edit_journal(
        {first.id: lambda e: replace(e, notes="good cut"), second.id: lambda e: replace(e, casino="Rio")}
    )
    undo()
    assert [(entry.casino, entry.notes) for entry in store.journal()] == [("Snads", "good cut"), ("Rio", "")]
