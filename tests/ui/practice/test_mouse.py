"""The practice screen by mouse, and what stands on its felt."""

from dataclasses import replace
from itertools import combinations

import pytest
from PySide6.QtCore import QPoint, QRect, Qt

from tests.drills.seeing import flashed, hi_lo, own_hands
from trainer.drills.picture import Matchup, RampSteps, Wager
from trainer.drills.registry import DRILLS
from trainer.drills.script import Show
from trainer.practice import notation
from trainer.ui.glossary.entries import glossary
from trainer.ui.pages import Page

LEFT = Qt.MouseButton.LeftButton
ARROWS = {-1: "left", 0: "down", 1: "right"}


pytestmark = pytest.mark.usefixtures("quick_advantage")


def begin(player, name, **overrides):
    player.window.open_drill(replace(DRILLS[name], overrides=overrides))
    player.click("space")
    player.qtbot.waitUntil(lambda: player.view.run is not None, timeout=30_000)


def use(player, system):
    player.context.settings.set_setup(player.context.settings.setup.with_system(system))


def subject(player):
    return player.view.stage.picture.subject


def given(player):
    return [answer.given for answer in player.context.store.answers()]


def test_a_count_by_the_keypad(player):
    begin(player, "running-count", cards=9)
    count = hi_lo(flashed(player.watch()))
    assert not player.button("enter").isEnabled()
    player.click("7", "backspace", *str(count), "enter")
    assert player.view.bar.feedback.tone == "good"


def test_halves_have_a_key_where_the_system_needs_one(player):
    use(player, "halves")
    begin(player, "running-count", cards=2)
    for keys in (["-", "½"], ["3", "½", "½"]):
        player.watch()
        player.click(*keys, "enter")
    assert given(player) == [-0.5, 3.5]


def test_a_verdict_leaves_with_its_card(player):
    begin(player, "tags")
    first = subject(player).cards
    player.click(ARROWS[hi_lo(first)])
    assert subject(player).answered == first
    assert player.view.run.judged is None
    assert player.view.bar.headline.text() == ""
    assert player.context.store.answers()[0].reason not in player.view.bar.reason.text()
    second = subject(player).cards
    player.click(ARROWS[(hi_lo(second) + 2) % 3 - 1])
    assert (subject(player).cards, player.view.run.judged) == (second, False)
    assert player.view.bar.reason.text() == player.context.store.answers()[1].reason


def test_a_second_click_does_not_dismiss_the_verdict(player):
    begin(player, "index-recall")
    assert isinstance(subject(player), Matchup)
    player.click("9", "9", "enter")
    verdict = player.view.run.step
    player.clock.now += 0.35
    player.qtbot.mouseDClick(player.button("space"), LEFT)
    player.click("9")  # it is disabled, so the click falls through to the felt
    assert player.view.run.step is verdict
    player.click("space")
    assert player.view.run.step is not verdict


def test_at_the_table_nothing_moves_or_overlaps_and_all_fits_the_smallest_window(player):
    player.window.resize(1024, 600)
    player.window.go(Page.TABLE)
    view, places, stages = player.view, {}, set()
    for _ in range(12):
        player.watch()
        player.qtbot.wait(1)
        buttons = player.buttons()
        stages.add(view.stage.size().toTuple())
        for button in buttons:
            assert places.setdefault(button.text(), button.geometry()) == button.geometry()
            assert view.rect().contains(QRect(button.mapTo(view, QPoint()), button.size()))
            assert min(button.width(), button.height()) >= 40
        assert not any(one.geometry().intersects(other.geometry()) for one, other in combinations(buttons, 2))
        step = view.run.step
        player.click(step.keys[1].key) if step.keys else player.type(10)
    assert len(stages) == 1
    assert player.window.size().toTuple() == (1024, 600)
    assert not places["Deal"].intersects(places["Double for less"])


def test_one_click_places_a_bet_of_the_ramp(player):
    begin(player, "bets")
    assert [each.text() for each in player.buttons()] == ["Bet $10", "Bet $20", "Bet $60", "Bet $80", "Bet"]
    player.click("bet 60")
    assert given(player) == [60]


def test_each_play_has_its_colour_in_the_chart(player):
    begin(player, "basic")
    for key in ("H", "S"):
        face = player.button(key).grab().toImage()
        assert face.pixelColor(12, face.height() // 2).name() == notation.fill(key)


def test_a_wrong_bet_shows_the_ramp_and_its_price_arrives_even_late(player):
    begin(player, "bets")
    player.press("5")
    assert subject(player) == Wager(5)
    player.click("enter")
    ramp = subject(player)
    assert isinstance(ramp, RampSteps)
    assert ramp.steps[ramp.called_for][-1] == player.context.store.answers()[0].expected
    player.click("space")
    player.qtbot.waitUntil(lambda: not player.view.prices.busy, timeout=30_000)
    assert player.view.bar.reason.text().startswith("The price of your last mistake")


@pytest.mark.parametrize("form", ["true", "parts", "tray"])
def test_bets_never_speaks_of_a_true_count_that_the_system_lacks(player, form):
    use(player, "ko")
    begin(player, "bets", count_as=form)
    said = [player.view.stage.accessibleDescription(), player.view.bar.reason.text()]
    player.type(7)
    said += [player.view.stage.accessibleDescription(), player.view.bar.reason.text()]
    assert "true count" not in " ".join(said).lower()


def test_the_countdown_clock_runs_and_a_term_stops_it(player):
    begin(player, "countdown")
    player.click("space")
    player.view.stage.repaint()
    player.click("space")
    player.clock.now += 2
    player.view.tick()
    assert player.view.bar.clock.text() == "2.4 s"
    player.view.bar.reason.linkActivated.emit(next(iter(glossary().entries)))
    player.clock.now += 60
    assert player.view.run.paused
    assert player.view.run.clock_face == "2.4 s"


def test_the_ready_signal_lasts_from_the_frame_that_shows_it(player):
    begin(player, "running-count")
    run = player.view.run
    player.clock.now += 0.3
    player.view.stage.repaint()
    assert isinstance(run.step, Show)
    assert run.time_left() == pytest.approx(run.step.ms / 1000)


def test_two_hands_are_bet_by_mouse_and_a_round_is_sat_out(player):
    player.window.go(Page.TABLE)
    player.set(player.view.drill, grade_bets=False)
    player.view.enter()
    player.watch()
    player.click("up", "up", "right")
    assert player.view.bar.entry.text() == "2 × 30"
    player.click("space")
    assert [hand.bet for hand in own_hands(player.watch()[-1])] == [30, 30]
    while not player.view.run.waits_for_bet:
        player.click(player.view.run.step.keys[1].key)
        player.watch()
    player.click("O")
    player.watch()
    assert [each.offer.key for each in player.buttons() if each.isEnabled()] == ["L", "space"]
    player.click("space")
    assert player.view.bar.entry.text() == "2 × 30"
