from collections import Counter
from fractions import Fraction
from random import Random

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from trainer.counting.betting import Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.drills.judgement import Judgement
from trainer.drills.skills import Skill
from trainer.drills.table.dealer import Dealer
from trainer.drills.table.nerve.drill import DISCLOSURE
from trainer.game.shoe import Shoe
from trainer.practice.result.money import figures, verdict
from trainer.practice.result.outcome import RunResult
from trainer.practice.result.words import lead_of_run
from trainer.practice.result.worth import worth_of

SHOE = setup_of("shoe-s17")


class Shaken(PerfectPlayer):
    """Counts perfectly, and is rattled once it is three top bets down. The screen shows how far down it is."""

    @property
    def is_rattled(self):
        return sum(row.net for row in self.driver._run.practice.ledger) <= -240


class Flincher(Shaken):
    def bet(self):
        return min(super().bet(), 40) if self.is_rattled else super().bet()


class Timid(Shaken):
    def choice(self, offered):
        play = super().choice(offered)
        return "hit" if self.is_rattled and play in ("double", "split") else play


class Chaser(Shaken):
    def bet(self):
        return 2 * super().bet() if self.is_rattled and self.last and self.last.net < 0 else super().bet()


class Hider(Shaken):
    def bet(self):
        return 0 if self.is_rattled and super().bet() >= 80 else super().bet()


class Miscounter(PerfectPlayer):
    def running(self):
        return super().running() - 9 * (len(self.seen) > 30)


def sit(player=PerfectPlayer, setup=SHOE, length=25, **options):
    driver = sit_down("nerve", setup, length=length, **options)
    player(driver).play()
    return driver._run


@pytest.mark.parametrize(
    ("setup", "betting"),
    [
        (setup_of("double-deck", "ko", players=5), None),
        (setup_of("continuous"), None),
        (setup_of("spanish-21"), None),
        (
            SHOE,
            Betting(
                Ramp.parse("0:1,2:2x2,4:2x6"), tactics=Tactics(Fraction(-2), frozenset([CoverRule.AT_MOST_DOUBLE]))
            ),
        ),
        (SHOE, Betting(Ramp.parse("0:1,2:4,4:8"), tactics=Tactics(enter_at=Fraction(2)))),
    ],
    ids=["pitch", "shuffler", "spanish", "two hands and cover", "back-counter"],
)
def test_whoever_keeps_to_the_plan_loses_and_passes(setup, betting):
    run = sit(setup=setup, betting=betting)
    assert all(answer.correct for answer in run.score.answers)
    assert sum(row.net for row in run.practice.ledger) < 0
    assert (run.report.judgement, run.report.title) == (Judgement.PASSED, "You kept your nerve")


@pytest.mark.parametrize(
    ("player", "found"),
    [
        (Flincher, "top bets called for"),
        (Timid, "doubled or split"),
        (Chaser, "more than your plan"),
        (Hider, "top bets"),
    ],
)
def test_each_way_of_losing_ones_nerve_is_named(player, found):
    run = sit(player, seed=2)
    lead = lead_of_run(RunResult(run))
    assert run.report.judgement is Judgement.FAILED
    assert found in lead.sentence
    assert lead.sentence.endswith(DISCLOSURE)


def test_a_short_sitting_plays_its_shoe_out_and_one_of_endless_leaving_still_ends():
    class Leaver(PerfectPlayer):
        def leaves(self):
            return True

    assert sit(length=2).report.judgement is Judgement.PASSED
    assert sit(Leaver, setup_of("single-deck"), length=2).report.judgement is Judgement.NOT_FINISHED


def test_a_wrong_count_is_neither_lost_nerve_nor_a_pass():
    report = sit(Miscounter).report
    assert report.judgement is Judgement.NOT_FINISHED
    assert "Your count slipped too often" in report.lines[0]


def test_a_flinch_cannot_be_hidden_behind_a_lost_count():
    class Excuser(Shaken):
        flinches = 0

        def bet(self):
            flinches = self.is_rattled and super().bet() == 80 and self.flinches < 2
            self.flinches += flinches
            return 10 if flinches else super().bet()

        def answer(self, step):
            self.driver.press("L") if step.prompt == "What is your running count?" else super().answer(step)

    report = sit(Excuser, seed=2).report
    assert report.judgement is Judgement.NOT_FINISHED
    assert report.lines[0].endswith("top bets called for. A wrong or lost count was behind 2 of the misses.")


def test_nothing_gives_the_choice_away_until_the_end_however_early_that_comes():
    driver = sit_down("nerve", SHOE)
    player, said = PerfectPlayer(driver), {driver._run.drill.about}
    while len(player.log.answers) < 20:
        step = player.look()
        said |= {driver.subject.banner, driver.feedback.headline, driver.feedback.text, driver._run.status}
        player.answer(step)
    assert not any(word in each.lower() for each in said for word in ("stack", "chosen", "✓", " right"))
    driver._run.finish()
    lead = lead_of_run(RunResult(driver._run))
    assert (lead.headline, lead.sentence) == ("This sitting proves nothing", f"You got up before the end. {DISCLOSURE}")


def test_a_shoe_is_dealt_just_as_it_was_shuffled_and_gives_no_figure_of_luck(monkeypatch):
    shuffled, prepare = [], Dealer.prepare

    def noting(dealer):
        is_due = dealer.shoe.shuffle_due
        yield from prepare(dealer)
        if is_due:
            shuffled.append((dealer.shoe, [*dealer.shoe.cards, *dealer.shoe.tray]))

    monkeypatch.setattr(Dealer, "prepare", noting)
    run = sit()
    ((shoe, order),) = shuffled
    assert Counter(order) == Counter(Shoe(SHOE.rules, Random()).tray)
    assert [*shoe.cards, *shoe.tray[::-1]] == order
    worth = worth_of(run.practice.strategy, run.practice.ledger)
    assert (figures(worth), "luck" in verdict(worth)) == ({}, False)
    assert all(each.asked.stacked for each in run.score.answers if each.skill in (Skill.BET, Skill.PLAY))
