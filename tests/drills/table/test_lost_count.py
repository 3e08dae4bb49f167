import re
from dataclasses import replace
from fractions import Fraction

import pytest

from tests.drills.driver import Driver
from tests.drills.screen_players import MemoryLog, PerfectPlayer, setup_of, sit_down
from trainer.coach.plan import WITH_TALK
from trainer.coach.today import drill_for
from trainer.counting.betting import Betting
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.drills.asking import FOR_LESS
from trainer.drills.picture import Recount
from trainer.drills.skills import Skill
from trainer.drills.table.lost_count import ADVICE
from trainer.game.hand import Action
from trainer.library.table import Table
from trainer.practice.result.money import figures, verdict
from trainer.practice.result.outcome import RunResult
from trainer.practice.result.words import lead_of_run
from trainer.practice.result.worth import worth_of
from trainer.readiness.answers.measuring import measure

SHOE = setup_of("shoe-s17")
A_COUNT = re.compile(r"[+−]\d|count is|edge at this count")


class Forgetful(PerfectPlayer):
    """Loses the count once a big bet is due, says so where `says_at` allows, and then plays as it should."""

    def __init__(self, driver, says_at=Skill.BET):
        super().__init__(driver)
        self.says_at, self.is_lost, self.has_said = says_at, False, False
        self.told = []  # whatever was on the screen while the count was lost

    def look(self):
        driver = self.driver
        while driver.step:
            tray = self.in_tray
            self._take_in(driver.subject)
            if self.in_tray < tray:
                self.is_lost = self.has_said = False
            if self.is_lost and "shuffle" not in driver.feedback.text:
                assert not isinstance(driver.subject, Recount)
                self.told += [driver.feedback.text, *driver.facts]
            if hasattr(driver.step, "keys"):
                break
            driver.go_on()
        return driver.step

    def answer(self, step):
        self.is_lost |= bool(step.placing) and super().bet() >= 40
        if self.is_lost and not self.has_said and step.wants is self.says_at:
            self.has_said = True
            self.driver.press("N" if step.placing else "L")
        else:
            super().answer(step)

    def bet(self):
        return self.rules.table_min if self.is_lost else super().bet()

    def leaves(self):
        return not self.is_lost and super().leaves()

    def choice(self, offered):
        if not self.is_lost:
            return super().choice(offered)
        return self.method.basic_play(
            self._situation(tuple(Action(each) for each in offered if each != FOR_LESS.value))
        )


def casino(setup=SHOE, **options):
    return sit_down("table", setup, **{"casino_dealing": True, "length": 70, "seed": 3, "stacked": True, **options})


@pytest.mark.parametrize("says_at", [Skill.BET, Skill.RUNNING_COUNT], ids=["at the bet", "when the dealer asks why"])
@pytest.mark.parametrize("system", ["hi-lo", "ko"])
def test_a_lost_count_is_one_mistake_is_never_told_and_has_a_price(says_at, system):
    driver = casino(setup_of("shoe-s17", system))
    player = Forgetful(driver, says_at)
    log = player.play()
    missed = [each for each in log.graded if not each.correct]
    assert {(each.skill, each.mark) for each in missed} == {("running-count", "lost-count")}
    assert len(missed) <= 2  # shoes
    assert not any(map(A_COUNT.search, player.told))
    blind = [each for each in log.graded if getattr(each.asked, "count_lost", None)]
    assert {each.skill for each in blind} >= {"bet", "play"}
    assert not any(each.aided or A_COUNT.search(each.reason) for each in blind)
    worth = worth_of(driver.strategy, driver._run.practice.ledger)
    assert worth.lost_count < -5
    assert (worth.plays, worth.bets, worth.unmarked) == (0, 0, 0)
    assert "Playing on without the count cost you $" in verdict(worth)
    result = RunResult(driver._run)
    assert not result.has_ungraded_errors
    assert "rounds without the count" in lead_of_run(result).sentence


def test_the_price_is_what_the_plan_would_have_won_in_those_rounds_and_none_of_it_is_luck():
    driver = casino()
    Forgetful(driver).play()
    ledger = [replace(row, stacked=False) for row in driver._run.practice.ledger]
    worth = worth_of(driver.strategy, ledger)
    unexcused = [
        replace(row, count_lost=False, plays=tuple(replace(play, count_lost=False) for play in row.plays))
        for row in ledger
    ]
    plain = worth_of(driver.strategy, unexcused)
    assert (worth.lost_count, worth.luck, worth.expected) == (plain.unmarked, plain.luck, plain.expected)
    assert list(figures(worth)) == ["Result", "Expected win", "Lost count", "Luck"]


def test_giving_up_the_count_passes_nothing_and_the_talk_goes_on():
    driver = Driver(drill_for(WITH_TALK), MemoryLog(), SHOE, **{**WITH_TALK.overrides, "minutes": 0, "length": 30})
    player = Forgetful(driver)
    player.play(until=lambda step: step.placing and len(player.seen) > 5)
    player.is_lost = True
    log = player.play()
    assert len(log.mistakes) == 1
    assert sum(each.skill == Skill.TALK for each in log.answers) > 4
    assert (driver.passed, lead_of_run(RunResult(driver._run)).headline) == (False, "You lost the count")


def test_the_bet_on_offer_drops_to_the_minimum_and_a_side_bet_comes_back():
    driver = casino(setup_of("shoe-s17", side_bets="lucky-ladies"), grade_bets=False)
    player = PerfectPlayer(driver)
    player.look()
    driver.press("B")
    driver.type(60)
    player.play(until=lambda step: step.placing)
    assert (driver.step.default, driver.step.placing.sides[0].placed) == (60, True)
    driver.press("N")
    assert (player.look().default, driver.step.placing.sides[0].placed) == (10, False)


def test_a_back_counter_can_say_so_while_watching():
    driver = casino(betting=Betting(Ramp.usual(SHOE.system, 6), tactics=Tactics(enter_at=Fraction(30))))
    lose_it(driver)
    assert driver.step.prompt == "You are watching"


def test_a_perfect_player_is_never_without_the_count():
    driver = casino(length=25)
    assert not PerfectPlayer(driver).play().mistakes
    assert worth_of(driver.strategy, driver._run.practice.ledger).lost_count is None


def lose_it(driver):
    player = PerfectPlayer(driver)
    player.play(until=lambda step: step.placing and len(player.seen) > 20)
    assert "I lost count" in [each.label for each in driver.buttons]
    driver.press("N")
    assert (driver.step.prompt, driver.feedback.text) == ("✗ You lost count", ADVICE)
    player.look()
    assert "I lost count" not in [each.label for each in driver.buttons]
    return player


def test_a_guess_at_a_big_bet_is_wrong_even_where_the_real_count_calls_for_it():
    driver = casino()
    player = lose_it(driver)
    player.play(until=lambda step: step.placing and player.bet() > 10)
    driver.type(player.bet())
    assert (driver.feedback.headline, driver.feedback.text) == (
        "✗ That bet is too high",
        "Without a count, bet no more than $10 on one hand.",
    )
    assert not driver._run.unpriced or driver._run.unpriced[-1].answer_id != player.log.answers[-1].id


@pytest.mark.parametrize("tactics", [Tactics(), Tactics(leave_below=Fraction(50)), Tactics(enter_at=Fraction(-50))])
def test_leaving_is_no_mistake_and_the_fresh_shoe_is_counted_again(tactics):
    driver = casino(length=12)
    player = lose_it(driver)
    driver._run.practice.betting = Betting(Ramp.usual(SHOE.system, 6), tactics=tactics)
    driver.press("L")
    driver._run.practice.betting = driver.betting
    since = len(player.log.answers)
    player.play()
    assert len(player.log.mistakes) == 1
    assert not any(getattr(each.asked, "count_lost", None) for each in player.log.answers[since:])


def test_asking_to_see_the_count_ends_the_loss():
    driver = casino()
    player = lose_it(driver)
    options = driver._run.practice.options
    driver._run.adjust(replace(options, show_count=True))
    driver._run.adjust(options)
    player.answer(driver.step)
    assert (player.log.answers[-1].aided, player.log.answers[-1].asked.count_lost) == (True, None)


@pytest.mark.parametrize(("drill", "options"), [("table", {}), ("check-out", {"casino_dealing": True})])
def test_the_lower_levels_and_an_exam_still_tell_it(drill, options):
    driver = sit_down(drill, SHOE, quiz="running-count", **options)
    PerfectPlayer(driver).play(until=lambda step: step.wants is Skill.RUNNING_COUNT)
    driver.press("L")
    assert "The running count is" in driver.feedback.text + driver.step.prompt


def test_readiness_counts_each_loss_and_takes_no_comfort_from_the_minimum_bets_after_it():
    driver = casino()
    log = Forgetful(driver).play()
    sample = measure(log.answers, Table(SHOE, driver.betting))
    lost = [each for each in log.answers if each.mark == "lost-count"]
    assert sum(check.slip != check.slip for check in sample.counts) == len(lost) > 0
    assert len(sample.bets) == sum(each.skill == "bet" and not each.asked.count_lost for each in log.answers)


def test_a_side_bet_that_goes_by_the_count_is_wrong_without_one():
    driver = casino(setup_of("shoe-s17", side_bets="lucky-ladies"))
    player = lose_it(driver)
    driver.press("B")
    driver.type(10)
    assert driver.feedback.text == "Without a count, leave out the Lucky Ladies bet."
    assert measure(player.log.answers, Table(SHOE, driver.betting)).counts


def test_a_mistake_whose_verdict_waits_for_the_count_is_logged_once_if_the_run_ends_there():
    driver = casino()
    player = PerfectPlayer(driver)
    player.play(until=lambda step: step.placing and player.bet() >= 60)
    driver.type(10)
    assert (driver.step.prompt, player.log.mistakes) == ("What is your running count?", [])
    driver._run.log_what_waits()
    driver._run.finish()
    assert [(skill, given) for skill, given, *_ in player.log.mistakes] == [("bet", 10)]
