"""Basic strategy and the house edge, off the top of a full shoe."""

from collections.abc import Mapping

import numpy as np

from trainer.analysis.cells import RARE, cell_hands, dealt_values
from trainer.analysis.hands import Floats
from trainer.analysis.splits import split_values
from trainer.analysis.suits import suitings
from trainer.analysis.switch import hand_values, worth_per_hand
from trainer.analysis.unseen import Unseen
from trainer.analysis.values import FIRST, HandRole, Upcard
from trainer.counting.chart import Cell, Spot
from trainer.counting.derived import Basics, Progress, silently
from trainer.game.cards import ACE, TEN, UPCARDS, VALUES
from trainer.game.hand import Action
from trainer.game.rules import Rules

_ASKED = (
    Action.RESCUE,
    Action.SURRENDER,
    Action.SPLIT,
    Action.DOUBLE,
    Action.STAND,
    Action.HIT,
)  # by a chart, in order


def margin(values: Mapping[Action, float], action: Action) -> float | None:
    """By how much a play beats those that a chart would ask about after it; None if it is not allowed."""
    later = [values[each] for each in _ASKED[_ASKED.index(action) + 1 :] if each in values]
    return values[action] - max(later) if action in values and later else None


def best_cell(values: Mapping[Action, float]) -> Cell:
    rescue, surrender, split, double = ((margin(values, each) or 0) > 0 for each in _ASKED[:4])
    if split:
        return Cell(surrender, split=True)
    return Cell(surrender or rescue, False, double, values[Action.STAND] >= values.get(Action.HIT, -np.inf))


def derive_basics(rules: Rules, progress: Progress = silently) -> Basics:
    shoe, worth = Unseen.full(rules), 0.0
    cells: dict[Spot, Cell] = {}
    swap = {}
    for done, up in enumerate(UPCARDS):
        progress(done / len(UPCARDS))
        upcard = Upcard(rules, shoe.less(up), up)
        cells |= {cell.spot: best_cell(dealt_values(upcard, cell)) for cell in cell_hands(upcard)}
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
