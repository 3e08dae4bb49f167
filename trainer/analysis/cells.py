"""What each play is worth in each cell of a chart: the mean over the hands that fall in it."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from trainer.analysis.hands import EMPTY, Flags, Floats, Ints
from trainer.analysis.splits import split_values
from trainer.analysis.suits import suitings
from trainer.analysis.values import BARRED, FIRST, SPLIT, TOKEN, HandRole, Upcard
from trainer.counting.chart import DOUBLED_CASES, LONGEST_CASE, ROWS, Spot
from trainer.game.bonuses import BONUS_DRAWS, Suiting
from trainer.game.hand import Action
from trainer.game.rules import Rules

_SELDOM = 1e-6  # the weight of a hand that only a mistake leads to
RARE = 1e-4  # estimating the dealer's odds for rarer split hands moves the house edge by under 0.0001 points
_SPLIT_SHARE, _TOKEN_SHARE = 0.05, 0.06  # roughly how many such hands there are for each one dealt
_WITHIN_REACH = 0.17  # no count overturns a play that leads by more than this
_FEW_HANDS = 2  # where a pair may be split further, 7,7 is hardly ever played as a total
_LONG_ROWS = {"hard": range(6, 21), "soft": range(13, 21)}
_CLOSE_ROWS = {"hard": range(12, 21), "soft": range(17, 21)}  # lower totals always hit


@dataclass(frozen=True, eq=False)
class Group:
    """Some hands, and how often each is met."""

    rows: Ints
    weights: Floats

    @cached_property
    def frequency(self) -> float:
        return float(self.weights.sum())

    def mean(self, values: Floats | Ints) -> Floats:
        return np.asarray(self.weights @ values.take(self.rows, axis=0) / self.frequency)

    def where(self, kept: Flags) -> "Group":
        return Group(self.rows[kept], self.weights[kept])


@dataclass(frozen=True, eq=False)
class CellHands:
    spot: Spot
    role: HandRole
    dealt: Group  # its shortest hands: they decide the cell's code, and any surrender, split or double
    every: Group  # they decide an index for standing

    def among(self, kept: Flags) -> "CellHands | None":
        """With only the hands that are `kept`, by row. None if none of its shortest is."""
        if kept.take(self.every.rows).all():
            return self
        dealt, every = (group.where(kept[group.rows]) for group in (self.dealt, self.every))
        return CellHands(self.spot, self.role, dealt, every) if len(dealt.rows) else None


def cell_hands(upcard: Upcard) -> Iterator[CellHands]:
    """`upcard` is of a full shoe, for every hand."""
    hands, rules = upcard.hands, upcard.rules
    first = np.array([EMPTY])
    (possible,) = hands.orders(first, ~upcard.finished)
    (usual,) = hands.orders(first, upcard.values().hits | (hands.size < 2))
    met = (usual + _SELDOM * possible) * upcard.chance * (hands.size >= 2)
    plain, own_cells = _bonus_draws(upcard, met)
    yield from _by_size(upcard, "", FIRST, plain, bool(rules.charlie or rules.bonuses.long_21))
    yield from own_cells
    if rules.bonuses.long_21 and not rules.split_hands_earn_bonuses:
        yield from _by_size(upcard, "split", SPLIT, _SPLIT_SHARE * met, rules.charlie > 0)
    else:
        yield from _cells(upcard, "split", SPLIT, _SPLIT_SHARE * met, {"pair": _pairs_changed_by_a_split(rules)})
    if rules.differences.has_tokens:
        yield from _by_size(upcard, "token", TOKEN, _TOKEN_SHARE * met, rules.charlie > 0)
    for times in range(1, rules.max_doubles + 1) if rules.differences.rescues else ():
        (usual,) = hands.one_more((usual * upcard.values(HandRole(doubled=times - 1)).doubles)[None])
        weights = (usual + _SELDOM * possible) * upcard.chance * (hands.size > 2)
        rows = {"hard": range(4 + 2 * times, 22), "soft": range(12 + times, 22)}
        yield from _cells(upcard, DOUBLED_CASES[times - 1], HandRole(doubled=times), weights, rows)


def _cells(
    upcard: Upcard, case: str, role: HandRole, weights: Floats, rows: Mapping[str, Sequence[int]]
) -> Iterator[CellHands]:
    """`weights` say how often each hand is met in this case."""
    hands = upcard.hands
    for kind in rows:
        for row in rows[kind]:
            every = hands.of_row(kind, row)
            if kind != "pair":
                every = every[weights[every] > 0]
                if (~hands.pair[every] & (hands.size[every] == 2)).any():
                    every = every[~hands.pair[every]]
            if len(every):
                dealt = group = Group(every, np.maximum(weights[every], 1e-300))
                if not role.doubled and hands.size[every[0]] < hands.size[every[-1]]:
                    dealt = group.where(hands.size[every] == hands.size[every[0]])
                yield CellHands(Spot(kind, row, upcard.up, case), role, dealt, group)


def _by_size(upcard: Upcard, name: str, role: HandRole, weights: Floats, sized: bool) -> Iterator[CellHands]:
    """A Charlie or a five-card bonus makes the number of cards matter. The longest case stands for longer hands too."""
    hands, rules = upcard.hands, upcard.rules
    # No two cards make a hard 21, so it keeps its longer hands.
    yield from _cells(upcard, name, role, weights * ((hands.size == 2) | (hands.total == 21) | (not sized)), ROWS)
    rows = _LONG_ROWS if rules.differences.doubles_any_cards else _CLOSE_ROWS
    longest = min(rules.charlie - 1, LONGEST_CASE) if rules.charlie else LONGEST_CASE
    for size in range(3, longest + 1) if sized else ():
        yield from _cells(upcard, f"{name} {size} cards".strip(), role, weights * (hands.size == size), rows)


def _bonus_draws(upcard: Upcard, met: Floats) -> tuple[Floats, list[CellHands]]:
    """How often each hand is left to the plain cells, and the cells of two cards that draw to a bonus."""
    hands, rules = upcard.hands, upcard.rules
    plain = met.copy()
    cells: list[CellHands] = []
    for draw in _draws_with_cells(upcard):
        row, name, by_total = hands.row(draw), "-".join(map(str, draw)), {"hard": [sum(draw)]}
        only = met * (np.arange(hands.bust) == row)
        # A pair's own row is for mixed suits.
        plain[row] *= suitings(rules, draw)[Suiting.MIXED][0] if hands.pair[row] else 0
        if not rules.bonuses.go_by_suit:
            cells += _cells(upcard, name, FIRST, only, by_total)
            continue
        for suiting, (chance, _) in suitings(rules, draw).items():
            case, role = f"{name} {suiting}", HandRole(suiting=suiting)
            if not hands.pair[row]:
                cells += _cells(upcard, case, role, only * chance, by_total)
                continue
            if rules.max_hands <= _FEW_HANDS:
                cells += _cells(upcard, case, role, only * chance * _SELDOM, by_total)
            if suiting is not Suiting.MIXED:
                cells += _cells(upcard, case, role, only * chance, {"pair": draw[:1]})
    return plain, cells


def _draws_with_cells(upcard: Upcard) -> list[tuple[int, int]]:
    """The draws to a bonus that may play otherwise than their row, at some count."""
    rules, hands, own = upcard.rules, upcard.hands, upcard.values()
    if not rules.bonuses.go_by_suit:
        return [draw for draw in BONUS_DRAWS if draw[0] != draw[1]] if rules.bonuses.six_seven_eight else []
    kept = []
    for row, draw in upcard.suited_draws(FIRST).items():
        rivals = np.maximum(np.maximum(own.stand, own.double), upcard.surrender)
        if hands.pair[row] and rules.max_hands > _FEW_HANDS:
            split = split_values(upcard, rules.max_hands, False, RARE)[draw[0]].with_resplits
            lead = abs(own.hit[row] - max(rivals[row], split))
        else:
            alike = hands.of_row("hard", sum(draw))
            alike = alike[hands.size[alike] == 2]
            lead = (own.hit - rivals)[alike].min()
        if lead < _WITHIN_REACH:
            kept.append(draw)
    return kept


def _pairs_changed_by_a_split(rules: Rules) -> list[int]:
    """Those that lose a bonus or a free double, and may then be worth splitting again."""
    pairs = []
    if rules.splits_free(5) and not rules.double_after_split:
        pairs.append(5)
    if rules.triple_seven_pays:
        pairs.append(7)
    return pairs


def dealt_values(upcard: Upcard, cell: CellHands, rare: float = RARE) -> dict[Action, float]:
    """The allowed plays. The dealer's odds are estimated for split hands that are no likelier than `rare`."""
    actions, columns = upcard.plays(cell.role)
    means = zip(actions, cell.dealt.mean(columns).tolist(), strict=True)
    values = {action: mean for action, mean in means if mean > BARRED * 1e-6}
    most = upcard.rules.max_hands - cell.role.split
    if cell.spot.kind == "pair" and most > 1:
        values[Action.SPLIT] = split_values(upcard, most, cell.role.token, rare)[cell.spot.row].with_resplits
        # A split hand's other plays leave out the one bet that a dealer blackjack takes, so its resplit must too.
        if cell.role.split and upcard.rules.hole_card != "none":
            values[Action.SPLIT] += float(cell.dealt.mean(upcard.blackjack))
    return values
