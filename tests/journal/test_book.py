from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest

from tests.history.journal_edits import as_record, save_entries
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.journal.records import JournalRecord
from trainer.history.settings.forms import Bankroll
from trainer.history.store import Store
from trainer.journal.book import JournalBook, Rate
from trainer.journal.ramp_check import check_ramp
from trainer.journal.summary import by_month, by_trip, by_year, record_of, totals_by
from trainer.journal.tables import IN_FORCE
from trainer.pricing.price import Price
from trainer.profile.options import LabOptions
from trainer.profile.settings import Settings
from trainer.readiness.result import METHOD, Readiness

RATE, ROUNDS = Rate(win=20, deviation=300), 2_000_000


def session(day=6, hours=4, result=100, game="Riverside", **more):
    return JournalEntry(date=date(2026, 3, day), game=game, hours=Fraction(hours), result=Fraction(result), **more)


def set_unit(settings, unit):
    settings.set_bet_options(replace(settings.betting.options, unit=Fraction(unit)))


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as opened:
        yield opened


@pytest.fixture
def settings(store):
    return Settings(store)


@pytest.fixture
def book(settings, store):
    made = JournalBook(settings, store)
    made.tables.saved.save("Riverside")
    return made


def settle(book):
    for waiting in book.waiting():
        book.settle(waiting, RATE)


def expectations(store):
    return [(entry.expected, entry.deviation) for entry in store.journal()]


def test_an_entry_waits_with_the_table_of_its_day_even_across_a_restart(book, settings, store):
    book.save(session())
    assert expectations(store) == [(None, None)]
    set_unit(settings, 50)
    book.tables.saved.save("Riverside")
    reopened = JournalBook(Settings(store), store)
    reopened.entries = store.journal()
    (waiting,) = reopened.waiting()
    assert reopened.table_of(waiting).betting.options.unit == 10
    settle(reopened)
    assert (expectations(store), reopened.waiting()) == ([(80, 600)], [])


def test_hours_scale_the_expectation_and_another_table_drops_it(book, store):
    book.save(entry := session())
    settle(book)
    book.save(replace(entry, hours=Fraction(1)))
    assert (expectations(store), book.waiting()) == ([(20, 300)], [])
    book.save(replace(entry, game=""))
    assert (expectations(store), book.waiting()) == ([(None, None)], [])


def test_an_entry_that_is_deleted_while_it_waits_stays_deleted_until_that_is_undone(book, store):
    book.save(entry := session())
    book.delete([entry])
    settle(book)
    assert store.journal() == []
    book.undelete()
    assert expectations(store) == [(80, 600)]


def test_an_undone_change_of_table_waits_for_the_first_table_again(book, store):
    book.save(entry := session())
    book.save(replace(entry, game=""))
    book.revert()
    settle(book)
    assert expectations(store) == [(80, 600)]


def test_imported_sessions_are_judged_only_once_they_have_a_table(book, store):
    book.entries = imported = [session(game="6D", expected=160.0), session(day=7, game="6D")]
    save_entries(store, imported)
    assert record_of(book.entries) is None
    book.assign(imported, "Riverside")
    settle(book)
    assert expectations(store) == [(160, 600), (80, 600)]
    assert record_of(book.entries).variance == pytest.approx(2 * 600**2)
    book.unassign(imported)
    assert store.journal() == imported


def test_a_result_is_never_counted_twice():
    entries = [session(day=5, result=500), session(day=6, result=-200)]
    today = Bankroll.counted_on(date(2026, 3, 6), Fraction(9000), entries)
    assert today.after(entries) == 9000
    assert today.after([*entries, session(day=1, result=777), session(day=7, result=50)]) == 9050
    assert Bankroll(Fraction(9000)).after(entries) == 9300


def test_totals_join_spellings_and_leave_untimed_sessions_out_of_the_hourly_win():
    entries = [session(casino="old  mill"), session(casino="Old Mill", hours=0, result=900)]
    (total,) = totals_by(entries, lambda entry: entry.casino)
    assert (total.name, total.result, total.hourly, total.expected) == ("Old Mill", 1000, 25, None)


def test_a_new_ramp_for_another_table_leaves_the_users_own_alone(book, settings):
    smaller = replace(settings.betting, options=replace(settings.betting.options, unit=Fraction(15)))
    book.tables.saved.save("Old Mill")
    book.tables.set_betting("Riverside", smaller)
    assert (book.tables.named("Riverside").betting, settings.betting.options.unit) == (smaller, 10)
    book.tables.set_betting("Old Mill", smaller)
    assert (settings.betting, book.tables.saved.changed) == (smaller, False)


def test_a_ramp_that_is_too_large_gets_a_smaller_one_that_is_carried(settings, store):
    set_unit(settings, 100)
    game, options = JournalBook(settings, store).tables.named(IN_FORCE), LabOptions()
    price = Price(ROUNDS)
    rate = Rate.of(price(game))
    needed = 1.498 * rate.deviation**2 / rate.win  # for a risk of 5%

    def check(bankroll, played=game, kept=None, costs=0):
        readiness = None if kept is None else Readiness("", "", "", METHOD, kept=kept)
        return check_ramp(played, bankroll, options, readiness, price, costs)

    assert check(1.01 * needed).carried
    assert not check(0.99 * needed).carried
    assert not check(1.5 * needed, kept=0.5).carried
    smaller = check(needed / 3).smaller
    assert smaller.top_bet < game.top_bet
    assert check(needed / 3, smaller).carried
    # Costs of half the win double the bankroll that is needed, and a gift of comps does not lower it.
    assert [check(times * needed, costs=rate.win / 2).carried for times in (1.98, 2.02)] == [False, True]
    assert not check(0.99 * needed, costs=-rate.win).carried
    assert check(needed / 2, check(needed / 2, costs=rate.win / 10).smaller, costs=rate.win / 10).carried
    assert "costs" in check(10 * needed, costs=rate.win).headline
    for hopeless in (check(300), check(-50), check(10 * needed, kept=-0.1)):
        assert (hopeless.carried, hopeless.smaller) == (False, None)


def test_undoing_keeps_the_order_of_a_days_sessions(book, store):
    for result in (1, 2, 3):
        book.save(session(result=result, game=""))
    first, second, _ = entered = list(book.entries)
    book.delete([second, first])
    book.undelete()
    assert book.entries == entered == store.journal()
    book.save(replace(first, date=date(2026, 3, 9)))
    book.revert()
    assert book.entries == entered == store.journal()


def test_a_smaller_ramp_says_every_hand_that_it_saves(book, settings):
    set_unit(settings, 50)
    settings.set_ramp(Ramp.parse("0:1,1:2,2:2x6"))
    table = book.tables.named("Riverside")
    table = replace(table, betting=settings.betting)
    check = check_ramp(table, 20_000, LabOptions(), None, Price(ROUNDS))
    count, units = check.smaller.placed.steps[-1]
    assert f"2 hands of ${units * check.smaller.unit} from +{count}" in check.advice
    assert check.smaller.top_bet < table.top_bet


def as_released(entry):
    data = as_record(entry).to_data()
    del data["entry"]["untimed"]
    return JournalRecord.from_data(data)


@pytest.mark.parametrize("reprice", [True, False])
def test_sessions_that_left_shoes_for_free_are_offered_a_new_price_once(book, settings, store, reprice):
    settings.set_tactics(Tactics(Fraction(-1)))
    book.tables.saved.save("Leaving")
    old, stayed = (session(game=game, expected=210.0, deviation=1000.0) for game in ("Leaving", "Riverside"))
    foreign = session(day=7, game="Leaving", expected=50.0)
    for entry in (old, stayed, foreign):
        store.put_journal_record(as_released(entry))
    book.entries = store.journal()
    book.save(session(day=8, game="Leaving"))
    settle(book)
    before, offered = {entry.id: entry.expected for entry in store.journal()}, book.priced_with_free_moves()
    assert [entry.id for entry in offered] == [old.id]
    (book.charge_for_time if reprice else book.keep_untimed)(offered)
    for waiting in book.waiting():
        book.settle(waiting, Rate.of(Price(ROUNDS)(book.table_of(waiting))))
    book.entries = store.journal()
    assert book.priced_with_free_moves() == []
    rounds = 163.5 if reprice else 210  # an hour, by tests/reference/time-events.csv
    assert {entry.id: entry.expected for entry in book.entries} == before | {old.id: pytest.approx(rounds, rel=0.02)}
    assert book.find(old.id).deviation == pytest.approx(1000 * (rounds / 210) ** 0.5, rel=0.01)
    book.unassign(offered)
    assert book.priced_with_free_moves() == offered


def test_totals_take_in_a_flight_as_a_cost_and_a_deposit_as_nothing():
    flight = JournalEntry(kind=EntryKind.COST, date=date(2025, 12, 30), trip="Reno", expenses=Fraction(400))
    deposit = JournalEntry(kind=EntryKind.TRANSFER, date=date(2024, 1, 1), trip="Reno", moved=Fraction(5000))
    entries = [deposit, flight, session(1, result="1/3"), session(2, trip="reno", tips=Fraction(20), comps=Fraction(5))]

    def rows(totals):
        return [(each.name, each.sessions, each.result, each.costs, each.hourly) for each in totals]

    assert rows(by_trip(entries)) == [("reno", 1, 100, 415, 25), ("", 1, Fraction(1, 3), 0, 1 / 12)]
    assert [(each.name, each.net) for each in by_year(entries)] == [("2025", -400), ("2026", Fraction(256, 3))]
    assert [each.name for each in by_month(entries)] == ["December 2025", "March 2026"]
