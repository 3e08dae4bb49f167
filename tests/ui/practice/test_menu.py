"""The tiles of the Drills page, by mouse and by keyboard."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.coach.test_contests import play, shoe_counter, tagger
from trainer.counting.chart import Spot
from trainer.drills.registry import CONTESTS, DRILLS
from trainer.drills.sprints import minute
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.practice.result.outcome import RunResult
from trainer.ui.pages import Page


def drills_page(player):
    player.window.go(Page.DRILLS)
    page = player.window.page(Page.DRILLS)
    player.qtbot.waitUntil(lambda: not page.jobs.busy)
    return page


def click(player, widget):
    player.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)


def test_tiles_show_the_last_score_the_best_and_the_next_rank(player):
    play(player.context, minute.TAGS, tagger, seconds=2.9)
    play(player.context, minute.TAGS, tagger, seconds=11)
    play(player.context, DAILY_SHOE, shoe_counter())
    play(player.context, DRILLS["tags"], tagger, stop_after=12)
    player.context.runs.clock.now += 1
    play(player.context, DRILLS["tags"], tagger, stop_after=2)
    menu = drills_page(player).menu
    assert menu.cards.keys() == DRILLS.keys() | CONTESTS.keys()
    assert (
        menu.cards["tags-sprint"].accessibleDescription() == "Rookie Last 5  ·  Best 20 Score 35 to become a Regular."
    )
    assert menu.practice["tags"].record.text() == "Last 2 of 2  ·  Best 12 of 12"
    assert menu.daily.past.days[-1] == ("Today", "10")
    player.context.settings.set_setup(player.context.settings.setup.with_system("ko"))
    menu = drills_page(player).menu
    assert not menu.practice["tags"].tried
    assert "needs no true count" in menu.sprints["true-count-sprint"].goal.text()


def test_a_narrow_run_sets_no_best_and_an_unfinished_test_says_so(player):
    narrow = replace(DRILLS["tags"], focus=(Spot("hard", 16, 10),), pass_mark=1)
    run = play(player.context, narrow, tagger, stop_after=12)
    run.finish()
    RunResult(run).save(player.context.store)
    assert drills_page(player).menu.practice["tags"].record.text() == "○ Not finished"


def test_one_click_starts_a_known_drill_and_introduces_a_new_one(player):
    play(player.context, DRILLS["tags"], tagger, stop_after=1)
    page = drills_page(player)
    click(player, page.menu.cards["tags"])
    assert page.view.run.drill.name == "tags"
    page.go_home()
    assert player.view is page.menu.cards["tags"]
    click(player, page.menu.cards["tags-sprint"])
    assert page.view.isVisible()
    assert (page.view.drill.name, page.view.run) == ("tags-sprint", None)


def test_options_are_saved_and_escape_leads_back(player):
    page = drills_page(player)
    click(player, page.menu.practice["tags"].options)
    page.sheet.form.controls["length"].setValue(7)
    player.press(Qt.Key.Key_Escape)
    assert player.view is page.menu.cards["tags"]
    click(player, page.menu.practice["tags"].options)
    click(player, page.sheet.start)
    player.space()
    assert page.view.run.practice.options.length == 7


@pytest.mark.parametrize(("size", "reached"), [((1024, 600), "table-scan"), ((1920, 1080), "true-count")])
def test_the_arrows_follow_the_tiles_as_they_lie(player, size, reached):
    player.window.resize(*size)
    page = drills_page(player)
    player.qtbot.wait(20)
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Right):
        player.press(key)
    assert not player.view.visibleRegion().isEmpty()
    player.press(Qt.Key.Key_Return)
    assert page.view.drill.name == reached
