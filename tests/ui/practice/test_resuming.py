"""A run on the Drills page or at the table can be left and resumed."""

from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.ui.practice.test_drills import begin, use
from tests.ui.practice.test_menu import click, drills_page
from trainer.counting.chart import Spot
from trainer.drills.registry import DRILLS
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.ui.pages import Page
from trainer.ui.practice.tiles import DrillMode


def click_the_rail(player, *pages):
    for page in pages:
        player.window.rail.buttons[page].click()
        if page is Page.TODAY:
            player.qtbot.waitUntil(lambda: player.window.page(Page.TODAY).today is not None, timeout=20000)


def begin_a_check_out(player):
    begin(player, "check-out")
    player.watch()
    return player.view.run, player.view.run.step


def test_a_check_out_waits_through_every_page_and_another_drill(player):
    run, step = begin_a_check_out(player)
    click_the_rail(player, Page.DRILLS, *Page, Page.DRILLS, Page.DRILLS)
    menu = drills_page(player).menu
    assert (menu.resume.text(), menu.cards["check-out"].standing.text()) == ("Resume Check-out", "Paused")
    click(player, menu.cards["tags"])
    player.space()
    other = player.view.run
    click_the_rail(player, Page.DRILLS)
    click(player, menu.cards["check-out"])
    player.space()
    assert (player.view.run, run.step, run.paused) == (run, step, False)
    click_the_rail(player, Page.DRILLS)
    click(player, menu.cards["tags"])
    assert (player.view.run, other.paused) == (other, True)


def test_the_time_away_does_not_count_even_before_a_bet(player):
    run, _ = begin_a_check_out(player)
    assert run.waits_for_bet
    click_the_rail(player, Page.CHARTS)
    player.clock.now += 3600
    click_the_rail(player, Page.DRILLS)
    player.space()
    player.type(10)
    assert run.practice.logged[-1].response_ms < 5000


def test_a_run_without_a_tile_is_resumed_from_the_head_of_the_page(player):
    player.window.open_drill(DAILY_SHOE)
    player.space()
    run = player.view.run
    click_the_rail(player, Page.DRILLS)
    menu = drills_page(player).menu
    click(player, menu.resume)
    assert player.view.run is run
    player.press("e")
    click_the_rail(player, Page.DRILLS)
    assert not menu.resume.isVisible()


def test_another_page_leads_back_to_the_paused_check_out(player):
    run, _ = begin_a_check_out(player)
    click_the_rail(player, Page.TABLE)
    player.view.check_out.trigger()
    assert player.view.run is run


def test_a_drill_of_chosen_hands_takes_the_place_of_the_paused_one(player):
    begin(player, "basic")
    narrow = replace(DRILLS["basic"], focus=(Spot("hard", 16, 10),))
    player.context.navigator.drill_wanted.emit(narrow)
    assert (player.view.drill, player.view.run) == (narrow, None)


def test_the_options_say_that_a_new_start_ends_the_paused_run(player):
    run, _ = begin_a_check_out(player)
    click_the_rail(player, Page.DRILLS)
    page = drills_page(player)
    click(player, page.menu.cards["check-out"].modes[DrillMode.OPTIONS])
    assert "paused run" in page.sheet.start.text()
    click(player, page.sheet.start)
    assert player.view.run is not run


def test_the_user_is_told_when_new_settings_end_a_paused_run(player):
    begin(player, "tags")
    click_the_rail(player, Page.DRILLS)
    use(player, "ko")
    assert not player.window.notices.news.isVisible()
    player.press(Qt.Key.Key_Return)
    assert (player.view.run, player.window.notices.news.isVisible()) == (None, True)


@pytest.mark.parametrize("has_bet", [False, True])
def test_the_table_keeps_its_shoe_through_every_page(player, has_bet):
    click_the_rail(player, Page.TABLE)
    if has_bet:
        player.type(10)
    run, step = player.view.run, player.view.run.step
    click_the_rail(player, Page.TABLE, *Page, Page.TABLE, Page.TABLE)
    assert (player.view.run, run.step) == (run, step)
