from random import Random

from tests.drills.seeing import marks
from trainer.drills import switch
from trainer.drills.picture import Matchup
from trainer.history.records import Entry
from trainer.library.setup import Setup
from trainer.practice.replay import replay


def test_keeping_every_hand_is_sometimes_wrong_and_each_deal_replays(begin, store):
    driver = begin("switch", Setup.default().with_game("switch"), length=12)
    shown = []
    for _ in driver.questions():
        shown.append(driver.subject)
        driver.choose("keep")
    assert set(marks(store)) == {True, False}
    for logged, matchup in zip(store.answers(), shown, strict=True):
        frames = replay(Entry(logged))
        (a, b), (c, d) = matchup.hand, matchup.other
        assert [frame.picture.subject for frame in frames[:2]] == [matchup, Matchup((a, d), matchup.up, (c, b))]


def test_a_close_decision_is_close(begin):
    strategy, rng = begin("switch", Setup.default().with_game("switch")).strategy, Random(1)
    assert all(switch.is_close(strategy, switch.question(strategy, rng, close=True)) for _ in range(10))
