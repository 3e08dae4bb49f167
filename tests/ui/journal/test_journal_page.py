from dataclasses import replace
from datetime import date, timedelta
from fractions import Fraction

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication

from tests.history.journal_edits import save_entry
from tests.ui.test_fit import overflowing
from trainer.history.journal.entry import JournalEntry
from trainer.profile.tables import SavedTables
from trainer.readiness.result import METHOD, Readiness
from trainer.ui.journal.assigning import AssignDialog
from trainer.ui.journal.importing import JournalFiles
from trainer.ui.pages import Page
from trainer.ui.window import SMALLEST

CTRL = Qt.KeyboardModifier.ControlModifier


def opened(player, *entries):
    for entry in entries:
        save_entry(player.context.store, entry)
    player.window.go(Page.JOURNAL)
    page = player.window.page(Page.JOURNAL)
    settled(player, page)
    return page


def settled(player, page):
    jobs = page.work.loading, page.work.pricing, page.work.checking
    player.qtbot.waitUntil(lambda: not any(each.busy for each in jobs), timeout=180_000)


def write(player, text):
    for key in text:
        target = (QApplication.activeModalWidget() or player.window).focusWidget()
        if key.isascii():
            player.qtbot.keyClick(target, {"\t": Qt.Key.Key_Tab, "\n": Qt.Key.Key_Return}.get(key, key))
        else:
            QApplication.sendEvent(target, QKeyEvent(QEvent.Type.KeyPress, 0, Qt.KeyboardModifier.NoModifier, key))


def imported(casino="Riverside", **more):
    return JournalEntry(date=date(2026, 3, 6), casino=casino, hours=Fraction(2), result=Fraction(-300), **more)


def test_a_session_by_keyboard_gets_its_expectation_on_another_page(player):
    page = opened(player)
    assert page.overview.blank.isVisible()
    write(player, "Riverside\t\t2:30\t$1,000\t$1,640\tgood cut\n")
    (entry,) = player.context.store.journal()
    assert (entry.date, entry.casino, entry.hours, entry.result) == (date.today(), "Riverside", 2.5, 640)
    assert (entry.notes, entry.expected) == ("good cut", None)
    write(player, "riv\t\t1\t\t\t-300\n")
    player.window.go(Page.SETTINGS)
    settled(player, page)
    first, second = player.context.store.journal()
    assert (second.casino, second.result) == ("Riverside", -300)
    assert first.expected == pytest.approx(2.5 * second.expected)
    assert 200 < second.deviation < 700
    assert "too few hours" in page.overview.headline.text()


def test_a_bad_field_is_named_and_nothing_typed_is_lost(player):
    page = opened(player)
    write(player, "Riverside\t\tlong\t500\n")
    assert player.view is page.form.hours
    assert "long" in page.form.problem.text()
    write(player, "2\n")
    assert (player.view, page.form.buy_in.text(), player.context.store.journal()) == (page.form.cash_out, "500", [])


def test_edit_delete_and_undo(player):
    entry = replace(imported(expected=80.0, deviation=600.0, notes="two\nlines"), hours=Fraction(7, 3))
    page, store = opened(player, entry), player.context.store
    page.tabs.setCurrentWidget(page.sessions)
    page.sessions.grid.setFocus()
    write(player, "\n\n")
    assert store.journal() == [entry]
    write(player, "\n4:40\n")
    (edited,) = store.journal()
    assert (edited.id, edited.expected) == (entry.id, 160)
    player.press(Qt.Key.Key_Delete)
    assert store.journal() == []
    player.press(Qt.Key.Key_Z, CTRL)
    assert store.journal() == [edited]


def test_imported_sessions_are_left_out_until_their_table_is_named(player):
    page = opened(player, imported(expected=80.0), imported("Old Mill"))
    assert "leaves out 2 sessions, with a result of −$600" in page.overview.left_out.words.text()
    page.overview.left_out.button.click()
    page.findChild(AssignDialog).ok.click()
    settled(player, page)
    assert [bool(entry.deviation) for entry in player.context.store.journal()] == [True, False]
    assert "leaves out 1 session," in page.overview.left_out.words.text()
    player.window.resize(SMALLEST)
    for place in range(page.tabs.count()):
        page.tabs.setCurrentIndex(place)
        player.qtbot.wait(10)
        assert overflowing(player.window, Page.JOURNAL) == []


def test_a_smaller_ramp_is_adopted_with_a_click(player, monkeypatch):
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", 2_000_000)
    settings = player.context.settings
    settings.set_bet_options(replace(settings.betting.options, unit=Fraction(100)))
    page, before = opened(player, replace(imported(), date=date.today() - timedelta(1))), settings.betting
    page.bankroll.amount.setText("30,000")
    page.bankroll.set.click()
    settled(player, page)
    assert (page.overview.bankroll.figure.text(), settings.bankroll.amount) == ("$30,000", 30_000)
    page.overview.warning.button.click()
    assert page.bankroll.adopt.isVisible()
    page.bankroll.adopt.click()
    settled(player, page)
    assert settings.betting.options.unit < 100
    assert page.bankroll.headline.text() == "✓ Your bankroll carries your ramp, if you play it perfectly."
    page.undo.click()
    assert settings.betting == before


def test_the_bankroll_is_checked_by_the_readiness_at_the_table_played(player):
    context = player.context
    SavedTables(context.settings, context.store).save("Riverside")
    Readiness("2026-03-01", "", context.settings.table.id, METHOD, kept=-0.2).save(context.store)
    context.systems.choose("ko")
    page = opened(player, imported(game="Riverside"))
    page.bankroll.amount.setText("1,000,000")
    page.bankroll.set.click()
    settled(player, page)
    assert page.bankroll.headline.text() == "✗ No bankroll carries your play yet."


def test_the_keys_for_importing_bring_sessions_here(player, monkeypatch):
    called = []
    monkeypatch.setattr(JournalFiles, "choose_file", lambda _: called.append("file"))
    monkeypatch.setattr(JournalFiles, "paste", lambda _: called.append("rows"))
    page = opened(player)
    player.press(Qt.Key.Key_O, CTRL)
    for copied in ("Date\tResult\n2026-03-06\t100", "Riverside"):
        QApplication.clipboard().setText(copied)
        player.press(Qt.Key.Key_V, CTRL)
    assert (called, page.form.casino.text()) == (["file", "rows"], "Riverside")


def test_the_plot_is_whole_without_scrolling_in_a_low_window_and_a_tall_one(player):
    page = opened(player, imported(expected=40.0, deviation=500.0))
    plot = page.overview.plot
    for height, takes_turns in ((600, True), (900, False)):
        player.window.resize(1280, height)
        QApplication.processEvents()
        assert page.overview.switch.isVisible() == takes_turns
        if takes_turns:
            player.qtbot.mouseClick(page.overview.switch.buttons[1], Qt.MouseButton.LeftButton)
        assert page.overview.headline.isVisible() != takes_turns
        player.qtbot.waitUntil(lambda: plot.visibleRegion().boundingRect().height() == plot.height() > 250)


def test_a_result_is_not_set_against_hours_that_cover_only_part_of_it(player):
    page = opened(player, imported(), replace(imported("Summit"), hours=Fraction(0)))
    assert page.overview.result.accessibleDescription().endswith("In 2 sessions.")


def test_a_half_typed_session_comes_back_after_an_edit(player):
    page = opened(player, entry := imported())
    write(player, "Old Mill\t\t3\t500\t750")
    page.form.edit(entry)
    write(player, "1\n")
    fields = page.form.casino, page.form.hours, page.form.result
    assert [field.text() for field in fields] == ["Old Mill", "3", "$250"]


def test_a_score_at_another_table_is_not_applied_to_the_one_played(player):
    context = player.context
    SavedTables(context.settings, context.store).save("Riverside")
    context.settings.set_setup(context.settings.setup.with_values({"hit_soft_17": True}))
    Readiness("2026-03-01", "", context.settings.table.id, METHOD, kept=-0.2).save(context.store)
    page = opened(player, imported(game="Riverside"))
    assert page.book.tables.scores({"Riverside"}) == {}
