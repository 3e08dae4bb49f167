"""The tiles of the Drills page, by mouse and by keyboard."""

from dataclasses import replace
from datetime import timedelta

import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QLabel

from tests.coach.test_contests import play, shoe_counter, tagger
from tests.history.answers import answer
from trainer.coach.course.record import CourseRecord
from trainer.coach.rating.ladder import read_ladder
from trainer.drills.judgement import Judgement
from trainer.drills.registry import CASINO_DRILLS, DRILLS, IN_A_CASINO
from trainer.drills.sprints import minute
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.history.run_notes import RunNote, save_note
from trainer.profile import schema
from trainer.ui.pages import Page
from trainer.ui.practice.tiles import DrillMode
from trainer.ui.theme import apply_theme


def drills_page(player):
    player.window.go(Page.DRILLS)
    page = player.window.page(Page.DRILLS)
    player.qtbot.waitUntil(lambda: not page.jobs.busy)
    return page


def click(player, widget):
    player.qtbot.mouseClick(widget, Qt.MouseButton.LeftButton)


def out_of_sight(player):
    return {name for name, card in drills_page(player).menu.cards.items() if not card.isVisible()}


def take_check_out(store, day, judgement):
    last = answer(day=day, drill="check-out")
    store.add(last)
    save_note(store, last.id, RunNote(judgement))


def test_each_tile_shows_the_rating_of_its_skill_wherever_it_was_earned(player):
    context = player.context
    play(context, minute.TAGS, tagger, seconds=2.9)
    play(context, DAILY_SHOE, shoe_counter())
    cards = drills_page(player).menu.cards
    assert cards.keys() == DRILLS.keys()
    for track, rating in read_ladder(context.store, context.settings.setup.system).skills.items():
        view = cards[track.drill].rating
        assert (view.isVisible(), view.rating) == (True, rating)
        assert rating.is_rated == (track.drill in ("tags", "running-count"))
    assert {cards[name].standing.text() for name in ("countdown", "table-scan")} == {"Rated as running count"}
    context.settings.set_setup(context.settings.setup.with_system("ko"))
    assert not drills_page(player).menu.cards["tags"].rating.rating.is_rated


def test_a_check_out_shows_how_the_last_finished_one_came_out(player):
    def standing():
        return drills_page(player).menu.cards["check-out"].standing.text()

    assert standing() == "Not taken yet"
    outcomes = [
        (Judgement.NOT_FINISHED, "○ Not finished"),
        (Judgement.PASSED, "✓ Passed"),
        (None, "✓ Passed"),
        (Judgement.FAILED, "✗ Not passed"),
    ]
    for day, (judgement, words) in enumerate(outcomes):
        take_check_out(player.context.store, day, judgement)
        assert standing() == words
        assert ("strict-check-out" in out_of_sight(player)) == (words != "✓ Passed")


def test_a_drill_without_a_rating_says_when_it_was_practised(player):
    given = answer(drill="back-counting")
    player.context.store.add(given)
    player.context.runs.today = lambda: given.time.date() + timedelta(3)
    assert drills_page(player).menu.cards["back-counting"].standing.text() == "Played 3 days ago"


@pytest.mark.parametrize(
    ("system", "game", "aside"),
    [
        ("hi-lo", "shoe-s17", {"ace-side-count", "switch"}),
        ("ko", "switch", {"ace-side-count", "tray", "true-count"}),
        ("hi-opt-2", "shoe-s17", {"switch"}),
    ],
)
def test_drills_for_other_counts_and_games_are_a_click_away(player, system, game, aside):
    settings = player.context.settings
    settings.set_setup(settings.setup.with_game(game).with_system(system))
    assert out_of_sight(player) == aside | {"strict-check-out", *CASINO_DRILLS}
    click(player, drills_page(player).menu.more)
    assert not out_of_sight(player)


def test_one_click_starts_a_known_drill_and_introduces_a_new_one(player):
    play(player.context, DRILLS["tags"], tagger, stop_after=1)
    page = drills_page(player)
    click(player, page.menu.cards["tags"])
    assert page.view.run.drill.name == "tags"
    page.go_home()
    assert player.view is page.menu.cards["tags"]
    click(player, page.menu.cards["bets"])
    assert page.view.isVisible()
    assert (page.view.drill.name, page.view.run) == ("bets", None)


@pytest.mark.parametrize("name", ["tags", "running-count", "true-count", "deviations"])
def test_a_sprint_is_a_mode_of_its_drill(player, name):
    page = drills_page(player)
    click(player, page.menu.cards[name].modes[DrillMode.SPRINT])
    assert (player.view.drill.name, player.view.run) == (f"{name}-sprint", None)
    player.press(Qt.Key.Key_Escape)
    assert player.view is page.menu.cards[name]
    player.press("s")
    assert player.view.drill.name == f"{name}-sprint"


def test_options_are_saved_and_escape_leads_back(player):
    page = drills_page(player)
    player.press("o")
    page.sheet.form.controls["length"].setValue(7)
    player.press(Qt.Key.Key_Escape)
    assert player.view is page.menu.cards["tags"]
    click(player, page.menu.cards["tags"].modes[DrillMode.OPTIONS])
    click(player, page.sheet.start)
    player.space()
    assert page.view.run.practice.options.length == 7


@pytest.mark.parametrize(("text_size", "reached"), [(100, "bets"), (150, "table-scan")])
def test_the_arrows_follow_the_tiles_as_they_lie(player, qapp, text_size, reached):
    player.window.resize(1024, 600)
    apply_theme(qapp, "system", text_size)
    page = drills_page(player)
    player.qtbot.wait(20)
    for key in (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Down, Qt.Key.Key_Right):
        player.press(key)
    is_in_view = not player.view.visibleRegion().isEmpty()
    player.press(Qt.Key.Key_Return)
    apply_theme(qapp, "system")
    assert (page.view.drill.name, is_in_view) == (reached, True)


def skip_the_course(player):
    schema.COURSE.write(player.context.store, sorted(CourseRecord(()).with_skipped(True).marks))


def test_the_casinos_drills_come_with_their_heading_once_the_course_is_behind(player):
    menu = drills_page(player).menu
    (heading,) = (each for each in menu.findChildren(QLabel) if each.text() == IN_A_CASINO)
    assert (heading.isVisible(), out_of_sight(player) >= set(CASINO_DRILLS)) == (False, True)
    skip_the_course(player)
    assert (out_of_sight(player) & set(CASINO_DRILLS), heading.isVisible()) == (set(), True)
    player.qtbot.wait(20)
    for key in [Qt.Key.Key_Down] * 3 + [Qt.Key.Key_Right] * 4:
        player.press(key)
    assert player.view is menu.cards["big-player"]
    player.press(Qt.Key.Key_Up)
    assert player.view is menu.cards["check-out"]


@pytest.mark.parametrize(
    ("size", "tiles"),
    [((1024, 560), 12), ((1024, 640), 17), ((1366, 700), 17), ((3840, 2160), 17)],
)
def test_the_tiles_are_all_in_view_and_fill_the_window_in_either_theme(player, qapp, size, tiles):
    player.window.resize(*size)
    if tiles > 12:
        skip_the_course(player)
        player.context.store.add(given := answer(drill="spotter"))
        player.context.runs.today = lambda: given.time.date() + timedelta(99)
    page, settings = drills_page(player), player.context.settings
    settings.set_appearance(replace(settings.appearance, theme="dark"))
    player.qtbot.wait(50)
    cards = [card for card in page.menu.cards.values() if card.isVisible()]
    cut_off = [card for card in cards if card.visibleRegion().boundingRect() != card.rect()]
    words = [each for each in page.menu.findChildren(QLabel) if each.isVisible()]
    clipped = [each.text() for each in words if each.sizeHint().width() > each.width()]
    points = cards[0].rating.font().pointSizeF()
    apply_theme(qapp, "system")
    growth = points / qapp.font().pointSizeF()
    assert (len(cards), cut_off, clipped) == (tiles, [], [])
    assert sum(card.width() * card.height() for card in cards) > 0.62 * page.width() * page.height()
    assert (growth > 1.5) == (size[0] > 2000)
