from fractions import Fraction
from threading import Event

import pytest
from PySide6.QtCore import Qt
from PySide6.QtGui import QGuiApplication

from trainer.base.money import estimate_text
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.library.timing import Timing
from trainer.ui.lab.bankroll import BankrollTab
from trainer.ui.lab.pocket_card.dialog import PocketCardDialog
from trainer.ui.lab.tab import LabTab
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
    pace = 3600 / (15 + 90 * own.shuffles / own.rounds)
    assert worth.hourly.figure.text() == estimate_text(pace * 10 * own.priced(settings.betting.ramp).mean, signed=True)
    assert page.side.bets_fold.head.summary.text() == "Hi-Lo, $10 up to $80."
    assert page.minimumSizeHint().width() <= 1024 - player.window.rail.width()

    qtbot.keyClick(page.side.table.penetration, Qt.Key.Key_PageUp)
    assert results_of(page) is None
    assert not worth.findings.isEnabled()
    page.side.table.players.setValue(4)
    assert settled(qtbot, page) != own
    assert (worth.findings.isEnabled(), worth.more.values["Rounds an hour"].text()) == (True, "85")
    assert worth.gap.text().startswith("This trial is ")

    field = page.side.ramp.rows[-1].units
    field.setText("1000")
    qtbot.keyClick(field, Qt.Key.Key_Enter)
    at_the_maximum = results_of(page).priced(Ramp.parse("0:1,1:2,2:6,3:50"))
    assert f"{100 * at_the_maximum.mean:+.3f} ±" in worth.more.values["Win in 100 rounds"].text()
    assert "within the table's limits" in page.side.bets_fold.head.summary.text()
    assert (settings.setup, settings.betting) == before

    trial.adopt.click()
    rules = settings.setup.rules
    assert (rules.penetration, rules.players, settings.betting.ramp.units(5)) == (Fraction(4, 5), 4, 1000)
    assert not trial.adopt.isVisible()
    assert worth.findings.isEnabled()


def test_sitting_out_needs_company_and_the_average_bet_counts_only_the_rounds_played(page, qtbot):
    page.lab.trial = page.lab.trial.with_ramp(Ramp.parse("0:0,1:2x3"), Fraction(10))
    for place in (4, 1, 0):
        page.tabs.setCurrentIndex(place)
        tab = page.tabs.currentWidget().findChild(LabTab)
        assert (tab.findings.isVisible(), "nobody else at the table" in tab.invitation.text()) == (False, True)
    page.side.table.players.setValue(2)
    results = settled(qtbot, page)
    share = sum(each.rounds for count, each in results.by_count.items() if count >= 1) / results.rounds
    assert page.worth.more.values["Average bet"].text() == "$60"
    assert f"{share:.1%} played" in page.worth.more.values["Rounds an hour"].text()
    page.side.tactics.cover[CoverRule.AT_MOST_DOUBLE].click()
    assert settled(qtbot, page).covered_ramp.steps == page.lab.trial.betting.ramp.steps


def test_worth_and_risk_agree(page, qtbot):
    worth, risk = page.worth, page.tab(BankrollTab)
    settled(qtbot, page)
    assert worth.more.values["Moves an hour"].text() == "0"
    page.lab.trial = page.lab.trial.with_ramp(Ramp.parse("0:1,4:2x8"), Fraction(25))
    page.lab.trial = page.lab.trial.with_tactics(leave_below=Fraction(-1))
    page.enter()
    settled(qtbot, page)
    assert worth.more.values["Moves an hour"].text().startswith("5.")
    assert not risk.controls.isVisible()

    page.tabs.setCurrentIndex(1)
    settled(qtbot, page)
    assert risk.controls.isVisible()
    assert worth.ruin.figure.text() == risk.lifetime.figure.text()
    assert risk.trip.detail.text() == "This is rough, because you bet up to $400 a round out of $2,000."
    assert risk.fan.plot.plotItem.getAxis("left").tickStrings([0, 1e6], 1, 1) == ["$0", "$1,000,000"]


def test_new_rules_say_what_they_wait_for_and_a_job_that_dies_says_so(player, page, qtbot, monkeypatch):
    settled(qtbot, page)
    seen = Event()

    def derive(rules, progress):
        seen.wait(60)
        raise MemoryError

    monkeypatch.setattr("trainer.analysis.basic.derive_basics", derive)
    page.side.rules_fold.head.click()
    assert page.side.rules.isVisible()
    page.side.rules.controls["charlie"].setCurrentIndex(3)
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


def test_a_back_counting_plan_and_its_time_are_typed_trained_and_saved_in_the_lab(player, page, qtbot, monkeypatch):
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", 250_000)
    worth, side, counts, tables = page.worth, page.side, page.side.tactics.counts, page.lab.tables
    tables.save("Reno")
    side.table.players.setValue(3)
    page.show_tactics()

    def enter(key, text):
        counts[key].setText(text)
        qtbot.keyClick(counts[key], Qt.Key.Key_Enter)
        return side.tactics.problem.text() if side.tactics.problem.isVisible() else ""

    assert "needs a count to join from" in enter("exit_below", "0")
    assert "is above the count to join from" in enter("enter_at", "-1")
    assert "takes a count such as" in enter("enter_at", "soon")
    assert enter("enter_at", "+2") == enter("leave_below", "−1") == ""
    side.timing.controls["move_minutes"].setValue(5)
    page.trial.adopt.click()
    page.trial.save.click()
    saved = tables.opened("Reno")
    assert (saved.betting.tactics, saved.timing) == (Tactics(-1, enter_at=2, exit_below=0), Timing(move_minutes=5))
    assert not page.trial.save.isVisible()
    settled(qtbot, page)
    worth.counts.copy.click()
    assert QGuiApplication.clipboard().text().startswith("True count\tShare of rounds")
    side.card.click()
    card = page.findChild(PocketCardDialog)
    qtbot.waitUntil(card.pdf.isEnabled, timeout=COMPILE_MS)
    card.reject()
    assert enter("enter_at", "") == ""
    assert page.lab.trial.betting.tactics == Tactics(-1)


def test_a_side_bet_is_tried_priced_and_adopted_in_one_place(player, page, qtbot):
    settings, editor = player.context.settings, page.side.side_bets
    page.side.sides_fold.open()
    editor.add.click()
    editor.menu.actions()[0].trigger()
    editor.menu.close()
    qtbot.waitUntil(lambda: not editor.jobs.busy, timeout=COMPILE_MS)
    settled(qtbot, page)
    win = page.lab.priced(page.lab.trial).side_win("lucky-ladies")
    assert win.mean > 0
    assert editor.boxes["lucky-ladies"].win.text() == f"It adds {win.text()} an hour."
    assert page.worth.sides.text().startswith(f"Lucky Ladies adds {win.text()} an hour.")
    assert (settings.setup.rules.side_bets, settings.setup.sides.stakes) == ((), ())
    assert page.minimumSizeHint().width() <= 1024 - player.window.rail.width()
    page.trial.adopt.click()
    assert (list(settings.setup.rules.side_offers), settings.setup.sides.stakes) == (
        ["lucky-ladies"],
        (("lucky-ladies", 10),),
    )
