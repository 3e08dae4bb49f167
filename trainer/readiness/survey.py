"""The moments at which a game asks for a bet: how often each comes, and what a perfect counter wins there.

A moment is a depth in the shoe with a running count. The simulator gives each level its frequency and its advantage,
and a smooth curve through those says how the advantage varies within a level.
"""

import math
from dataclasses import dataclass

import numpy as np

from trainer.analysis.hands import Floats, Ints
from trainer.counting.derived import HI_LO_SPREAD
from trainer.counting.strategy import Strategy
from trainer.game.cards import CARDS_A_HAND, DECK_SIZE
from trainer.game.shoe import cut_card_place
from trainer.simulation.results import Results

_DEPTHS = 48
_MOST_COUNTS = 256  # at one depth; a system with finer counts than this takes every second or third
_DEVIATIONS = 4.5  # running counts further out than this are left out
_LARGEST_RICHNESS = 15
_BEND = 2  # indices make the advantage curve upward, over about this many counts


def read_levels(strategy: Strategy, running: Floats, decks: Floats) -> Ints:
    """What the user's own arithmetic makes of these counts, rounded down where there is no true count."""
    divisor, rounding = strategy.system.divisor, strategy.convention.tc_rounding
    count = running * float(divisor) / decks if divisor else running
    if divisor and rounding == "truncate":
        return np.asarray(np.trunc(count * (1 + 1e-9)), np.intp)
    half = 0.5 if divisor and rounding == "round" else 0
    return np.asarray(np.floor(count + half + 1e-9), np.intp)


class Depths:
    """A row for each depth, and along it the running counts, `step` apart."""

    def __init__(self, strategy: Strategy) -> None:
        rules, system = strategy.rules, strategy.system
        self.seen, share = _cards_seen(strategy)
        unseen = rules.cards - self.seen
        self.decks = np.array([strategy.convention.decks_left(int(cards)) for cards in unseen], float)
        neutral = float(system.initial_count(rules.decks)) + float(system.imbalance) * self.seen / DECK_SIZE
        scatter = np.maximum(system.spread * np.sqrt(self.seen * unseen / (rules.cards - 1)), 1e-9)
        reach = max(_DEVIATIONS * float(scatter.max()), float(system.step))
        self.step = float(system.step) * math.ceil(2 * reach / float(system.step) / _MOST_COUNTS)
        half = math.ceil(reach / self.step)
        self.running = self.step * (np.round(neutral / self.step)[:, None] + np.arange(-half, half + 1))
        excess = self.running - neutral[:, None]
        self.richness = excess * DECK_SIZE / unseen[:, None] * HI_LO_SPREAD / system.spread  # as a Hi-Lo true count
        squares = (excess / scatter[:, None]) ** 2
        squares -= squares.min(axis=1, keepdims=True)
        odds = np.where(squares < _DEVIATIONS**2, np.exp(-squares / 2), 0)
        self.chance = odds * (share / odds.sum(axis=1))[:, None]


def _cards_seen(strategy: Strategy) -> tuple[Floats, Floats]:
    """With the share of rounds at each. The first round has a fresh shoe, and the others spread up to the cut card."""
    rules = strategy.rules
    a_round = CARDS_A_HAND * rules.hands_a_round
    last = max(rules.csm_reload if rules.continuous else cut_card_place(rules), a_round / 2)
    later = a_round / 2 + (last - a_round / 2) * (np.arange(_DEPTHS) + 0.5) / _DEPTHS
    seen, depth = np.unique(np.minimum([0, *later.round()], rules.cards - 1), return_inverse=True)
    fresh = a_round / (last + a_round / 2)
    return seen, np.asarray(np.bincount(depth, [fresh, *[(1 - fresh) / _DEPTHS] * _DEPTHS]), float)


@dataclass(frozen=True)
class _Tallies:
    """A run's rounds and wins, by place in the survey's levels."""

    rounds: Floats
    won: Floats
    error: Floats  # turns standard normal noise into the error of `won`


class Survey:
    """`richness`, `place` and `weight` have an entry for each moment, depth by depth."""

    def __init__(self, strategy: Strategy, results: Results) -> None:
        self.results = results
        self.depths = depths = Depths(strategy)
        self.levels = np.arange(min(results.by_count), max(results.by_count) + 1)
        self.richness = depths.richness.ravel()
        self.place = self.places(read_levels(strategy, depths.running, depths.decks[:, None]).ravel())
        chance = depths.chance.ravel()
        by_level = self._by_level(chance)
        self._held = np.flatnonzero(by_level)
        self._share_of_level = chance / np.maximum(by_level, 1e-300)[self.place]
        self.weight = self.weight_in(results)  # the share of all rounds

        tallies = self._tallies(results)
        rounds = np.maximum(tallies.rounds, 1)
        self._advantage = (tallies.won / rounds)[self.place] + self._within_levels(tallies)
        self._error = tallies.error / rounds[:, None]

    def places(self, levels: Ints) -> Ints:
        return np.asarray(np.clip(levels - self.levels[0], 0, len(self.levels) - 1))

    def weight_in(self, results: Results) -> Floats:
        """The share of all rounds, had the user been in the game at each level as often as in another run."""
        rounds = self._joining(results) @ [results.in_game(count).rounds for count in results.by_count]
        return np.asarray(self._share_of_level * (rounds / results.rounds)[self.place])

    def advantage(self, rng: np.random.Generator | None = None) -> Floats:
        """For one unit on each hand. With `rng`, one that fits the simulated rounds about as well."""
        if rng is None:
            return np.asarray(self._advantage)
        return np.asarray(self._advantage + (self._error @ rng.standard_normal(self._error.shape[1]))[self.place])

    def _by_level(self, values: Floats) -> Floats:
        return np.asarray(np.bincount(self.place, values, len(self.levels)), float)

    def _joining(self, results: Results) -> Floats:
        """Takes a run's counts to the levels. One that is too rare to have a moment joins its nearest."""
        nearest = np.abs(np.array(list(results.by_count))[:, None] - self.levels[self._held]).argmin(axis=1)
        return np.asarray(np.arange(len(self.levels))[:, None] == self._held[nearest], float)

    def _tallies(self, results: Results) -> _Tallies:
        joining, groups = self._joining(results), results.groups
        assert groups
        won = joining @ [groups.won[count] for count in results.by_count]
        error = won - np.outer(won.sum(axis=1), groups.rounds / groups.rounds.sum())
        return _Tallies(joining @ [each.rounds for each in results.by_count.values()], won.sum(axis=1), error)

    def _within_levels(self, tallies: _Tallies) -> Floats:
        """How far each moment's advantage is from the mean of its level."""
        bounded = np.clip(self.richness, -_LARGEST_RICHNESS, _LARGEST_RICHNESS)
        curves = np.column_stack([np.ones(len(bounded)), bounded, np.hypot(bounded, _BEND)])
        means = np.column_stack([self._by_level(self._share_of_level * curve) for curve in curves.T])
        root = np.sqrt(tallies.rounds)
        blend = np.linalg.pinv(means * root[:, None], 1e-6) @ (tallies.won / np.maximum(root, 1))
        return np.asarray((curves - means[self.place]) @ blend)
