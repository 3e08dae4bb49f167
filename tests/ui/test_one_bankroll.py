"""Settings, the Lab and the Journal go by one real bankroll."""

import threading
from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from tests.history.journal_edits import save_entries, save_entry
from tests.ui.lab.test_question_tabs import COMPILE_MS, type_in
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.settings.forms import Bankroll
from trainer.history.settings.made import BANKROLL
from trainer.history.store import Store
from trainer.ui.jobs import Jobs
from trainer.ui.journal.transfers import TransferDialog
from trainer.ui.pages import Page


@pytest.fixture
def go(player, monkeypatch):
    monkeypatch.setattr("trainer.library.compiler.COMPILER.wait_for", lambda game, waiting: None)
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", 2_000_000)

    def settled(name):
        player.window.go(name)
        page = player.window.page(name)
        if name is Page.SETTINGS:
            page.show_tab(page.betting)
        player.qtbot.waitUntil(lambda: not any(jobs.busy for jobs in page.findChildren(Jobs)), timeout=COMPILE_MS)
        return page

    return settled


def session(result):
    return JournalEntry(date=date.today(), result=Fraction(result))


def test_what_is_typed_in_settings_moves_with_the_journal_until_it_is_gone(player, go, qtbot):
    store = player.context.store
    save_entry(store, session(900))
    field = go(Page.SETTINGS).betting.bankroll.controls["bankroll"]
    type_in(qtbot, field, "9,000")
    assert go(Page.JOURNAL).bankroll.held == 9000
    risk = go(Page.LAB).worth.ruin.figure.text()
    save_entry(store, session(-4000))
    go(Page.SETTINGS)
    assert field.text() == "$5,000"
    lab = go(Page.LAB)
    assert float(lab.worth.ruin.figure.text()[:-1]) > float(risk[:-1])
    save_entry(store, session("-5000.333"))
    assert go(Page.SETTINGS).betting.gone.text() == "Your bankroll is gone: it stands at −$0.33."
    assert (go(Page.LAB).trial.state.text(), lab.worth.ruin.figure.text()) == ("Your bankroll is gone.", "100%")
    for place in (1, 2, 3):
        lab.tabs.setCurrentIndex(place)
        assert ("is gone" in go(Page.LAB)._current().invitation.text()) == (place < 3)


@pytest.mark.parametrize("opening", [None, Fraction(1000, 3), Fraction(-5)])
def test_passing_through_a_field_or_emptying_it_writes_nothing(player, go, qtbot, opening):
    store = player.context.store
    BANKROLL.write(store, stated := opening and Bankroll(opening))
    for form in (go(Page.SETTINGS).betting.bankroll, go(Page.LAB).side.money):
        field = form.controls["bankroll"]
        shown = field.text()
        field.editingFinished.emit()
        assert (form.problem.text(), player.window.page(Page.LAB).lab.tried_bankroll) == ("", None)
        field.clear()
        field.editingFinished.emit()
        assert BANKROLL.read(store) == stated
    assert field.text() == shown


def test_a_figure_in_the_lab_is_a_trial_until_a_click_keeps_it(player, go, qtbot):
    page, store = go(Page.LAB), player.context.store
    side, field = page.side, page.side.money.controls["bankroll"]
    assert page.trial.state.text() == "The bankroll of $20,000 is only an example."
    side.money_fold.open()
    type_in(qtbot, field, "20000")
    assert BANKROLL.read(store) is None
    side.keep_money.click()
    journal = go(Page.JOURNAL)
    assert (journal.bankroll.held, journal.tabs.isVisible()) == (20_000, True)
    go(Page.LAB)
    type_in(qtbot, field, "7000")
    side.table.decks.setValue(2)
    page.trial.adopt.click()
    assert (page.lab.terms.bankroll, BANKROLL.read(store).opening, side.keep_money.isVisible()) == (7000, 20_000, False)
    page.trial.revert.click()
    assert (page.lab.terms.bankroll, field.text()) == (20_000, "$20,000")


def test_setting_it_can_be_undone_and_an_earlier_session_says_why_it_stays(player, go, qtbot):
    store = player.window.context.store
    BANKROLL.write(store, Bankroll(Fraction(30_000)))
    page = go(Page.JOURNAL)
    qtbot.keyClicks(page.bankroll.amount, "2900\r")
    assert page.bankroll.held == 2900
    page.undo.click()
    assert page.bankroll.held == 30_000
    qtbot.keyClicks(page.bankroll.amount, "2900\r")
    page.bankroll.saving_wanted.emit(JournalEntry(date=date(2020, 1, 1), result=Fraction(-500)), None)
    assert (page.bankroll.held, "stated your bankroll later" in page.status.text()) == (2900, True)


def test_undoing_a_bankroll_keeps_one_that_was_set_since(player, go, qtbot):
    page = go(Page.JOURNAL)
    qtbot.keyClicks(page.bankroll.amount, "2900\r")
    type_in(qtbot, go(Page.SETTINGS).betting.bankroll.controls["bankroll"], "9000")
    go(Page.JOURNAL).undo.click()
    assert (page.bankroll.held, "set again" in page.status.text()) == (9000, True)


def test_the_bankroll_is_not_said_to_stay_when_an_edit_moves_it(player, go):
    BANKROLL.write(player.context.store, Bankroll(Fraction(9000), date.today()))
    save_entry(player.context.store, loss := session(-500))
    page = go(Page.JOURNAL)
    page.bankroll.saving_wanted.emit(replace(loss, date=date(2020, 1, 1)), loss)
    assert (page.bankroll.held, "stays" in page.status.text()) == (9000, False)


@pytest.mark.parametrize(
    ("amount", "currency", "expected"),
    [("400", "€", ("EUR", 800)), ("€400", "", ("EUR", 800)), ("$400", "$", ("", 400))],
)
def test_a_transfer_takes_its_currency_as_a_session_does(player, go, qtbot, amount, currency, expected):
    save_entry(player.context.store, session(5).at_rate("EUR", Fraction(2)))
    listed = go(Page.JOURNAL).bankroll.transfers
    listed.deposit.click()
    dialog = listed.findChild(TransferDialog)
    dialog.amount.insert(amount)
    dialog.currency.insert(currency)
    dialog.ok.click()
    deposit = player.context.store.journal()[-1]
    assert (deposit.currency, deposit.moved) == expected


def test_a_long_journal_is_read_once_and_on_a_worker(player, go, qtbot, monkeypatch):
    store, threads, read = player.context.store, [], Store.journal
    save_entries(store, [session(-10) for _ in range(150)])
    BANKROLL.write(store, Bankroll(Fraction(9000)))
    monkeypatch.setattr(Store, "journal", lambda self: threads.append(threading.current_thread()) or read(self))
    field = go(Page.SETTINGS).betting.bankroll.controls["bankroll"]
    assert field.text() == "$7,500"
    type_in(qtbot, field, "8000")
    assert player.context.settings.bankroll.amount == 8000
    assert len(threads) == 1
    save_entry(store, session(-500))
    assert go(Page.LAB).lab.bankroll == 7500
    assert threading.main_thread() not in threads


def test_money_in_and_out_is_added_edited_and_deleted(player, go, qtbot):
    store = player.context.store
    BANKROLL.write(store, Bankroll(Fraction(5000)))
    page = go(Page.JOURNAL)
    page.tabs.setCurrentIndex(next(at for at in range(page.tabs.count()) if page.tabs.tabText(at) == "Bankroll"))
    listed = page.bankroll.transfers

    def enter(opener, **texts):
        opener.click()
        dialog = listed.findChildren(TransferDialog)[-1]
        for name, text in texts.items():
            getattr(dialog, name).setText(text)
        qtbot.keyClick(dialog.amount, Qt.Key.Key_Return)
        return dialog

    enter(listed.withdrawal, amount="1,000", date="yesterday")
    refused = enter(listed.expense, amount="€400")
    assert ("what 1 EUR was worth" in refused.problem.text(), len(store.journal())) == (True, 1)
    refused.reject()
    enter(listed.expense, amount="400", currency="eur", rate="1.085", trip="Alps", notes="Flight")
    _, flight = store.journal()
    assert (flight.kind, flight.trip, flight.expenses, page.bankroll.held) == (EntryKind.COST, "Alps", 434, 3566)
    listed.grid.selectRow(0)
    enter(listed.edit)
    assert store.journal()[1] == flight
    enter(listed.edit, amount="200")
    assert page.bankroll.figure.text() == "Your bankroll is $3,783."
    listed.delete.click()
    assert page.bankroll.held == 4000
    page.undo.click()
    assert page.bankroll.held == 3783
