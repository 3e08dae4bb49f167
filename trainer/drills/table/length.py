"""How many rounds a shoe holds, and how many shoes fill a check-out."""

from trainer.counting.betting import Betting
from trainer.game.cards import CARDS_A_HAND
from trainer.game.rules import Rules
from trainer.game.shoe import cut_card_place

MINUTES = 30  # for someone who takes 1.5 seconds an answer, at the default pace
USUAL_ROUNDS = 170  # what that comes to heads-up
MACHINE_ROUNDS = 30  # what stands for a shoe where the cards never run out
_TOP_BET_SHARE = 0.5  # of a steered shoe's rounds
# Measured, in seconds.
_A_ROUND, _AN_OWN_HAND, _ANOTHER_HAND, _A_SHUFFLE = 6.4, 4.1, 1.9, 2.5


def cards_a_round(hands: float) -> float:
    """`hands` leaves out the dealer's."""
    return CARDS_A_HAND * (hands + 1)


def rounds_a_shoe(rules: Rules, betting: Betting) -> float:
    if rules.continuous:
        return MACHINE_ROUNDS
    # The round in which the cut card comes out is played to its end.
    return cut_card_place(rules) / cards_a_round(sum(_hands(rules, betting))) + 0.5


def shoes_needed(rules: Rules, betting: Betting) -> int:
    own, others = _hands(rules, betting)
    seconds = rounds_a_shoe(rules, betting) * (_A_ROUND + own * _AN_OWN_HAND + others * _ANOTHER_HAND) + _A_SHUFFLE
    return max(round(60 * MINUTES / seconds), 1)


def _hands(rules: Rules, betting: Betting) -> tuple[float, float]:
    """The user's and the other players', in an average round."""
    least, most = (betting.hands(rules, betting.ramp.steps[end][0]) for end in (0, -1))
    per_box = rules.differences.hands_per_box
    return per_box * (least + _TOP_BET_SHARE * (most - least)), per_box * (rules.players - 1)
