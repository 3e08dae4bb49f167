"""A session's trip, costs and currency, typed as a user would."""

from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from tests.ui.journal.test_journal_page import opened, write
from tests.ui.test_fit import overflowing
from trainer.history.journal.entry import JournalEntry
from trainer.history.journal.incident import Incident
from trainer.journal.casinos import Incidents
from trainer.ui.pages import Page
from trainer.ui.window import SMALLEST

RATE = Fraction("1.085")


@pytest.fixture(autouse=True)
def nothing_is_simulated(monkeypatch):
    monkeypatch.setattr("trainer.ui.journal.work.JournalWork.price_waiting", lambda _: None)


def played(days_ago=1, casino="Riverside", result=100, **more):
    day = date.today() - timedelta(days_ago)
    return JournalEntry(date=day, casino=casino, hours=Fraction(2), result=Fraction(result), **more)


def retype(player, field, text):
    field.take_focus()
    player.press(Qt.Key.Key_Delete)
    write(player, text)


def latest(player):
    return player.context.store.journal()[-1]


def test_every_field_is_reached_by_tab_and_in_sight_in_the_smallest_window(player):
    player.window.resize(SMALLEST)
    page = opened(player)
    form = page.form
    assert not form.extras.trip.isVisible()
    for typed in ("Palais", "", "2", "500", "900", "", " ", "Nice", "20", " ", "35", "5", "eur", "1.1"):
        write(player, typed)
        player.qtbot.wait(1)
        for control in (player.view, form.save):
            player.qtbot.waitUntil(lambda each=control: each.visibleRegion().boundingRect() == each.rect())
        write(player, "\t")
    assert overflowing(player.window, Page.JOURNAL) == []
    assert form.extras.about_comps.isVisible()
    write(player, "\n")
    entry = latest(player)
    assert (entry.trip, entry.currency, entry.result, entry.tips, entry.net) == ("Nice", "EUR", 462, 22, 407)


@pytest.mark.parametrize(("typed", "currency"), [("€500", "EUR"), ("500 CAD", "CAD"), ("C$500", "CAD")])
def test_another_currency_is_not_booked_until_its_rate_is_given(player, typed, currency):
    page = opened(player, played())
    write(player, f"\t\t2\t\t\t{typed}\n")
    assert (len(player.context.store.journal()), player.view) == (1, page.form.extras.rate)
    write(player, "0.75\n")
    assert (latest(player).currency, latest(player).result) == (currency, 375)
    assert f"+$375 (+500 {currency})" in page.status.text()


def test_a_sign_that_several_currencies_share_is_asked_about(player):
    page = opened(player, played())
    write(player, "\t\t2\t\t\t500 kr\n")
    assert player.view is page.form.extras.currency
    write(player, "sek\t0.1\n")
    assert (latest(player).currency, latest(player).result) == ("SEK", 50)


def test_the_casinos_currency_and_its_last_rate_are_offered_in_sight(player):
    page = opened(player, played(40, "Palais").at_rate("EUR", RATE), played(20))
    assert not page.form.extras.currency.isVisible()
    write(player, "pal\t\t2\t\t\t200")
    assert page.form.extras.currency.isVisible()
    assert page.form.booking.text() == "It is in EUR at 1.085, so you won $217."
    retype(player, page.form.result, "$200\n")
    assert "in EUR" in page.form.problem.text()
    retype(player, page.form.extras.currency, "\n")
    assert (latest(player).currency, latest(player).result) == ("", 200)


def test_a_trip_goes_on_only_while_it_is_likely_to(player):
    page = opened(player, played(30), played(9, "Sands", trip="Reno"))
    trip = page.form.extras.trip
    assert trip.text() == ""
    retype(player, page.form.date, f"{date.today() - timedelta(8)}")
    assert (trip.text(), trip.isVisible()) == ("Reno", True)
    write(player, "\triv")
    assert trip.text() == ""
    retype(player, trip, "re")
    retype(player, page.form.hours, "2\t\t\t50\n")
    assert latest(player).trip == "Reno"


def test_a_trip_that_was_cleared_stays_so(player):
    page = opened(player, played(trip="Reno"))
    retype(player, page.form.extras.trip, "")
    retype(player, page.form.hours, "2\t\t\t50\n")
    assert (latest(player).result, latest(player).trip) == (50, "")


def test_an_edit_shows_what_was_typed_and_changes_nothing_else(player):
    amounts = {"buy_in": Fraction(500), "cash_out": Fraction(580), "tips": Fraction(20), "comps": Fraction(1, 3)}
    entry = replace(played(-5, "Le  Palais", trip="Nice", expected=9.0, **amounts), hours=Fraction(1000, 7001))
    page = opened(player, entry := entry.at_rate("EUR", Fraction(200, 183)))
    form = page.form
    form.edit(entry)
    assert [each.text() for each in (form.buy_in, form.result, form.extras.tips)] == ["500", "100", "20"]
    retype(player, form.notes, "good cut\n")
    assert latest(player) == replace(entry, notes="good cut")
    form.edit(latest(player))
    retype(player, form.extras.rate, "2")
    retype(player, form.extras.tips, "30\n")
    assert (latest(player).result, latest(player).tips, latest(player).buy_in) == (220, 60, 1000)


def test_a_session_is_moved_to_the_currency_that_was_forgotten(player):
    page = opened(player, entry := played(buy_in=Fraction(400), cash_out=Fraction(500)))
    page.form.edit(entry)
    page.form.extras.open()
    retype(player, page.form.extras.currency, "gbp\t1.25\n")
    assert latest(player) == entry.at_rate("GBP", Fraction(5, 4))


def test_a_half_typed_foreign_session_comes_back_after_an_edit(player):
    page = opened(player, entry := played())
    write(player, "\t\t2\t\t\t£40\n1.5")
    page.form.edit(entry)
    assert page.form.extras.currency.text() == ""
    player.press(Qt.Key.Key_Escape)
    write(player, "\n")
    assert (latest(player).currency, latest(player).result) == ("GBP", 60)


def test_a_negative_cost_is_refused_at_its_field(player):
    page = opened(player, played(tips=Fraction(5)))
    retype(player, page.form.extras.expenses, "-40")
    retype(player, page.form.hours, "2\t\t\t50\n")
    assert (player.view, len(player.context.store.journal())) == (page.form.extras.expenses, 1)


def test_the_form_tells_of_a_bar_even_where_there_is_no_session(player):
    incidents = [Incident("Sands", date(2026, 3, 6), True), Incident("Sands", date(2026, 4, 1), False)]
    Incidents(player.context.store).change([], incidents)
    page = opened(player, played())
    assert not page.form.welcome.isVisible()
    write(player, "san")
    assert (page.form.welcome.isVisible(), page.form.welcome.text()) == (True, "You were barred here on 6 Mar 2026.")
