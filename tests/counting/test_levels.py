from collections import defaultdict
from fractions import Fraction
from itertools import product
from math import comb

import pytest

from trainer.counting.convention import Convention
from trainer.counting.count import Reading
from trainer.counting.derived import Basics, indices_for, within_reach
from trainer.library import analyses
from trainer.library.setup import Setup

CONVENTIONS = [
    Convention(),
    Convention("full"),
    Convention("quarter", "nearest", "round"),
    Convention("half", "up", "truncate"),
    Convention("exact"),
]


def insurance_by_level(setup, convention):
    """What insuring gains at each level, over every set of cards that can be seen under an ace."""
    rules, system = setup.rules, setup.system
    lows = sum(4 * rules.decks for tag in system.mean_tags if tag == 1)
    tens = 16 * rules.decks
    aces = 4 * rules.decks - 1
    others = rules.cards - 1 - lows - tens - aces
    gains = defaultdict(float)
    for seen in range(3, int(rules.cards * rules.penetration) + 3):
        decks_left = convention.decks_left(rules.cards - seen, rules.deck)
        by_running = defaultdict(float)
        for low, high in product(range(lows + 1), range(tens + aces + 1)):
            if low + high < seen:
                ways = comb(lows, low) * comb(tens + aces, high) * comb(others, seen - 1 - low - high)
                tens_left = tens - high * tens / (tens + aces)
                gain = 3 * tens_left / (rules.cards - seen) - 1
                by_running[low - high - 1] += gain * ways / comb(rules.cards - 1, seen - 1)
        for running, gain in by_running.items():
            gains[Reading.of(system.initial_count(rules.decks) + running, decks_left, system, convention).level] += gain
    return gains


@pytest.mark.parametrize("convention", CONVENTIONS, ids=str)
@pytest.mark.parametrize("game", ["single-deck", "double-deck"])
def test_insurance_starts_where_exact_enumeration_gains_most(game, convention):
    setup = Setup.default().with_game(game)
    rules = setup.rules
    insurance = [each for each in analyses.crossings(rules, setup.system) if each.spot is None]
    [index] = indices_for(insurance, Basics({}, 0), setup.system, convention, rules.decks, rules.penetration)
    gains = insurance_by_level(setup, convention)
    worth = {start: sum(gain for level, gain in gains.items() if level >= start) for start in range(8)}
    assert worth[index.value] == pytest.approx(max(worth.values()), rel=0.002)


def reachable_indices(system, penetration):
    setup = Setup.default().with_system(system)
    counting = (analyses.basics(setup.rules), setup.system, setup.convention, 6, penetration)
    crossings = within_reach(analyses.crossings(setup.rules, setup.system), *counting)
    return [index.value for index in indices_for(crossings, *counting)]


def test_indices_keep_to_counts_that_a_shoe_reaches():
    values = reachable_indices("ko", Fraction(3, 4))
    assert -38 <= min(values) <= -25
    assert 12 <= max(values) <= 24


def test_a_shallow_game_reaches_fewer_indices():
    assert 50 < len(reachable_indices("hi-lo", Fraction(1, 2))) < len(reachable_indices("hi-lo", Fraction(3, 4)))
