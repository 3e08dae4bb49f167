from tests.drills.seeing import hi_lo, marks
from trainer.base.numbers import parse_number
from trainer.library.setup import Setup

ARROWS = {-1: "left", 0: "down", 1: "right"}
HALVES = dict(zip("A23456789TJQK", [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1, -1, -1, -1], strict=True))


def test_tags_by_arrows(begin, store):
    driver = begin("tags", length=15)
    driver.press("left" if hi_lo(driver.subject.cards) >= 0 else "right")
    assert driver.feedback.tone == "bad"
    for _ in driver.questions():
        driver.press(ARROWS[hi_lo(driver.subject.cards)])
    assert marks(store) == [False] + [True] * 14


def test_pairs_of_a_fractional_system_by_the_keys_on_show(begin, store):
    driver = begin("tags", Setup.default().with_system("halves"), length=20, show="mixed")
    for _ in driver.questions():
        keys = {parse_number(key.label): key.key for key in driver.step.keys}
        driver.press(keys[sum(HALVES[card.rank] for card in driver.subject.cards)])
    assert marks(store) == [True] * 20
