"""Shoes that are dealt in fair shares are still fair shuffles."""

from collections import Counter
from dataclasses import replace
from math import comb

import numpy as np
import pytest

from tests.support import strategy_of
from trainer.game.rules import Rules
from trainer.library.setup import Setup
from trainer.simulation.encoding import encode
from trainer.simulation.game import Game
from trainer.simulation.machine_code import play_rounds
from trainer.simulation.runner import seeded
from trainer.simulation.state import MOST_BACKS
from trainer.simulation.strata import strata


@pytest.mark.parametrize("preset", ["shoe-s17", "spanish-21"])
@pytest.mark.parametrize("decks", [1, 8])
def test_each_back_has_its_exact_chance(preset, decks):
    rules = Setup.default().with_game(preset, {"decks": decks}).rules
    fields = strata(rules)
    all_ways = comb(rules.cards, rules.cards - fields["front"])
    exact = [np.prod(list(map(comb, fields["sort_sizes"], back)), dtype=object) / all_ways for back in fields["backs"]]
    assert np.diff([*fields["backs_below"], 1]) == pytest.approx(exact, abs=1e-12)
    assert fields["back_count"] <= MOST_BACKS


def test_any_card_is_as_likely_at_any_place():
    strategy = strategy_of()
    rules = Rules(decks=1)
    records, shoes = seeded(encode(Game(replace(strategy, rules=rules))), 1, 0), 10_400
    dealt = np.empty((shoes, 39), int)
    for shoe in dealt:
        records["due"] = True
        play_rounds(records, 1)
        shoe[:] = records["cards"][0, :39]
    met = np.array([list(Counter(place.tolist()).values()) for place in dealt.T])
    chi_square, freedom = ((met - 200) ** 2 / 200).sum(), 39 * 51
    assert abs(chi_square - freedom) < 4 * (2 * freedom) ** 0.5
    # Two cards are alike as often within the front as across the parting.
    tens = dealt % 16 == 10
    for first, second in (slice(0, 9), slice(9, 18)), (slice(0, 9), slice(30, 39)):
        both = (tens[:, first].mean(axis=1) * tens[:, second].mean(axis=1)).mean()
        assert both == pytest.approx(16 * 15 / (52 * 51), abs=0.002)
