"""What the one real bankroll comes to, and how the Lab's own became it."""

import json
from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

import pytest

from tests.history.harm import fill_as_released
from tests.history.journal_edits import save_entry
from tests.history.settings.test_upgrade import (
    by_opening,
    by_recovering_from_both_forms,
    by_restoring,
    by_restoring_its_own_backup,
    read_only,
)
from tests.history.test_database import restore
from trainer.history import transfer
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.settings.balance import balance_of, had_today, started_with
from trainer.history.settings.forms import Bankroll
from trainer.history.store import Store
from trainer.profile.bankroll import RealBankroll


def session(day, result, **amounts):
    exact = {name: Fraction(each) for name, each in amounts.items()}
    return JournalEntry(date=date(2026, 3, day), result=Fraction(result), **exact)


def deposit(day, amount):
    return JournalEntry(kind=EntryKind.TRANSFER, date=date(2026, 3, day), moved=Fraction(amount))


def opening(day, amount):
    return replace(deposit(day, amount), kind=EntryKind.OPENING)


def imported(entry):
    return replace(entry, id=f"import-{entry.id}")


FLIGHT = JournalEntry(kind=EntryKind.COST, date=date(2026, 3, 9), expenses=Fraction(400))
STARTED, COUNTED = Bankroll(Fraction(5000)), Bankroll(Fraction(5000), date(2026, 3, 5))


@pytest.mark.parametrize(
    ("stated", "entries", "expected"),
    [
        (None, [session(1, 300), deposit(2, -100), FLIGHT], None),
        (STARTED, [session(1, 300, tips=20, expenses=50, comps=10), deposit(2, -1000), FLIGHT], 3840),
        (STARTED, [session(1, 100, tips=10).at_rate("EUR", Fraction(11, 10))], 5099),
        (COUNTED, [deposit(1, 9000), session(4, 300), session(5, -50), deposit(5, 5000)], 9950),
        (None, [session(1, 900), deposit(2, 3000), session(2, -100), deposit(3, 500)], 3400),
        (None, [opening(1, 5000), session(2, 300), opening(6, 5200), session(6, 100)], 5300),
        (STARTED, [opening(1, 5000), session(2, 300)], 5300),
        (COUNTED, [opening(1, 9000), opening(5, 8000), session(6, 300)], 5300),
        (COUNTED, [session(5, 300), opening(8, 4000), FLIGHT], 3600),
        (None, [opening(1, 5000), deposit(1, 5000), deposit(2, 5000)], 10_000),
        (STARTED, [deposit(1, 5000), session(2, 300), deposit(3, 5000)], 10_300),
        (STARTED, [deposit(1, 3000), deposit(1, 2000), deposit(2, 700)], 5700),
        (STARTED, [imported(deposit(1, 4900)), session(2, 300)], 5300),
        (STARTED, [imported(deposit(1, 8000)), session(2, 300)], 8300),
        (STARTED, [deposit(1, 2000), session(2, 300)], 7300),
        (STARTED, [session(1, -7000)], -2000),
    ],
)
def test_no_money_is_counted_twice(stated, entries, expected):
    balance = balance_of(stated, entries)
    assert (balance and balance.amount) == expected


def test_what_is_typed_stands_over_a_spreadsheets_start():
    entries = [opening(1, 4000), session(2, 300)]
    assert balance_of(started_with(Fraction(5000), entries), entries).amount == 5300
    entries += [replace(FLIGHT, date=date.today()), replace(opening(1, 1), date=date.today() + timedelta(9))]
    assert [balance_of(had_today(Fraction(77), each), each).amount for each in (entries[:3], entries)] == [77, 77]


def test_money_that_is_yet_to_be_put_in_is_not_in_the_bankroll():
    ahead = [replace(each, date=date.today() + timedelta(9)) for each in (deposit(1, 900), opening(1, 50_000), FLIGHT)]
    entries = [opening(1, 4000), session(2, 300), *ahead]
    assert balance_of(None, entries).amount == 3900
    stated = had_today(Fraction(3000), entries)
    assert balance_of(stated, [*entries, replace(session(1, -200), date=date.today())]).amount == 2800


@pytest.mark.parametrize("typed", [5000, 6000])
def test_a_typed_start_does_not_make_a_spreadsheets_first_deposit_count_twice(typed):
    entries = [opening(1, 5000), deposit(1, 5000), session(2, 300)]
    assert balance_of(started_with(Fraction(typed), entries), entries).amount == typed + 300


def test_the_sum_is_told_in_words():
    assert balance_of(STARTED, [deposit(1, 5000), session(2, 300), deposit(3, -1000), FLIGHT]).in_words == (
        "You started with $5,000. That includes the first $5,000 that you deposited. "
        "Since then it has moved by −$1,000 from deposits and withdrawals and −$100 from play after costs."
    )


def real_in(store):
    real = RealBankroll(store)
    assert real.catch_up()
    return real.amount, real.earlier_in_lab


@pytest.mark.parametrize(
    "arrive", [by_opening, read_only, by_restoring, by_restoring_its_own_backup, by_recovering_from_both_forms]
)
@pytest.mark.parametrize(
    ("released", "expected"),
    [
        ({"lab": {"bankroll": 30000.5}}, (30000.5, "")),
        ({"lab": {"bankroll": 20000}}, (20000, "")),
        (
            {"lab": {"bankroll": 20000, "millions": 2, "trip_bankroll": 1, "trip_hours": 1, "hours": 10, "risk": 0.1}},
            (None, ""),
        ),
        (
            {"lab": {"bankroll": 30000}, "journal_bankroll": ["9000", "2026-03-07"]},
            (7825, "The Lab used to go by $30,000."),
        ),
    ],
)
def test_the_labs_bankroll_becomes_the_real_one_or_is_told(tmp_path, arrive, released, expected):
    fill_as_released(tmp_path / "old", **released)
    with arrive(tmp_path / "old", tmp_path / "new") as store:
        assert real_in(store) == expected
        assert "bankroll" not in store.setting("lab")


def old_export(folder, amount):
    (path := folder / "old.countroom").write_text(json.dumps({"countroom_settings": {"lab": {"bankroll": amount}}}))
    return path


def test_an_old_export_is_what_one_has_today_and_only_once(tmp_path):
    with Store(tmp_path) as store:
        for day in (date.today() - timedelta(1), date.today()):
            save_entry(store, replace(session(1, 700), date=day))
        transfer.import_file(store, old_export(tmp_path, 30000))
        save_entry(store, replace(FLIGHT, date=date.today()))
        before = store.settings()
        assert transfer.import_file(store, old_export(tmp_path, 30000)).remarks == ""
        assert (real_in(store), store.settings()) == ((29_600, ""), before)


def test_an_old_export_gives_way_to_deposits_and_is_told_once(tmp_path):
    with Store(tmp_path) as store:
        save_entry(store, deposit(1, 4000))
        transfer.import_file(store, old_export(tmp_path, 30000))
        assert real_in(store) == (4000, "The Lab used to go by $30,000.")
        RealBankroll(store).forget_earlier()
        transfer.import_file(store, old_export(tmp_path, 30000))
        assert real_in(store) == (4000, "")


def test_the_fifth_version_opens_and_travels_with_every_kind_of_entry(tmp_path):
    restore(tmp_path, 5)
    with Store(tmp_path) as store, Store(tmp_path / "new") as other:
        transfer.export_history(store, tmp_path / "all.countroom")
        transfer.import_file(other, tmp_path / "all.countroom")
        assert other.journal_records() == store.journal_records()
        assert {entry.kind for entry in other.journal()} == set(EntryKind)
        francs = 400 - 10 - 60 + 25
        assert real_in(other)[0] == 5000 + 712.5 - 1175 + francs * 1.125 - 420 + 2000 - 500
