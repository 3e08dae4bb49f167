"""How much a handful of answers says: what each one weighs, and what may lie behind a clean sheet."""

import math
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from enum import Enum, auto
from typing import NamedTuple

import numpy as np

from trainer.analysis.hands import Flags, Floats
from trainer.readiness.answers.sample import Occasion
from trainer.readiness.casino.player import PICKS, Player
from trainer.readiness.result import Tries

# The share of a casino's money that rides on each kind of hard occasion.
_RAISED, _DEEP, _TIRED, _STRAINED = 0.8, 0.75, 0.75, 0.5
_EVENLY = 25
_CLEARLY = 1.0  # standard errors
_A_HABIT, _FROM_THE_START, _ANSWERS_SINCE = 0.85, 3, (6, 30)
_EASY_ANSWERS = 0.05  # this share of the easy answers always counts


class Stance(Enum):
    SEEN = auto()  # the answers as they are, without doubt
    WARY = auto()  # the user lacks whatever is untested, and only dear occasions vouch for them
    LIKELY = auto()
    HOPEFUL = auto()  # they know whatever is untested


@dataclass(frozen=True)
class Witnesses:
    """The answers about one thing, oldest first."""

    weights: Floats
    vouching: Floats  # for the dear occasions
    at_table: Flags
    missed: Flags

    @property
    def tries(self) -> Tries:
        counts = (self.weights > 0) & np.array([np.ones_like(self.missed), self.missed])
        return Tries(*counts.sum(axis=1).tolist(), *(counts & self.at_table).sum(axis=1).tolist())

    def only(self, chosen: Flags, drill_worth: float, missed: Flags | None = None) -> "Witnesses":
        """A drill has no money out and nothing else to think of, so all its answers weigh `drill_worth` at most."""
        at_table, missed = self.at_table[chosen], (self.missed if missed is None else missed)[chosen]
        scale = np.where(at_table, 1, min(1, drill_worth / max((~at_table).sum(), 1)))
        scale[: _mended_from(missed, at_table)] = 0
        return Witnesses(self.weights[chosen] * scale, self.vouching[chosen] * scale, at_table, missed)


def _mended_from(missed: Flags, at_table: Flags) -> int:
    """Where a settled habit was given up for good, as a long run of right answers at the table shows. Otherwise 0.

    A fault that comes and goes, as with a bad run of cards, also leaves such runs. But it is not there from the start.
    """
    start = int(np.flatnonzero(missed)[-1]) + 1 if missed.any() else 0
    before, since = missed[:start][at_table[:start]], at_table[start:].sum()
    was_settled = before[:_FROM_THE_START].sum() == _FROM_THE_START and before.mean() >= _A_HABIT
    return start if was_settled and since >= np.clip(len(before), *_ANSWERS_SINCE) else 0


def witnesses(occasions: Sequence[Occasion], missed: Flags, by_stake: bool = True) -> Witnesses:
    """Where misses gather on hard occasions, the easy ones weigh no more than they do in a casino's money."""
    at_table, raised, deep, tired, strained = np.array(occasions, bool).reshape(-1, len(Occasion._fields)).T

    def scaled(hard: Flags, share: float) -> Floats:
        easy = at_table & ~hard
        return np.where(easy, min(1, hard.sum() * (1 - share) / share / max(easy.sum(), 1) + _EASY_ANSWERS), 1.0)

    def excess(hard: Flags) -> float:
        """Of misses on these occasions, in standard errors."""
        misses, share = (missed & at_table).sum(), hard.sum() / max(at_table.sum(), 1)
        return float(((missed & hard).sum() - misses * share) / math.sqrt(misses * share * (1 - share) + 1e-9))

    weights = np.ones(len(at_table))
    for hard, share in ((deep, _DEEP), (tired, _TIRED), (strained, _STRAINED)):
        if excess(hard) > _CLEARLY:
            weights *= scaled(hard, share)
    vouching = scaled(raised, _RAISED) if by_stake else np.ones(len(at_table))
    if not -_CLEARLY < excess(raised) <= 0:
        weights *= vouching
    return Witnesses(weights, vouching, at_table, missed)


@dataclass(frozen=True)
class Guess:
    """Draws so many players who could have given the answers. Each result has a row for each of them."""

    stance: Stance
    players: int
    rng: np.random.Generator

    @property
    def is_wary(self) -> bool:
        return self.stance is Stance.WARY

    def resampled(self, weights: Floats) -> Floats:
        """Other answers that the same person might have given."""
        if self.stance is Stance.SEEN:
            return np.tile(weights, (self.players, 1))
        return weights * self.rng.exponential(size=(self.players, len(weights)))

    def doubt(self, misses: float, answers: Witnesses) -> Floats:
        """The share of misses that did not happen to show. A clean sheet counts as about so many `misses`."""
        if self.stance in (Stance.SEEN, Stance.HOPEFUL):
            return np.zeros(self.players)
        count = answers.vouching.sum() if self.is_wary else answers.tries.answers
        # Evenly from many more draws, so that one more answer does not move the range by chance.
        unseen = self.rng.permutation(
            np.sort(self.rng.gamma(misses, size=_EVENLY * self.players))[_EVENLY // 2 :: _EVENLY]
        )
        return np.asarray(unseen / (unseen + count + 1))

    def lacking(self, tested: Iterable[float]) -> Floats:
        """How far the user lacks what is untested, given the share that they lose of each tested thing like it."""
        shares = np.clip(list(tested), 0, 1)
        if self.stance is Stance.LIKELY:
            return self.rng.beta(shares.sum() + 0.5, (1 - shares).sum() + 0.15, self.players)
        seen = shares.mean() if len(shares) and self.stance is Stance.SEEN else 0
        return np.full(self.players, 1.0 if self.is_wary else seen)

    def rate(self, misses: Floats, answers: float, usual: Floats) -> Floats:
        """Of missing one thing. The `usual` rate for such things weighs as much as one more answer."""
        wrong, right = misses + usual, answers - misses + 1 - usual
        if self.stance is Stance.SEEN:
            return np.asarray(misses / answers if answers else usual)
        return self.rng.beta(np.maximum(wrong, 1e-6), np.maximum(right, 1e-6))

    def mean(self, values: Floats, weights: Floats) -> Floats:
        resampled = self.resampled(weights)
        return np.asarray(resampled @ values / np.maximum(resampled.sum(axis=1), 1e-300))

    def nearby_means(self, values: Floats, weights: Floats, nearness: Floats) -> Floats:
        """For each place, of the answers near it. `nearness` has a row for each answer, and a column for each place."""
        resampled = self.resampled(weights)
        return np.asarray((resampled * values) @ nearness / np.maximum(resampled @ nearness, 1e-300))

    def picks(self, values: Floats, weights: Floats) -> Floats:
        """PICKS values, each as often as it was seen."""
        if not len(values):
            return np.zeros((self.players, PICKS))
        order = np.argsort(values)
        sums = self.resampled(weights[order]).cumsum(axis=1)
        evenly = (np.arange(PICKS) + 0.5) / PICKS
        return np.asarray(values[order][[np.searchsorted(row, evenly * row[-1]) for row in sums]])


def nearness(at: Floats, places: Floats, stride: float = 1) -> Floats:
    """An answer speaks for its own place, and a fifth as much for each stride further on."""
    return np.asarray(0.2 ** np.minimum(np.abs(at[:, None] - places) / stride, 30))


class PartFinding(NamedTuple):
    """One thing that the win rests on."""

    what: str
    skill: str
    tries: Tries
    fewest: int  # answers, before it is tested
    lacking: Player  # is perfect, but has none of it
    seen: Player  # is perfect, but does it as the user was seen to
    spots: tuple[str, ...] = ()  # the hands to drill
    drill: str = ""  # that can ask about them as they need
    amount: float | None = None  # the bet to drill
    evidence: str = ""  # in place of a count of the misses
    remark: str = ""  # after them
    gap: str = ""  # why it is untested, however many the answers are
