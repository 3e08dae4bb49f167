from random import Random

from tests.support import HI_LO, rules_of
from trainer.drills.table.stacking import lean
from trainer.game.cards import STANDARD_DECK
from trainer.game.shoe import Shoe

TAGS = {card: HI_LO[card.rank] for card in STANDARD_DECK.cards}


def leaned(rise, seed, places=40):
    rng = Random(seed)
    shoe = Shoe(rules_of(), rng)
    shoe.prepare()
    before = sorted(shoe.cards)
    lean(shoe, TAGS, rise, places, rng)
    assert sorted(shoe.cards) == before
    return [TAGS[card] for card in shoe.cards[-places:]]


def test_leaning_keeps_the_cards_and_brings_the_count_near_its_aim():
    for rise in (-6, 0, 8):
        assert abs(sum(sum(leaned(rise, seed)) for seed in range(20)) / 20 - rise) < 1


def test_even_the_steepest_lean_deals_high_cards():
    tags = [tag for seed in range(20) for tag in leaned(1000, seed)]
    assert tags.count(-1) / len(tags) > 0.12


def test_leaning_more_cards_than_are_left_does_no_harm():
    assert len(leaned(5, 1, places=1000)) == rules_of().cards - 1
