from fractions import Fraction

import pytest

from tests.drills.table.players import HiLoPlayer
from tests.support import strategy_of
from trainer.base.numbers import signed
from trainer.counting.count import Count
from trainer.drills.script import Ask, Reply
from trainer.drills.table.cause import find_cause


def test_a_lost_count_is_named_as_the_cause_and_is_one_error(begin, store):
    driver = begin("table")
    player = HiLoPlayer(driver)
    player.play(until=lambda step: player.seen and step.opens_round)
    true, before = player.count().running, len(store.answers())
    player.slip = 20 - true
    player.answer(player.look())
    assert (driver.feedback.tone, driver.feedback.text) == ("bad", "")
    for _ in range(2):
        player.answer(player.look())
    assert driver.feedback.text.startswith(f"The count slipped: it is {signed(true)}, not +20. ")
    logged = [(each.skill, each.correct, each.given) for each in store.answers()]
    assert logged[before:] == [("bet", False, 80), ("cause", None, "count")]


@pytest.mark.parametrize(
    ("said", "link"),
    [((4, 2), "count"), ((7, 3.5), "tray"), ((7, 2, 2), "division"), ((7, 2, 3), "index"), ((6, 2, 3), "index")],
)
def test_which_link_broke(said, link):
    count = Count(Fraction(7), 104, 0, True)
    steps = find_cause(strategy_of(), count, Fraction(said[0]), Ask(None, ""), lambda reading: reading.level < 3)
    next(steps)
    for number in said[1:-1]:
        steps.send(Reply(Fraction(number), 0))
    with pytest.raises(StopIteration) as end:
        steps.send(Reply(Fraction(said[-1]), 0))
    assert end.value.value.link == link
