from random import Random

from tests.support import HI_LO, rules_of
from trainer.drills.table.stacking import toward_high_counts
from trainer.game.shoe import Shoe
from trainer.library.catalog import systems


def test_a_stacked_shoe_runs_hot_and_keeps_its_cards():
    rng, peaks = Random(1), []
    for _ in range(20):
        shoe = Shoe(rules_of(), rng)
        shoe.prepare()
        before = sorted(shoe.cards)
        toward_high_counts(shoe, systems()["hi-lo"], rng)
        assert sorted(shoe.cards) == before
        peaks.append(sum(HI_LO[card.rank] for card in shoe.cards[-130:]))
    assert sum(peaks) / len(peaks) > 6
