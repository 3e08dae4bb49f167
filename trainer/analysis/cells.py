"""What each play is worth in each cell of a chart: the mean over the hands that fall in it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from trainer.analysis.hands import EMPTY, Flags, Floats, Ints
from trainer.analysis.splits import split_values
from trainer.analysis.values import BARRED, FIRST, SPLIT, TOKEN, HandRole, Upcard
from trainer.counting.chart import LONGEST_CASE, ROWS, Spot
from trainer.game.cards import ACE
from trainer.game.hand import Action
from trainer.game.rules import Rules

_SELDOM = 1e-6  # the weight of a hand that only a mistake leads to
_RARE = 1e-6  # estimating the dealer's odds for rarer split hands moves the house edge by about 0.000001 points
_ROUGHLY_RARE = 1e-4  # will do to find where a crossing lies, before it is solved
_RESPLITS_MATTER = 0.04  # a split that is this much worse than another play only gets worse by resplitting
_SPLIT_SHARE, _TOKEN_SHARE = 0.05, 0.06  # roughly how many such hands there are for each one dealt
_BONUS_DRAWS = ((6, 7), (6, 8), (7, 8))
_CLOSE_ROWS = {"hard": range(12, 21), "soft": range(17, 21)}  # lower totals always hit


@dataclass(frozen=True)
class Group:
    """Some hands, and how often each is met."""

    rows: Ints
    weights: Floats

    @cached_property
    def frequency(self) -> float:
        return float(self.weights.sum())

    def mean(self, values: Floats | Ints) -> Floats:
        return np.asarray(self.weights @ values[self.rows] / self.frequency)

    def where(self, kept: Flags) -> "Group":
        return Group(self.rows[kept], self.weights[kept])


@dataclass(frozen=True)
class CellHands:
    spot: Spot
    role: HandRole
    dealt: Group  # its shortest hands: they decide the cell's code, and any surrender, split or double
    every: Group  # they decide an index for standing


def cell_hands(upcard: Upcard) -> Iterator[CellHands]:
    """`upcard` is of a full shoe, for every hand."""
    hands = upcard.hands
    first = np.array([EMPTY])
    (possible,) = hands.orders(first, ~upcard.finished)
    (usual,) = hands.orders(first, upcard.values().hits | (hands.size < 2))
    met = (usual + _SELDOM * possible) * upcard.chance * (hands.size >= 2)
    rules = upcard.rules
    # A Charlie or a five-card bonus makes the number of cards matter; the longest case stands for longer hands too.
    longest = min(rules.charlie - 1, LONGEST_CASE) if rules.charlie else LONGEST_CASE * bool(rules.five_card_21_pays)
    own_cells = [hands.row(cards) for cards in _BONUS_DRAWS] if rules.six_seven_eight_pays else []

    def cells(
        case: str, role: HandRole, share: float, among: Flags, rows: Mapping[str, Sequence[int]]
    ) -> Iterator[CellHands]:
        for kind in rows:
            for row in rows[kind]:
                if kind == "pair":
                    every = np.array([hands.row((row, row))])
                else:
                    every = np.flatnonzero(among & (met > 0) & (hands.total == row) & (hands.soft == (kind == "soft")))
                    every = (
                        every[~hands.pair[every]] if (~hands.pair[every] & (hands.size[every] == 2)).any() else every
                    )
                if len(every):
                    dealt = every[hands.size[every] == hands.size[every].min()]
                    groups = (Group(each, np.maximum(share * met[each], 1e-300)) for each in (dealt, every))
                    yield CellHands(Spot(kind, row, upcard.up, case), role, *groups)

    def by_size(name: str, role: HandRole, share: float, sized: bool) -> Iterator[CellHands]:
        plain = ~np.isin(np.arange(hands.bust), own_cells if role is FIRST else [])
        # No two cards make a hard 21, so it keeps its longer hands.
        yield from cells(name, role, share, plain & ((hands.size == 2) | (hands.total == 21) | (not sized)), ROWS)
        for size in range(3, longest + 1) if sized else ():
            yield from cells(f"{name} {size} cards".strip(), role, share, hands.size == size, _CLOSE_ROWS)

    yield from by_size("", FIRST, 1, longest > 0)
    for row, (low, high) in zip(own_cells, _BONUS_DRAWS, strict=False):
        yield from cells(f"{low}-{high}", FIRST, 1, np.arange(hands.bust) == row, {"hard": [low + high]})
    if rules.five_card_21_pays:  # a split hand gets no bonus
        yield from by_size("split", SPLIT, _SPLIT_SHARE, rules.charlie > 0)
    else:
        yield from cells("split", SPLIT, _SPLIT_SHARE, hands.pair, {"pair": _pairs_changed_by_a_split(rules)})
    if rules.differences.has_tokens:
        yield from by_size("token", TOKEN, _TOKEN_SHARE, rules.charlie > 0)


def _pairs_changed_by_a_split(rules: Rules) -> list[int]:
    """Those that lose a bonus or a free double, and may then be worth splitting again."""
    pairs = []
    if rules.splits_free(5) and not rules.double_after_split:
        pairs.append(5)
    if rules.triple_seven_pays:
        pairs.append(7)
    return pairs


def dealt_values(upcard: Upcard, cell: CellHands, roughly: bool = False) -> dict[Action, float]:
    """The allowed plays. `roughly` values splits less closely, and a hopeless one without its resplits."""
    own = upcard.values(cell.role)
    columns = {Action.STAND: own.stand, Action.HIT: own.hit, Action.DOUBLE: own.double}
    if not cell.role.split:
        columns[Action.SURRENDER] = upcard.surrender
    means = {action: float(cell.dealt.mean(column)) for action, column in columns.items()}
    values = {action: mean for action, mean in means.items() if mean > BARRED * 1e-6}
    most = upcard.rules.max_hands - cell.role.split
    if cell.spot.kind == "pair" and most > 1:
        values[Action.SPLIT] = _split(upcard, cell, most, max(values.values()) if roughly else BARRED)
    return values


def _split(upcard: Upcard, cell: CellHands, most: int, rival: float) -> float:
    """Resplits are left out where the split is hopeless beside its `rival`."""
    rules, value, roughly = upcard.rules, cell.spot.row, rival > BARRED
    split = split_values(upcard, most, cell.role.token, _ROUGHLY_RARE if roughly else _RARE)[value]
    # A split hand's other plays leave out the one bet that a dealer blackjack takes, so its resplit must too.
    refund = 0.0
    if cell.role.split and rules.hole_card != "none":
        refund = float(cell.dealt.mean(upcard.blackjack))
    # A split ace may be left standing on A,A, so resplitting can rescue a split that looks hopeless without it.
    hopeless = split.once + refund <= rival - _RESPLITS_MATTER and not (value == ACE and rules.resplit_aces)
    return (split.once if hopeless else split.with_resplits) + refund
