"""What the rules say about each hand, by its row."""

from functools import lru_cache

import numpy as np

from trainer.analysis.dealer import BLACKJACK, BUST, ENDINGS, TWENTY_TWO
from trainer.analysis.hands import PIPS, Flags, Floats, Ints, hands
from trainer.game.rules import Rules


def _is_charlie(rules: Rules) -> Flags:
    return hands().size >= (rules.charlie or len(hands().by_size))


@lru_cache(8)
def finished(rules: Rules) -> Flags:
    """The hands that stand by themselves."""
    return np.asarray((hands().total == 21) | _is_charlie(rules))


@lru_cache(8)
def outcomes(rules: Rules) -> tuple[Floats, Floats]:
    """By hand row and by the dealer's ending: 1 where the hand wins, and 1 where it pushes."""
    ending, place = np.arange(len(ENDINGS)), hands().total[:, None] - 17
    has_won = (finished(rules) if rules.differences.every_21_wins else _is_charlie(rules))[:, None]
    wins = np.where(has_won, ending != BLACKJACK, (ending < place) | (ending == BUST))
    pushes = ~has_won & ((ending == place) | (ending == TWENTY_TWO))
    return wins.astype(float), pushes.astype(float)


@lru_cache(8)
def bonuses(rules: Rules) -> Floats:
    """For mixed suits; 0 for none."""
    paid = np.zeros(hands().bust)
    for row in np.flatnonzero(hands().total == 21) if rules.bonuses else ():
        paid[row] = rules.bonuses.for_values(np.repeat(PIPS, hands().cards[row]).tolist()) or 0
    return paid


@lru_cache(8)
def doubling(rules: Rules) -> dict[bool, Ints]:
    """The rows of the hands that may double, by whether it is free."""
    if rules.differences.doubles_any_cards:
        return {False: np.flatnonzero((hands().size >= 2) & (hands().total < 21))}
    rows: dict[bool, list[int]] = {False: [], True: []}
    for row in hands().by_size[2]:
        total, soft = int(hands().total[row]), bool(hands().soft[row])
        if total < 21 and rules.may_double(total, soft):
            rows[rules.doubles_free(total, soft)].append(row)
    return {free: np.array(each) for free, each in rows.items() if each}
