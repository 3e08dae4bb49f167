"""What the tests work out from the pictures and the log."""

from tests.support import HI_LO
from trainer.drills.picture import Flash


def flashed(subjects):
    return [card for each in subjects if isinstance(each, Flash) for card in each.cards]


def hi_lo(cards):
    return sum(HI_LO[card.rank] for card in cards)


def all_hands(scene):
    return [scene.dealer, *(hand for box in scene.boxes for hand in box.hands)]


def own_hands(scene):
    return [hand for box in scene.boxes if box.user for hand in box.hands]


def marks(store):
    return [answer.correct for answer in store.answers()]
