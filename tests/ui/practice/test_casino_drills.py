"""Real cards, the team's words and two tables, in the window."""

from itertools import pairwise

import pytest
from PySide6.QtCore import QRectF, Qt

from tests.ui.practice.test_menu import click, drills_page
from trainer.drills.picture import Picture, TwoTables
from trainer.drills.registry import DRILLS
from trainer.game.cards import parse_cards
from trainer.game.scene import FeltCard, FeltHand
from trainer.ui.paint.description import describe_change
from trainer.ui.paint.layout import INDEX_WIDTH
from trainer.ui.paint.two_tables import card_rects
from trainer.ui.practice.tiles import DrillMode


def retype(player, field, word):
    field.setFocus()
    field.selectAll()
    player.qtbot.keyClick(field, Qt.Key.Key_Backspace)
    player.qtbot.keyClicks(field, word)
    player.qtbot.keyClick(field, Qt.Key.Key_Return)


def test_code_words_are_edited_checked_and_then_used_as_plain_text(player):
    page, settings = drills_page(player), player.context.settings
    click(player, page.menu.more)
    click(player, page.menu.cards["spotter"].modes[DrillMode.OPTIONS])
    form = page.sheet.code_words
    retype(player, form.fields[2], "car")
    assert form.problem.text() == "✗ “car” cannot stand for both 3 and 4. The other words are saved."
    retype(player, form.fields[8], "lives")
    assert settings.code_words.words[8] == "lives"
    click(player, page.sheet.start)
    player.press(Qt.Key.Key_Escape)
    assert (page.sheet.isVisible(), settings.code_words.words[2]) == (True, "stool")
    retype(player, form.fields[3], "<b>R&D</b>")
    assert (form.problem.isVisible(), settings.code_words.words[2:4]) == (False, ("car", "<b>R&D</b>"))
    player.window.open_drill(DRILLS["big-player"])
    player.space()
    player.qtbot.waitUntil(lambda: page.view.run is not None)
    assert "4: <b>R&D</b>." in page.view.stage.accessibleDescription()
    reason = page.view.bar.reason
    assert ("“cellar, <b>R&D</b>”" in reason.text(), reason.textFormat()) == (True, Qt.TextFormat.PlainText)


def test_a_real_deck_is_entered_by_mouse_and_a_slip_heads_the_result(player):
    player.set(DRILLS["real-deck"], length=1, aside=5)
    player.window.open_drill(DRILLS["real-deck"])
    player.click("space", "space")
    player.view.stage.repaint()  # the clock runs from here
    player.clock.now += 30
    player.click("space", "1", "enter", "K", "2", "backspace", "T", "A", "9")
    assert player.view.stage.accessibleDescription() == "Entered: king, 10, ace, 9. 1 card to enter."
    player.click("8", "space")
    assert player.view.bar.reason.text().endswith("count −3, so the count was +3.")
    view = player.view
    player.click("space")
    assert view.result.front.headline.text() == "Your count slips with real cards"


def test_a_reader_hears_each_card_of_two_tables_once_and_where_it_lies(player):
    player.set(DRILLS["two-tables"], rounds=1, together=True)
    player.window.open_drill(DRILLS["two-tables"])
    player.space()
    player.qtbot.waitUntil(lambda: player.view.run is not None)
    pictures = [Picture(each) for each in player.watch() if isinstance(each, TwoTables)]
    assert describe_change(None, pictures[0], None).startswith("Left table: Count from +")
    said = [describe_change(*pair, None) for pair in pairwise(pictures)]
    for side, scene in zip(("Left", "Right"), pictures[-2].subject.scenes, strict=True):
        dealt = len(scene.dealer.cards) + sum(len(hand.cards) for box in scene.boxes for hand in box.hands)
        assert sum(each.count(" of ") for each in said if each.startswith(side)) == dealt
    assert not player.view.grab().isNull()


def test_split_hands_at_one_of_two_tables_keep_every_index_in_sight():
    hand, row = FeltHand(tuple(FeltCard(0, card) for card in parse_cards("8s 2d 3c 4h"))), QRectF(10, 0, 250, 95)
    for hands in ([hand], [hand] * 4):
        rects = card_rects(row, hands)
        assert all(row.adjusted(-0.1, -0.1, 0.1, 0.1).contains(rect) for rect in rects)
        assert all(after.left() - rect.left() > INDEX_WIDTH * rect.width() for rect, after in pairwise(rects))


@pytest.mark.parametrize("way", ["end the run", "start over", "close the window"])
def test_answers_that_wait_for_the_second_tables_count_are_saved_however_the_run_ends(player, way):
    player.window.open_drill(DRILLS["two-tables"])
    player.space()
    player.qtbot.waitUntil(lambda: player.view.run is not None)
    player.watch()
    player.press(Qt.Key.Key_Down)
    player.type(90)
    assert not player.context.store.answers()
    if way == "end the run":
        player.press(Qt.Key.Key_Escape)
        player.press("E")
    elif way == "start over":
        player.view.start()
    else:
        player.window.close()
    saved = [(answer.skill, answer.given) for answer in player.context.store.answers()]
    assert saved == [("two-counts", 90), ("table-choice", "neither")]
