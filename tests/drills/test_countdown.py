from tests.drills.seeing import hi_lo, marks
from trainer.drills.picture import Flash


def count_down(begin, pause=False):
    driver = begin("countdown", length=1)
    driver.press("space")
    cards = []
    while isinstance(driver.subject, Flash):
        cards += driver.subject.cards
        if pause and len(cards) == 9:
            driver.pause()
            driver.press("space")
        driver.press("space")
    driver.type(hi_lo(cards))
    driver.watch()
    return cards, " ".join(driver.subject.lines)


def test_countdown_tells_its_time_only_without_a_pause(begin, store):
    assert not count_down(begin, pause=True)[1]
    cards, summary = count_down(begin)
    assert len(set(cards)) == 49
    assert marks(store) == [True, True]
    assert store.answers()[-1].response_ms == 49 * 400
    assert summary == "Your quickest right count took 20.8 seconds a deck."
