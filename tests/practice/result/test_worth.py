from dataclasses import replace
from fractions import Fraction
from statistics import fmean, pstdev

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from tests.drills.table.side_players import with_sides
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.count import Count
from trainer.counting.plan import Bet, Tactics
from trainer.counting.ramp import Ramp
from trainer.drills.ledger import LedgerRow, PlayMade, SideBetMade
from trainer.drills.skills import Skill
from trainer.game.cards import Card, parse_cards
from trainer.game.hand import INSURANCE, Action, Situation
from trainer.history.records import Entry
from trainer.library.charts import strategy_for
from trainer.library.sides import outlook
from trainer.practice.replay import replay
from trainer.practice.result import money as words
from trainer.practice.result.outcome import RunResult
from trainer.practice.result.shoes import MOST_ROUNDS, stretches
from trainer.practice.result.words import lead_of_run, marks
from trainer.practice.result.worth import Worth, worth_of

SETUP = setup_of("shoe-s17")
OFF_THE_TOP = Count(Fraction(0), 312)
EDGE_OFF_THE_TOP = -0.4  # percent
FLAT = Bet(1, Fraction(25))
LEAVING = Betting(Ramp.parse("0:1x1,1:2x8"), BetOptions(Fraction(25)), Tactics(Fraction(0)))
ROW = LedgerRow(OFF_THE_TOP, Fraction(0), FLAT, Fraction(25), FLAT)


@pytest.fixture(autouse=True)
def straight_advantage(monkeypatch):
    """Close to the real one, which takes seconds to work out and has its own test."""
    monkeypatch.setattr(
        "trainer.analysis.advantage.advantage_at",
        lambda rules, system, per_deck, at_step: EDGE_OFF_THE_TOP + per_deck / 2,
    )


def sitting(rounds, player=PerfectPlayer, **options):
    driver = sit_down("table", SETUP, length=rounds, quiz_every=0, find_cause=False, **options)
    player(driver).play()
    return driver.strategy, driver._run.practice.ledger


def test_a_simulated_perfect_player_is_charged_nothing_and_their_luck_averages_to_zero():
    strategy, ledger = sitting(150)
    parts = [worth_of(strategy, ledger[first : first + 3]) for first in range(0, 150, 3)]
    assert {part.mistakes for part in parts} == {0}
    scores = [float(part.luck) / part.deviation for part in parts]
    assert abs(fmean(scores)) < 3 / len(scores) ** 0.5
    assert 0.7 < pstdev(scores) < 1.3
    assert [row.opens_shoe for row in ledger] == [row.count.unseen == 312 for row in ledger]
    assert not any(row.after_leaving for row in ledger)


def test_a_planted_wrong_bet_is_marked_and_charged():
    class BigFirstBet(PerfectPlayer):
        def number(self, wanted):
            return super().number(wanted) if self.log.answers else 500

    strategy, ledger = sitting(3, BigFirstBet)
    assert [row.marked_wrong for row in ledger] == [True, False, False]
    extra = 500 - ledger[0].called_for.amount
    assert float(worth_of(strategy, ledger).bets) == pytest.approx(extra * EDGE_OFF_THE_TOP / 100, abs=0.01)


def test_leaving_and_a_second_hand_are_in_the_ledger():
    strategy, ledger = sitting(30, betting=LEAVING)
    assert any(row.after_leaving for row in ledger)
    assert {row.bet for row in ledger} == {FLAT, Bet(2, Fraction(200))}
    assert worth_of(strategy, ledger).mistakes == 0


def test_staying_where_the_plan_leaves_is_marked_and_charged():
    class Stubborn(PerfectPlayer):
        def leaves(self):
            return False

    strategy, ledger = sitting(30, Stubborn, betting=LEAVING)
    assert {row.called_for.amount for row in ledger if row.marked_wrong} == {0}
    assert worth_of(strategy, ledger).bets < 0


def test_a_player_who_never_draws_is_charged_for_it():
    class Timid(PerfectPlayer):
        def choice(self, offered):
            return "stand" if "stand" in offered else super().choice(offered)

    assert worth_of(*sitting(5, Timid)).plays < -1


def test_bets_that_are_not_graded_are_neither_mistakes_nor_luck():
    class BigBettor(PerfectPlayer):
        def bet(self):
            return 500

    worth = worth_of(*sitting(2, BigBettor, grade_bets=False))
    assert worth.mistakes == 0
    assert worth.unmarked < 0
    assert worth.result == worth.expected + worth.unmarked + worth.luck
    assert list(words.figures(worth)) == ["Result", "Expected win", "Off-plan choices", "Luck"]
    assert "not marked wrong" in words.about_mistakes(worth)


def test_plays_that_have_not_been_taught_are_not_called_mistakes():
    class Timid(PerfectPlayer):
        def choice(self, offered):
            return "stand" if "stand" in offered else super().choice(offered)

    graded = worth_of(*sitting(5, Timid))
    driver = sit_down("table", SETUP, length=5, quiz_every=0, find_cause=False)
    driver._run.practice.untaught = frozenset({Skill.PLAY, Skill.INDEX})
    Timid(driver).play()
    ungraded = worth_of(driver.strategy, driver._run.practice.ledger)
    assert (ungraded.mistakes, ungraded.unmarked, ungraded.luck) == (0, graded.plays, graded.luck)
    assert "Wrong plays" not in words.about_mistakes(ungraded)


def test_leaving_too_early_is_said_to_have_no_price():
    class Restless(PerfectPlayer):
        def leaves(self):
            return True

    driver = sit_down("table", SETUP, length=8, quiz_every=0, find_cause=False, betting=LEAVING)
    Restless(driver).play()
    run = driver._run
    wrong = [answer for answer in run.score.answers if not answer.correct]
    assert f"You left {len(wrong)} shoes sooner" in marks(RunResult(run))[-1]
    assert "has no price" in replay(Entry(wrong[0]))[-1].caption
    assert words.about_leaving(answer for answer in run.score.answers if answer.correct) == ""


def test_a_wrong_play_is_charged_at_the_money_on_it():
    situation = Situation((Card("9", "s"), Card("8", "d")), Card("A", "h"), INSURANCE)
    play = PlayMade(situation, OFF_THE_TOP, (*[20] * 9, 60), Action.INSURE, Fraction(200), marked_wrong=True)
    # A quarter of the cards are tens, so 100 of insurance loses 25.
    assert worth_of(strategy_for(SETUP), [replace(ROW, plays=(play,))]).plays == -25


def test_a_wrong_play_that_the_unseen_cards_favoured_gains_only_luck():
    situation = Situation((Card("9", "s"), Card("8", "d")), Card("A", "h"), INSURANCE)
    play = PlayMade(situation, OFF_THE_TOP, (*[10] * 9, 90), Action.INSURE, Fraction(200), marked_wrong=True)
    worth = worth_of(strategy_for(SETUP), [replace(ROW, plays=(play,))])
    assert list(words.figures(worth)) == ["Result", "Expected win", "Luck"]
    assert words.about_mistakes(worth) == ""


def test_mistakes_are_never_shown_as_a_gain():
    worth = Worth(Fraction(0), Fraction(20), Fraction(-3), Fraction(8), None, deviation=100, rounds=50)
    assert list(words.figures(worth).items())[2:] == [
        ("Mistakes", "−$3"),
        ("Off-plan choices", "+$8"),
        ("Luck", "−$25"),
    ]


def test_the_expected_win_goes_by_every_hand_that_the_plan_called_for():
    strategy = strategy_for(SETUP)
    row = replace(ROW, count=Count(Fraction(12), 156), bet=Bet(1, Fraction(0)), called_for=Bet(2, Fraction(200)))
    worth = worth_of(strategy, [replace(row, net=Fraction(0), marked_wrong=True)])
    edge = EDGE_OFF_THE_TOP + 2
    assert float(worth.expected) == pytest.approx(4 * edge, abs=0.01)
    assert (worth.bets, worth.luck) == (-worth.expected, 0)


def test_a_side_bet_has_an_expected_win_mistakes_and_luck_of_its_own():
    setup = with_sides("lucky-ladies", "lucky-ladies")
    strategy, mean = strategy_for(setup), outlook(setup, "lucky-ladies").mean_at(10)
    row = replace(ROW, count=Count(Fraction(30), 156))
    plain = worth_of(strategy, [row])

    def with_side_bet(stake, called_for, side_net, count=row.count):
        made = SideBetMade("lucky-ladies", Fraction(stake), Fraction(called_for), stake != called_for)
        return worth_of(
            strategy, [replace(row, count=count, net=row.net + (side_net or 0), side_net=side_net, side_bets=(made,))]
        )

    won, missed = with_side_bet(25, 25, Fraction(100)), with_side_bet(0, 25, None)
    assert mean > 0.1
    assert float(won.expected - plain.expected) == pytest.approx(25 * mean, abs=0.02)
    assert float(won.side_luck) == pytest.approx(100 - 25 * mean, abs=0.01)
    assert float(won.luck) == pytest.approx(plain.luck, abs=0.02)
    assert (float(missed.mistakes), missed.side_luck) == (pytest.approx(-25 * mean, abs=0.01), None)
    lucky_fool = with_side_bet(25, 0, Fraction(100), Count(Fraction(0), 312))
    assert float(lucky_fool.mistakes) == pytest.approx(-0.247 * 25, abs=0.3)
    assert "more to luck than to skill" in words.verdict(lucky_fool)
    assert list(words.figures(lucky_fool)) == ["Result", "Expected win", "Mistakes", "Luck", "Luck of side bets"]


def test_a_wrong_play_of_a_doubled_hand_is_priced_on_the_money_that_was_out():
    strategy = strategy_for(with_sides("none", game="spanish-21"))
    cards, up = parse_cards("6h 5c 9d"), parse_cards("6s")[0]
    situation = Situation(tuple(cards), up, (Action.STAND, Action.RESCUE), doubled=1)
    count, unseen = Count(Fraction(-24), 288), tuple(strategy.rules.deck.by_value(6))
    rescued = PlayMade(situation, count, unseen, Action.RESCUE, Fraction(20), marked_wrong=True)
    # Standing on 20 against a 6 wins about two thirds of the $20, and the rescue loses half.
    assert -25 < worth_of(strategy, [replace(ROW, count=count, plays=(rescued,))]).plays < -21


def test_a_lucky_win_is_called_luck():
    worth = Worth(Fraction(190), Fraction(20), Fraction(-30), Fraction(0), None, deviation=100, rounds=50)
    assert list(words.figures(worth).values()) == ["+$190", "+$20", "−$30", "+$200"]
    for part in ("more to luck", "loses $10", "1 in 44"):
        assert part in words.about_luck(worth)


def test_a_long_sitting_is_plotted_in_whole_shoes():
    ledger = [replace(ROW, opens_shoe=place in (0, 45, 90, 135)) for place in range(135 + MOST_ROUNDS + 5)]
    assert stretches(ledger) == [range(90), range(90, 135), range(135, 235), range(235, 240)]
    assert stretches([]) == []


def test_an_ungraded_sitting_is_headed_by_its_rounds():
    driver = sit_down("table", SETUP, length=3, quiz_every=0, find_cause=False)
    PerfectPlayer(driver).play()
    result = RunResult(driver._run)
    result.answers.clear()
    assert lead_of_run(result).headline == "You played 3 rounds"
    assert "Nothing in this sitting was graded" in lead_of_run(result).sentence
