from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtWidgets import QLabel, QScrollArea

from tests.ui.lab.test_question_tabs import COMPILE_MS, type_in
from trainer.counting.ramp import Ramp
from trainer.profile.settings import Settings
from trainer.simulation.risk import Walk
from trainer.ui.lab.bankroll import BankrollTab
from trainer.ui.lab.resizing import ResizingPanel
from trainer.ui.pages import Page
from trainer.ui.theme import apply_theme
from trainer.ui.window import SMALLEST

KELLY = Walk(20_000, 0.5, 100)


@pytest.fixture
def tab(player, qtbot, monkeypatch):
    monkeypatch.setattr("trainer.library.compiler.COMPILER.wait_for", lambda game, waiting: None)
    player.window.go(Page.LAB)
    page = player.window.page(Page.LAB)
    page.tabs.setCurrentWidget(page.tab(BankrollTab).parentWidget())
    qtbot.waitUntil(lambda: not page.work.jobs.busy, timeout=COMPILE_MS)
    page.tab(BankrollTab).fold.open()
    return page.tab(BankrollTab)


@pytest.fixture
def panel_for(player, qtbot):
    def shown(least, most, *percentages, walk=KELLY):
        table = player.context.settings.table.with_ramp(Ramp.parse("0:1,2:8"), Fraction(25))
        table, panel = table.with_rules(table_min=Fraction(least), table_max=Fraction(most)), ResizingPanel()
        qtbot.addWidget(panel)
        panel.display(table, [Fraction(each, 100) for each in percentages], walk, 99.5)
        return panel

    return shown


def risks(panel):
    return [float(row.cells[0].removesuffix("%")) for row in panel.rows]


def test_the_panel_comes_and_goes_with_the_points_and_they_are_saved(player, tab, qtbot):
    field = tab.form.controls["resize_at"]
    assert (field.text(), tab.resizing.isVisible(), tab.fixed.isVisible()) == ("Never", False, False)
    type_in(qtbot, field, "150;50")
    assert (field.text(), tab.resizing.isVisible(), tab.fixed.isVisible()) == ("50%, 150%", True, True)
    risk, time, doubles = tab.resizing.rows[1].cells
    assert (risk, doubles) == (tab.lifetime.figure.text(), tab.goal.figure.text())
    assert f"takes {time} on average" in tab.goal.detail.text()
    type_in(qtbot, field, "$10,000")
    assert "cannot be $10,000. Type up to 8 percentages" in tab.form.problem.text()
    assert Settings(player.context.store).lab_options.resize_at == (Fraction(1, 2), Fraction(3, 2))
    type_in(qtbot, field, "never")
    assert (tab.resizing.isVisible(), tab.fixed.isVisible()) == (False, False)


def test_cutting_shows_less_risk_and_raising_more(panel_for):
    cut, raised = panel_for(5, 500, 50, 75), panel_for(5, 500, 150)
    assert risks(cut)[0] < risks(cut)[1] == 13.5 < risks(raised)[0]
    assert cut.bets.text() == "Your unit of $25 becomes $12.50 at $10,000 and $18.75 at $15,000."
    assert cut.limits.isHidden()


def test_someone_at_the_limits_is_told_that_nothing_can_change(panel_for):
    panel = panel_for(25, 200, 50, 150)
    assert panel.rows[0].cells == panel.rows[1].cells
    assert panel.bets.isHidden()
    assert panel.limits.text() == (
        "You cannot cut your bets, because your smallest is already the table minimum of $25. "
        "You cannot raise your bets, because your largest is already the table maximum of $200."
    )


def test_a_unit_that_a_limit_stops_is_named_once(panel_for):
    panel = panel_for(15, 300, 25, 50, 200, 300)
    assert panel.bets.text() == "Your unit of $25 becomes $15 at $10,000 and $37.50 at $40,000."
    assert panel.limits.text().startswith("The table minimum of $15 stops you from cutting further. The table max")


def test_where_the_limits_already_bend_the_ramp_the_smallest_bet_is_named(panel_for):
    assert panel_for(50, 500, 150).bets.text() == "Your smallest bet of $50 becomes $75 at $30,000."


def test_a_hopeless_game_never_doubles(panel_for):
    assert panel_for(5, 500, 50, walk=Walk(1e9, -1, 100)).rows[0].cells == ["100%", "Never", "0%"]


def test_doubling_a_bankroll_is_not_linked_to_doubling_down(panel_for):
    panel = panel_for(5, 500, 50)
    texts = [QLabel.text(each) for each in panel.findChildren(QLabel)]
    assert {"Time to double", "Chance to double"} <= set(texts)


def test_in_large_text_nothing_scrolls_sideways(player, tab, qtbot, qapp):
    settings = player.context.settings
    type_in(qtbot, tab.form.controls["resize_at"], "25 50 75 125 150 200 300 400")
    settings.set_appearance(replace(settings.appearance, text_size=130))
    player.window.resize(SMALLEST)
    try:
        qtbot.wait(20)
        assert not any(area.horizontalScrollBar().maximum() for area in tab.findChildren(QScrollArea))
    finally:
        apply_theme(qapp, "system")
