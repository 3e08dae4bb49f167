"""The true counts at which the best play changes, and what knowing each is worth.

A sweep of every hand at a few counts finds the crossings. Each is then solved again with the cell's own
cards removed and the shoe at its usual depth.
"""

from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np

from trainer.analysis.basic import best_cell, margin
from trainer.analysis.cells import CellHands, Group, cell_hands, dealt_values
from trainer.analysis.hands import Floats, hands, one_card
from trainer.analysis.tilt import centred_tags, tilted
from trainer.analysis.unseen import Unseen
from trainer.analysis.values import Upcard
from trainer.counting.chart import Spot
from trainer.counting.derived import HI_LO_SPREAD, TYPICAL_SHARE, Crossing, Progress, bet_at, count_spreads, silently
from trainer.counting.outline import total_spot
from trainer.counting.system import System
from trainer.game.cards import ACE, TEN, UPCARDS
from trainer.game.hand import Action
from trainer.game.rules import Rules

QUESTIONS = (Action.RESCUE, Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND)
_GRID = np.array([-11.0, -5.0, 0.0, 5.0, 11.0])  # as Hi-Lo counts; other systems scale with their tags
_FINE = np.linspace(-20, 20, 161)
_SLIGHT = 2e-3  # hands that make up less of a cell are left out when its crossing is solved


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

    def crossings(self, up: int) -> list[Crossing]:
        visible, cards = one_card(up), self.rules.deck.size * self.decks - 1
        neutral = Upcard(self.rules, Unseen.full(self.rules).less(up), up)
        cells = [cell for cell in cell_hands(neutral) if cell.spot.row < 21]
        grid = _GRID * self.scale
        sweeps = [Upcard(self.rules, tilted(self.system, self.decks, visible, count, cards), up) for count in grid]
        values = {cell.spot: [dealt_values(each, cell, roughly=True) for each in sweeps] for cell in cells}
        found = []
        for cell in cells:
            for action in QUESTIONS:
                margins = [
                    _margin(each, cell, action, known) for each, known in zip(sweeps, values[cell.spot], strict=True)
                ]
                if None not in margins and _is_own(cell.spot, action, values):
                    found += self._crossing(cell, action, np.array(margins, float), values[cell.spot])
        return found

    def insurance(self) -> list[Crossing]:
        counts, ace = _FINE * self.scale, one_card(ACE)
        tens = np.array([tilted(self.system, self.decks, ace, count, 1).counts[TEN - 1] for count in counts])
        gains = (3 * tens - 1) / 2
        if (count := _root(counts, gains)) is None:
            return []
        worth = self._worth(np.maximum(gains, 0)) * self.rules.deck.share(ACE)
        return [Crossing(None, Action.INSURE, count, bool(gains[-1] > gains[0]), worth)]

    def _crossing(
        self, cell: CellHands, action: Action, margins: Floats, values: list[dict[Action, float]]
    ) -> list[Crossing]:
        group = cell.every if action is Action.STAND else cell.dealt
        held = group.mean(hands().cards)
        counts = _GRID * self.scale + held @ self.tags / self.decks
        rough = _root(counts, margins)
        if rough is None:
            return []
        step = min(int(np.searchsorted(counts, rough, "right")), len(counts) - 1)
        slope = (margins[step] - margins[step - 1]) / (counts[step] - counts[step - 1])
        # A flat margin could send one Newton step anywhere.
        count = rough - float(
            np.clip(self._exact_margin(cell, action, group, rough) / slope, -2 * self.scale, 2 * self.scale)
        )

        fine = _FINE * self.scale
        gains = slope * (fine - count)
        gains = np.maximum(-gains if (margin(values[len(values) // 2], action) or 0) > 0 else gains, 0)
        # Two-card hands never come to this question where an earlier one is answered yes.
        earlier = [
            max([-1.0, *(margin(each, q) or -1 for q in QUESTIONS[: QUESTIONS.index(action)])]) for each in values
        ]
        frequency = group.frequency - cell.dealt.frequency * (np.interp(fine, counts, earlier) > 0)
        worth = self._worth(gains * frequency) * self.rules.deck.share(cell.spot.up)
        return [Crossing(cell.spot, action, count, bool(slope > 0), worth)]

    def _exact_margin(self, cell: CellHands, action: Action, group: Group, count: float) -> float:
        group = group.where(group.weights >= _SLIGHT * group.weights.max())
        held, up = group.mean(hands().cards), cell.spot.up
        cards = TYPICAL_SHARE * self.rules.deck.size * self.decks
        shoe = tilted(self.system, self.decks, held + one_card(up), count, cards).plus(held)
        starts = np.array([hands().row((cell.spot.row,))]) if cell.spot.kind == "pair" else group.rows
        upcard = Upcard(self.rules, shoe, up, starts)
        group = group.where(upcard.live[group.rows])
        narrowed = CellHands(cell.spot, cell.role, group, group)
        known = {} if action is Action.STAND else dealt_values(upcard, narrowed)
        return _margin(upcard, narrowed, action, known) or 0.0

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
        found += solver.crossings(up)
    rounded = (replace(each, count=round(each.count, 4), worth=float(f"{each.worth:.4g}")) for each in found)
    return sorted(rounded, key=lambda crossing: -crossing.worth)


def _margin(upcard: Upcard, cell: CellHands, action: Action, dealt: dict[Action, float]) -> float | None:
    if action is not Action.STAND or cell.role.doubled:
        return margin(dealt, action)
    own = upcard.values(cell.role)
    choosing = cell.every.where(upcard.live[cell.every.rows] & ~upcard.finished[cell.every.rows])
    return float(choosing.mean(own.stand - own.hit)) if len(choosing.rows) else None


def _is_own(spot: Spot, action: Action, values: dict[Spot, list[dict[Action, float]]]) -> bool:
    """An unsplit pair shares its total's indices, unless its own row plays it differently."""
    if spot.kind != "pair" or action is Action.SPLIT:
        return True
    whole = total_spot(spot) if total_spot(spot) in values else total_spot(spot._replace(case=""))
    own, by_total = (best_cell(values[each][len(_GRID) // 2]) for each in (spot, whole))
    if action is Action.RESCUE:
        return False
    if own.split:
        return action is Action.SURRENDER
    return own.basic(action, True) != by_total.basic(action, True) or (action is Action.SURRENDER and own.surrender)


def _root(counts: Floats, margins: Floats) -> float | None:
    """Where the margin changes sign, nearest to a neutral count."""
    steps = np.flatnonzero((margins[:-1] > 0) != (margins[1:] > 0))
    roots = counts[steps] - margins[steps] * np.diff(counts)[steps] / np.diff(margins)[steps]
    return float(roots[np.abs(roots).argmin()]) if len(roots) else None
