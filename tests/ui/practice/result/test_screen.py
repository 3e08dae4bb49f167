import sqlite3
from dataclasses import replace
from fractions import Fraction
from itertools import combinations
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, QObject, QRect, Qt, QVariantAnimation
from PySide6.QtWidgets import QLabel

from tests.coach.test_contests import play, shoe_counter, tagger
from tests.coach.test_rating_news import moved
from tests.drills.conftest import short_check_outs  # noqa: F401
from tests.drills.screen_players import setup_of
from tests.practice.played import played
from tests.support import FakeClock
from trainer.audio.cues import Effect
from trainer.coach.rating.ladder import read_ladder
from trainer.coach.rating.news import news_of
from trainer.coach.rating.tracks import TAGS
from trainer.counting.plan import Bet, CoverRule
from trainer.drills.judgement import Judgement
from trainer.drills.registry import DRILLS
from trainer.drills.sprints import minute
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.drills.table.play import TABLE
from trainer.history.buffered import BufferedStore
from trainer.history.database import FILE_NAME
from trainer.history.run_notes import note_of
from trainer.history.store import Store
from trainer.pit.cover import Lifetimes, Rounds
from trainer.pricing.price import Hourly
from trainer.ui.context import Context
from trainer.ui.pit.dialog import PitDialog
from trainer.ui.practice.result.screen import ResultScreen
from trainer.ui.sound import Sound


@pytest.fixture
def context(tmp_path):
    with Store(tmp_path) as store:
        made = Context.of(store, 7)
        made.runs.clock = FakeClock()
        yield made


@pytest.fixture
def screen(qtbot, context):
    made = ResultScreen(context)
    qtbot.addWidget(made)
    made.resize(840, 550)
    made.show()
    return made


@pytest.fixture
def show(qtbot, context, screen):
    def shown(drill, wrong=(), onward="", milestone="", **how):
        screen.show_run(played(context.store, drill, wrong, **how).run, onward, milestone)
        qtbot.waitUntil(lambda: not screen.front.card.jobs.busy)
        context.runs.clock.now += 2
        return screen

    return shown


def said_on(screen):
    return " ".join(each.text() for each in screen.findChildren(QLabel) if each.isVisible())


def parts_of(front):
    parts = front.medal, front.headline, front.sentence, front.card, front.advice
    return [each.geometry() for each in parts if each.isVisible()]


def tags_rating(context):
    return read_ladder(context.store, context.settings.setup.system).skills[TAGS]


def test_a_run_shows_how_it_moved_the_rating(show, context):
    show("tags", length=30)
    before = tags_rating(context).points
    card = show("tags", range(8), length=10).front.card
    after = tags_rating(context)
    assert card.rating.rating == after
    assert card.change.text() == f"−{before - after.points}"


def test_nothing_moves_when_the_rating_arrives(screen, qtbot, context):
    screen.show_run(played(context.store, "tags", length=40).run)
    screen.layout().activate()
    before = parts_of(screen.front)
    assert screen.front.card.news is None
    qtbot.waitUntil(lambda: screen.front.card.news is not None)
    screen.front.arrange()
    assert screen.front.card.new_rank.isVisible()
    assert parts_of(screen.front) == before


def test_the_rating_waits_for_answers_that_could_not_be_written(qtbot, tmp_path):
    with BufferedStore(tmp_path) as store:
        context = Context.of(store, 7)
        context.runs.clock = FakeClock()
        screen = ResultScreen(context)
        qtbot.addWidget(screen)
        run = play(context, minute.TAGS, tagger, stop_after=5)
        other_window = sqlite3.connect(tmp_path / FILE_NAME)
        other_window.execute("BEGIN IMMEDIATE")
        context.runs.clock.now += 1
        run.press(run.step.keys[0].key)
        run.finish()
        screen.show_run(run)
        card = screen.front.card
        assert "once these answers have been saved" in card.message.text()
        assert not card.jobs.busy
        other_window.close()
        store.flush()
        qtbot.waitUntil(lambda: card.news is not None)
        assert card.news.rating.answers == 6


@pytest.mark.parametrize("size", [(840, 550), (3650, 2160)])
def test_the_longest_news_of_a_rating_fits_its_card(show, size):
    screen = show("tags", length=2)
    screen.resize(*size)
    card = screen.front.card
    card.new_rank.setText("New overall rank: Learner")
    card.note.setText(news_of(moved(tags=(2300, 2310))).note)
    card.body.activate()
    room = card.body.contentsRect().width()
    assert max(card.new_rank.sizeHint().width(), card.note.sizeHint().width()) <= room


def test_a_run_with_nothing_to_rate_has_no_rating(show):
    assert show("tags", length=2).front.card.isVisible()
    assert not show(replace(DRILLS["tags"], aided=True), length=2).front.card.isVisible()


def test_a_new_rank_is_celebrated_unless_a_test_was_failed(show):
    front = show(replace(DRILLS["tags"], pass_mark=1), (0,), length=40).front
    assert front.card.new_rank.isVisible()
    assert not front.medal.is_celebrating
    assert show("basic", length=40).front.medal.is_celebrating
    assert not show("basic", length=1).front.medal.is_celebrating


@pytest.mark.parametrize("motion", [False, True])
def test_a_milestone_is_the_headline_and_is_celebrated_once(screen, context, monkeypatch, motion):
    heard, spoken = [], []
    monkeypatch.setattr(Sound, "player", SimpleNamespace(play=heard.append))
    monkeypatch.setattr("trainer.ui.practice.result.screen.announce", lambda _, text: text and spoken.append(text))
    context.settings.set_appearance(replace(context.settings.appearance, motion=motion))
    screen.hide()
    screen.show_score("Cards and totals", 5, 6, 4, "Next lesson", "You finished unit 1: The game.")
    assert not spoken
    for _ in range(2):
        screen.hide()
        screen.show()
    assert spoken == ["You finished unit 1: The game. 5 of 6."]
    assert heard == [Effect.CHIPS]
    assert screen.front.medal.is_celebrating
    animations = screen.front.medal.findChildren(QVariantAnimation)
    assert any(each.state() is QVariantAnimation.State.Running for each in animations) == motion


@pytest.mark.parametrize(("passed", "signal"), [(True, "went_on"), (False, "again")])
def test_a_test_of_choices_keeps_nothing_of_the_run_before_it(show, qtbot, context, passed, signal):
    screen = show(TABLE, (0,), length=2)
    screen.press("M")
    screen.show_score("Cards and totals", 4, 6, 4 if passed else 5, "Go on")
    context.runs.clock.now += 2
    assert said_on(screen) == f"Cards and totals {'Passed' if passed else 'Not passed You need 5 right to pass.'}"
    assert not any(screen.press(key) for key in "MDC")
    with qtbot.waitSignal(getattr(screen, signal), timeout=100):
        screen.press("space")


def test_a_sprint_shows_its_points_once(screen, context):
    play(context, minute.TAGS, tagger, seconds=5.9)
    screen.show_run(play(context, minute.TAGS, tagger, seconds=2.9))
    assert screen.front.medal.lead.spoken == "A perfect run. 20 points. That is a new best, up from 10."
    assert "20" not in said_on(screen)


def test_the_daily_shoe_leads_to_a_drill_and_not_to_a_second_try(screen, context):
    screen.show_run(play(context, DAILY_SHOE, shoe_counter()))
    assert screen.front.medal.lead.unit == "of 10"
    assert screen.buttons["N"].property("role") == "primary"


def test_mistakes_and_money_are_one_key_or_click_behind_the_front(show, qtbot):
    screen = show(TABLE, (0,), length=3)
    assert "$" not in said_on(screen).replace(screen.front.advice.text(), "")
    screen.press("M")
    assert screen.mistakes.replay.isVisible()
    assert not screen.mistakes.list.isVisible()
    qtbot.mouseClick(screen.buttons["D"], Qt.MouseButton.LeftButton)
    assert screen.details.money.isVisible()
    assert [screen.buttons[key].isChecked() for key in "MD"] == [False, True]
    with qtbot.assertNotEmitted(screen.left):
        screen.back.click()
    assert screen.front.isVisible()


@pytest.mark.parametrize("size", [(640, 400), (840, 550), (1180, 768), (3650, 2160)])
@pytest.mark.parametrize("milestone", ["", "You finished unit 4: Turn the running count into a true count."])
def test_the_front_fits_without_scrolling(show, size, milestone):
    screen = show("basic", (0, 1, 2), milestone=milestone, length=10)
    screen.resize(*size)
    screen.layout().activate()
    parts = parts_of(screen.front)
    assert len(parts) == 5
    assert all(screen.front.rect().contains(each) for each in parts)
    assert not any(one.intersects(other) for one, other in combinations(parts, 2))


def test_the_arrows_choose_a_mistake_and_step_through_it(show):
    screen = show("basic", (0, 2), length=3)
    replay = screen.mistakes.replay
    screen.press("M")
    screen.press("down")
    missed = screen.result.answers[2]
    assert replay.stage.picture.subject.hand == missed.asked.cards
    assert missed.reason in replay.caption.text()
    show("running-count", (0,), length=1).press("M")
    screen.press("left")
    assert replay.caption.text().startswith("Card ")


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


def test_a_failed_check_out_says_why_and_keeps_its_verdict(show, context):
    screen = show("check-out", (1, 3), setup=setup_of("single-deck"), length=1)
    assert screen.front.headline.text() == Judgement.FAILED.label
    assert f"✗ {screen.front.sentence.text()}" in screen.result.run.report.lines
    assert screen.mistakes.list.count() == 2
    screen.press("D")
    assert all(line in said_on(screen) for line in screen.result.run.report.lines)
    assert screen.buttons["P"].isVisible()
    assert note_of(context.store, screen.result.run.id).judgement is Judgement.FAILED


def test_no_part_of_it_flashes_up_as_a_window(qapp, qtbot, context):
    class Watcher(QObject):
        def eventFilter(self, watched, event):
            if event.type() == QEvent.Type.Show and watched.isWidgetType() and watched.isWindow():
                flashed.append(watched)
            return False

    flashed, watcher, run = [], Watcher(), played(context.store, TABLE, (0, 1), length=2).run
    qapp.installEventFilter(watcher)
    screen = ResultScreen(context)
    screen.show_run(run)
    qapp.removeEventFilter(watcher)
    qtbot.addWidget(screen)
    assert flashed == []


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
    screen.press("D")
    assert screen.buttons["C"].isVisible()
    assert screen.press("C")
    dialog = screen.findChild(PitDialog)
    assert dialog.plot.dots.total() == 3
    assert not dialog.grab().isNull()
    qtbot.waitUntil(lambda: dialog.cover.rules.rows[0].cells == ["$2.50 ± $0.25", "+20 ± 4"], timeout=60_000)
    dialog.reject()
    assert not dialog.cover.work.jobs.busy


def test_a_cross_on_the_tallest_bar_leaves_the_plots_label_clear(show):
    screen = show(TABLE, length=3)
    screen.press("D")
    plot = screen.details.money.plot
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
