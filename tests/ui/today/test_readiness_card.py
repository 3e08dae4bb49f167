from PySide6.QtWidgets import QLabel, QPushButton

from tests.readiness.learners import FEW_ROUNDS, fill, learner
from trainer.readiness.result import Readiness, last_result
from trainer.readiness.words import task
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
    fill(player.context.store, learner()[:32])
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
    assert (card.note.text(), last_result(player.context.store, "hi-lo")) == ("Cancelled.", None)
    player.press("r")
    qtbot.waitUntil(lambda: "You would lose about" in words(card), timeout=120_000)
    panel = ReadinessPanel(player.context)
    qtbot.addWidget(panel)
    panel.enter()
    qtbot.waitUntil(lambda: "You would lose about" in words(panel))


def test_a_flattering_score_of_the_first_release_is_not_shown(player):
    Readiness("2026-01-01", "Hi-Lo", "old", 1, perfect=0.9, kept=0.99).save(player.context.store, "hi-lo")
    shown = words(card_of(player))
    assert "out of date" in shown
    assert "You would" not in shown
