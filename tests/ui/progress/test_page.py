import subprocess
import sys
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QApplication, QScrollArea

from tests.history.answers import answer, play
from tests.practice.played import played
from trainer.coach.rating import tracks
from trainer.coach.rating.ladder import ladder_over_time
from trainer.coach.rating.ranks import START
from trainer.coach.today import to_work_on
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.drills.judgement import Judgement
from trainer.drills.registry import DRILLS
from trainer.history.records import Entry
from trainer.history.run_notes import RunNote, save_note
from trainer.ui.jobs import Jobs
from trainer.ui.pages import Page
from trainer.ui.theme import apply_theme
from trainer.ui.window import SMALLEST

RATING, MISTAKES, READINESS = range(3)
LEFT = Qt.MouseButton.LeftButton
SIXTEEN, ELEVEN = Spot("hard", 16, 10), Spot("hard", 11, 6)


def settle(player):
    page = player.window.page(Page.PROGRESS)
    player.qtbot.waitUntil(lambda: not any(each.busy for each in page.findChildren(Jobs)), timeout=30_000)
    player.qtbot.wait(20)
    return page


@pytest.fixture
def show(player):
    def show(*answers, tab=RATING):
        player.context.store.add_all(each if isinstance(each, Entry) else Entry(each) for each in answers)
        player.window.go(Page.PROGRESS)
        player.window.page(Page.PROGRESS).tabs.setCurrentIndex(tab)
        return settle(player)

    return show


def tags(day, **changes):
    """A good run of forty cards."""
    cards = [("2h", 1), ("3h", 1), ("4h", 1), ("7h", 0), ("8h", 0), ("9h", 0), ("Th", -1), ("Kh", -1)] * 5
    return [
        answer(n, day, drill="tags", skill="tag", question={"cards": [card]}, expected=tag, given=tag, **changes)
        for n, (card, tag) in enumerate(cards)
    ]


def test_the_page_needs_neither_numpy_nor_the_plotting_library():
    code = "import sys, trainer.ui.progress.page; sys.exit(bool({'numpy', 'pyqtgraph'} & set(sys.modules)))"
    assert subprocess.run([sys.executable, "-c", code]).returncode == 0


def test_a_new_user_sees_the_ladder_and_can_start_the_first_lesson_from_it(show, player):
    page = show()
    on_show = filter(page.tabs.isTabVisible, range(page.tabs.count()))
    assert list(map(page.tabs.tabText, on_show)) == ["Rating", "Mistakes", "Readiness"]
    assert (page.rating.plot.isVisible(), page.rating.plot.points) == (True, [START])
    assert page.systems.isHidden()
    assert player.window.isActiveWindow()  # no stray window has opened
    player.qtbot.mouseClick(page.rating.start, LEFT)
    player.qtbot.waitUntil(lambda: player.window.page(Page.TODAY).plan_player is not None, timeout=30_000)
    assert player.window.current is Page.TODAY


def test_the_chosen_rating_is_plotted_and_read_by_keys_or_pointer(show, player, qtbot):
    tab = show(answer(99, -2), *tags(0), *tags(1), *tags(5)).rating
    days = ladder_over_time(player.context.store, player.context.settings.setup.system)
    assert tab.plot.points == [START, *(ladder.overall.points for _, ladder in days)]
    assert tab.skills.rows[None].view.rating == days[-1][1].overall

    tab.skills.rows[None].setFocus()
    player.press(Qt.Key.Key_Down)
    points = [ladder.skills[tracks.TAGS].points for _, ladder in days[1:]]
    assert tab.plot.points == [START, *points] == sorted({START, *points})
    assert "120 of your last 120 right" in tab.about.text()
    player.press(Qt.Key.Key_Tab)
    player.press(Qt.Key.Key_Left)
    assert tab.plot.reading.startswith("2 Mar")
    assert tab.plot.reading.endswith(f": {points[1]}")
    qtbot.mouseMove(tab.plot, tab.plot.dots()[1].toPoint())
    qtbot.waitUntil(lambda: tab.plot.reading.endswith(f": {points[0]}"))

    qtbot.mouseClick(tab.skills.rows[tracks.BETS], LEFT)
    assert (tab.heading.text(), tab.plot.points) == ("Bets", [START])


def test_what_to_work_on_is_the_plans_own_item(show, player):
    tab = show(*tags(0), *(play(50 + n, drill="basic") for n in range(40))).rating
    item = to_work_on(player.context.store, player.context.settings.table)
    assert item.title in tab.work_title.text()
    with player.qtbot.waitSignal(player.context.navigator.item_wanted) as wanted:
        tab.start.click()
    assert wanted.args == [item]


@pytest.mark.parametrize(("system", "has_true_count"), [("ko", False), ("own:<b>Gone", True)])
def test_another_systems_history_is_one_choice_away(show, player, system, has_true_count):
    page = show(*tags(0, system=system), play(50, system=system), answer(60))
    player.qtbot.mouseClick(page.rating.skills.rows[tracks.TRAY], LEFT)
    assert not page.rating.skills.rows[tracks.TAGS].view.rating.is_rated
    player.qtbot.keyClick(page.systems, Qt.Key.Key_Down)
    settle(player)
    assert page.rating.skills.rows[tracks.TAGS].view.rating.answers == 40
    assert page.rating.skills.rows[tracks.TRAY].isVisible() == has_true_count
    assert page.rating.work.isHidden()  # the plan is for the system in use
    page.tabs.setCurrentIndex(MISTAKES)
    assert settle(player).mistakes.chart.missed == {SIXTEEN: 1}
    page.mistakes.see_runs.click()
    assert page.mistakes.runs.runs.count() == 2
    page.show_readiness()
    assert page.systems.isHidden()


def test_a_history_that_cannot_be_read_is_explained(show, player):
    tab = show(answer()).rating
    player.context.store.query("ALTER TABLE runs RENAME TO elsewhere")
    show()
    player.context.store.query("ALTER TABLE elsewhere RENAME TO runs")
    assert not tab.content.isVisible()
    assert "it is damaged" in tab.blank.advice.text()


def test_the_costliest_mistake_comes_first_and_opens_its_drill(show, player):
    tab = show(play(0, cost=1), play(1, cost=1), play(2, "hard 11 v 6", 30), tab=MISTAKES).mistakes
    assert [row.name.text() for row in tab.rows if row.isVisible()] == ["Hard 11 against 6", "Hard 16 against 10"]
    with player.qtbot.waitSignal(player.context.navigator.drill_wanted) as wanted:
        player.qtbot.keyClick(tab.rows[0].drill, Qt.Key.Key_Return)
    assert wanted.args[0].focus == (ELEVEN,)


def test_a_wrong_bet_opens_a_run_about_that_bet(show, player):
    tab = show(play(0, None, 4, skill="bet", expected=40, given=10, question={"unit": 10}), tab=MISTAKES).mistakes
    assert (tab.rows[0].name.text(), tab.chosen.isVisible()) == ("When to bet $40", False)
    player.qtbot.mouseClick(tab.rows[0].drill, LEFT)
    player.qtbot.waitUntil(lambda: hasattr(player.view, "drill"), timeout=30_000)
    assert (player.view.drill.name, player.view.drill.script.topics[0].amount) == ("bets", 40)


def test_the_arrows_go_round_the_missed_hands_and_a_click_reads_any_hand(show, qtbot):
    seldom = Spot("soft", 21, 6)
    misses = play(0), play(1, "hard 11 v 6", 9), play(2, "soft 21 v 6"), play(3, None, skill="insurance")
    tab = show(*misses, play(4, "hard 12 v 2", correct=True), tab=MISTAKES).mistakes
    visited = []
    for _ in range(4):
        qtbot.keyClick(tab.chart, Qt.Key.Key_Right)
        visited.append(tab.chosen.leak.spot)
    assert visited == [SIXTEEN, seldom, INSURANCE_SPOT, ELEVEN]
    qtbot.mouseClick(tab.chart, LEFT, pos=tab.chart.cells()[Spot("hard", 12, 2)].center().toPoint())
    assert (tab.chosen.name.text(), tab.chosen.figures.text()) == ("Hard 12 against 2", "You got 1 of 1 right.")


def test_no_two_cells_of_the_chart_overlap_when_every_odd_row_is_shown(show):
    misses = play(0, "hard 21 v A"), play(1, "soft 12 v 2"), play(2, None, skill="insurance")
    chart = show(*misses, tab=MISTAKES).mistakes.chart
    cells = list(chart.cells().values())
    assert all(sum(other.contains(cell.center()) for other in cells) == 1 for cell in cells)
    assert all(chart.rect().contains(cell.center().toPoint()) for cell in cells)


def test_past_runs_say_what_was_passed_and_escape_leads_back(show, player):
    player.window.resize(SMALLEST)
    run = played(player.context.store, "basic", (0,), length=2).run
    save_note(player.context.store, run.score.answers[-1].id, RunNote(Judgement.FAILED))
    tab = show(tab=MISTAKES).mistakes
    player.qtbot.mouseClick(tab.see_runs, LEFT)
    assert Judgement.FAILED.label in tab.runs.runs.item(0).text()
    assert tab.runs.replay.isVisible()
    assert settle(player).tabs.currentWidget().verticalScrollBar().maximum() == 0
    player.press(Qt.Key.Key_Escape)
    assert QApplication.focusWidget() is tab.see_runs
    assert tab.chart.isVisible()


def test_a_check_out_that_can_be_resumed_does_not_show_its_answers(show, player):
    run = player.context.runs.start(DRILLS["check-out"])
    runs = show(play(drill="check-out", run_id=run.id), tab=MISTAKES).mistakes.runs
    runs.refresh()
    assert runs.runs.count() == 0
    run.finish()
    runs.refresh()
    assert runs.runs.count() == 1


def test_without_a_missed_hand_the_runs_lead_and_the_oldest_can_be_reached(show, qtbot):
    assert show(tab=MISTAKES).mistakes.blank.isVisible()
    answers = *(answer(day=-day) for day in range(1, 60)), *(answer(n, correct=False, given=n) for n in range(60))
    tab = show(*answers, tab=MISTAKES).mistakes
    view = tab.runs
    assert (view.isVisible(), tab.back.isVisible()) == (True, False)
    assert "You said +59" in view.replay.caption.text()
    for _ in range(2):
        qtbot.keyClick(view.mistakes, Qt.Key.Key_Right)
    assert view.replay.stage.picture.subject.counts == ("+1", "0")
    for each in (view.mistakes, view.runs):
        qtbot.keyClick(each, Qt.Key.Key_End)
        assert each.count() == 60
    assert view.clean.isVisible()


@pytest.mark.parametrize("tab", [RATING, MISTAKES, READINESS])
def test_a_full_tab_fits_the_smallest_window_without_scrolling(show, player, tab):
    player.window.resize(SMALLEST)
    misses = [play(50 + up, f"hard 12 v {up}", 30) for up in range(2, 9)]
    page = show(*tags(0), *misses, replace(answer(99), system="ko"), tab=tab)
    area = page.tabs.currentWidget()
    assert isinstance(area, QScrollArea)
    assert area.verticalScrollBar().maximum() == area.horizontalScrollBar().maximum() == 0


@pytest.mark.parametrize("tab", [RATING, MISTAKES])
def test_large_text_never_scrolls_sideways(show, player, qapp, request, tab):
    request.addfinalizer(lambda: apply_theme(qapp, "system"))
    settings = player.context.settings
    settings.set_appearance(replace(settings.appearance, text_size=150))
    player.window.resize(SMALLEST)
    page = show(*tags(0), play(50, cost=30), tab=tab)
    assert page.tabs.currentWidget().horizontalScrollBar().maximum() == 0
