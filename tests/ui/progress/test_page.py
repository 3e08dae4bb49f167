import subprocess
import sys
from datetime import datetime

import pytest
from PySide6.QtCore import QDate, QPoint, Qt
from PySide6.QtWidgets import QScrollArea

from tests.history.answers import SETUP, answer, play
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.progress.filters import BETWEEN
from trainer.ui.progress.page import ProgressPage
from trainer.ui.theme import DARK, LIGHT, apply_theme


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


@pytest.fixture
def show(qtbot, store):
    page = ProgressPage(Context.of(store))
    qtbot.addWidget(page)
    page.resize(870, 600)
    page.show()

    def show(*answers, tab="over_time"):
        store.add_all(each if isinstance(each, Entry) else Entry(each) for each in answers)
        page.tabs.setCurrentWidget(getattr(page, tab))
        page.enter()
        qtbot.waitUntil(lambda: not page.jobs.busy and not page.readiness.card.reading.busy, timeout=30000)
        qtbot.wait(1)
        return page

    return show


def test_importing_the_page_does_not_import_the_plots():
    code = "import sys, trainer.ui.progress.page; sys.exit(bool({'numpy', 'pyqtgraph'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_the_empty_page_says_what_to_do_until_the_first_answer(show):
    page = show()
    assert page.blank.advice.isVisible()
    assert "Drills" in page.blank.advice.text()
    show(answer(time=datetime.now().astimezone()))
    assert not page.blank.advice.isVisible()
    assert page.over_time.plots is None  # one dot is no line
    assert page.over_time.headlines.accuracy.value.text() == "1 of 1"
    assert page.over_time.headlines.streak.value.text() == "1 day"


def test_aided_and_ungraded_answers_are_kept_out_of_accuracy(show):
    page = show(answer(0), answer(1, correct=False), answer(2, aided=True), answer(3, correct=None))
    assert page.over_time.headlines.accuracy.value.text() == "1 of 2"
    assert page.over_time.headlines.answers.note.text() == "2 not scored"


def test_answers_with_nothing_to_plot(show):
    page = show(answer(0, aided=True))
    assert page.over_time.blank.isVisible()
    show(answer(1, correct=None, paused=True), answer(day=1, correct=None, paused=True)).grab()
    assert page.over_time.plots.accuracy.lines[0].points == {}


def test_the_first_evening_is_plotted_by_run_and_read_by_keys_or_pointer(show, qtbot):
    page = show(*(answer(n, run_id=str(n // 2), correct=n > 0, response_ms=2000 >> n // 2) for n in range(4)))
    plots = page.over_time.plots
    assert plots.accuracy.lines[0].points == {1: 50, 2: 100}
    assert plots.speed.lines[1].points == pytest.approx({1: 2, 2: 1}, rel=0.02)
    assert "2 of 2 right" in plots.reading.text()
    qtbot.keyClick(plots.accuracy, Qt.Key.Key_Left)
    assert "1 of 2 right" in plots.reading.text()
    qtbot.mouseMove(plots.speed.viewport(), QPoint(plots.speed.width() - 20, 50))
    qtbot.waitUntil(lambda: "2 of 2 right" in plots.reading.text())


def test_over_time_opens_on_the_drill_with_most_days_and_keeps_the_users_choice(show, qtbot):
    page = show(
        answer(0, day=-2),
        answer(0, day=-1),
        answer(0, drill="table", skill="play"),
        answer(1, drill="table", skill="tray", correct=False),
        answer(2, drill="table", skill="play"),
    )
    assert page.over_time.drill.currentData() == "running-count"
    assert not page.over_time.skill.isVisible()
    qtbot.keyClick(page.over_time.drill, Qt.Key.Key_Up)
    assert page.over_time.headlines.accuracy.value.text() == "2 of 3"
    qtbot.keyClick(page.over_time.skill, Qt.Key.Key_End)
    assert show(answer(3, drill="my_own:drill")).over_time.headlines.accuracy.value.text() == "0 of 1"
    assert page.over_time.drill.findText("My own drill") > 0
    qtbot.keyClick(page.filters.period, Qt.Key.Key_Down)
    assert page.over_time.headlines.answers.value.text() == "0"


def test_months_fit_a_small_window_and_follow_the_theme(show, qtbot, qapp):
    page = show(*(answer(day=day) for day in range(80)))
    assert len(page.over_time.plots.accuracy.lines[0].points) == 80
    for mode, colors in (("dark", DARK), ("light", LIGHT)):
        apply_theme(qapp, mode)
        qtbot.wait(10)
        assert page.over_time.plots.speed.backgroundBrush().color().name() == colors.surface
    area = page.findChild(QScrollArea)
    assert area.verticalScrollBar().maximum() == area.horizontalScrollBar().maximum() == 0


def test_a_history_that_cannot_be_read_is_explained(show, store):
    page = show(answer())
    store.close()
    page.enter()
    assert page.blank.advice.isVisible()
    assert "Cannot read the history" in page.blank.advice.text()


def test_every_tab_fits_a_small_window_and_explains_an_empty_filter(show, qtbot):
    counts = [answer(day=day, question={"pace_ms": 500 + 100 * day}, correct=False) for day in (1, 2)]
    page = show(play(0, cost=5), *counts)
    area = page.findChild(QScrollArea)
    for period in (0, 1):
        page.filters.period.setCurrentIndex(period)
        for tab in range(page.tabs.count()):
            page.tabs.setCurrentIndex(tab)
            qtbot.wait(1)
            page.grab()
            assert page.tabs.currentWidget().blank.isVisible() == (period and page.tabs.currentWidget().filtered)
            assert area.verticalScrollBar().maximum() == area.horizontalScrollBar().maximum() == 0


def test_filters_by_system_rules_and_dates(show):
    seated, single = SETUP | {"rules": {"decks": 6, "seat": 2}}, SETUP | {"rules": {"decks": 1}}
    page = show(answer(0), answer(1, setup=seated), answer(2, day=5, setup=single), answer(3, day=5, system="ko"))
    filters, answers = page.filters, page.over_time.headlines.answers.value
    counts = []
    for place in range(filters.rules.count()):
        filters.rules.setCurrentIndex(-place % filters.rules.count())
        counts.append(answers.text())
    assert sorted(counts) == ["1", "3", "4"]  # another seat is the same game
    filters.rules.setCurrentIndex(0)
    filters.system.setCurrentIndex(filters.system.findData("hi-lo"))
    assert answers.text() == "3"
    filters.period.setCurrentIndex(filters.period.findData(BETWEEN))
    filters.since.setDate(QDate(2026, 3, 2))
    filters.until.setDate(QDate(2026, 3, 6))
    assert answers.text() == "1"


def test_a_pace_is_named_only_on_enough_unaided_answers(show):
    paces = [(200, False)] * 3 + [(300, True)] * 12 + [(600, False)] * 10
    page = show(*(answer(n, question={"pace_ms": ms}, aided=aided) for n, (ms, aided) in enumerate(paces)))
    page.tabs.setCurrentWidget(page.pace)
    assert page.pace.verdict.text().endswith("0.6 s a card.")
    assert page.pace.plot.lines[0].points == {0.2: 100, 0.6: 100}


def test_the_costliest_leak_comes_first_and_opens_its_drill(show, qtbot):
    page = show(play(0, cost=1), play(1, cost=1), play(2, "hard 11 v 6", 30), play(3, "hard 11 v 6", correct=True))
    page.tabs.setCurrentWidget(page.leaks)
    grid, opened = page.leaks.grid, []
    assert [leak.name.text() for leak in page.leaks.leaks if leak.isVisible()] == ["11 v 6", "16 v T"]
    assert grid.item(*grid.places[Spot("hard", 11, 6)]).text() == "50?"
    page.leaks.measure.setCurrentIndex(1)
    assert grid.item(*grid.places[Spot("hard", 11, 6)]).text() == ".30?"
    page.leaks.navigator.drill_wanted.connect(opened.append)
    qtbot.keyClick(page.leaks.leaks[0].drill, Qt.Key.Key_Return)
    assert opened[0].focus == (Spot("hard", 11, 6),)


def test_bests_and_the_calendar(show, qtbot):
    now = datetime.now().astimezone()
    page = show(answer(time=now, skill="countdown", question={"cards": ["2h"] * 26}, response_ms=14000))
    page.tabs.setCurrentWidget(page.bests)
    assert page.bests.deck.value.text() == "28.0 s"
    assert page.bests.reading.text().endswith(": 1 answer")
    qtbot.keyClick(page.bests.calendar, Qt.Key.Key_Left)
    assert page.bests.reading.text().endswith(": 0 answers")


def test_a_mistake_is_replayed_by_keyboard_and_the_oldest_can_be_reached(show, qtbot):
    page = show(*(answer(day=-day) for day in range(1, 60)), *(answer(n, correct=False, given=n) for n in range(60)))
    tab = page.runs
    page.tabs.setCurrentWidget(tab)
    qtbot.wait(1)
    qtbot.keyClick(tab.mistakes, Qt.Key.Key_Right)
    assert tab.replay.stage.picture.subject.counts == ("+1", "0")
    tab.replay.show_verdict()
    assert "You said +59" in tab.replay.caption.text()
    for each in (tab.mistakes, tab.runs):
        qtbot.keyClick(each, Qt.Key.Key_End)
        assert each.count() == 60
    assert tab.clean.isVisible()


def test_wrong_bets_stand_among_the_leaks_and_open_the_bets_drill(show, qtbot):
    def bet(number, expected, given, cost):
        fields = {"expected": expected, "given": given, "correct": expected == given, "question": {"unit": 10}}
        return play(number, None, cost, skill="bet", **fields)

    page = show(play(0, cost=3), bet(1, 40, 10, 4), bet(2, 40, 20, 3), bet(3, 40, 40, None), bet(4, 20, 80, -5))
    page.tabs.setCurrentWidget(page.leaks)
    rows, opened = [row for row in page.leaks.leaks if row.isVisible()], []
    assert [row.spot for row in rows] == [None, Spot("hard", 16, 10), None]
    assert "2 of 3" in rows[0].figures.text()
    assert "0.07 units" in rows[0].figures.text()
    page.leaks.navigator.drill_wanted.connect(opened.append)
    qtbot.mouseClick(rows[0].drill, Qt.MouseButton.LeftButton)
    assert opened[0].name == "bets"


def test_bets_alone_can_be_shown_by_cost(show):
    page = show(play(0, None, 4, skill="bet", expected=40, given=10, question={"unit": 10}), tab="leaks")
    page.leaks.measure.setCurrentIndex(1)
    assert page.leaks.leaks[0].isVisible()


def test_insurance_is_on_the_heat_map_and_can_be_drilled(show, qtbot):
    page = show(play(0, None, 8, skill="insurance"), play(1, None, skill="insurance", correct=True), tab="leaks")
    grid = page.leaks.grid
    assert grid.item(*grid.places[INSURANCE_SPOT]).text() == "50?"
    with qtbot.waitSignal(page.leaks.navigator.drill_wanted) as wanted:
        page.leaks.chosen.drill.click()
    assert wanted.args[0].name == "deviations"
    assert wanted.args[0].focus == (INSURANCE_SPOT,)


def test_the_overview_fits_needs_no_plots_and_drills_what_it_names(show, qtbot):
    now = datetime.now().astimezone()
    tags = [answer(n, time=now, drill="tags", skill="tag", response_ms=600) for n in range(100)]
    misses = [play(100 + n, "soft 18 v A", 9, time=now, drill="basic") for n in range(12)]
    page = show(*tags, *misses, tab="overview")
    overview = page.overview
    assert page.tabs.indexOf(overview) == 0
    assert not page._can_plot
    assert overview.readiness.text()
    assert overview.area.verticalScrollBar().maximum() == overview.area.horizontalScrollBar().maximum() == 0
    opened = []
    page.leaks.navigator.drill_wanted.connect(opened.append)
    overview.work.click()
    overview.missed_hand.click()
    qtbot.mouseClick(overview.skills.rows[1], Qt.MouseButton.LeftButton)
    overview.skills.drill.click()
    assert [(drill.name, drill.focus) for drill in opened] == [
        ("basic", ()),
        ("basic", (Spot("soft", 18, 1),)),
        ("tags", ()),
    ]
