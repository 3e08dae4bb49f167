"""The level that a user goes by, given their miscounts. Every outcome is weighed by its chance, so none is luck."""

import math
from collections.abc import Mapping
from dataclasses import dataclass, field

import numpy as np

from trainer.analysis.hands import Floats, Ints
from trainer.counting.convention import STEPS
from trainer.counting.strategy import Strategy
from trainer.drills.skills import Skill
from trainer.readiness.survey import Survey, read_levels

_WIDEST_DRIFT = 3  # times the span of true running counts; further off, a count is as good as random
_DEVIATIONS = 5


@dataclass(frozen=True)
class Miscounts:
    """One user's ways of erring. Each mapping gives the chance of an error."""

    slip_rate: float = 0.0  # for each card
    slips: Mapping[float, float] = field(default_factory=dict)
    extra_decks: Mapping[float, float] = field(default_factory=lambda: {0.0: 1.0})
    off_by: Mapping[int, float] = field(default_factory=dict)  # of the division


class Beliefs:
    def __init__(self, survey: Survey, strategy: Strategy) -> None:
        self._survey, self._strategy = survey, strategy
        self._depths, self._counts = survey.depths.running.shape
        self._widest = _WIDEST_DRIFT * self._counts
        self._known_ends: dict[float, Ints] = {}

    def regroup(self, columns: Floats, errors: Miscounts) -> dict[str, Floats]:
        """Adds up rows for the moments into rows for the levels believed: under "", and with each skill mended."""
        true = columns.reshape(self._depths, self._counts, -1)
        slipped, margin = self._slipped(true, errors)
        trays = list(errors.extra_decks)
        chances = np.array(list(errors.extra_decks.values()))
        by_tray = self._read(slipped, margin, [0.0, *trays])
        misread = np.einsum("t,tlc->lc", chances, by_tray[1:])
        unslipped = np.einsum("t,tlc->lc", chances, self._read(true, 0, trays))
        return {
            "": _misdivided(misread, errors),
            Skill.RUNNING_COUNT: _misdivided(unslipped, errors),
            Skill.TRAY: _misdivided(by_tray[0], errors),
            Skill.TRUE_COUNT: misread,
        }

    def _slipped(self, true: Floats, errors: Miscounts) -> tuple[Floats, int]:
        """By the running count believed, which needs so many more steps at each end. Slips add up until the shuffle."""
        if not errors.slip_rate:
            return true, 0
        depths = self._survey.depths
        sizes, chances = np.array(list(errors.slips)) / depths.step, np.array(list(errors.slips.values()))
        slips = errors.slip_rate * depths.seen
        most = float(slips.max())
        drift = most * abs(chances @ sizes) + _DEVIATIONS * math.sqrt(most * (chances @ sizes**2)) + abs(sizes).max()
        length = 16 * math.ceil((self._counts + 2 * min(drift, self._widest - 8)) / 16)  # which transforms quickly
        margin = (length - self._counts) // 2
        # A slip that falls between two steps is shared between them.
        below, part = np.divmod(sizes, 1)
        turn = -2j * np.pi * np.fft.rfftfreq(length)
        one_slip = np.exp(np.outer(turn, below)) * (1 - part + np.outer(np.exp(turn), part)) @ chances
        all_slips = np.exp(np.outer(slips, one_slip - 1) + margin * turn)
        return np.fft.irfft(np.fft.rfft(true, length, axis=1) * all_slips[..., None], length, axis=1), margin

    def _read(self, by_count: Floats, margin: int, trays: list[float]) -> Floats:
        """By the error of the tray, and then by level."""
        _, length, width = by_count.shape
        below = np.zeros((self._depths, length + 1, width))
        np.cumsum(by_count, axis=1, out=below[:, 1:])
        ends = np.clip(np.array([self._ends(tray) for tray in trays]) + margin, 0, length)
        ends += (length + 1) * np.arange(self._depths)[:, None]
        return np.asarray(np.diff(below.reshape(-1, width).take(ends, axis=0).sum(axis=1), axis=1, prepend=0))

    def _ends(self, extra_decks: float) -> Ints:
        """For each depth and level, the first step along the row that is read as a higher level."""
        if extra_decks not in self._known_ends:
            survey, depths, strategy = self._survey, self._survey.depths, self._strategy
            least = float(STEPS[strategy.convention.deck_resolution])
            decks = np.clip(depths.decks + extra_decks, least, strategy.rules.decks)
            running = depths.running[:, :1] + depths.step * np.arange(-self._widest, self._counts + self._widest)
            places = survey.places(read_levels(strategy, running, decks[:, None]))
            ends = [np.searchsorted(row, np.arange(len(survey.levels)), "right") for row in places]
            self._known_ends[extra_decks] = np.array(ends) - self._widest
        return self._known_ends[extra_decks]


def _misdivided(by_level: Floats, errors: Miscounts) -> Floats:
    moved = (1 - sum(errors.off_by.values())) * by_level
    for off_by, chance in errors.off_by.items():
        np.add.at(moved, np.clip(np.arange(len(moved)) + off_by, 0, len(moved) - 1), chance * by_level)
    return np.asarray(moved)
