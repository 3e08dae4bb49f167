from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel, QScrollArea

from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.lab.experiments import first_choice, tables_offered
from trainer.lab.words import chance
from trainer.library.ticks import Ticks
from trainer.profile.settings import Settings
from trainer.ui.lab.bankroll import BankrollTab
from trainer.ui.lab.best_ramp import BestRampTab
from trainer.ui.lab.compare import CompareTab
from trainer.ui.lab.gains import GainsTab
from trainer.ui.pages import Page
from trainer.ui.theme import apply_theme
from trainer.ui.window import SMALLEST

COMPILE_MS = 180_000


@pytest.fixture
def page(player, monkeypatch):
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", 250_000)
    monkeypatch.setattr("trainer.library.compiler.COMPILER.wait_for", lambda game, waiting: None)
    player.window.resize(1280, 600)
    player.window.go(Page.LAB)
    return player.window.page(Page.LAB)


@pytest.fixture
def show(page, qtbot):
    def settled(tab):
        page.tabs.setCurrentWidget(tab.parentWidget())
        page.enter()
        qtbot.waitUntil(lambda: not page.work.jobs.busy and not tab.work.jobs.busy, timeout=COMPILE_MS)
        return tab

    return settled


def type_in(qtbot, field, text):
    field.selectAll()
    qtbot.keyClicks(field, text)
    qtbot.keyClick(field, Qt.Key.Key_Enter)


def test_each_saved_table_wins_in_compare_what_it_wins_under_worth(player, page, show):
    settings, wins = player.context.settings, {}

    def save(name):
        page.lab.tables.save(name)
        tile = show(page.worth).hourly
        wins[name] = f"{tile.figure.text()} ± {tile.error.text()[1:]}"

    save("<b>Alone")
    assert len(first_choice(tables_offered(page.lab))) == 3  # with two presets
    settings.set_setup(settings.setup.with_values({"players": 4}))
    settings.set_ramp(Ramp.parse("0:1,2:2x5,4:2x20"))
    settings.set_tactics(Tactics(Fraction(-1), frozenset([CoverRule.AT_MOST_DOUBLE])))
    settings.set_ticks(Ticks(cleared=True))
    save("Crowded")
    player.context.store.update_setting("tables", lambda saved: saved | {"Torn": {"values": {}}})
    rows = show(page.tab(CompareTab)).rows.rows
    assert {row.title: row.cells[0] for row in rows} == wins
    assert "leave below −1" not in rows[1].about  # the side of the page says it, of the table in use
    assert "Hi-Lo, betting" in rows[0].about
    assert int(rows[0].cells[3]) > 2 * int(rows[1].cells[3])
    assert "“Torn” is left out" in page.tab(CompareTab).problem.text()
    assert "<b>Alone" in page.tab(CompareTab).verdict.text()


def test_a_shuffler_takes_the_edge_away(page, show, qtbot):
    page.tab(CompareTab).topics.setCurrentIndex(4)
    assert show(page.tab(CompareTab)).verdict.text().startswith("“Cut card” beats “Continuous shuffler” by ")
    qtbot.keyClick(page.tab(CompareTab).win.plot, Qt.Key.Key_Right)
    assert page.tab(CompareTab).win.reading.text().startswith("Continuous shuffler: −")


def test_a_ramp_is_trained_with_its_constraints_and_wins_what_was_promised(player, page, show, qtbot):
    settings = player.context.settings
    settings.set_setup(settings.setup.with_values({"players": 2}))
    settings.set_tactics(Tactics(cover=frozenset([CoverRule.AT_MOST_DOUBLE])))
    tab = show(page.tab(BestRampTab))
    tab.fold.open()
    type_in(qtbot, tab.hands.two_hands, "soon")
    assert tab.hands.problem.isVisible()
    type_in(qtbot, tab.hands.two_hands, "+3")
    tab.form.controls["sit_out"].click()
    assert not tab.adopt.isEnabled()
    assert not page.lab.on_trial
    show(tab).adopt.click()
    assert (settings.betting.ramp.hands_at(3), settings.betting.tactics.cover) == (2, {CoverRule.AT_MOST_DOUBLE})
    assert (tab.bets.rows[0].cells, settings.betting.ramp.units(0)) == (["Sit out"], 0)
    assert show(page.worth).hourly.figure.text() == tab.proposed.figure.text()
    assert Settings(player.context.store).lab_options.sit_out


def test_risk_takes_a_goal(page, show, qtbot):
    tab, lab = show(page.tab(BankrollTab)), page.lab
    walk = lab.priced(lab.trial).walk(3000)
    type_in(qtbot, page.side.money.controls["bankroll"], "3000")
    assert (tab.goal.figure.text(), tab.ahead.figure.text()) == (chance(walk.reaches(6000)), "Never")
    type_in(qtbot, tab.form.controls["goal"], "$4,000")
    assert tab.goal.figure.text() == chance(walk.reaches(4000))
    type_in(qtbot, page.side.money.controls["bankroll"], "50000")
    assert tab.goal.figure.text() == "Reached"
    assert tab.ahead.figure.text().endswith(" hours")


def test_a_player_without_indices_is_told_what_would_help_and_adds_the_first(player, page, show):
    player.context.settings.set_ramp(Ramp.parse("1:1,2:2,3:4,4:6,5:8"))
    player.context.indices.clear()
    tab = show(page.tab(GainsTab))
    (first, the_rest), (deeper, surrender), cover = (group.rows for group in tab.groups.values() if group.isVisible())
    assert first[:2] == ("The next index to learn: insurance", "Insure when the true count is +3 or higher.")
    assert "83% of the cards instead of 75%" in deeper.about
    assert [row.cells[0] for row in (first, the_rest, deeper, surrender, cover[0])] == ["Gains"] * 4 + ["Costs"]
    tab.learn.click()
    assert [each.key.spot for each in player.context.indices.ranked() if each.ticked] == [None]
    assert not tab.findings.isEnabled()
    page.hide()


def test_in_large_text_figures_fold_under_their_names_and_nothing_scrolls_sideways(player, page, show, qapp):
    settings = player.context.settings
    settings.set_appearance(replace(settings.appearance, text_size=130))
    player.window.resize(SMALLEST)
    try:
        for kind in (BankrollTab, BestRampTab, GainsTab, CompareTab):
            tab = show(page.tab(kind))
            player.qtbot.wait(20)
            areas = [area for area in page.findChildren(QScrollArea) if area.isVisible()]
            assert [area.horizontalScrollBar().maximum() for area in areas] == [0] * len(areas), kind
        assert "Average bet" not in " ".join(each.text() for each in tab.rows.findChildren(QLabel) if each.isVisible())
        tab.more.click()
        words = " ".join(each.text() for each in tab.rows.findChildren(QLabel) if each.isVisible())
        assert f"Average bet: {tab.rows.rows[0].cells[-1]}." in words
    finally:
        apply_theme(qapp, "system")


def test_a_plan_that_cannot_be_played_gets_one_reason_in_place_of_the_figures(player, page, show):
    settings = player.context.settings
    settings.set_setup(settings.setup.with_values({"players": 3, "mid_shoe_entry": False}))
    settings.set_tactics(Tactics(enter_at=Fraction(2)))
    for tab in (page.worth, *map(page.tab, (BankrollTab, BestRampTab, GainsTab))):
        assert not show(tab).findings.isVisible()
        assert "you would never bet" in tab.invitation.text()
    settings.set_setup(settings.setup.with_values({"mid_shoe_entry": True}))
    settings.set_tactics(Tactics(enter_at=Fraction(90)))
    assert "never gets there" in show(page.worth).invitation.text()
    settings.set_tactics(Tactics())
    settings.set_lab_options(replace(settings.lab_options, top_bet=Fraction(5)))
    best = show(page.tab(BestRampTab))
    assert (best.findings.isVisible(), "top bet of $5 is less than" in best.invitation.text()) == (False, True)
    assert show(page.worth).findings.isVisible()


def test_the_table_of_counts_keeps_its_rows_in_a_small_window(player, page, show, qtbot):
    player.window.resize(SMALLEST)
    counts = show(page.worth).counts
    page.worth.views.buttons[1].click()
    qtbot.waitUntil(lambda: counts.rect().contains(counts.grid.geometry()))
    assert counts.grid.viewport().height() > 5 * counts.grid.rowHeight(0)
    qtbot.waitUntil(lambda: not page.worth.findings.parentWidget().parentWidget().horizontalScrollBar().maximum())
