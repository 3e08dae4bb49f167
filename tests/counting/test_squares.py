"""A folded square must say exactly what the chart does with every hand in it."""

import re
from dataclasses import replace
from fractions import Fraction
from itertools import combinations_with_replacement
from random import Random

import pytest

from trainer.counting.advice import advise
from trainer.counting.chart import DOUBLED_CASES, Cell, Spot, sizes_of
from trainer.counting.count import Reading
from trainer.counting.squares import SUIT_MARKS, squares
from trainer.game.bonuses import Suiting
from trainer.game.cards import Card
from trainer.game.hand import Situation, total_of
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup

SPANISH = Setup.default().with_game("spanish-21")
ORDINARY = Reading(Fraction(-12), Fraction(3), -4)
LETTERS = {"hit": "H", "stand": "S", "double": "D", "split": "P", "surrender": "R"}
SUITS = {Suiting.MIXED: "hs", Suiting.SUITED: "dd", Suiting.SPADES: "ss"}


def hands():
    """One of each total and size."""
    found = {}
    for size in range(2, 8):
        for values in combinations_with_replacement(range(1, 11), size):
            points, soft = total_of(values)
            if points < 21 and not (size == 2 and (values[0] == values[1] or set(values) <= {6, 7, 8})):
                found.setdefault(("soft" if soft else "hard", points, size), values)
    return found


def cards_of(values, suits="h" * 7):
    return tuple(
        Card({1: "A", 10: "K"}.get(value, str(value)), suit) for value, suit in zip(values, suits, strict=False)
    )


def played(chart, values, up, suits="h" * 7):
    situation = Situation.dealt(SPANISH.rules, cards_of(values, suits), cards_of([up])[0])
    return LETTERS[advise(chart, SPANISH.rules, situation, ORDINARY).action]


def read_off(written, size):
    """As a player reads the legend."""
    first = re.match("[A-Z][a-z]*", written)[0]
    play = first if size == 2 or first[0] != "R" else first[1:].upper() or "H"
    for least, then in re.findall(r"(\d)([A-Z]?)", written):
        play = (then or "H") if size >= int(least) else play
    return play[0]


def scrambled(chart):
    rng = Random(1)
    codes = [Cell.parse(code) for code in ("H", "S", "Dh", "Ds", "Rh", "Rs")]
    return replace(
        chart, cells={spot: cell if spot.kind == "pair" else rng.choice(codes) for spot, cell in chart.cells.items()}
    )


@pytest.mark.parametrize("change", [lambda chart: chart, scrambled])
def test_every_hand_is_played_as_its_square_says(change):
    chart = change(strategy_for(replace(SPANISH, chart="generated")).chart)
    folded = squares(chart, SPANISH.rules, ORDINARY)
    for (kind, row, size), values in hands().items():
        assert min(size, 6) in sizes_of(Spot(kind, row, 2))
        for up in range(1, 11):
            assert read_off(folded[Spot(kind, row, up)].written, size) == played(chart, values, up), (values, up)
    for values, place in {
        (6, 7): ("hard", 13),
        (6, 8): ("hard", 14),
        (7, 8): ("hard", 15),
        (7, 7): ("pair", 7),
    }.items():
        for up in range(1, 11):
            square = folded[Spot(*place, up)]
            for suiting, suits in SUITS.items():
                named = [each.plays.code[0] for each in square.exceptions if suiting in each.suitings]
                marked = ["H"] * (suiting in SUIT_MARKS.get(square.written[-1], ()))
                assert [*named, *marked, square.written[0]][0] == played(chart, values, up, suits), (values, up)


def test_the_squares_read_as_the_published_ones():
    folded = squares(strategy_for(SPANISH).basic, SPANISH.rules, ORDINARY)
    expected = {("hard", 11, 2): "D4", ("hard", 14, 4): "S4*", ("hard", 14, 5): "S5†", ("hard", 17, 1): "R"}
    assert {place: folded[Spot(*place)].written for place in expected} == expected


@pytest.mark.parametrize(
    ("codes", "written", "exceptions"),
    [("Ds Ds S", "D", []), ("Ds Ds Rs", "Dr", []), ("Ds Rs Rs", "Dr", [(2,)]), ("Rs S S", "R", [(2, 3)])],
)
def test_a_doubled_square_says_what_to_do_after_the_last_double(codes, written, exceptions):
    basic, spots = strategy_for(SPANISH).basic, [Spot("hard", 12, 8, case) for case in DOUBLED_CASES]
    chart = replace(basic, cells={**basic.cells, **dict(zip(spots, map(Cell.parse, codes.split()), strict=True))})
    square = squares(chart, SPANISH.rules.with_values({"max_doubles": 3}), ORDINARY)[spots[0]]
    assert (square.written, [each.doubles for each in square.exceptions]) == (written, exceptions)


@pytest.mark.parametrize(
    ("spot", "words"),
    [
        (Spot("hard", 14, 4, "6-8 spades"), "6,8 in spades v 4"),
        (Spot("pair", 7, 7, "7-7 suited"), "suited 7,7 v 7"),
        (Spot("hard", 17, 8, "6 cards"), "17 (6+ cards) v 8"),
        (Spot("soft", 17, 1, "doubled"), "doubled soft 17 v A"),
        (Spot("hard", 12, 8, "doubled twice"), "12 (doubled twice) v 8"),
    ],
)
def test_a_spot_is_named_as_a_player_would(spot, words):
    assert str(spot) == words
