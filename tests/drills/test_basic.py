from tests.drills.seeing import marks
from trainer.drills.asking import ONLY_A_TOKEN
from trainer.game.hand import Situation
from trainer.library.setup import Setup


def test_basic_shows_no_count(begin, store):
    driver = begin("basic", length=25)
    strategy = driver.strategy
    for _ in driver.questions():
        assert not driver.facts
        situation = Situation.dealt(strategy.rules, driver.subject.hand, driver.subject.up)
        driver.choose(strategy.basic_play(situation))
    assert marks(store) == [True] * 25


def test_it_says_when_the_hand_holds_only_a_token(begin, store):
    driver = begin("basic", Setup.default().with_game("free-bet"), length=25)
    said = []
    for _ in driver.questions():
        said.append(ONLY_A_TOKEN in driver.facts.items())
        driver.press("S")
    assert said == [bool(each.asked.token) for each in store.answers()]
    assert set(said) == {True, False}
