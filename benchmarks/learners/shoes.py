"""Fair samples of shuffled shoes. Each is picked evenly, from cold to hot, out of many, and so has little luck."""

from typing import NamedTuple

import numpy as np

from learners.keeping import Arrays, kept, source_of
from trainer.counting.system import effects_of_removal
from trainer.game.cards import ACE, CARDS_A_HAND, STANDARD_DECK
from trainer.game.shoe import cut_card_place
from trainer.library.table import Table

BATCHES = 40
_DECK = STANDARD_DECK  # the learners' casino deals only plain blackjack
_DECKS_IN_A_BATCH = 900
_PICKED_FROM = 40  # times as many shoes
_FEWER_DECKS = 0.005  # at one count, n decks are worth this much / n, as fresh shoes of those sizes are
_HOUSE_EDGE = 0.004  # near enough to rank shoes by


class Shoe(NamedTuple):
    cards: list[int]  # places in _DECK.cards
    rich: list[float]  # before each card: what those left add to the player's edge, by their kinds and number
    weight: float  # hot shoes are picked more often, and weigh less


class Shoes:
    def __init__(self, table: Table) -> None:
        self._table = table
        self._batches = kept([table.id, source_of(__name__)], self._shuffle)

    def batch(self, number: int) -> list[Shoe]:
        cards, weights = self._batches["cards"][number], self._batches["weights"][number]
        return list(map(Shoe, cards.tolist(), _richness(cards).tolist(), weights.tolist()))

    def _shuffle(self) -> Arrays:
        rng, decks = np.random.default_rng(0), self._table.setup.rules.decks
        wanted, fresh = _DECKS_IN_A_BATCH // decks, np.tile(np.arange(_DECK.size, dtype=np.int8), decks)
        cards, weights = [], []
        for _ in range(BATCHES):
            many = rng.permuted(np.tile(fresh, (wanted * _PICKED_FROM, 1)), axis=1)
            wins = self._rough_wins(many)
            order = np.argsort(wins)
            sizes = 1 + np.sqrt(np.maximum(wins, 0) / abs(wins).mean())
            marks = (np.arange(wanted) + rng.random(wanted)) / wanted * sizes.sum()
            picked = rng.permutation(order[np.searchsorted(np.cumsum(sizes[order]), marks)])
            cards.append(many[picked])
            weights.append(sizes.mean() / sizes[picked])
        return {"cards": np.array(cards), "weights": np.array(weights)}

    def _rough_wins(self, cards: np.ndarray) -> np.ndarray:
        table = self._table
        rules, system, betting = table.setup.rules, table.setup.system, table.betting
        dealt = np.arange(rules.burn_cards, cut_card_place(rules), CARDS_A_HAND * rules.hands_a_round).astype(int)
        tags = np.array([float(system.tag(card)) for card in _DECK.cards])
        if betting.options.ace_side_count:
            tags -= float(system.ace_adjustment) * np.array(
                [(card.rank == "A") - _DECK.share(ACE) for card in _DECK.cards]
            )
        levels = float(system.initial_count(rules.decks)) + _sums_before(tags[cards])[:, dealt]
        if system.divisor:
            levels *= float(system.divisor) * _DECK.size / (rules.cards - dealt)
        counts, units = np.array(table.placed.steps, float).T
        bets = units[np.maximum(np.searchsorted(counts, levels, "right") - 1, 0)]
        if betting.tactics.leave_below is not None:
            bets[:, 1:] *= np.minimum.accumulate(levels[:, 1:], axis=1) >= float(betting.tactics.leave_below)
        wins: np.ndarray = (bets * (_richness(cards)[:, dealt] - _HOUSE_EDGE)).sum(axis=1)
        return wins


def _sums_before(values: np.ndarray) -> np.ndarray:
    sums: np.ndarray = np.cumsum(values, axis=1) - values
    return sums


def _richness(cards: np.ndarray) -> np.ndarray:
    effects = np.array([effects_of_removal(_DECK)[card.value - 1] for card in _DECK.cards])
    left = np.arange(cards.shape[1], 0, -1)
    rich: np.ndarray = _sums_before((effects - effects.mean())[cards]) * (_DECK.size - 1) / left
    rich += _FEWER_DECKS * _DECK.size * (1 / left - 1 / left[0])
    return rich
