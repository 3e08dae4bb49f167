"""The published strategies, as `advise` gives them."""

from dataclasses import replace

import pytest

from tests.support import pairs, play, reference
from trainer.counting.chart import IndexKey, Spot
from trainer.game.hand import Action
from trainer.library.books import books
from trainer.library.charts import offered, strategy_for
from trainer.library.setup import Setup

HANDS = {
    "insurance": ["T,9"],
    "pair T": ["T,T", "K,Q"],
    "soft 19": ["A,8"],
    "soft 17": ["A,6"],
    "hard 16": ["T,6", "9,7"],
    "hard 15": ["T,5", "8,7"],
    "hard 13": ["T,3"],
    "hard 12": ["T,2", "7,5"],
    "hard 11": ["6,5"],
    "hard 10": ["6,4", "5,5"],
    "hard 9": ["5,4"],
    "hard 8": ["5,3", "6,2"],
}


def book_strategy(name, rules=""):
    setup = Setup.default().with_values(pairs(rules)).with_system(books()[name].system)
    return strategy_for(replace(setup, chart=name))


@pytest.mark.parametrize("row", reference("book-charts.csv"), ids=lambda row: " ".join(list(row.values())[:5]))
def test_every_row_holds_on_both_sides_of_its_boundary(row, ask):
    command = f"advise --chart {row['chart']} --system {row['system']} --up {row['up']}"
    if row["rules"]:
        command += f" --set {row['rules']}"
    if row["at_or_above"] == "surrender":
        command += " --set surrender=late"
    # With two decks left, a running count and a true count cannot be mistaken for each other.
    decks_left = 2 if row["system"] == "hi-lo" else 1
    step = decks_left if row["by"] == "true" else 1
    index = int(row["index"])
    for hand in HANDS[row["hand"]]:
        for level, expected in ((index, row["at_or_above"]), (index - 1, row["below"])):
            advice = ask(f"{command} --hand {hand} --running-count={level * step} --cards-left {52 * decks_left - 3}")
            if row["hand"] == "insurance":
                assert advice["insurance"] == (expected == "insure")
            else:
                assert advice["action"] == expected


@pytest.mark.parametrize("decks", [1, 2, 6])
def test_an_unsplit_pair_goes_by_the_index_of_its_total(decks):
    strategy = book_strategy("ko-preferred", f"decks={decks} double_after_split=false")
    for up in "56":
        assert [play(strategy, "4,4", up, running) for running in (3, 4)] == ["hit", "double"]


def test_a_hand_that_cannot_surrender_goes_by_its_standing_index_and_eights_still_split():
    strategy = book_strategy("apprenticeship", "surrender=late")
    assert [play(strategy, "T,4,2", "T", running) for running in (0, 1)] == ["hit", "stand"]
    assert [play(strategy, "T,4,2", "9", running) for running in (3, 4)] == ["hit", "stand"]
    assert play(strategy, "T,6", "9", 4) == "surrender"
    assert {play(strategy, "8,8", up, 5) for up in "89T"} == {"split"}


def test_a_game_without_surrender_has_no_surrender_index():
    assert Action.SURRENDER not in {key.action for key in book_strategy("apprenticeship").chart.keyed_indices()}


def test_apprenticeship_truncates_and_says_so():
    assert book_strategy("apprenticeship").rounding_mismatch()
    strategy = book_strategy("apprenticeship", "tc_rounding=truncate")
    assert not strategy.rounding_mismatch()
    assert [play(strategy, "T,3", "2", running, unseen=104) for running in (-2, -1)] == ["hit", "stand"]


def test_ko_rookie_is_basic_strategy():
    strategy = book_strategy("ko-rookie")
    assert strategy.chart.cells == strategy.basic.cells
    assert strategy.chart.insurance is None


def test_a_deck_count_that_the_book_lacks_is_in_line_with_its_neighbours():
    sixteen = IndexKey(Spot("hard", 16, 10), Action.STAND)
    games = [replace(Setup.default().rules, decks=decks) for decks in range(1, 9)]
    assert [books()["ko-preferred"].indices(game)[sixteen].value for game in games] == [2, 1, 0, -1, -3, -4, -5, -6]
    ko = Setup.default().with_system("ko").system
    assert all(books()["ko-preferred"].indices(game)[sixteen].value == ko.key_count(game.decks) for game in games)


@pytest.mark.parametrize("name", books())
def test_a_book_is_refused_with_another_system(name, refuse):
    assert books()[name].system in refuse(f"chart --chart {name} --system zen")


def test_the_illustrious_18_is_offered_in_a_pitch_game():
    assert "illustrious-18" in offered(Setup.default().with_values({"decks": 1}))
