from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import QRect

from tests.drills.conftest import short_check_outs  # noqa: F401
from tests.drills.screen_players import setup_of
from tests.practice.played import played
from tests.support import FakeClock
from trainer.counting.plan import Bet, CoverRule
from trainer.drills.judgement import Judgement
from trainer.drills.registry import DRILLS
from trainer.drills.table.play import TABLE
from trainer.history.run_notes import note_of
from trainer.history.store import Store
from trainer.pit.cover import Lifetimes, Rounds
from trainer.pricing.price import Hourly
from trainer.ui.context import Context
from trainer.ui.pit.dialog import PitDialog
from trainer.ui.practice.result.screen import ResultScreen
from trainer.ui.progress.past_runs import PastRunsTab


@pytest.fixture
def context(tmp_path):
    with Store(tmp_path) as store:
        made = Context.of(store, 7)
        made.runs.clock = FakeClock()
        yield made


@pytest.fixture
def show(qtbot, context):
    def shown(drill, wrong=(), onward="", **how):
        screen = ResultScreen(context)
        qtbot.addWidget(screen)
        screen.resize(840, 550)
        screen.show_run(played(context.store, drill, wrong, **how).run, onward)
        screen.show()
        qtbot.waitUntil(lambda: not screen.summary.jobs.busy)
        context.runs.clock.now += 2
        return screen

    return shown


def test_a_run_is_shown_against_the_earlier_ones(show):
    show("tags", range(5), length=10)
    screen = show("tags", length=10)
    assert screen.summary.score.bars.shares == [0.5, 1]
    assert "50%" in screen.summary.score.best.text()
    assert not screen.mistakes.isVisible()


def test_the_arrows_choose_a_mistake_and_step_through_it(show):
    screen = show("basic", (0, 2), length=3)
    replay = screen.mistakes.replay
    screen.press("down")
    missed = screen.result.answers[2]
    assert replay.stage.picture.subject.hand == missed.asked.cards
    assert missed.reason in replay.caption.text()
    screen.press("left")
    assert missed.reason not in replay.caption.text()


def test_the_next_step_opens_a_drill_of_the_missed_hands(show, qtbot, context):
    screen = show("basic", (0, 2), length=3)
    with qtbot.waitSignal(context.navigator.drill_wanted) as wanted:
        screen.buttons["N"].click()
    assert len(wanted.args[0].focus) == 2


@pytest.mark.parametrize(("wrong", "signal"), [((), "went_on"), ((0,), "again")])
def test_space_goes_on_only_after_a_pass(show, qtbot, wrong, signal):
    screen = show(replace(DRILLS["tags"], pass_mark=1), wrong, "Continue", length=2)
    with qtbot.waitSignal(getattr(screen, signal), timeout=100):
        assert screen.press("space")
    assert not screen.press("7")


def test_a_key_meant_for_the_last_question_does_not_skip_the_result(show, qtbot, context):
    screen = show("tags", length=1)
    screen.show_run(played(context.store, "tags", length=1).run)
    with qtbot.assertNotEmitted(screen.again):
        screen.press("space")


def test_a_price_that_comes_late_is_shown(show, qtbot):
    screen = show("basic", (0,), length=1)
    run = screen.result.run
    run.priced(run.unpriced[0], 12.3)
    qtbot.waitUntil(lambda: "12.3%" in screen.mistakes.replay.caption.text())
    assert "12.3%" in screen.summary.details.text()


def test_a_failed_check_out_lists_its_mistakes_and_progress_has_its_result(show, qtbot, context):
    screen = show("check-out", (1, 3), setup=setup_of("single-deck"), length=1)
    assert screen.mistakes.list.count() == 2
    assert screen.buttons["P"].isVisible()
    assert note_of(context.store, screen.result.run.id).judgement is Judgement.FAILED
    tab = PastRunsTab(context.store)
    qtbot.addWidget(tab)
    tab.refresh()
    assert Judgement.FAILED.label in tab.runs.item(0).text()


def test_the_mouse_can_leave(show, qtbot):
    screen = show("tags", length=1)
    with qtbot.waitSignal(screen.left, timeout=100):
        screen.back.click()


def test_the_pits_review_opens_after_a_sitting_and_its_work_stops_with_it(show, qtbot, monkeypatch):
    cost = dict.fromkeys(CoverRule, Hourly(2.5, 0.25))
    life = Lifetimes(Rounds(60, 3), dict.fromkeys(CoverRule, Rounds(20, 4)))
    monkeypatch.setattr("trainer.ui.pit.cover.cover_costs", lambda game, price: cost)
    monkeypatch.setattr("trainer.ui.pit.cover.lifetimes", lambda *_: iter([life]))
    assert not show("tags", length=1).press("C")
    screen = show(TABLE, length=3)
    assert screen.buttons["C"].isVisible()
    assert screen.press("C")
    dialog = screen.findChild(PitDialog)
    assert dialog.plot.dots.total() == 3
    assert not dialog.grab().isNull()
    qtbot.waitUntil(lambda: dialog.cover.rules.rows[0].cells == ["$2.50 ± $0.25", "+20 ± 4"])
    dialog.reject()
    assert not dialog.cover.work.jobs.busy


def test_a_score_that_leaves_out_help_says_so(show, context):
    screen = show("tags", (1, 2), length=3)
    assert screen.summary.score.title.text() == "Right answers"
    run = played(context.store, "tags", (1, 2), length=3).run
    run.score.answers[0] = replace(run.score.answers[0], aided=True)
    screen.show_run(run)
    assert screen.summary.sentence.text() == "You got 1 of 3 right. Without help, you got 0 of 2."
    assert (screen.summary.score.title.text(), screen.summary.score.value.text()) == ("Right without help", "0%")


def test_a_cross_on_the_tallest_bar_leaves_the_plots_label_clear(show):
    plot = show(TABLE, length=3).summary.money.plot
    tallest = replace(plot.rows[0], bet=Bet(1, Fraction(500)))
    plot.scale_to([tallest], setup_of("shoe-s17").system)
    pictures = []
    for wrong in (False, True):
        plot.display([replace(tallest, marked_wrong=wrong)] * 16)
        pictures.append(plot.grab().toImage())
    plain, crossed = pictures
    lines = [QRect(60, y, plot.width() - 60, 1) for y in range(plot.height())]
    top_of_cross = next(line for line in lines if plain.copy(line) != crossed.copy(line))
    assert len({plain.pixel(x, top_of_cross.y()) for x in range(60, plot.width())}) == 1
