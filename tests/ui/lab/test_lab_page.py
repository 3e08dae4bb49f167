import subprocess
import sys
from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from trainer.counting.ramp import Ramp
from trainer.lab import experiments
from trainer.lab.bench import Lab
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
