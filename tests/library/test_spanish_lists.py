from collections import defaultdict
from dataclasses import replace

import pytest

from trainer.counting.chart import Index, Spot
from trainer.counting.derived import Basics, Crossing
from trainer.counting.short_list import best_few
from trainer.counting.system import effects_of_removal
from trainer.game.cards import STANDARD_DECK
from trainer.game.hand import Action
from trainer.library.charts import is_computed, offered, strategy_for, usual_ramp
from trainer.library.setup import Setup

SPANISH = Setup.default().with_game("spanish-21")


def test_no_book_of_indices_is_offered():
    assert {"illustrious-18", "apprenticeship"}.isdisjoint(offered(SPANISH))
    assert {"ko-rookie", "ko-preferred"} & offered(SPANISH.with_system("ko")).keys() == {"ko-rookie"}


def test_the_short_list_stands_in_for_a_book_until_blackjack_is_back():
    moved = replace(Setup.default(), chart="apprenticeship").with_game("spanish-21")
    assert is_computed(moved)
    assert strategy_for(moved).chart.keyed_indices() == strategy_for(SPANISH).chart.keyed_indices()
    assert strategy_for(moved.with_game("shoe-s17")).chart.name == "apprenticeship"


def test_a_command_refuses_a_book(refuse):
    assert "wrong in Spanish 21" in refuse("chart --rules spanish-21 --chart illustrious-18")


def test_the_short_list_is_eighteen_things_to_learn():
    indices = list(strategy_for(SPANISH).chart.indices())
    assert len({(spot._replace(case=""), index) for spot, index in indices}) == 18 < len(indices)


@pytest.mark.parametrize("name", ["best-5", "short-list", "best-60", "generated"])
def test_a_longer_hand_never_stands_or_doubles_where_a_shorter_one_hits(name):
    cells = strategy_for(replace(SPANISH, chart=name)).chart.cells
    from_counts = defaultdict(list)
    for case in ("", "3 cards", "4 cards", "5 cards"):
        for spot, cell in cells.items():
            action = Action.DOUBLE if spot.row < 12 else Action.STAND
            if spot.case == case and spot.kind == "hard" and spot.row < 17 and spot.up in range(2, 7):
                always = -99 if cell.basic(action, True) else 99
                from_counts[spot.row, spot.up].append(index.value if (index := cell.index(action)) else always)
    # Beyond these counts an index may be left out as too rare.
    usual = {hand: [min(max(count, -9), 2) for count in counts] for hand, counts in from_counts.items()}
    assert {hand: counts for hand, counts in usual.items() if counts != sorted(counts)} == {}


def test_an_index_brings_along_those_of_its_hand_that_come_sooner():
    cases = [("3 cards", 2, 9.0), ("", 1, 1.0), ("4 cards", 2, 0.5), ("5 cards", 6, 0.1)]
    listed = [(Spot("hard", 14, 3, case), value, worth) for case, value, worth in cases]
    listed.append((Spot("hard", 13, 3), 4, 3.0))
    crossings = [Crossing(spot, Action.STAND, value, True, worth) for spot, value, worth in listed]
    indices = [Index(Action.STAND, value) for _, value, _ in listed]
    chosen = [best_few(crossings, indices, Basics({}, 0), most) for most in (1, 2, 3, 9)]
    assert chosen == [[4], [0, 1, 2], [0, 1, 2, 4], [0, 1, 2, 3, 4]]


def test_the_usual_ramp_rises_from_minus_three():
    assert str(usual_ramp(SPANISH)).startswith("-4:1,-3:2,")


def test_an_ace_counts_for_more_and_an_eight_helps_the_player():
    blackjack, spanish = effects_of_removal(STANDARD_DECK), effects_of_removal(SPANISH.rules.deck)
    assert spanish[0] < blackjack[0] < 0
    assert spanish[7] < 0 < blackjack[7]
