"""The true counts at which the best play changes, and what knowing each is worth.

Every hand is valued in a poor shoe, a full one and a rich one, and a parabola through each play's three values finds
the crossings. Each is then solved again with the cell's own cards removed and the shoe at its usual depth.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from functools import cached_property, partial
from itertools import chain

import numpy as np

from trainer.analysis.basic import best_cell, margin, off_the_top
from trainer.analysis.cells import CellHands, Group, dealt_values
from trainer.analysis.hands import Floats, hands, one_card
from trainer.analysis.tilt import centred_tags, tilted
from trainer.analysis.values import BARRED, Upcard
from trainer.counting.chart import ASKED, Cell, Spot
from trainer.counting.derived import HI_LO_SPREAD, TYPICAL_SHARE, Crossing, Progress, bet_at, count_spreads, silently
from trainer.counting.outline import total_spot
from trainer.counting.system import System
from trainer.game.cards import ACE, TEN, UPCARDS
from trainer.game.hand import Action
from trainer.game.rules import Rules

# Counts are Hi-Lo's here. Other systems scale with their tags.
_SWEPT = 10.0
_GRID = np.linspace(-16, 16, 65)
_SOUGHT = np.abs(_GRID) <= 11
_FINE = np.linspace(-20, 20, 161)
_SETTLED = 0.5  # a step this short leaves next to no error
_MOST_STEPS = 5
_ALIKE = 0.5  # crossings that are this close are not worth learning apart
_SLIGHT = 2e-3  # hands that make up less of a cell are left out when its crossing is solved
_ROUGHLY_RARE = 1.0  # to find where a crossing lies, the dealer's odds are estimated for every split hand
_STAND = ASKED.index(Action.STAND)


@dataclass(frozen=True)
class _Solver:
    rules: Rules
    system: System

    @property
    def decks(self) -> int:
        return self.rules.counted_decks

    @cached_property
    def scale(self) -> float:
        return self.system.spread / HI_LO_SPREAD

    @cached_property
    def tags(self) -> Floats:
        return centred_tags(self.system)

    def crossings(self, up: int) -> Iterator[Crossing]:
        full, dealt = off_the_top(self.rules, up)
        cells = [cell for cell in dealt if cell.spot.row < 21]
        basic = {cell.spot: best_cell(dealt[cell]) for cell in cells}
        cards = self.rules.deck.size * self.decks - 1
        counts = np.array([-_SWEPT * self.scale, self.tags[up - 1] * self.rules.deck.size / cards, _SWEPT * self.scale])
        poor, middle, rich = (tilted(self.system, self.decks, one_card(up), count, cards) for count in counts)
        neutral = full if full.shoe.depletes else Upcard(self.rules, middle, up)
        sweeps = [Upcard(self.rules, poor, up, like=neutral), neutral, Upcard(self.rules, rich, up, like=neutral)]
        swept = np.stack([_swept(each, cells, dealt if each is full else {}) for each in sweeps], axis=-1)
        parabolas = np.vander(_GRID * self.scale, 3) @ np.linalg.inv(np.vander(counts, 3))
        # By cell, by play in the order of asking, and by count.
        margins = _margins(swept @ parabolas.T)
        changes = (margins[..., _SOUGHT] > 0).any(axis=2) & (margins[..., _SOUGHT] <= 0).any(axis=2)
        for place, asked in np.argwhere(changes).tolist():
            cell = cells[place]
            if _is_own(cell.spot, ASKED[asked], basic) and (found := self._crossing(cell, asked, margins[place])):
                yield found

    def insurance(self) -> list[Crossing]:
        counts, ace = _FINE * self.scale, one_card(ACE)
        tens = np.array([tilted(self.system, self.decks, ace, count, 1).counts[TEN - 1] for count in counts])
        gains = (3 * tens - 1) / 2
        if (count := _root(counts, gains)) is None:
            return []
        worth = self._worth(np.maximum(gains, 0)) * self.rules.deck.share(ACE)
        return [Crossing(None, Action.INSURE, count, bool(gains[-1] > gains[0]), worth)]

    def _crossing(self, cell: CellHands, asked: int, margins: Floats) -> Crossing | None:
        action, own = ASKED[asked], margins[asked]
        group = cell.every if action is Action.STAND else cell.dealt
        counts = _GRID * self.scale + group.mean(hands().cards) @ self.tags / self.decks
        rough = _root(counts[_SOUGHT], own[_SOUGHT]) or 0.0
        step = int(np.searchsorted(counts, rough, "right"))
        slope = (own[step] - own[step - 1]) / (counts[step] - counts[step - 1])
        count = self._solved(partial(self._exact_margin, cell, action, group), rough, slope)
        if count is None:
            return None

        fine = _FINE * self.scale
        gains = np.interp(fine, counts + count - rough, own)
        gains = np.maximum(-gains if own[len(own) // 2] > 0 else gains, 0)
        # Two-card hands never come to this question where an earlier one is answered yes.
        earlier = margins[:asked].max(axis=0, initial=-1.0)
        frequency = group.frequency - cell.dealt.frequency * (np.interp(fine, counts, earlier) > 0)
        worth = self._worth(gains * frequency) * self.rules.deck.share(cell.spot.up)
        return Crossing(cell.spot, action, count, bool(slope > 0), worth)

    def _solved(self, exact_margin: Callable[[float], float], count: float, slope: float) -> float | None:
        """By a Newton step, and then secant steps. None where the margin is too flat to cross nearby."""
        longest, last = 2 * self.scale, exact_margin(count)
        for _ in range(_MOST_STEPS):
            step = -min(max(last / slope, -longest), longest)
            count += step
            if abs(step) <= _SETTLED * self.scale:
                return float(count)
            before, last = last, exact_margin(count)
            if (last - before) / step * slope <= 0:
                break
            slope = (last - before) / step
        return None

    def _exact_margin(self, cell: CellHands, action: Action, group: Group, count: float) -> float:
        group = group.where(group.weights >= _SLIGHT * group.weights.max())
        held, up = group.mean(hands().cards), cell.spot.up
        cards = TYPICAL_SHARE * self.rules.deck.size * self.decks
        shoe = tilted(self.system, self.decks, held + one_card(up), count, cards).plus(held)
        starts = np.array([hands().row((cell.spot.row,))]) if cell.spot.kind == "pair" else group.rows
        upcard = Upcard(self.rules, shoe, up, starts)
        narrowed = CellHands(cell.spot, cell.role, group, group).among(upcard.choosing)
        if narrowed is None:
            return 0.0
        if action is Action.STAND:
            return _standing_margin(upcard, narrowed)
        return margin(dealt_values(upcard, narrowed), action) or 0.0

    def _worth(self, gains: Floats) -> float:
        """In units per 100 rounds, for a gain at each of the fine counts."""
        return 100 * float(self._money_bet @ gains)

    @cached_property
    def _money_bet(self) -> Floats:
        """At each of the fine counts, in units a round."""
        spreads = HI_LO_SPREAD * np.array(count_spreads(self.rules.deck, self.decks))[:, None]
        density = np.exp(-((_FINE / spreads) ** 2) / 2)
        density = (density / density.sum(axis=1, keepdims=True)).mean(axis=0)
        return np.asarray(density * np.array([bet_at(count) for count in _FINE]))


def derive_crossings(rules: Rules, system: System, progress: Progress = silently) -> list[Crossing]:
    """The most valuable first."""
    solver = _Solver(rules, system.for_deck(rules.deck))
    found = solver.insurance()
    for done, up in enumerate(UPCARDS):
        progress(done / len(UPCARDS))
        found += _pooled(list(solver.crossings(up)), _ALIKE * solver.scale)
    rounded = (replace(each, count=round(each.count, 4), worth=float(f"{each.worth:.4g}")) for each in found)
    return sorted(rounded, key=lambda crossing: -crossing.worth)


def _swept(upcard: Upcard, cells: Sequence[CellHands], known: dict[CellHands, dict[Action, float]]) -> Floats:
    """By cell: each play in the order of asking, and last by how much standing beats hitting, over all its hands."""
    swept = np.full((len(cells), len(ASKED) + 1), np.nan)
    for place, whole in enumerate(cells):
        if cell := whole.among(upcard.choosing):
            values = known.get(whole) or dealt_values(upcard, cell, _ROUGHLY_RARE)
            if cell.every is cell.dealt:
                standing = values[Action.STAND] - values.get(Action.HIT, BARRED)
            else:
                standing = _standing_margin(upcard, cell)
            swept[place] = [*(values.get(action, BARRED) for action in ASKED), standing]
    return swept


def _margins(swept: Floats) -> Floats:
    """By how much each play beats those that are asked about after it. Both are by cell, by play and by count."""
    later = np.maximum.accumulate(swept[:, _STAND + 1 : 0 : -1], axis=1)[:, ::-1]
    margins = swept[:, : _STAND + 1] - later
    margins[:, _STAND] = swept[:, -1]
    return margins


def _standing_margin(upcard: Upcard, cell: CellHands) -> float:
    own = upcard.values(cell.role)
    return float(cell.every.mean(own.stand) - cell.every.mean(own.hit))


def _is_own(spot: Spot, action: Action, basic: dict[Spot, Cell]) -> bool:
    """An unsplit pair shares its total's indices, unless its own row plays it differently."""
    if spot.kind != "pair" or action is Action.SPLIT:
        return True
    own = basic[spot]
    by_total = basic.get(total_spot(spot)) or basic[total_spot(spot._replace(case=""))]
    if own.split:
        return action is Action.SURRENDER
    return own.basic(action, True) != by_total.basic(action, True) or (action is Action.SURRENDER and own.surrender)


def _pooled(crossings: list[Crossing], alike: float) -> Iterator[Crossing]:
    """Neighbouring sizes of a hand share one crossing where theirs are alike, so that rounding cannot part them."""
    runs: dict[object, list[list[Crossing]]] = defaultdict(list)
    for each in crossings:  # the shortest hands come first
        assert each.spot
        case = re.sub(r" ?\d cards", "", each.spot.case)
        own = runs[each.spot._replace(case=case), each.action, each.upward]
        if own and abs(each.count - own[-1][0].count) < alike:
            own[-1].append(each)
        else:
            own.append([each])
    for run in chain.from_iterable(runs.values()):
        weights = [each.worth + 1e-12 for each in run]
        count = sum(each.count * weight for each, weight in zip(run, weights, strict=True)) / sum(weights)
        yield from (replace(each, count=count) for each in run)


def _root(counts: Floats, margins: Floats) -> float | None:
    """Where the margin changes sign, nearest to a neutral count."""
    steps = np.flatnonzero((margins[:-1] > 0) != (margins[1:] > 0))
    roots = counts[steps] - margins[steps] * np.diff(counts)[steps] / np.diff(margins)[steps]
    return float(roots[np.abs(roots).argmin()]) if len(roots) else None
