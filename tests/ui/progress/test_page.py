import subprocess
import sys
from datetime import datetime

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtWidgets import QScrollArea

from tests.storage.answers import answer
from trainer.session.profile import Profile
from trainer.storage.records import Entry
from trainer.storage.store import Store
from trainer.ui.progress.page import ProgressPage
from trainer.ui.theme import DARK, LIGHT, apply_theme


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


@pytest.fixture
def show(qtbot, store):
    page = ProgressPage(Profile(store))
    qtbot.addWidget(page)
    page.resize(820, 700)
    page.show()

    def show(*answers):
        store.add_all(map(Entry, answers))
        page.enter()
        qtbot.wait(1)
        return page

    return show


def test_importing_the_page_does_not_import_the_plots():
    code = "import sys, trainer.ui.progress.page; sys.exit(bool({'numpy', 'pyqtgraph'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_empty_page_says_what_to_do_until_the_first_answer(show):
    page = show()
    assert page.advice.isVisible()
    assert "Drills" in page.advice.text()
    show(answer(time=datetime.now().astimezone()))
    assert not page.advice.isVisible()
    assert page.plots.accuracy.lines[0].points == {1: 100}
    assert page.headlines.streak.value.text() == "1 day"


def test_aided_and_ungraded_answers_are_kept_out_of_accuracy(show):
    page = show(answer(0), answer(1, correct=False), answer(2, aided=True), answer(3, correct=None))
    assert page.headlines.accuracy.value.text() == "50%"
    assert page.headlines.answers.note.text() == "Not scored: 1 aided, 1 ungraded"
    assert page.plots.accuracy.lines[0].points == {1: 50}


def test_answers_with_nothing_to_plot(show):
    page = show(answer(0, aided=True))
    assert "aided" in page.notice.text()
    show(answer(1, correct=None, paused=True)).grab()
    assert page.plots.reading.text().endswith("not graded")


def test_the_first_evening_is_plotted_by_run_and_read_by_keys_or_pointer(show, qtbot):
    page = show(*(answer(n, session=str(n // 2), correct=n > 0, response_ms=2000 >> n // 2) for n in range(4)))
    plots = page.plots
    assert plots.accuracy.lines[0].points == {1: 50, 2: 100}
    assert plots.speed.lines[1].points == pytest.approx({1: 2, 2: 1}, rel=0.02)
    assert "2 of 2 right" in plots.reading.text()
    qtbot.keyClick(plots.accuracy, Qt.Key.Key_Left)
    assert "1 of 2 right" in plots.reading.text()
    qtbot.mouseMove(plots.speed.viewport(), QPoint(plots.speed.width() - 20, 50))
    qtbot.waitUntil(lambda: "2 of 2 right" in plots.reading.text())


def test_filters_work_by_keyboard_and_last_until_another_drill_is_run(show, qtbot):
    page = show(
        answer(0, drill="table", skill="play"),
        answer(1, drill="table", skill="tray", correct=False),
        answer(2),
    )
    assert page.drill.currentText() == "Running count"
    assert not page.skill.isVisible()
    qtbot.keyClick(page.drill, Qt.Key.Key_Up)
    assert page.headlines.accuracy.value.text() == "50%"
    qtbot.keyClick(page.skill, Qt.Key.Key_End)
    assert show().headlines.accuracy.value.text() == "0%"
    assert show(answer(3, drill="true-count")).drill.currentText() == "True count"
    qtbot.keyClick(page.period, Qt.Key.Key_Down)
    assert page.notice.text() == "No answers in this period"


def test_months_fit_a_small_window_and_follow_the_theme(show, qtbot, qapp):
    page = show(*(answer(day=day) for day in range(80)))
    assert len(page.plots.accuracy.lines[0].points) == 80
    for mode, colors in (("dark", DARK), ("light", LIGHT)):
        apply_theme(qapp, mode)
        qtbot.wait(10)
        assert page.plots.speed.backgroundBrush().color().name() == colors.surface
    area = page.findChild(QScrollArea)
    assert area.verticalScrollBar().maximum() == area.horizontalScrollBar().maximum() == 0


def test_a_history_that_cannot_be_read_is_explained(show, store):
    page = show(answer())
    store.close()
    page.enter()
    assert page.advice.isVisible()
    assert "Cannot read the history" in page.advice.text()
