from fractions import Fraction
from itertools import count

from trainer.game.cards import STANDARD_DECK
from trainer.game.rules import Rules
from trainer.game.scene import FeltBox, FeltCard, FeltHand, Scene


def scene_of(lengths_by_seat, dealer=2, doubled=False):
    """A table whose seats hold hands of the given numbers of cards."""
    serials = count()

    def hand(length):
        dealt = [next(serials) for _ in range(length)]
        cards = tuple(FeltCard(n, STANDARD_DECK.cards[n % 52], doubled and n == dealt[-1]) for n in dealt)
        return FeltHand(cards, Fraction(10), "Soft 17")

    dealers = hand(dealer)
    boxes = tuple(FeltBox(seat, seat == 1, tuple(map(hand, hands))) for seat, hands in lengths_by_seat.items())
    return Scene(Rules(), boxes, dealers, in_shoe=200, in_tray=100, to_cut_card=122)
