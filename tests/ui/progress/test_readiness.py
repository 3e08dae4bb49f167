from dataclasses import replace

import pytest
from PySide6.QtWidgets import QLabel, QPushButton

from tests.history.answers import answer
from tests.readiness.learners import FEW_ROUNDS, RAMP, fill, learner
from trainer.counting.chart import INSURANCE_SPOT
from trainer.history.records import Entry
from trainer.readiness.result import METHOD, Proof, Readiness, last_result
from trainer.readiness.scoring import work_out
from trainer.readiness.words import task
from trainer.ui.lab.compare import CompareTab
from trainer.ui.pages import Page


@pytest.fixture(autouse=True)
def quick_scores(monkeypatch):
    monkeypatch.setattr("trainer.profile.options.LabOptions.rounds", FEW_ROUNDS)
    monkeypatch.setattr("trainer.readiness.estimate.PLAYERS", 20)


def opened(player):
    player.context.navigator.readiness_wanted.emit()
    card = player.window.page(Page.PROGRESS).readiness
    player.qtbot.waitUntil(lambda: card.status is not None, timeout=20_000)
    return card


def words(widget):
    return " ".join(each.text() for each in widget.findChildren(QLabel) if each.isVisible())


def buttons(widget):
    return {each.accessibleName() or each.text(): each for each in widget.findChildren(QPushButton) if each.isVisible()}


def saved(player):
    return last_result(player.context.store, player.context.settings.table)


def test_what_is_missing_leads_to_its_drill(player):
    fill(player.context.store, learner()[:24])
    card = opened(player)
    assert not card.jobs.busy
    buttons(card)[f"Drill it: {task('tray', 2)}"].click()
    player.qtbot.waitUntil(lambda: hasattr(player.view, "drill"), timeout=30_000)
    assert player.view.drill.name == "tray"


def test_a_score_is_worked_out_unasked_and_that_stops_on_cancelling_or_leaving(player, qtbot):
    fill(player.context.store, learner(bets=lambda level: 1))
    card = opened(player)
    assert card.jobs.busy
    player.window.go(Page.SETTINGS)
    assert not card.jobs.busy
    buttons(opened(player))["Cancel"].click()
    assert (card.note.text(), saved(player)) == ("Cancelled.", None)
    buttons(card)["Work it out"].click()
    qtbot.waitUntil(lambda: not card.jobs.busy, timeout=120_000)
    assert "You would lose about" in words(card)
    assert saved(player) == card.status.score


def test_later_play_outdates_a_score_and_a_drill_that_it_does_not_read_leaves_it_be(player, qtbot):
    store, table = player.context.store, player.context.settings.table
    fill(store, learner())
    before = work_out(store, table, FEW_ROUNDS)
    before.save(store)
    store.add_all([Entry(answer(0, drill="tags", skill="tag")), Entry(answer(1, aided=True))])
    card = opened(player)
    assert ("You would win about" in words(card), card.jobs.busy) == (True, False)

    store.add_all(Entry(answer(n, 900, given=3, correct=False)) for n in range(30))
    opened(player)
    assert "You would" not in words(card)
    assert "played since your last score" in words(card)
    qtbot.waitUntil(lambda: "You would" in words(card), timeout=120_000)
    assert saved(player).kept < before.kept


def test_a_score_that_the_answers_no_longer_bear_out_is_not_shown(player):
    Readiness("2026-03-01", "", player.context.settings.table.id, METHOD, kept=1, low=1).save(player.context.store)
    card = opened(player)
    assert "You are ready" not in words(card)
    assert "Take the check-out" in buttons(card)


def test_the_parts_unfold_and_lead_to_their_drills_and_to_other_counts(player, qtbot):
    context = player.context
    context.settings.set_ramp(RAMP)
    fill(context.store, learner(bets=lambda level: min(RAMP.units(level), 4)))
    score = work_out(context.store, context.settings.table, FEW_ROUNDS)
    score.save(context.store)
    card = opened(player)
    qtbot.waitUntil(lambda: "Drill it: Betting $80 from +5" in buttons(card))
    assert "✗ Leaking" in words(card)
    assert "Drill it: Taking insurance" not in buttons(card)
    buttons(card)[f"Show all {len(score.parts)} parts"].click()
    assert {f"Drill it: {part.what}" for part in score.parts} < set(buttons(card))

    buttons(card)["Would another count earn me more?"].click()
    compare = player.window.page(Page.LAB).tab(CompareTab)
    qtbot.waitUntil(lambda: len(compare.own_rows.rows) == 4 and "…" not in words(compare.own_rows), timeout=120_000)
    assert compare.own_rows.rows[0].cells[2] == f"{score.kept:.0%}"

    buttons(opened(player))[f"Show all {len(score.parts)} parts"].click()
    buttons(card)["Drill it: Taking insurance"].click()
    qtbot.waitUntil(lambda: hasattr(player.view, "drill"), timeout=30_000)
    assert (player.view.drill.name, player.view.drill.focus) == ("deviations", (INSURANCE_SPOT,))


def test_what_is_unproven_is_counted_where_it_is_not_listed(player):
    store, table = player.context.store, player.context.settings.table
    fill(store, learner())
    score = work_out(store, table, FEW_ROUNDS)
    untested = [part._replace(proof=Proof.UNTESTED, share=0.2) for part in score.parts[:7]]
    replace(score, parts=untested).save(store)
    card = opened(player)
    assert words(card).count("○ Untested") == 3
    assert "4 more parts of your win are untested." in words(card)
