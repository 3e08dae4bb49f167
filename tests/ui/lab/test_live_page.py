from fractions import Fraction
from threading import Event

import pytest
from PySide6.QtCore import Qt

from trainer.base.money import estimate_text
from trainer.counting.plan import CoverRule
from trainer.counting.ramp import Ramp
from trainer.pricing.hour import Hour
from trainer.ui.lab.bankroll import BankrollTab
from trainer.ui.pages import Page

COMPILE_MS = 220_000


@pytest.fixture
def page(player):
    player.window.resize(1024, 600)
    player.window.go(Page.LAB)
    return player.window.page(Page.LAB)


def results_of(page):
    priced = page.lab.priced(page.lab.trial)
    return priced and priced.results


def settled(qtbot, page):
    qtbot.waitUntil(lambda: not page.work.jobs.busy, timeout=COMPILE_MS)
    return results_of(page)


def test_the_figures_follow_a_trial_that_changes_nothing_until_it_is_adopted(player, page, qtbot):
    settings, worth, trial = player.context.settings, page.worth, page.trial
    assert not page.findChildren(BankrollTab)  # until it is wanted
    own, before = settled(qtbot, page), (settings.setup, settings.betting)
    assert worth.hourly.figure.text() == estimate_text(210 * 10 * own.priced(settings.betting.ramp).mean, signed=True)
    assert page.minimumSizeHint().width() <= 1024 - player.window.rail.width()

    qtbot.keyClick(trial.penetration, Qt.Key.Key_PageUp)
    assert results_of(page) is None
    assert not worth.findings.isEnabled()
    trial.players.setValue(4)
    assert settled(qtbot, page) != own
    assert (worth.findings.isEnabled(), worth.hands.figure.text()) == (True, "84")
    assert worth.gap.text().startswith("This trial is ")

    field = worth.editor.rows[-1].units
    field.setText("1000")
    qtbot.keyClick(field, Qt.Key.Key_Enter)
    at_the_maximum = results_of(page).priced(Ramp.parse("0:1,1:2,2:6,3:50"))
    assert worth.hundred.figure.text() == estimate_text(1000 * at_the_maximum.mean, signed=True)
    assert worth.note.isVisible()
    assert (settings.setup, settings.betting) == before

    trial.adopt.click()
    rules = settings.setup.rules
    assert (rules.penetration, rules.players, settings.betting.ramp.units(5)) == (Fraction(4, 5), 4, 1000)
    assert not trial.adopt.isEnabled()
    assert worth.findings.isEnabled()


def test_hands_and_the_average_bet_count_only_the_rounds_played(page, qtbot):
    page.lab.trial = page.lab.trial.with_ramp(Ramp.parse("0:0,1:2x3"), Fraction(10))
    page.enter()
    results = settled(qtbot, page)
    share = sum(each.rounds for count, each in results.by_count.items() if count >= 1) / results.rounds
    assert page.worth.bet.figure.text() == "$60"
    assert page.worth.hands.figure.text() == f"{2 * share * Hour.at(page.lab.trial).rounds:.0f}"
    page.worth.tactics.cover[CoverRule.AT_MOST_DOUBLE].click()
    assert settled(qtbot, page).covered_ramp.steps == page.lab.trial.betting.ramp.steps


def test_worth_and_risk_agree_and_say_where_their_figures_flatter(page, qtbot):
    worth, risk = page.worth, page.tab(BankrollTab)
    settled(qtbot, page)
    assert not worth.leaving.isVisible()
    page.lab.trial = page.lab.trial.with_ramp(Ramp.parse("0:1,4:2x8"), Fraction(25))
    page.lab.trial = page.lab.trial.with_tactics(leave_below=Fraction(-1))
    page.trial.all_rules.click()
    settled(qtbot, page)
    assert worth.leaving.isVisible()
    assert "with extra hands" in worth.hands.accessibleDescription()

    page.tabs.setCurrentIndex(1)
    settled(qtbot, page)
    assert (risk.form.isVisible(), page.trial.rules.isVisible()) == (True, False)
    assert worth.ruin.text() == f"With your bankroll of $20,000, the risk of ruin is {risk.lifetime.figure.text()}."
    assert risk.trip.detail.text() == "This is rough, because you bet up to $400 a round out of $2,000."
    assert risk.fan.plot.plotItem.getAxis("left").tickStrings([0, 1e6], 1, 1) == ["$0", "$1,000,000"]


def test_new_rules_say_what_they_wait_for_and_a_job_that_dies_says_so(player, page, qtbot, monkeypatch):
    settled(qtbot, page)
    seen = Event()

    def derive(rules, progress):
        seen.wait(60)
        raise MemoryError

    monkeypatch.setattr("trainer.analysis.basic.derive_basics", derive)
    page.trial.all_rules.click()
    assert page.trial.rules.isVisible()
    page.trial.rules.controls["charlie"].setCurrentIndex(3)
    qtbot.waitUntil(lambda: page.work.text.text().startswith("Working out the best plays"))
    with qtbot.captureExceptions() as raised:
        seen.set()
        assert settled(qtbot, page) is None
    assert [kind for kind, _, _ in raised] == [MemoryError]
    assert page.work.text.text().startswith("✗ Something went wrong")
    assert (page.work.again.isVisible(), page.work.bar.isVisible()) == (True, False)
    page.trial.revert.click()
    assert page.worth.findings.isEnabled()
    player.window.toggle_keys()
    assert not page.work.jobs.busy
