"""Spanish 21 and side bets. The true shares are from long runs of the kernel, or from a bet's exact edge."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import numpy as np
import pytest

from tests.drills.screen_players import setup_of
from tests.drills.table.side_players import AlwaysPlayer, NeverPlayer, SidePlayer, with_sides
from tests.readiness.learners import FEW_ROUNDS, RAMP, learner, logged
from tests.readiness.players import answers_of, blackjack_chart, never_rescuing, table_of
from trainer.counting.betting import Betting
from trainer.drills.registry import DRILLS
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.pricing.price import price
from trainer.pricing.runs import Deal
from trainer.readiness.answers.measuring import measure
from trainer.readiness.carrying import gap_at
from trainer.readiness.casino.game import casino_for
from trainer.readiness.casino.player import Player
from trainer.readiness.drilling import drill_for_part
from trainer.readiness.estimate import Estimate
from trainer.readiness.result import METHOD, Proof, Readiness, ReadinessVerdict

pytestmark = pytest.mark.usefixtures("few_players")


def staking_25(setup):
    stakes = tuple((name, Fraction(25)) for name, _ in setup.sides.stakes)
    return table_of(replace(setup, chart="short-list", sides=replace(setup.sides, stakes=stakes)))


BLACKJACK = Table(Setup.default(), Betting(RAMP))
SPANISH = table_of(setup_of("spanish-21", chart="short-list"))
LADIES = staking_25(with_sides("lucky-ladies", "lucky-ladies"))
OVER = staking_25(with_sides("over-13; 21+3", "over-13", "snyder-over-under", "over-13", table_min=10))
TEN_COUNT = staking_25(with_sides("none", "", "archer", "insurance"))
KINDS = {"Doubling on three or more cards", "Rescuing a double", "Playing by the number of cards"}
BETTING_LADIES = "Betting $25 on Lucky Ladies at +7 or higher"


def scored(table, answers):
    about = Readiness("", "", table.id, METHOD)
    return Estimate(measure(answers, table), table).filled_in(about, price(table, Deal(FEW_ROUNDS)))


def parts(table, answers):
    return {part.what: part for part in Estimate(measure(answers, table), table).parts()}


def named(found, proof):
    return {part.what for part in found if part.proof is proof}


@cache
def checked_out(table_name, player=SidePlayer):
    return answers_of(globals()[table_name], DRILLS["check-out"], player)


def drilled(table, untested, chart=None):
    """One run for each kind, as "Drill it" starts it."""
    drills = (drill_for_part(part, untested) for part in untested if part.what in KINDS)
    return [answer for drill in drills for answer in answers_of(table, drill, chart=chart)]


@pytest.mark.parametrize("table", [SPANISH, LADIES, OVER], ids=["spanish", "ladies", "second count"])
def test_a_perfect_counter_wins_about_what_the_simulator_deals(table):
    dealt = price(table, Deal(FEW_ROUNDS)).win
    assert casino_for(table).perfect.win * float(table.unit) == pytest.approx(dealt.mean, abs=1.5 + 2 * dealt.error)


def test_someone_perfect_at_blackjack_has_proven_nothing_of_spanish_21_nor_the_reverse():
    found = parts(SPANISH, checked_out("BLACKJACK"))
    counting = {"The running count", "The decks left", "The true count"}
    assert KINDS | counting | {"Hit with 12 v 4, in this game"} < named(found.values(), Proof.UNTESTED)
    assert found["Easy hands"].proof is Proof.PROVEN
    back = scored(BLACKJACK, checked_out("SPANISH"))
    assert back.verdict is not ReadinessVerdict.READY
    assert counting | {"Stand with 12 v 4, in this game"} < named(back.parts, Proof.UNTESTED)


def test_a_spanish_kind_is_proven_by_its_drill_and_not_by_one_hand():
    untested = list(parts(SPANISH, []).values())
    assert named(parts(SPANISH, drilled(SPANISH, untested)).values(), Proof.PROVEN) >= KINDS
    rescue = next(part for part in untested if part.what == "Rescuing a double")
    one_hand = answers_of(SPANISH, drill_for_part(rescue._replace(spots=rescue.spots[:1])), length=8)
    assert parts(SPANISH, one_hand)[rescue.what].proof is Proof.UNTESTED


@pytest.mark.parametrize(
    ("chart", "truth", "leaks"),
    [(blackjack_chart, -2.19, KINDS), (never_rescuing, 0.46, {"Rescuing a double"})],
    ids=["plays blackjack", "never rescues"],
)
def test_blackjack_habits_are_found_out_in_spanish_21(chart, truth, leaks):
    chart = chart(SPANISH.setup)
    answers = answers_of(SPANISH, DRILLS["check-out"], chart=chart)
    score = scored(SPANISH, answers + drilled(SPANISH, list(parts(SPANISH, []).values()), chart))
    assert score.verdict in (ReadinessVerdict.LOSING, ReadinessVerdict.LEAKING)
    assert score.low < truth < score.high < 0.8
    assert leaks <= named(score.parts, Proof.LEAKING)


def test_what_is_new_in_another_game_is_not_carried_there_as_known():
    estimate = Estimate(measure(logged(learner()), BLACKJACK), BLACKJACK)
    assert gap_at(estimate, SPANISH) / casino_for(SPANISH).perfect.win < -0.5


@pytest.mark.parametrize(
    ("player", "truth", "proof"),
    [(SidePlayer, 1, Proof.PROVEN), (NeverPlayer, 0.89, Proof.LEAKING), (AlwaysPlayer, -39.6, Proof.LEAKING)],
)
def test_a_side_bet_is_charged_what_it_is_worth(player, truth, proof):
    score = scored(LADIES, checked_out("LADIES", player))
    assert score.low < truth < score.high
    assert score.kept == pytest.approx(truth, abs=0.08, rel=0.1)
    assert next(part.proof for part in score.parts if part.what == BETTING_LADIES) is proof


def test_a_wager_is_untested_until_both_sides_of_its_trigger_have_come_up():
    def is_due(answer):
        return answer.asked.count.true_count >= 7

    answers = checked_out("LADIES")
    bets = [answer for answer in answers if answer.skill in ("bet", "side-bet")]
    for kept in (filter(is_due, bets), (each for each in bets if not is_due(each)), ()):
        assert parts(LADIES, list(kept))[BETTING_LADIES].proof is Proof.UNTESTED
    assert parts(LADIES, checked_out("BLACKJACK"))[BETTING_LADIES].proof is Proof.UNTESTED


def test_a_bet_that_the_plan_never_makes_can_cost_the_whole_win():
    class Habit(SidePlayer):
        def wants(self, name):
            return name == "21+3" or super().wants(name)

    score = scored(OVER, answers_of(OVER, length=60, player=Habit))
    [leak] = [part for part in score.parts if part.proof is Proof.LEAKING]
    an_hour = 0.03239 * 10 * score.rounds_per_hour
    assert (leak.what, score.verdict) == ("Passing up 21+3", ReadinessVerdict.LOSING)
    assert score.money(leak.loss * score.perfect) == pytest.approx(an_hour, rel=0.15)


@pytest.mark.parametrize("name", ["OVER", "TEN_COUNT"])
def test_a_second_count_has_to_be_proven_and_its_slips_cost_money(name):
    table = globals()[name]
    answers = answers_of(table, length=60, stacked=True)
    checks = [answer for answer in answers if answer.skill == "second-count"]
    lost = [replace(answer, given=None, correct=False) for answer in checks]
    other = [replace(answer, setup={**answer.setup, "second": BLACKJACK.setup.system.to_data()}) for answer in checks]
    right, wrong, unknown = (parts(table, each)["The second count"] for each in (checks, lost, other))
    assert (right.proof, wrong.proof, unknown.proof) == (Proof.PROVEN, Proof.LEAKING, Proof.UNTESTED)
    assert wrong.loss == pytest.approx(wrong.share, rel=0.2)


def test_insurance_by_the_main_count_does_not_prove_it_by_a_second():
    found = parts(TEN_COUNT, checked_out("BLACKJACK"))
    assert [part.proof for part in found.values() if part.skill == "insurance"] == [Proof.UNTESTED]


def test_a_habit_with_a_side_bet_goes_along_to_another_list_of_indices():
    there = LADIES.with_setup(replace(LADIES.setup, chart="basic"))
    estimate, casino = Estimate(measure(checked_out("LADIES", AlwaysPlayer), LADIES), LADIES), casino_for(there)
    always = casino.deal(Player(extra_sides=np.array([1.0 - side.met for side in casino.sides.bets])))
    assert gap_at(estimate, there) == pytest.approx(always.win - casino.perfect.win, rel=0.05)
