"""The moments at which a game asks for a bet: how often each comes, and what a perfect counter wins there.

The simulator plays the game once, and its results are cached. A smooth curve through them takes out most of the luck.
"""

import json
from contextlib import suppress
from dataclasses import astuple, dataclass

import numpy as np

from trainer.analysis.hands import Floats, Ints
from trainer.base.atomic_write import replacing
from trainer.base.folders import cache_folder
from trainer.base.json_data import content_id
from trainer.coach.readiness.result import METHOD
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.derived import HI_LO_SPREAD, Progress
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Strategy
from trainer.game.cards import DECK_SIZE
from trainer.game.shoe import cut_card_place
from trainer.library.setup import snapshot
from trainer.simulation.game import Game
from trainer.simulation.results import AtCount, Results

HANDS_DEALT = 100_000_000  # the dealer's included, so that a full table takes no longer than an empty one
MOMENTS = 10_000
CARDS_A_HAND = 2.7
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


@dataclass(frozen=True)
class Survey:
    """Each array but `levels` has a row for each moment."""

    results: Results
    levels: Ints  # every level from the lowest to the highest that was met
    seen: Floats  # cards since the shuffle
    running: Floats
    decks: Floats  # left, as the convention rounds them
    richness: Floats  # the exact count, as a Hi-Lo true count
    place: Ints  # of the perfect counter's level, in `levels`
    weight: Floats  # the share of all rounds
    curves: Floats  # the advantage is a blend of these
    blend: Floats
    blend_error: Floats  # turns standard normal noise into the error of `blend`

    def places(self, levels: Ints) -> Ints:
        return np.asarray(np.clip(levels - self.levels[0], 0, len(self.levels) - 1))

    def weight_in(self, results: Results) -> Floats:
        """The share of all rounds, had each level come as often as in another run."""
        held, group, sizes = np.unique(self.place, return_inverse=True, return_counts=True)
        rounds = _tallies(results, self.levels[held])[0]
        return np.asarray((rounds / rounds.sum() / sizes)[group])

    def advantage(self, rng: np.random.Generator | None = None) -> Floats:
        """For one unit on each hand. With `rng`, one that fits the simulated rounds about as well."""
        error = self.blend_error @ rng.standard_normal(self.blend_error.shape[1]) if rng else 0
        return np.asarray(self.curves @ (self.blend + error))


def survey_of(strategy: Strategy, results: Results) -> Survey:
    rng = np.random.default_rng(0)
    seen, running, richness = _moments(strategy, rng)
    by_cards = np.array([strategy.convention.decks_left(cards) for cards in range(strategy.rules.cards + 1)], float)
    decks = by_cards[strategy.rules.cards - seen.astype(int)]
    own_levels = read_levels(strategy, running, decks)
    met = np.array(list(results.by_count))
    levels = np.arange(met.min(), met.max() + 1)
    place = np.clip(own_levels - levels[0], 0, len(levels) - 1)

    # Each level gets the simulator's frequency.
    held, group, sizes = np.unique(place, return_inverse=True, return_counts=True)
    rounds, won, squares = _tallies(results, levels[held])
    weight = (rounds / rounds.sum() / sizes)[group]

    bounded = np.clip(richness, -_LARGEST_RICHNESS, _LARGEST_RICHNESS)
    curves = np.column_stack([np.ones(MOMENTS), bounded, np.hypot(bounded, _BEND)])
    by_level = np.column_stack([np.bincount(group, curve) / sizes for curve in curves.T])
    solver = np.linalg.pinv(by_level * np.sqrt(rounds)[:, None], 1e-6)
    return Survey(
        results=results,
        levels=levels,
        seen=seen,
        running=running,
        decks=decks,
        richness=richness,
        place=place,
        weight=weight,
        curves=curves,
        blend=solver @ (won / np.sqrt(np.maximum(rounds, 1))),
        blend_error=solver * np.sqrt(squares.sum() / rounds.sum()),
    )


def _tallies(results: Results, levels: Ints) -> list[Floats]:
    """The rounds, wins and squares at these levels. One that is too rare to be among them joins its nearest."""
    nearest = np.abs(np.array(list(results.by_count))[:, None] - levels).argmin(axis=1)
    tallies = np.array([(each.rounds, each.won, each.squares) for each in results.by_count.values()])
    return [np.asarray(np.bincount(nearest, column, len(levels)), float) for column in tallies.T]


def _moments(strategy: Strategy, rng: np.random.Generator) -> tuple[Floats, Floats, Floats]:
    """The cards seen, the running count and the richness, before each of many rounds."""
    rules, system = strategy.rules, strategy.system
    a_round = CARDS_A_HAND * _hands_a_round(strategy)
    last = rules.csm_reload if rules.continuous else cut_card_place(rules)
    # The first round always has a fresh shoe, and the others spread evenly up to the cut card.
    spread_out = np.linspace(-a_round / 2, last, MOMENTS)
    seen = np.where(spread_out < a_round / 2, 0, np.minimum(spread_out.round(), rules.cards - 1))
    unseen = rules.cards - seen
    neutral = float(system.initial_count(rules.decks)) + float(system.imbalance) * seen / DECK_SIZE
    scatter = system.spread * np.sqrt(seen * unseen / (rules.cards - 1))
    step = float(system.step)
    running = step * np.round(rng.normal(neutral, scatter) / step)
    richness = (running - neutral) * DECK_SIZE / unseen * HI_LO_SPREAD / system.spread
    return seen, running, richness


def _hands_a_round(strategy: Strategy) -> int:
    rules = strategy.rules
    return 1 + rules.differences.hands_per_box * (len(rules.other_seats) + rules.boxes)


def perfect_results(strategy: Strategy, ace_side_count: bool, rounds: int | None, progress: Progress) -> Results:
    """From the disk, or simulated now. They serve for any ramp, unit and limits."""
    rounds = rounds or HANDS_DEALT // _hands_a_round(strategy)
    played = snapshot(strategy)
    played["rules"] = {key: value for key, value in played["rules"].items() if key not in ("table_min", "table_max")}
    path = cache_folder() / f"perfect-counter.{content_id([METHOD, played, ace_side_count, rounds])}.json"
    # A missing or damaged cache only means simulating again.
    with suppress(OSError, ValueError, LookupError, TypeError):
        saved = json.loads(path.read_text(encoding="utf-8"))
        results = Results({int(count): AtCount(*tally) for count, *tally in saved["counts"]}, int(saved["hands"]))
        if results.rounds == rounds:
            return results
    results = simulated(Game(strategy, Betting(Ramp(), BetOptions(ace_side_count=ace_side_count))), rounds, progress)
    counts = [[count, *astuple(tally)] for count, tally in results.by_count.items()]
    with suppress(OSError):
        path.parent.mkdir(parents=True, exist_ok=True)
        with replacing(path) as draft:
            draft.write_text(json.dumps({"counts": counts, "hands": results.hands}), encoding="utf-8")
    return results


def simulated(game: Game, rounds: int, progress: Progress) -> Results:
    from trainer.simulation.runner import simulate  # numba is slow to load, and a cached game does without it

    results = Results()
    for results in simulate(game, rounds):
        progress(results.rounds / rounds)
    return results
