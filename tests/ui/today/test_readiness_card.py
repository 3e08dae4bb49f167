from functools import partial

from PySide6.QtWidgets import QLabel, QPushButton

from tests.readiness_learners import WIDE, fill, learner
from trainer.coach.readiness import last_result, work_out
from trainer.counting.ramp import Ramp
from trainer.ui.lab.readiness import ReadinessPanel
from trainer.ui.pages import Page


def card_of(player):
    player.window.go(Page.TODAY)
    page = player.window.page(Page.TODAY)
    player.qtbot.waitUntil(lambda: bool(page.readiness and page.readiness.status), timeout=20_000)
    return page.readiness


def words(widget):
    return [each.text() for each in widget.findChildren(QLabel)]


def test_what_is_missing_leads_to_its_drill(player):
    fill(player.context.store, learner()[:40])
    card = card_of(player)
    player.press("r")
    assert not card.jobs.busy
    next(each for each in card.findChildren(QPushButton) if "12 more tray answers" in each.accessibleName()).click()
    player.qtbot.waitUntil(lambda: hasattr(player.view, "drill"), timeout=30_000)
    assert player.view.drill.name == "tray"


def test_a_key_works_it_out_or_cancels_and_the_lab_shows_it_too(player, qtbot, monkeypatch):
    monkeypatch.setattr("trainer.ui.today.readiness.work_out", partial(work_out, rounds=1_000_000))
    player.context.settings.set_ramp(Ramp.parse(WIDE))
    fill(player.context.store, learner())
    card = card_of(player)
    assert not card.jobs.busy
    player.press("r")
    player.press("r")
    assert (card.note.text(), last_result(player.context.store, "hi-lo")) == ("Cancelled.", None)
    player.press("r")
    qtbot.waitUntil(lambda: "100%" in words(card), timeout=120_000)
    panel = ReadinessPanel(player.context)
    qtbot.addWidget(panel)
    panel.enter()
    qtbot.waitUntil(lambda: "100%" in words(panel))
