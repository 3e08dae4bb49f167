"""Basic strategy and the house edge, off the top of a full shoe."""

import math
from collections.abc import Mapping
from functools import lru_cache

import numpy as np

from trainer.analysis.cells import RARE, CellHands, cell_hands, dealt_values
from trainer.analysis.hands import Floats
from trainer.analysis.splits import split_values
from trainer.analysis.suits import suitings
from trainer.analysis.switch import hand_values, worth_per_hand
from trainer.analysis.unseen import Unseen
from trainer.analysis.values import FIRST, HandRole, Upcard
from trainer.counting.chart import ASKED, Cell, Spot
from trainer.counting.derived import Basics, Progress, silently
from trainer.game.cards import ACE, TEN, UPCARDS, VALUES
from trainer.game.hand import Action
from trainer.game.rules import Rules


def margin(values: Mapping[Action, float], action: Action) -> float | None:
    """By how much a play beats those that a chart would ask about after it; None if it is not allowed."""
    later = [values[each] for each in ASKED[ASKED.index(action) + 1 :] if each in values]
    return values[action] - max(later) if action in values and later else None


def best_cell(values: Mapping[Action, float]) -> Cell:
    surrender, rescue, split, double, stand, hit = (values.get(action, -math.inf) for action in ASKED)
    gives_up = max(rescue, surrender) > max(split, double, stand, hit)
    if split > max(double, stand, hit):
        return Cell(gives_up, split=True)
    return Cell(gives_up, False, double > max(stand, hit), stand >= hit)


@lru_cache(len(UPCARDS))  # a game's indices start from what its basic strategy has found
def off_the_top(rules: Rules, up: int) -> tuple[Upcard, dict[CellHands, dict[Action, float]]]:
    """The upcard on a full shoe, and what each play is worth in each of its cells."""
    upcard = Upcard(rules, Unseen.full(rules).less(up), up)
    return upcard, {cell: dealt_values(upcard, cell) for cell in cell_hands(upcard)}


def derive_basics(rules: Rules, progress: Progress = silently) -> Basics:
    shoe, worth = Unseen.full(rules), 0.0
    cells: dict[Spot, Cell] = {}
    swap = {}
    for done, up in enumerate(UPCARDS):
        progress(done / len(UPCARDS))
        upcard, values = off_the_top(rules, up)
        cells |= {cell.spot: best_cell(each) for cell, each in values.items()}
        worth += shoe.share(up) * _worth(upcard)
        if rules.differences.swaps_second_cards:
            swap[up] = hand_values(upcard, _best_of_two_cards(upcard))
    return Basics(cells, round(-100 * worth, 7), swap)


def house_edge(rules: Rules, shoe: Unseen) -> float:
    """In percent of the first bet, with the best play of every hand."""
    return round(-100 * sum(shoe.share(up) * _worth(Upcard(rules, shoe.less(up), up)) for up in UPCARDS), 7)


def _worth(upcard: Upcard) -> float:
    """Of a hand that is yet to be dealt."""
    hands, best = upcard.hands, _best_of_two_cards(upcard)
    if upcard.rules.differences.swaps_second_cards:
        return worth_per_hand(upcard, hand_values(upcard, best))
    best[hands.row((ACE, TEN))] = upcard.natural()
    dealt = hands.by_size[2]
    return float(upcard.chance[dealt] * (2 - hands.pair[dealt]) @ best[dealt])


def _best_of_two_cards(upcard: Upcard) -> Floats:
    """By hand row, with an ace and a ten as a plain 21."""
    rules = upcard.rules
    best = np.maximum(upcard.values().best, upcard.surrender)
    for value, split in split_values(upcard, rules.max_hands, False, RARE).items() if rules.max_hands > 1 else ():
        row = upcard.hands.row((value, value))
        best[row] = max(best[row], split.with_resplits)
    for row, draw in upcard.suited_draws(FIRST).items():
        best[row] = sum(
            chance * max(best[row], upcard.values(HandRole(suiting=suiting)).hit[row])
            for suiting, (chance, _) in suitings(rules, draw).items()
        )
    return best


def derive_effects(rules: Rules) -> list[float]:
    """What removing one card of each value, A to T, adds to the player's return."""
    shoe = Unseen.full(rules)
    whole = house_edge(rules, shoe)
    return [round((whole - house_edge(rules, shoe.less(value))) / 100, 7) for value in VALUES]
