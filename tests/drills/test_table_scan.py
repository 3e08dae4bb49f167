from tests.drills.seeing import all_hands, hi_lo, marks
from trainer.drills.picture import Recount
from trainer.game.scene import Scene


def test_table_scan(begin, store):
    driver = begin("table-scan", length=3, hands=7)
    for slip in (0, 0, 1):
        (scene,) = (each for each in driver.watch() if isinstance(each, Scene))
        hands = all_hands(scene)
        assert len(hands) == 8
        driver.type(hi_lo(each.card for hand in hands for each in hand.cards) + slip)
    assert marks(store) == [True, True, False]
    assert isinstance(driver.subject, Recount)
