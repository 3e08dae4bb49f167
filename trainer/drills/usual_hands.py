"""The hands that a drill asks about when no cell is wanted more than another."""

from dataclasses import replace
from functools import lru_cache
from itertools import accumulate
from random import Random

from trainer.counting.chart import Chart, Spot
from trainer.counting.strategy import Strategy
from trainer.drills.dealing import doubled_rightly, situation_for
from trainer.game.hand import Situation

_SAME_AS_SHORT = 0.12  # the weight of a longer or split hand that is played as the first two cards are
_A_RESCUE = 1.5  # so that a doubled hand is rescued about as often as it stands
_ROWS = {"hard": range(8, 18), "soft": range(13, 21)}
_RESCUED = range(12, 18)  # the hard totals that a double most often leaves to think about


def usual_hand(strategy: Strategy, rng: Random, kind: str = "all") -> Situation:
    """`kind` names a part of the chart. No hand has been doubled against basic strategy."""
    spots, weights = _weighted(strategy.chart, kind)
    while True:
        (spot,), sizes = rng.choices(spots, cum_weights=weights), rng.choice(((2,), (2,), (2,), (3, 2)))
        situation = situation_for(strategy, rng, spot, (*sizes, 3, 4, 5, 6) if spot.case else sizes)
        if situation and doubled_rightly(strategy, situation):
            return situation


@lru_cache(8)
def _weighted(chart: Chart, kind: str) -> tuple[list[Spot], list[float]]:
    spots = [spot for spot in chart.cells if kind in ("all", spot.kind)]
    return spots, list(accumulate(_weight(chart, spot) for spot in spots))


def _weight(chart: Chart, spot: Spot) -> float:
    cell = chart.cells[spot]
    if spot.doubled:
        is_met = cell.double or (spot.kind == "hard" and spot.row in _RESCUED)
        return is_met * (_A_RESCUE if cell.surrender else 1 / _A_RESCUE) / spot.doubled**3
    if spot.kind in _ROWS and spot.row not in _ROWS[spot.kind]:
        return 0
    short = chart.cells.get(spot._replace(case="")) if spot.size or spot.layer == "split" else None
    is_same = short is not None and replace(short, surrender=False).code == replace(cell, surrender=False).code
    return _SAME_AS_SHORT if is_same else 1
