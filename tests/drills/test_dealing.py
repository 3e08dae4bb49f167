from collections import Counter
from fractions import Fraction
from random import Random
from statistics import mean

import pytest

from tests.support import rules_of
from trainer.counting.convention import Convention
from trainer.counting.strategy import Strategy
from trainer.drills.dealing import count_at, some_count
from trainer.game.cards import STANDARD_DECK, parse_cards
from trainer.library.catalog import systems
from trainer.library.charts import NO_CHART


def counting(system, decks):
    return Strategy(rules_of(f"decks={decks}"), systems()[system], Convention(), chart=NO_CHART, basic=NO_CHART)


def possible_counts(system, on_show):
    """Every pair of cards seen and running count that one deck can give with these cards on show."""
    found = {(len(on_show), system.initial_count(1) + system.count(on_show))}
    for tag, cards in Counter(system.tag(card) for card in STANDARD_DECK.cards if card not in on_show).items():
        found = {(seen + more, running + more * tag) for seen, running in found for more in range(cards + 1)}
    return found


@pytest.mark.parametrize("system", ["hi-lo", "ko", "red-7", "ace-five", "archer", "hi-opt-2", "thorp-ten-count"])
@pytest.mark.parametrize("hand", ["", "Th Ks Ad", "2h 3s 5d 5c 6h"])
def test_every_count_could_have_been_dealt(system, hand):
    strategy, rng = counting(system, 1), Random(1)
    on_show = parse_cards(hand) if hand else ()
    counts = [count_at(strategy, rng, Fraction(level), on_show=on_show) for level in (-87, *range(-8, 9), 60)]
    counts += [some_count(strategy, rng, 3, on_show) for _ in range(40)]
    assert {(52 - count.unseen, count.running) for count in counts} <= possible_counts(strategy.system, on_show)


@pytest.mark.parametrize(("system", "decks"), [("hi-lo", 1), ("hi-lo", 6), ("ko", 6), ("halves", 2), ("mentor", 8)])
def test_an_ordinary_level_is_met_exactly(system, decks):
    strategy, rng = counting(system, decks), Random(2)
    levels = [-4, -2, 0, 2, 4] * 10
    assert [strategy.reading(count_at(strategy, rng, Fraction(level))).level for level in levels] == levels


def test_an_unbalanced_count_is_asked_at_the_depth_where_it_is_met():
    strategy, rng = counting("ko", 6), Random(3)
    early, late = ([count_at(strategy, rng, Fraction(level)).unseen for _ in range(60)] for level in (-20, 4))
    assert mean(early) > 230
    assert mean(late) < 150


def test_a_count_that_never_occurs_gives_way_to_one_that_does():
    assert -42 < count_at(counting("ko", 6), Random(4), Fraction(-87)).running < -30
