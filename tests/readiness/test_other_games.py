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
from trainer.readiness.result import METHOD, MOST_UNTESTED, Proof, Readiness, ReadinessVerdict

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
def checked_out(in_spanish=False):
    """By a perfect player, in Spanish 21 or at blackjack with Lucky Ladies."""
    return answers_of(SPANISH if in_spanish else LADIES, DRILLS["check-out"])


def drilled(chosen, chart=None):
    """In Spanish 21: the runs that "Drill it" starts for these parts."""
    return [answer for part in chosen for answer in answers_of(SPANISH, drill_for_part(part, chosen), chart=chart)]


@cache
def spanish_kinds():
    return [part for part in parts(SPANISH, []).values() if part.what in KINDS]


@cache
def at_lucky_ladies(player):
    """A perfect check-out, with this player's bets."""
    own = answers_of(LADIES, player=player, length=15, find_cause=False)
    own += answers_of(LADIES, DRILLS["bets"], player, length=60)
    return without(checked_out(), "bet", "side-bet") + own


def without(answers, *skills):
    return [answer for answer in answers if answer.skill not in skills]


@pytest.mark.parametrize("table", [SPANISH, LADIES, OVER], ids=["spanish", "ladies", "second count"])
def test_a_perfect_counter_wins_about_what_the_simulator_deals(table):
    dealt = price(table, Deal(FEW_ROUNDS)).win
    assert casino_for(table).perfect.win * float(table.unit) == pytest.approx(dealt.mean, abs=1.5 + 2 * dealt.error)


def test_someone_perfect_at_blackjack_has_proven_nothing_of_spanish_21_nor_the_reverse():
    found = parts(SPANISH, checked_out())
    counting = {"The running count", "The decks left", "The true count"}
    assert KINDS | counting | {"Hit with 12 v 4, in this game"} < named(found.values(), Proof.UNTESTED)
    assert found["Easy hands"].proof is Proof.PROVEN
    back = parts(BLACKJACK, checked_out(in_spanish=True))
    assert counting | {"Stand with 12 v 4, in this game"} < named(back.values(), Proof.UNTESTED)


def test_a_perfect_player_is_ready_for_spanish_21_once_its_plays_are_tested():
    answers = checked_out(in_spanish=True)
    untested = [part for part in parts(SPANISH, answers).values() if part.proof is Proof.UNTESTED and part.spots]
    assert sum(part.share for part in untested) > MOST_UNTESTED
    # It takes about six check-outs. One is logged six times, which is quicker to deal.
    at_table = [replace(answer, run_id=str(run)) for run in range(6) for answer in answers]
    drills = [drill_for_part(part) for part in untested if part.share > 0.015]
    score = scored(SPANISH, at_table + [answer for drill in drills for answer in answers_of(SPANISH, drill)])
    assert (score.verdict, score.kept > 0.9) == (ReadinessVerdict.READY, True)


def test_a_spanish_kind_is_proven_by_its_drill_and_not_by_one_hand():
    assert named(parts(SPANISH, drilled(spanish_kinds())).values(), Proof.PROVEN) >= KINDS
    rescue = next(part for part in spanish_kinds() if part.what == "Rescuing a double")
    one_hand = answers_of(SPANISH, drill_for_part(rescue._replace(spots=rescue.spots[:1])), length=8)
    assert parts(SPANISH, one_hand)[rescue.what].proof is Proof.UNTESTED


@pytest.mark.parametrize(
    ("chart", "truth", "leaks"),
    [(blackjack_chart, -2.19, KINDS), (never_rescuing, 0.46, {"Rescuing a double"})],
    ids=["plays blackjack", "never rescues"],
)
def test_blackjack_habits_are_found_out_in_spanish_21(chart, truth, leaks):
    chart = chart(SPANISH.setup)
    counting = without(checked_out(in_spanish=True), "play")
    played = answers_of(SPANISH, chart=chart, length=40, stacked=True, find_cause=False)
    score = scored(SPANISH, counting + played + drilled(spanish_kinds(), chart))
    assert score.verdict in (ReadinessVerdict.LOSING, ReadinessVerdict.LEAKING)
    assert score.low < truth < score.high < 0.8
    assert leaks <= named(score.parts, Proof.LEAKING)


def test_what_is_new_in_another_game_is_not_carried_there_as_known():
    estimate = Estimate(measure(logged(learner()), BLACKJACK), BLACKJACK)
    assert gap_at(estimate, SPANISH) / casino_for(SPANISH).perfect.win < -0.5


@pytest.mark.parametrize(
    ("player", "truth", "proof"),
    [(NeverPlayer, 0.89, Proof.LEAKING), (AlwaysPlayer, -39.6, Proof.LEAKING)],
)
def test_a_side_bet_is_charged_what_it_is_worth(player, truth, proof):
    score = scored(LADIES, at_lucky_ladies(player))
    assert (score.verdict is ReadinessVerdict.LOSING) == (truth < 0)
    assert score.low < truth < score.high
    assert score.kept == pytest.approx(truth, abs=0.08, rel=0.1)
    assert next(part.proof for part in score.parts if part.what == BETTING_LADIES) is proof


def test_a_perfect_player_is_ready_at_lucky_ladies_after_two_check_outs():
    twice = [replace(answer, run_id=str(run)) for run in range(2) for answer in checked_out()]
    assert scored(LADIES, twice).verdict is ReadinessVerdict.READY


def test_a_wager_is_untested_until_both_sides_of_its_trigger_have_come_up():
    def is_due(answer):
        return answer.asked.count.true_count >= 7

    answers = checked_out()
    bets = [answer for answer in answers if answer.skill in ("bet", "side-bet")]
    for kept in (filter(is_due, bets), (each for each in bets if not is_due(each)), ()):
        assert parts(LADIES, list(kept))[BETTING_LADIES].proof is Proof.UNTESTED
    assert parts(LADIES, logged(learner()[:400]))[BETTING_LADIES].proof is Proof.UNTESTED


def test_the_drill_of_an_untested_wager_tests_it():
    drill = drill_for_part(parts(LADIES, [])[BETTING_LADIES])
    answers = answers_of(LADIES, drill) + answers_of(LADIES, length=10)
    assert parts(LADIES, answers)[BETTING_LADIES].proof is Proof.PROVEN


def test_a_bet_that_the_plan_never_makes_can_cost_the_whole_win():
    class Habit(SidePlayer):
        def wants(self, name):
            return name == "21+3" or super().wants(name)

    score = scored(OVER, answers_of(OVER, length=20, player=Habit))
    [leak] = [part for part in score.parts if part.proof is Proof.LEAKING]
    an_hour = 0.03239 * 10 * score.rounds_per_hour
    assert (leak.what, score.verdict) == ("Passing up 21+3", ReadinessVerdict.LOSING)
    assert score.money(leak.loss * score.perfect) == pytest.approx(an_hour, rel=0.15)


@pytest.mark.parametrize("table", [OVER, TEN_COUNT], ids=["a side bet", "insurance"])
def test_a_second_count_has_to_be_proven_and_its_slips_cost_money(table):
    answers = answers_of(table, length=12, quiz_every=1)
    checks = [answer for answer in answers if answer.skill == "second-count"]
    lost = [replace(answer, given=None, correct=False) for answer in checks]
    other = [replace(answer, setup={**answer.setup, "second": BLACKJACK.setup.system.to_data()}) for answer in checks]
    right, wrong, unknown = (parts(table, each)["The second count"] for each in (checks, lost, other))
    assert (right.proof, wrong.proof, unknown.proof) == (Proof.PROVEN, Proof.LEAKING, Proof.UNTESTED)
    assert wrong.loss == pytest.approx(wrong.share, rel=0.2)


def test_insurance_by_the_main_count_does_not_prove_it_by_a_second():
    found = parts(TEN_COUNT, checked_out())
    assert [part.proof for part in found.values() if part.skill == "insurance"] == [Proof.UNTESTED]


def test_a_habit_with_a_side_bet_goes_along_to_another_list_of_indices():
    there = LADIES.with_setup(replace(LADIES.setup, chart="basic"))
    estimate, casino = Estimate(measure(at_lucky_ladies(AlwaysPlayer), LADIES), LADIES), casino_for(there)
    always = casino.deal(Player(extra_sides=np.array([1.0 - side.met for side in casino.sides.bets])))
    assert gap_at(estimate, there) == pytest.approx(always.win - casino.perfect.win, rel=0.05)
