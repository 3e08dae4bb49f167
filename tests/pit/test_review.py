from dataclasses import replace
from fractions import Fraction

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from tests.pit.ledgers import row
from trainer.counting.betting import Betting
from trainer.counting.count import Count
from trainer.counting.plan import Bet, Tactics
from trainer.counting.ramp import Ramp
from trainer.drills.ledger import PlayMade
from trainer.game.cards import parse_card, parse_cards
from trainer.game.hand import INSURANCE, Action, Situation
from trainer.library.charts import strategy_for
from trainer.pit.evidence import changes_of_bet
from trainer.pit.review import pit_review
from trainer.pit.tells import tells

SETUP = setup_of("shoe-s17")


def row_with(cards, up, action, running):
    strategy = strategy_for(SETUP)
    situation = Situation.dealt(strategy.rules, parse_cards(cards), parse_card(up))
    if action in INSURANCE:
        situation = replace(situation, allowed=INSURANCE)
    return row(plays=(PlayMade(situation, Count(Fraction(running), 260), (), action, Fraction(10)),))


def test_a_flat_bettor_leaves_evidence_by_leaving_at_low_counts():
    betting = Betting(Ramp(), tactics=Tactics(Fraction(0)))
    driver = sit_down("table", SETUP, length=25, quiz_every=0, find_cause=False, betting=betting)
    PerfectPlayer(driver).play()
    ledger = driver._run.practice.ledger
    assert all(each.left_at.running < 0 for each in ledger if each.after_leaving)
    review = pit_review(driver.strategy, ledger)
    changes = list(changes_of_bet(driver.strategy, ledger))
    assert [each.round for each in changes] == [number for number, each in enumerate(ledger, 1) if each.after_leaving]
    assert sum(each.evidence for each in changes) > 0
    assert all(each.size.cut for each in changes)
    assert any("You left the shoe" in tell for tell in review.tells)


def counter(low, high):
    return [row(8 * (n % 2), 300 - 6 * n, high if n % 2 else low) for n in range(12)]


COUNTER = counter(10, 80)


@pytest.mark.parametrize(
    ("ledger", "said"),
    [
        ([row()], "cannot show in 1 round"),
        ([row(0, 300), row(1, 294)], "cannot show in 2 rounds"),
        ([row(amount=0)] * 2, "only watched"),
        ([row(n, 300 - 6 * n) for n in range(12)], "the same in every round"),
        ([row(0, 312, 10 * n) for n in range(1, 13)], "started afresh"),
        ([row(0, 300), row(1, 294, 20)], "1 change of bet"),
        (COUNTER, "By round 3 of 12"),
        (COUNTER, "from 1 to 8 in one jump, and the pit allows that for about 334 rounds"),
        (counter(10, 14), "from 1 to 1.4 in one jump"),
        (counter(1, 301), "allows that for about 8 rounds"),
        (counter(0, 10), "joined it when the count rose, so the pit acted at once"),
        ([replace(each, stacked=True) for each in COUNTER], "fair shuffle"),
        ([replace(each, bet=Bet(1, 90 - each.total)) for each in COUNTER], "rule out chance"),
    ],
)
def test_each_kind_of_sitting_gets_its_own_sentence(ledger, said):
    assert said in pit_review(strategy_for(SETUP), ledger).verdict


def test_the_headline_says_whether_the_pit_has_acted():
    headlines = [pit_review(strategy_for(SETUP), each).headline for each in (COUNTER, counter(1, 301))]
    assert headlines == ["The pit knows, but lets you play on for now", "The pit would have stopped you in round 8"]


def test_the_correlation_is_stated():
    assert "correlation is 1.00" in pit_review(strategy_for(SETUP), COUNTER).closeness


def test_plays_that_follow_the_count_are_tells():
    ledger = [
        row_with("T 9", "A", Action.INSURE, 20),
        row_with("T K", "6", Action.SPLIT, 30),
        row_with("T 6", "T", Action.STAND, 10),
        row_with("T 6", "T", Action.HIT, -10),
        row_with("T 2", "3", Action.STAND, 20),
        row(20, hands=2),
        row(-10, amount=0),
    ]
    wanted = ["insurance", "split tens", "both ways", "stand with 12 v 3 in round 5", "more hands", "sat out"]
    assert all(words in tell for words, tell in zip(wanted, tells(strategy_for(SETUP), ledger), strict=True))


def test_plain_mistakes_are_not_tells():
    ledger = [
        row_with("T 9", "A", Action.INSURE, -5),
        row_with("T K", "6", Action.SPLIT, 0),
        row_with("T 6", "T", Action.STAND, -10),
        row_with("T 6", "T", Action.HIT, -5),
        row(-20, hands=2),
    ]
    assert tells(strategy_for(SETUP), ledger) == []
