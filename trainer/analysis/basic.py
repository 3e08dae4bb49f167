"""Basic strategy and the house edge, off the top of a full shoe."""

from collections.abc import Mapping

import numpy as np

from trainer.analysis.cells import cell_hands, dealt_values
from trainer.analysis.switch import hand_values, worth_per_hand
from trainer.analysis.unseen import Unseen
from trainer.analysis.values import Upcard
from trainer.counting.chart import ROWS, Cell, Spot
from trainer.counting.derived import Basics, Progress, silently
from trainer.game.cards import ACE, TEN, UPCARDS, VALUES
from trainer.game.hand import Action
from trainer.game.rules import Rules


def margin(values: Mapping[Action, float], action: Action) -> float | None:
    """By how much a play beats those that a chart would ask about after it; None if it is not allowed."""
    order = (Action.SURRENDER, Action.SPLIT, Action.DOUBLE, Action.STAND, Action.HIT)
    later = [values[each] for each in order[order.index(action) + 1 :] if each in values]
    return values[action] - max(later) if action in values and later else None


def best_cell(values: Mapping[Action, float]) -> Cell:
    surrender, split, double = (
        (margin(values, each) or 0) > 0 for each in (Action.SURRENDER, Action.SPLIT, Action.DOUBLE)
    )
    if split:
        return Cell(surrender, split=True)
    return Cell(surrender, False, double, values[Action.STAND] >= values.get(Action.HIT, -np.inf))


def derive_basics(rules: Rules, progress: Progress = silently, shoe: Unseen | None = None) -> Basics:
    shoe, worth = shoe or Unseen.full(rules), 0.0
    cells: dict[Spot, Cell] = {}
    swap = {}
    for done, up in enumerate(UPCARDS):
        progress(done / len(UPCARDS))
        upcard = Upcard(rules, shoe.less(up), up)
        values = {cell.spot: dealt_values(upcard, cell) for cell in cell_hands(upcard)}
        cells |= {spot: best_cell(each) for spot, each in values.items()}
        hands = upcard.hands
        best = np.maximum(upcard.values().best, upcard.surrender)
        for value in ROWS["pair"]:
            best[hands.row((value, value))] = max(values[Spot("pair", value, up)].values())
        share = shoe.counts[up - 1] / shoe.counts.sum()
        if rules.differences.swaps_second_cards:
            swap[up] = hand_values(upcard, best)
            worth += share * worth_per_hand(upcard, swap[up])
            continue
        best[hands.row((ACE, TEN))] = upcard.natural()
        dealt = hands.by_size[2]
        chances = upcard.chance[dealt] * (2 - hands.pair[dealt])
        worth += share * (chances @ best[dealt])
    return Basics(cells, round(-100 * float(worth), 7), swap)


def derive_effects(rules: Rules) -> list[float]:
    """What removing one card of each value, A to T, adds to the player's return."""
    whole, shoe = derive_basics(rules).house_edge, Unseen.full(rules)
    return [round((whole - derive_basics(rules, shoe=shoe.less(value)).house_edge) / 100, 7) for value in VALUES]
