"""What each play is worth in each cell of a chart: the mean over the hands that fall in it."""

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from trainer.analysis.hands import EMPTY, Floats, Ints
from trainer.analysis.splits import split_value
from trainer.analysis.values import BARRED, FIRST, Role, Upcard
from trainer.counting.chart import ROWS, Spot
from trainer.game.hand import Action

_SELDOM = 1e-6  # the weight of a hand that only a mistake leads to
_RAREST = 1e-7  # leaving out rarer split hands moves the house edge by under 0.0002 points
_RESPLITS_MATTER = 0.04  # a split that is this much worse than another play only gets worse by resplitting


@dataclass(frozen=True)
class Group:
    """Some hands, and how often each is met."""

    rows: Ints
    weights: Floats

    @property
    def frequency(self) -> float:
        return float(self.weights.sum())

    def mean(self, values: Floats | Ints) -> Floats:
        return np.asarray(self.weights @ values[self.rows] / self.frequency)


@dataclass(frozen=True)
class CellHands:
    spot: Spot
    role: Role
    dealt: Group  # its shortest hands: they decide the cell's code, and any surrender, split or double
    every: Group  # they decide an index for standing


def cell_hands(upcard: Upcard) -> Iterator[CellHands]:
    """`upcard` is of a full shoe, for every hand."""
    hands = upcard.hands
    first = np.arange(hands.bust) == EMPTY
    possible = hands.orders(first * 1.0, ~upcard.finished)
    usual = hands.orders(first * 1.0, upcard.values().hits | (hands.size < 2))
    met = (usual + _SELDOM * possible) * upcard.shoe.chance(hands.cards) * upcard.live * (hands.size >= 2)
    for kind, rows in ROWS.items():
        for row in rows:
            if kind == "pair":
                every = np.array([hands.row((row, row))])
            else:
                every = np.flatnonzero((met > 0) & (hands.total == row) & (hands.soft == (kind == "soft")))
                every = every[~hands.pair[every]] if (~hands.pair[every] & (hands.size[every] == 2)).any() else every
            dealt = every[hands.size[every] == hands.size[every].min()]
            groups = (Group(each, np.maximum(met[each], 1e-300)) for each in (dealt, every))
            yield CellHands(Spot(kind, row, upcard.up), FIRST, *groups)


def dealt_values(upcard: Upcard, cell: CellHands, roughly: bool = True) -> dict[Action, float]:
    """The allowed plays. `roughly` leaves out the resplits of a split that is hopeless anyway."""
    own = upcard.values(cell.role)
    columns = {Action.STAND: own.stand, Action.HIT: own.hit, Action.DOUBLE: own.double}
    if not cell.role.split:
        columns[Action.SURRENDER] = upcard.surrender()
    means = {action: float(cell.dealt.mean(column)) for action, column in columns.items()}
    values = {action: mean for action, mean in means.items() if mean > BARRED * 1e-6}
    most = upcard.rules.max_hands
    if cell.spot.kind == "pair" and most > 1:
        split = split_value(upcard, cell.spot.row, 2 if roughly else most, _RAREST)
        if roughly and most > 2 and split > max(values.values()) - _RESPLITS_MATTER:
            split = split_value(upcard, cell.spot.row, most, _RAREST)
        values[Action.SPLIT] = split
    return values
