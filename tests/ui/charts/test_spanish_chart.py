import re
from dataclasses import replace

import pytest
from PySide6.QtCore import Qt

from tests.ui.charts.test_charts_page import page, set_index  # noqa: F401
from trainer.counting.chart import Cell, Chart, Spot
from trainer.formats import files
from trainer.game.hand import Action
from trainer.history.settings import made
from trainer.library.own_game import game_mismatch
from trainer.practice.chart_review import review
from trainer.ui.charts.sheet import sheet
from trainer.ui.files.system_form import SystemForm
from trainer.ui.printing import save_pdf
from trainer.ui.settings.counting import CountingSettings
from trainer.ui.today.strategy_card import StrategyCard

FOURTEEN = Spot("hard", 14, 4)
DOUBLED = Spot("hard", 15, 7, "doubled")


def play(player, game):
    player.context.settings.set_setup(player.context.settings.setup.with_game(game))


@pytest.fixture
def spanish(player, page, qtbot):  # noqa: F811
    play(player, "spanish-21")
    qtbot.waitUntil(lambda: page.content.isVisible() and page.side.editor.isEnabled(), timeout=30000)
    player.context.charts.choose("basic")
    return page


def test_one_square_holds_every_size_and_suit(player, spanish):
    spanish.select(FOURTEEN)
    assert spanish.layers.isHidden()
    assert spanish.board.blocks["hard"].grid.currentItem().text() == "S4*"
    said = ["With 2 or 3 cards, stand.", "With 4 or more cards, hit.", "With a 6 and an 8, hit."]
    assert spanish.side.why.reason.text().split("\n")[:3] == said
    spanish.side.hands.setFocus()
    player.press(Qt.Key.Key_Down)
    assert spanish.spot == FOURTEEN._replace(case="3 cards")
    assert "An ordinary true count is −4." in spanish.key.how_to_read.text()


def test_a_small_window_shows_the_key_of_one_block_and_leaves_the_room_to_the_grid(spanish, qtbot):
    spanish.window().resize(1024, 640)
    qtbot.waitUntil(lambda: spanish.board.tabs.isVisible() and spanish.key.mark.isVisible())
    assert spanish.key.height() < 3 * spanish.fontMetrics().height()
    assert "rescue" not in spanish.key.letters.text()
    assert "6-7-8" in spanish.key.mark.words
    spanish.select(DOUBLED)
    assert "rescue" in spanish.key.letters.text()
    assert "surrender" not in spanish.key.letters.text()


def test_a_hand_is_named_by_its_cards_only_where_they_matter(player, spanish):
    chart = player.context.settings.strategy().chart
    assert chart.plainly(Spot("hard", 13, 2, "6-7 spades")) == Spot("hard", 13, 2)
    assert chart.plainly(FOURTEEN._replace(case="3 cards")).case == "3 cards"


def test_settings_say_why_a_book_is_not_in_use(player, spanish, qtbot):
    counting = CountingSettings(player.context)
    qtbot.addWidget(counting)
    player.context.learned.answer("illustrious-18")
    counting.refresh()
    assert "In Spanish 21 you play the short list" in counting.stand_in.text()
    play(player, "shoe-s17")
    counting.refresh()
    assert counting.stand_in.isHidden()


def test_an_edit_changes_one_size_and_a_rescue_takes_an_index(player, spanish):
    spanish.select(FOURTEEN._replace(case="4 cards"))
    spanish.side.editor.code.setCurrentIndex(spanish.side.editor.code.findData("S"))
    spanish.side.editor.save.click()
    assert spanish.board.blocks["hard"].grid.currentItem().text() == "S5*"
    spanish.select(DOUBLED)
    assert [action for action, row in spanish.side.editor.rows.items() if not row.isHidden()] == [Action.RESCUE]
    set_index(spanish, "rescue", "2")
    grid = spanish.board.blocks["doubled"].grid
    assert [grid.verticalHeaderItem(row).text() for row in range(3)] == ["6–14", "15", "16"]
    assert spanish.spot == DOUBLED
    assert "At a true count of +2 or higher, rescue." in spanish.side.why.reason.text()


def test_the_sheet_has_the_rescues_and_the_legend(player, spanish):
    printed = sheet(player.context.settings.strategy())
    assert all(each in printed for each in ("After doubling", "<b>S4*</b>", "can still make 6-7-8", "start at −24"))


def test_all_indices_take_two_pages(player, spanish, tmp_path):
    player.context.charts.choose("generated")
    save_pdf(sheet(player.context.settings.strategy()), tmp_path / "chart.pdf")
    assert len(re.findall(rb"/Type /Page\b", (tmp_path / "chart.pdf").read_bytes())) == 2


def test_the_review_prices_a_wrong_rescue_and_a_wrong_size(player, spanish):
    setup = player.context.settings.setup
    typed = "Hand,2,3,4,5,6,7,8,9,10,A\n16,S6,S6,S6,S,S,H,H,H,H,RH\nRescue,8,9,10,A\n16,R,R,S,R\n"
    found = review(files.read_chart(files.from_text(typed), setup).chart, setup).differences
    assert {each.spot for each in found} >= {Spot("hard", 16, 10, "doubled"), Spot("hard", 16, 2, "5 cards")}
    assert found[0].words.endswith("stand instead of rescue.")
    assert found[0].cost == pytest.approx(7.5, abs=1.5)


@pytest.mark.parametrize("has_game", [True, False])
def test_an_own_chart_never_serves_over_another_deck(player, page, has_game):  # noqa: F811
    charts, settings = player.context.charts, player.context.settings
    mine = charts.save(Chart("", "Mine", {FOURTEEN: Cell.parse("H")}))
    if not has_game:  # as an earlier release left it
        settings.set_setup(replace(settings.setup, chart=charts.own.put(replace(mine, game={}), True)))
        for place in made.GAME_CHARTS.undecoded(player.context.store):
            made.GAME_CHARTS.remove(player.context.store, place)
    blackjack = settings.setup.rules
    play(player, "spanish-21")
    assert charts.in_use == "short-list"
    assert not game_mismatch(settings.strategy().chart, settings.setup.rules)
    page.picker.picked.emit(mine.name)
    assert charts.in_use == "short-list"
    assert "made for blackjack" in page.message.text()
    theirs = charts.save(Chart("", "Spanish", {DOUBLED: Cell.parse("Rs")}))
    settings.set_setup(replace(settings.setup, rules=blackjack))
    assert charts.in_use == mine.name
    charts.choose(theirs.name)
    assert charts.in_use == mine.name


def test_a_book_that_is_not_for_the_game_is_not_said_to_grade(player, qtbot):
    play(player, "spanish-21")
    card = StrategyCard(player.context, has_history=False)
    qtbot.addWidget(card)
    with qtbot.waitSignal(card.answered) as told:
        card.answers["apprenticeship"].click()
    assert "In Spanish 21, computed indices stand in" in told.args[0]


def test_a_system_is_stored_without_the_spanish_start(player):
    play(player, "spanish-21")
    form = SystemForm(player.context, player.context.settings.setup.system)
    assert form.about.text().startswith("This count is balanced")
    assert "at 0 in blackjack, and at −24 in Spanish 21" in form.about.text()
    assert (form.read().divisor, form.read().initial_count(6), form.divisor.isEnabled()) == (1, 0, True)
