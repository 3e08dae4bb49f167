from PySide6.QtWidgets import QLabel, QPushButton

from tests.readiness.learners import FEW_ROUNDS, RAMP, fill, learner
from trainer.counting.chart import INSURANCE_SPOT
from trainer.readiness.result import last_result
from trainer.readiness.scoring import work_out
from trainer.readiness.words import task
from trainer.ui.lab.compare import CompareTab
from trainer.ui.lab.readiness import ReadinessPanel
from trainer.ui.pages import Page


def card_of(player):
    player.window.go(Page.TODAY)
    page = player.window.page(Page.TODAY)
    player.qtbot.waitUntil(lambda: bool(page.readiness and page.readiness.status), timeout=20_000)
    return page.readiness


def words(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel))


def test_what_is_missing_leads_to_its_drill(player):
    fill(player.context.store, learner()[:24])
    card = card_of(player)
    player.press("r")
    assert not card.jobs.busy
    next(each for each in card.findChildren(QPushButton) if task("tray", 2) in each.accessibleName()).click()
    player.qtbot.waitUntil(lambda: hasattr(player.view, "drill"), timeout=30_000)
    assert player.view.drill.name == "tray"


def test_a_key_works_it_out_or_cancels_and_the_lab_shows_it_too(player, qtbot, monkeypatch):
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", FEW_ROUNDS)
    fill(player.context.store, learner(bets=lambda level: 1))
    card = card_of(player)
    assert not card.jobs.busy
    player.press("r")
    player.press("r")
    assert (card.note.text(), last_result(player.context.store, player.context.settings.table)) == ("Cancelled.", None)
    player.press("r")
    qtbot.waitUntil(lambda: "You would lose about" in words(card), timeout=120_000)
    panel = ReadinessPanel(player.context)
    qtbot.addWidget(panel)
    panel.enter()
    qtbot.waitUntil(lambda: "You would lose about" in words(panel))


def buttons(widget):
    return {each.accessibleName() or each.text(): each for each in widget.findChildren(QPushButton) if each.isVisible()}


def test_the_parts_unfold_and_lead_to_their_drills_and_to_other_counts(player, qtbot, monkeypatch):
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", FEW_ROUNDS)
    monkeypatch.setattr("trainer.readiness.estimate.PLAYERS", 20)
    context = player.context
    context.settings.set_ramp(RAMP)
    fill(context.store, learner(bets=lambda level: min(RAMP.units(level), 4)))
    score = work_out(context.store, context.settings.table, FEW_ROUNDS)
    score.save(context.store)
    context.navigator.readiness_wanted.emit()
    lab = player.window.page(Page.LAB)
    card = lab.readiness.card
    qtbot.waitUntil(lambda: "Drill it: Betting $80 from +5" in buttons(card))
    assert "✗ Leaking" in words(card)
    assert "Drill it: Taking insurance" not in buttons(card)
    buttons(card)[f"Show {len(score.parts) - 6} more parts"].click()
    assert {f"Drill it: {part.what}" for part in score.parts} < set(buttons(card))

    buttons(card)["Would another count earn me more?"].click()
    compare = lab.tab(CompareTab)
    qtbot.waitUntil(lambda: len(compare.own_rows.rows) == 4 and "…" not in words(compare.own_rows), timeout=120_000)
    assert compare.own_rows.rows[0].cells[2] == f"{score.kept:.0%}"

    context.navigator.readiness_wanted.emit()
    buttons(card)["Drill it: Taking insurance"].click()
    qtbot.waitUntil(lambda: hasattr(player.view, "drill"), timeout=30_000)
    assert (player.view.drill.name, player.view.drill.focus) == ("deviations", (INSURANCE_SPOT,))
