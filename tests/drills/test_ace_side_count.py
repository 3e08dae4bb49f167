from tests.drills.seeing import flashed, hi_lo, marks


def test_ace_side_count(begin, store):
    driver = begin("ace-side-count", length=2)
    for slip in (0, 1):
        cards = flashed(driver.watch())
        driver.type(hi_lo(cards))
        driver.type(sum(card.rank == "A" for card in cards) + slip)
    assert marks(store) == [True, True, True, False]
