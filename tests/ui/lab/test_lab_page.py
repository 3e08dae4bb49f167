import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QScrollArea

from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.lab import experiments
from trainer.lab.bench import Lab
from trainer.lab.words import amount
from trainer.profile.settings import Settings
from trainer.simulation.results import AtCount, Results
from trainer.ui.pages import Page

COMPILE_MS = 180_000


@pytest.fixture
def page(player, monkeypatch):
    monkeypatch.setattr(Lab, "rounds", 500_000)
    player.window.resize(1024, 700)
    player.window.go(Page.LAB)
    return player.window.page(Page.LAB)


def run(qtbot, strip):
    strip.button.click()
    qtbot.waitUntil(lambda: not strip.jobs.busy, timeout=COMPILE_MS)


def test_a_run_by_keyboard_is_repriced_by_an_edit_and_goes_stale(player, page, qtbot):
    for _ in range(40):
        if player.view is not page.strip.button:
            player.press(Qt.Key.Key_Tab)
    player.space()
    qtbot.waitUntil(lambda: not page.strip.jobs.busy, timeout=COMPILE_MS)
    assert page.lab.results.rounds == 500_000
    before, field = player.context.settings.betting, page.worth.editor.rows[-1].units
    field.setText("1000")
    qtbot.keyClick(field, Qt.Key.Key_Enter)
    at_the_maximum = page.lab.results.priced(Ramp.parse("1:1,2:2,3:4,4:6,5:50"))
    assert page.worth.hundred.figure.text() == amount(1000 * at_the_maximum.mean, "+")
    assert page.worth.note.isVisible()
    assert player.context.settings.betting == before
    page.worth.adopt.click()
    assert player.context.settings.betting.ramp.units(5) == 1000
    for tab in (page.worth, page.bankroll):
        page.tabs.setCurrentWidget(tab)
        assert tab.side.minimumSizeHint().width() <= tab.findChild(QScrollArea).maximumWidth()
        assert page.minimumSizeHint().width() <= 1024 - player.window.rail.width()
    for values, stale in (({"table_min": 5}, False), ({"decks": 2}, True), ({"decks": 6}, False)):
        player.context.settings.set_setup(player.context.settings.setup.with_values(values))
        page.enter()
        assert page.stale.isVisible() == stale


def test_hands_leaving_and_cover_need_a_new_run_and_are_kept(player, page, qtbot):
    lab, unit = page.lab, page.lab.betting.options.unit
    run(qtbot, page.strip)
    lab.try_out(Ramp.parse("0:1,2:2x4"), unit)
    assert lab.stale
    page.worth.tactics.leave_at.setText("-2")
    qtbot.keyClick(page.worth.tactics.leave_at, Qt.Key.Key_Enter)
    run(qtbot, page.strip)
    assert (min(lab.results.by_count), lab.results.hands_at(2), lab.prices_own_plan) == (-1, 2, False)
    lab.try_out(Ramp.parse("0:1,2:2x900"), unit)
    assert not lab.stale
    page.worth.tactics.cover[CoverRule.AT_MOST_DOUBLE].click()
    assert page.stale.isVisible()
    run(qtbot, page.strip)
    assert lab.results.covered_ramp == Ramp.parse("0:1,2:2x50")
    page.tabs.setCurrentWidget(page.best_ramp)
    qtbot.waitUntil(page.best_ramp.cover_note.isVisible)
    proposed = page.best_ramp.proposal.ramp
    assert (proposed.hands_at(1), proposed.hands_at(2), proposed.hands_at(9)) == (None, 2, 2)
    page.tabs.setCurrentWidget(page.worth)
    page.worth.adopt.click()
    assert player.context.settings.betting.tactics == Tactics(Fraction(-1), frozenset([CoverRule.AT_MOST_DOUBLE]))
    lab.try_out(Ramp.parse("0:1,2:2x5"), unit)
    page.enter()
    assert page.stale.isVisible()


def test_cancel_keeps_what_was_found(page, qtbot, monkeypatch):
    monkeypatch.setattr(Lab, "rounds", 10**11)
    page.strip.button.click()
    qtbot.waitUntil(lambda: page.lab.results is not None, timeout=COMPILE_MS)
    page.strip.button.click()
    assert page.strip.text.text().startswith("Stopped after ")
    assert page.worth.findings.isVisible()
    assert not page.strip.jobs.busy


def test_a_comparison_is_seen_from_other_tabs_and_says_when_it_was_stopped(page, qtbot, monkeypatch):
    monkeypatch.setattr(Lab, "rounds", 10**11)
    page.tabs.setCurrentWidget(page.compare)
    strip = page.compare.strip
    strip.button.click()
    qtbot.waitUntil(page.compare.findings.isVisible, timeout=COMPILE_MS)
    page.tabs.setCurrentIndex(page.tabs.count() - 1)
    assert strip.isVisible()
    strip.button.click()
    assert not strip.isVisible()
    page.tabs.setCurrentWidget(page.compare)
    assert page.compare.verdict.text().startswith("You stopped before ")


def test_a_proposal_is_adopted_and_options_are_remembered(player, page, qtbot):
    page.lab.results = Results({at: AtCount(10**7, 10**7 * (at - 1) / 200, 1.3e7) for at in range(-3, 6)})
    page.tabs.setCurrentWidget(page.best_ramp)
    page.best_ramp.form.controls["sit_out"].click()
    qtbot.waitUntil(page.best_ramp.adopt.isEnabled)
    page.best_ramp.adopt.click()
    betting, strategy = player.context.settings.betting, player.context.settings.strategy()
    table = page.best_ramp.table
    assert (table.item(0, 1).text(), betting.amount(strategy, Fraction(0))) == ("Sit out", 0)
    assert int(table.item(table.rowCount() - 1, 1).text()) == betting.amount(strategy, Fraction(9))
    assert Settings(player.context.store).lab_options.sit_out


def test_a_shuffler_takes_the_high_counts_away(page, qtbot):
    page.tabs.setCurrentWidget(page.compare)
    page.compare.choices.button(1).click()
    run(qtbot, page.compare.strip)
    shoe, machine = (each.priced(page.lab.placed) for each in page.compare.strip.experiment.found)
    assert shoe.average_bet > 1.3 > 1.05 > machine.average_bet
    qtbot.keyClick(page.compare.win.plot, Qt.Key.Key_Right)
    assert page.compare.win.reading.text().startswith("Continuous shuffler: ")
    page.compare.choices.button(0).click()
    assert not page.compare.findings.isVisible()


def test_a_bad_player_loses_heavily_and_costs_the_user_nothing(page):
    from trainer.simulation.runner import final

    good, bad = (each.game() for each in experiments.by_company(page.lab))
    beside_good, beside_bad = (final(each, 1_000_000, 1).priced(Ramp()) for each in (good, bad))
    assert 0 < abs(beside_good.mean - beside_bad.mean) < 4.5 * beside_good.standard_error
    themselves = replace(good, strategy=replace(good.strategy, chart=bad.others))
    assert final(themselves, 100_000, 1).priced(Ramp()).mean < -0.05


def test_each_rival_bets_by_its_own_count(page):
    _, rival = experiments.by_system(page.lab, "ko")
    assert rival.betting.ramp == Ramp.usual(rival.setup.system, 6) != page.lab.betting.ramp


def test_opening_the_page_imports_nothing_slow(tmp_path):
    script = """
import pathlib, sys
from PySide6.QtWidgets import QApplication
from trainer.ui.context import Context
from trainer.history.store import Store
from trainer.ui.pages import Page
from trainer.ui.window import Window
app = QApplication(["", "-platform", "offscreen"])
window = Window(Context.of(Store(pathlib.Path(sys.argv[1]))))
window.go(Page.LAB)
for place in range(4):
    window.page(Page.LAB).tabs.setCurrentIndex(place)
print(sorted({"numba", "pyqtgraph"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"
