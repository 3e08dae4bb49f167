"""How far the count that the user believes is from the true one: slips, the tray and the division."""

import math
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from statistics import NormalDist, median

import numpy as np

from trainer.analysis.hands import Floats
from trainer.counting.convention import STEPS
from trainer.counting.strategy import Strategy
from trainer.game.cards import DECK_SIZE
from trainer.readiness.beliefs import Miscounts
from trainer.readiness.sample import Division, Sample
from trainer.readiness.survey import read_levels
from trainer.simulation.game import Errors

# Rates are weighed on these grids. Even steps of the logarithm make the weight `rate ** _DOUBT` a gentle prior.
_SLIP_RATES = np.geomspace(1e-6, 0.3, 300)  # for each card
_DIVISION_RATES = np.geomspace(1e-5, 0.999, 300)
_DOUBT = 0.4  # a clean sheet counts as this much of a miss
_MIRRORED_SLIPS = 4  # a few slips in one direction do not yet make a habit
_TRIALS = 400
_WILD_ANSWER = 0.1  # the chance that a wrong division gives one particular answer that nothing else explains
_FINEST_TRAY = 1 / 8  # decks; errors are rounded to this
_DEALT_SLIPS = 32  # as many as the simulator takes


class CountErrors:
    def __init__(self, sample: Sample, strategy: Strategy, rng: np.random.Generator) -> None:
        self._strategy = strategy
        self._rng = rng
        self._deck_step = float(STEPS[strategy.convention.deck_resolution])
        self._slip_odds = _slip_odds(sample)
        self._slip_sizes = _slip_sizes(sample, float(strategy.system.step))
        self._tray_errors: dict[float, float] = dict(
            Counter(map(_coarse, _free_tray_errors(sample, strategy.rules.decks)))
        )
        for unseen_so_far in map(_coarse, (-self._deck_step, 0, self._deck_step)):
            self._tray_errors[unseen_so_far] = self._tray_errors.get(unseen_so_far, 0) + _DOUBT / 2
        self._division_odds, self._division_errors = self._weigh_divisions(sample.divisions)

    def draw(self) -> Miscounts:
        """The errors of one user who fits the answers."""
        slip_rate, slips = self._rng.choice(_SLIP_RATES, p=self._slip_odds), self._chances(self._slip_sizes)
        if not self._strategy.system.divisor:
            return Miscounts(slip_rate, slips)
        misdivided = self._rng.choice(_DIVISION_RATES, p=self._division_odds)
        off_by = {int(error): misdivided * chance for error, chance in self._chances(self._division_errors).items()}
        return Miscounts(slip_rate, slips, self._chances(self._tray_errors), off_by)

    def typical(self) -> tuple[Errors, Miscounts]:
        """The user in the middle, as near as the simulator can err like them, and the same errors for the pricing."""
        slip_rate = float(_quantiles(_SLIP_RATES, self._slip_odds, 1)[0])
        sizes, weights = np.array(sorted(self._slip_sizes.items())).T
        slips = tuple(_quantiles(sizes, weights, _DEALT_SLIPS).tolist())
        if not self._strategy.system.divisor:
            return Errors(slip_rate, slips), Miscounts(slip_rate, _shares(slips))
        errors, weights = np.array(list(self._tray_errors.items())).T
        bias, step = float(np.average(errors, weights=weights)), self._deck_step
        # The simulator errs before it rounds, and the rounding adds a scatter of its own.
        noise = math.sqrt(max(0, np.average((errors - bias) ** 2, weights=weights) - step**2 / 6))
        evenly = (np.arange(40) + 0.5) / 40
        unrounded = bias + noise * np.array([NormalDist().inv_cdf(share) for share in evenly])
        rounded = step * np.floor(unrounded[:, None] / step + evenly).ravel()
        misdivided = float(_quantiles(_DIVISION_RATES, self._division_odds, 1)[0])
        return (
            Errors(slip_rate, slips, DECK_SIZE * bias, DECK_SIZE * noise, misdivided),
            Miscounts(
                slip_rate, _shares(slips), _shares(list(map(_coarse, rounded))), dict.fromkeys((-1, 1), misdivided / 2)
            ),
        )

    def _chances(self, seen: Mapping[float, float]) -> dict[float, float]:
        """As often as they were seen, give or take what so few sightings leave in doubt."""
        return dict(zip(seen, self._rng.dirichlet(list(seen.values())).tolist(), strict=True))

    def _like(self, seen: Mapping[float, float], size: int) -> Floats:
        return self._rng.choice(np.array(list(seen), float), size, p=list(self._chances(seen).values()))

    def _slipped(self, expected_slips: Floats) -> Floats:
        """A slip lasts until the shuffle, so they add up."""
        slips = self._rng.poisson(expected_slips)
        owners = np.repeat(np.arange(len(slips)), slips)
        return np.asarray(np.bincount(owners, self._like(self._slip_sizes, len(owners)), len(slips)), float)

    def _weigh_divisions(self, divisions: list[Division]) -> tuple[Floats, dict[float, float]]:
        """A wrong true count is charged to the division only so far as the user's slips and tray do not explain it."""
        rates = _DIVISION_RATES
        log_odds = _DOUBT * np.log(rates)
        errors = {-1.0: 1.0, 1.0: 1.0}
        for division in divisions:
            if division.wrong_answer is None:
                log_odds += np.log1p(-rates)
                continue
            gaps = self._strategy.convention.rounded(Fraction(division.wrong_answer)) - self._readings(division)
            explained = np.mean(gaps == 0)
            one_off = max(np.mean(np.abs(gaps) == 1) / 2, _WILD_ANSWER)
            log_odds += np.log((1 - rates) * explained + rates * one_off)
            errors[math.copysign(1, gaps.mean())] += float(one_off / (one_off + 10 * explained))
        return _normalised(log_odds), errors

    def _readings(self, division: Division) -> Floats:
        """What this user might have made of the count, had they divided rightly."""
        slips = np.full(_TRIALS, division.cards_counted * float(self._slip_odds @ _SLIP_RATES))
        decks = float(self._strategy.convention.decks_left(division.cards_left))
        judged = np.maximum(decks + self._like(self._tray_errors, _TRIALS), self._deck_step)
        return read_levels(self._strategy, division.running + self._slipped(slips), judged).astype(float)


def _coarse(decks: float) -> float:
    return round(decks / _FINEST_TRAY) * _FINEST_TRAY


def _shares(values: Sequence[float]) -> dict[float, float]:
    return {value: times / len(values) for value, times in Counter(values).items()}


def _quantiles(ascending: Floats, weights: Floats, parts: int) -> Floats:
    """The middle value of each of so many equal parts."""
    return np.asarray(ascending[np.searchsorted(weights.cumsum(), (np.arange(parts) + 0.5) / parts * weights.sum())])


def _free_tray_errors(sample: Sample, decks: int) -> list[float]:
    """Nobody says that more than a whole shoe is left, so the start of a shoe hides a habit of saying too many."""
    errors = [estimate.too_many for estimate in sample.trays]
    usual = median(errors or [0])
    free = [estimate.too_many for estimate in sample.trays if estimate.decks_left + usual < decks]
    return free if usual > 0 and free else errors


def _slip_odds(sample: Sample) -> Floats:
    log_odds = _DOUBT * np.log(_SLIP_RATES)
    for check in sample.counts:
        expected = _SLIP_RATES * check.table_cards
        log_odds += np.log(-np.expm1(-expected)) if check.slip else -expected
    return _normalised(log_odds)


def _slip_sizes(sample: Sample, least: float) -> dict[float, float]:
    slips = [check.slip for check in sample.counts if check.slip]
    sizes: dict[float, float] = dict(Counter(slips))
    usual = slips or [max(least, 1)]
    for size in (*usual, *(-each for each in usual)):
        sizes[size] = sizes.get(size, 0) + _MIRRORED_SLIPS / len(usual)
    return sizes


def _normalised(log_odds: Floats) -> Floats:
    odds = np.exp(log_odds - log_odds.max())
    return np.asarray(odds / odds.sum())
