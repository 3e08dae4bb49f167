from tests.drills.seeing import hi_lo, marks
from tests.history.answers import answer
from trainer.coach.starting import RunStarter
from trainer.drills import countdown
from trainer.drills.picture import Flash
from trainer.profile.settings import Settings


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
    assert summary == "Your quickest right count took 20.8 seconds a deck. That is your best."


def test_a_slower_countdown_tells_the_best_of_the_whole_history(store):
    cards = {"cards": ["5h"] * 26}
    store.add(answer(drill="countdown", skill="countdown", question=cards, response_ms=9000))
    store.add(answer(day=1, drill="countdown", skill="countdown", question=cards, response_ms=2000))  # a guess
    practice = RunStarter(Settings(store), store).start(countdown.DRILL).practice
    (said,) = countdown.summary(practice, [answer(skill="countdown", question=cards, response_ms=15000)])
    assert said.endswith("30.0 seconds a deck. Your best is 18.0.")
