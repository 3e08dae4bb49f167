import pytest

from tests.drills.seeing import flashed, hi_lo, marks
from trainer.base.numbers import parse_number
from trainer.drills.picture import Flash


@pytest.mark.parametrize("start", ["away", "negative", "crossing"])
def test_scattered_threes_with_pauses(begin, store, start):
    driver = begin("running-count", length=2, group=3, layout="scattered", start=start, pauses=True, stress="t")
    for seen in driver.questions():
        first_card = next(place for place, each in enumerate(seen) if isinstance(each, Flash))
        told = parse_number(seen[first_card - 1].title.split()[-1])
        assert {len(each.cards) for each in seen if isinstance(each, Flash)} == {0, 2, 3}
        driver.type(told + hi_lo(flashed(seen)))
    assert marks(store) == [True, True]
    assert [each.asked.pace_ms for each in store.answers()] == [900, 873]


def test_a_wrong_count_is_recounted_card_by_card(begin):
    driver = begin("running-count", length=1, cards=8)
    cards = flashed(driver.watch())
    driver.type(99)
    assert list(driver.subject.cards) == cards
    assert [parse_number(each) for each in driver.subject.counts] == [hi_lo(cards[:n]) for n in range(1, 9)]
