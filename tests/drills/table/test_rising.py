"""The course's final test, taken by players who see only the screen."""

from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import pairwise

import pytest

from tests.drills.driver import Driver
from tests.drills.screen_players import MemoryLog, PerfectPlayer
from trainer.base.folders import read_toml
from trainer.base.options import with_values
from trainer.coach.course.exercises import final_drill
from trainer.coach.course.outline import indices_to_teach, lessons_for
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.drills.skills import Skill
from trainer.game.hand import Action, Situation
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.library.ticks import Ticks
from trainer.readiness.answers.measuring import measure

SYSTEMS = list(read_toml("systems.toml"))
GAMES = ["shoe-h17", "double-deck", "single-deck", "european", "continuous", "switch", "free-bet"]
CASES = [(system, "shoe-s17") for system in SYSTEMS] + [("hi-lo", game) for game in GAMES]


@cache
def graduate(system="hi-lo", game="shoe-s17"):
    """Who knows the six indices that the course teaches."""
    setup = Setup.default().with_game(game).with_system(system)
    return replace(setup, ticks=Ticks(setup.list_name, frozenset(list(indices_to_teach(setup))[:6]), cleared=True))


@cache
def exam(name="whole-shoe"):
    drill = final_drill(next(each for each in lessons_for(graduate()) if each.name == name))
    return replace(drill, options=with_values(drill.options, drill.overrides))


def sit(setup, seed, betting=None):
    return Driver(exam(), MemoryLog(), setup, seed=seed, betting=betting)


def passes(player):
    player.play()
    return player.driver.passed


def right_bets(log):
    return [answer.expected for answer in log.graded if answer.skill == Skill.BET]


def needs_an_index(driver, answer):
    asked = answer.asked
    situation = Situation(asked.cards, asked.up, tuple(map(Action, asked.allowed)), asked.hands)
    return answer.expected != driver.strategy.basic_play(situation)


class FlatBettor(PerfectPlayer):
    def __init__(self, driver, amount):
        super().__init__(driver)
        self.amount = amount

    def bet(self):
        return self.amount


class Repeater(PerfectPlayer):
    """Makes the bet that was right a round ago."""

    def bet(self):
        return (right_bets(self.log) or [super().bet()])[-1]


class NonCounter(PerfectPlayer):
    """Goes by the last count that the dealer told, and raises the bet every round."""

    def running(self):
        told = [each.expected for each in self.log.graded if each.skill == Skill.RUNNING_COUNT]
        return Fraction(told[-1]) if told else self.start

    def bet(self):
        amounts = self.driver.step.placing.amounts
        return amounts[min(len(right_bets(self.log)), len(amounts) - 1)]


@pytest.mark.parametrize(("system", "game"), CASES)
def test_a_short_shoe_climbs_the_ramp_and_brings_an_index_and_only_a_counter_passes(system, game):
    setup = graduate(system, game)
    for seed in range(20 if (system, game) in (("hi-lo", "shoe-s17"), ("ko", "shoe-s17")) else 2):
        driver = sit(setup, seed)
        log = PerfectPlayer(driver).play()
        bets = right_bets(log)
        assert driver.passed
        assert not log.mistakes
        assert 6 <= len(bets) <= 14
        assert max(bets) == 80
        assert sum(one != other for one, other in pairwise(bets)) >= 4
        assert any(needs_an_index(driver, each) for each in log.graded if each.skill in (Skill.PLAY, Skill.INSURANCE))
        assert not passes(FlatBettor(sit(setup, seed), max(bets, key=bets.count)))
        assert not passes(Repeater(sit(setup, seed)))
        assert not passes(NonCounter(sit(setup, seed)))


@pytest.mark.parametrize("system", ["hi-lo", "ko"])
def test_neither_bet_of_a_ramp_of_two_passes_by_itself(system):
    setup = graduate(system)
    betting = Betting(Ramp.two_bets(setup.system, setup.rules.decks))
    for seed in range(120, 140):
        assert not any(passes(FlatBettor(sit(setup, seed, betting), amount)) for amount in (10, 80))


@pytest.mark.parametrize(
    ("ramp", "tactics"),
    [
        ("0:1", Tactics()),
        ("-1:0,0:1,2:4,4:2x8", Tactics()),
        ("0:1,1:2,2:3,3:4,4:6,5:8,6:10,7:12", Tactics()),
        ("0:1,2:4,4:8", Tactics(enter_at=Fraction(2), leave_below=Fraction(-2))),
        ("0:1,2:4,4:8", Tactics(cover=frozenset(CoverRule))),
    ],
)
def test_any_plan_can_be_followed_to_its_top(ramp, tactics):
    betting = Betting(Ramp.parse(ramp), BetOptions(), tactics)
    for seed in range(3):
        log = PerfectPlayer(sit(graduate(), seed, betting)).play()
        assert not log.mistakes
        levels = [each.asked.count.true_count for each in log.graded if each.skill == Skill.BET]
        assert max(levels) >= max(betting.ramp.steps[-1][0], 2)


def test_with_an_ace_side_count_the_bets_change_as_often():
    setup = graduate("omega-2")
    betting = Betting(Ramp.usual(setup.system, setup.rules.decks), BetOptions(ace_side_count=True))
    for seed in range(100, 104):
        assert passes(PerfectPlayer(sit(setup, seed, betting)))
        assert not any(passes(FlatBettor(sit(setup, seed, betting), amount)) for amount in (10, 80))


def test_no_bet_is_filled_in_and_no_round_can_be_sat_out():
    driver = sit(graduate(), 1)
    player = PerfectPlayer(driver)
    while step := player.look():
        if step.placing:
            assert step.default is None
            driver.press("space")
            driver.press("O")
            assert driver.step.opens_round
        player.answer(driver.step)
    assert not driver.store.mistakes


@pytest.mark.parametrize("lesson", ["first-shoe", "whole-shoe"])
def test_a_shoe_shows_how_far_it_has_come(lesson):
    driver, shares = Driver(exam(lesson), MemoryLog(), graduate()), []
    PerfectPlayer(driver).play(until=lambda _: shares.append(driver._run.progress))
    assert shares == sorted(shares)
    assert shares[0] < 0.2 < 0.8 < shares[-1] <= 1


def test_a_seed_deals_the_same_shoe_again_and_every_choice_is_marked_as_stacked():
    first, again, other = (PerfectPlayer(sit(graduate(), seed)).play().graded for seed in (1, 1, 2))
    assert [each.question for each in first] == [each.question for each in again]
    assert [each.question for each in first] != [each.question for each in other]
    assert all(each.asked.stacked for each in first if each.skill != Skill.RUNNING_COUNT)
    assert all(each.asked.had_to_stay for each in first if each.skill == Skill.BET)


def test_staying_where_there_was_no_way_out_is_no_evidence_for_readiness():
    table = Table(graduate(), Betting(Ramp.usual(graduate().system, 6)))
    answers = [each for each in PerfectPlayer(sit(graduate(), 1)).play().graded if each.skill == Skill.BET]
    free = [replace(each, question={**each.question, "had_to_stay": None}) for each in answers]
    assert not measure(answers, table).leavings
    assert measure(free, table).leavings


@pytest.mark.parametrize("game", ["shoe-s17", "single-deck", "continuous"])
def test_the_first_counted_shoe_is_short(game):
    for seed in range(5):
        log = PerfectPlayer(Driver(exam("first-shoe"), MemoryLog(), graduate(game=game), seed=seed)).play()
        assert 5 <= len(log.graded) <= 10
