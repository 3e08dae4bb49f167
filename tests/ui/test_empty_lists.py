"""Keys and clicks where there is nothing to choose. pytest-qt fails a test when a slot raises."""

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QWidget

from tests.history.answers import answer, play
from tests.practice.played import played
from tests.support import FakeClock
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.practice.result.screen import ResultScreen
from trainer.ui.progress.page import ProgressPage
from trainer.ui.progress.past_runs import PastRunsView
from trainer.ui.progress.replay import Replay

MOVES = [getattr(Qt.Key, f"Key_{name}") for name in ("Right", "Down", "End", "PageDown", "Left", "Up", "Home")]
RESULT_MOVES = ("right", "left", "down", "up")


@pytest.fixture
def context(tmp_path):
    with Store(tmp_path) as store:
        made = Context.of(store, 7)
        made.runs.clock = FakeClock()
        yield made


def shown(qtbot, widget):
    qtbot.addWidget(widget)
    widget.resize(870, 600)
    widget.show()
    return widget


def try_everything(qtbot, screen):
    for widget in screen.findChildren(QWidget):
        if widget.isVisible() and widget.focusPolicy() != Qt.FocusPolicy.NoFocus:
            for key in MOVES:
                qtbot.keyClick(widget, key)
    for view in screen.findChildren(QAbstractItemView):
        if view.isVisible():
            for modifier in (Qt.KeyboardModifier.NoModifier, Qt.KeyboardModifier.ControlModifier):
                qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, modifier)
            qtbot.keyClick(view, Qt.Key.Key_Return)


def test_a_replay_of_nothing_has_no_steps(qtbot):
    replay = shown(qtbot, Replay())
    replay.step(1)
    replay.show_verdict()
    assert replay.place.value() == 0
    assert not replay.next.isVisible()


@pytest.mark.parametrize("earlier_mistakes", [(), (0,)])
def test_the_result_of_a_perfect_run_has_nothing_to_step_through(qtbot, context, earlier_mistakes):
    screen = shown(qtbot, ResultScreen(context))
    for wrong in (earlier_mistakes, ()):
        screen.show_run(played(context.store, "basic", wrong, length=2).run)
        qtbot.waitUntil(lambda: screen.front.card.news is not None)
        context.runs.clock.now += 2
        assert screen.press("M") == bool(wrong)
        assert [screen.press(key) for key in RESULT_MOVES] == [bool(wrong)] * len(RESULT_MOVES)
        assert bool(screen.mistakes.replay.frames) == bool(wrong)


def test_a_perfect_run_in_progress_has_nothing_to_step_through(qtbot, context):
    for wrong in ((), (0,), ()):
        played(context.store, "basic", wrong, length=2)
    tab = shown(qtbot, PastRunsView(context.store, tuple))
    tab.refresh()
    replays = []
    for row in range(3):
        tab.runs.setCurrentRow(row)
        for each in (tab.runs, tab.mistakes):
            qtbot.keyClick(each, Qt.Key.Key_Right)
        replays.append(bool(tab.replay.frames))
    assert sorted(replays) == [False, False, True]


@pytest.mark.parametrize(
    "entry",
    [Entry(answer()), Entry(answer(aided=True)), Entry(answer(correct=None)), play(correct=True), play()],
    ids=["right", "aided", "ungraded", "play", "miss"],
)
def test_every_tab_of_progress_takes_keys_and_clicks_after_one_answer(qtbot, context, entry):
    context.store.add_all([entry])
    page = shown(qtbot, ProgressPage(context))
    page.enter()
    for place in range(page.tabs.count()):
        page.tabs.setCurrentIndex(place)
        qtbot.waitUntil(lambda: not any(each.busy for each in page.findChildren(Jobs)), timeout=30000)
        try_everything(qtbot, page.tabs.widget(place))
