"""Side bets and the second count, at the table and in their drills."""

from dataclasses import replace
from fractions import Fraction
from functools import cache

import pytest

from tests.drills.driver import Driver
from tests.drills.screen_players import MemoryLog, sit_down
from tests.drills.table.side_players import AlwaysPlayer, NeverPlayer, SidePlayer, with_sides
from trainer.base.numbers import parse_number
from trainer.coach.progress.words import about_rating
from trainer.coach.rating.ladder import ladder_over_time
from trainer.counting.chart import INSURANCE_SPOT
from trainer.drills import deviations
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.library.sides import outlook
from trainer.pit.tells import tells
from trainer.practice.pricing import about_unfinished_round

LADIES = with_sides("lucky-ladies; 21+3", "lucky-ladies")
BOTH = "over-13 under-13"
SNYDER = with_sides("over-13; under-13", BOTH, "snyder-over-under", BOTH)
TENS = with_sides("lucky-ladies", "lucky-ladies", "archer", "insurance")


@pytest.fixture(autouse=True)
def short_check_outs():
    """These are dealt whole."""


@cache
def dealt(name, setup, player=SidePlayer, **options):
    driver = sit_down(name, setup, **options)
    player(driver).play()
    return driver._run


def logged(run, skill=Skill.SIDE_BET):
    return [each for each in run.practice.logged if each.skill == skill]


def failed_parts(run):
    return [line[2:].split(":")[0] for line in run.report.lines if line.startswith("✗")]


@pytest.mark.parametrize("setup", [LADIES, SNYDER], ids=["ladies", "snyder"])
def test_a_perfect_player_passes_after_meeting_each_trigger_from_both_sides(setup):
    run = dealt("check-out", setup)
    assert run.report.title == "Passed"
    assert all(each.correct for each in run.score.answers)
    for wager in run.practice.strategy.sides.wagers:
        due = [bool(each.expected) for each in logged(run) if each.asked.name == wager.offer.name]
        assert min(due.count(True), due.count(False)) >= 4
    assert (len(logged(run, Skill.SECOND_COUNT)) > 20) == bool(setup.sides.second)


def test_leaving_a_spot_as_it_was_earns_nothing():
    run = dealt("check-out", LADIES)
    placed = [any(side.stake for side in row.side_bets) for row in run.practice.ledger]
    changes = sum(now != before for before, now in zip([False, *placed], placed, strict=False))
    assert 0 < sum(each.skill == Skill.SIDE_BET for each in run.score.answers) <= changes
    assert {each.asked.name for each in logged(run)} == {"lucky-ladies"}
    assert len(logged(run)) < len(placed) / 2
    assert "Lucky Ladies bet only when the count" in tells(run.practice.strategy, run.practice.ledger)[-1]


@pytest.mark.parametrize(("player", "part"), [(NeverPlayer, "Side bets that were due"), (AlwaysPlayer, "Bets")])
def test_never_and_always_are_both_found_out_and_priced(player, part):
    run = dealt("check-out", LADIES, player)
    assert (run.report.title, failed_parts(run)) == ("Not passed", [part])
    mistake = run.unpriced[0]
    asked, mean = mistake.graded.question, outlook(LADIES, mistake.name).mean_at
    stake = mistake.graded.verdict.expected or mistake.graded.reply.value
    assert mistake.cost() / 100 * asked.unit == pytest.approx(abs(stake * mean(asked.count.true_count)))


@pytest.mark.parametrize(
    ("name", "values"),
    [("table", {"boxes": 2, "players": 3}), ("table", {"game": "switch"}), ("back-counting", {"face_down": True})],
)
def test_other_tables_never_mark_a_perfect_player_wrong(name, values):
    run = dealt(name, with_sides("over-13; bust", "over-13", "crush", "over-13", **values), length=30, stacked=True)
    assert any(each.given for each in logged(run))
    assert all(each.correct for each in run.score.answers)


def test_a_bet_stays_out_on_every_box_until_the_shuffle_but_not_while_sitting_out():
    driver = sit_down("table", with_sides("over-13", boxes=2), grade_bets=False)
    player, ledger = SidePlayer(driver), driver._run.practice.ledger
    player.look()
    driver.press("B")
    driver.type(10**7)  # over the limit, so it is asked for again
    player.wants = lambda _: driver.subject.spots[0].placed
    player.play(until=lambda step: step.opens_round and len(ledger) == 3)
    assert [[side.stake for side in row.side_bets] for row in ledger] == [[2 * driver.strategy.rules.table_min]] * 3
    driver.press("O")
    player.play(until=lambda step: step.opens_round)
    assert (ledger[3].side_net, driver.subject.spots[0].placed) == (None, False)
    driver.press("B")
    player.play(until=lambda step: step.opens_round and len(ledger) == 5)
    driver.press("L")
    player.look()
    assert not driver.subject.spots[0].placed
    assert not logged(driver._run)


def test_insurance_is_graded_by_a_ten_count_and_logged_with_it():
    run = dealt("table", TENS, length=60, stacked=True)
    assert all(each.correct for each in run.score.answers)
    assert logged(run, Skill.INSURANCE)
    assert all(each.asked.second_count is not None and "Archer" in each.reason for each in logged(run, Skill.INSURANCE))


class SlipsOnce(SidePlayer):
    """Its second count is 6 too high until the first shuffle."""

    shuffled = False

    def second(self):
        return super().second() + 6 * (not self.shuffled and bool(self.seen))

    def _take_in(self, subject):
        self.shuffled |= getattr(subject, "in_tray", self.in_tray) < self.in_tray
        super()._take_in(subject)


def test_in_a_check_out_what_follows_from_a_misstated_second_count_is_no_new_error():
    run = dealt("check-out", SNYDER, SlipsOnce, quiz_every=1, quiz="running-count")
    assert [each.skill for each in run.score.answers if not each.correct] == [Skill.SECOND_COUNT]
    assert not any(each.aided for each in run.score.answers)
    assert any("last gave" in each.reason for each in logged(run))


def test_a_second_count_that_was_told_aids_its_bets_and_not_the_main_ones():
    driver = sit_down("table", SNYDER, quiz_every=1, quiz="running-count")
    player = SidePlayer(driver)
    player.play(until=lambda step: step.wants is Skill.SECOND_COUNT)
    driver.type(player.second() + 1)
    assert "Snyder" in driver.feedback.text
    player.play(until=lambda step: step.opens_round)
    driver.press("B")
    driver.type(player.bet())
    player.play(until=lambda step: step.wants is Skill.RUNNING_COUNT)
    first, second = logged(driver._run, Skill.SECOND_COUNT)
    assert [each.skill for each in driver.store.answers if each.aided] == [Skill.SIDE_BET]
    assert second.asked.start == first.expected


def test_the_count_on_show_includes_the_second():
    driver = sit_down("table", SNYDER, show_count=True)
    player = SidePlayer(driver)
    player.play(until=lambda step: step.opens_round and player.second() > 0)
    assert driver.facts["Second count"] == f"+{player.second()}"


def test_the_side_count_drill_asks_for_the_second_count_in_place_of_the_aces():
    run = dealt("ace-side-count", TENS, length=3)
    assert [each.skill for each in run.score.answers] == [Skill.RUNNING_COUNT, Skill.SECOND_COUNT] * 3
    assert run.score.right == 6


@pytest.mark.parametrize("count_as", ["true", "tray"])
def test_the_bets_drill_asks_on_both_sides_of_the_trigger(count_as):
    class Asked(SidePlayer):
        def choice(self, offered):
            assert self.driver.facts["Counted by"] == "Snyder's Over/Under"
            assert count_as == "tray" or self.driver.subject.name in BOTH
            level = self.true(self.running())
            return "bet" if (level >= 3 if "Over" in self.driver.step.prompt else level <= -5) else "no-bet"

    run = dealt("bets", SNYDER, Asked, length=60, count_as=count_as)
    due = [each.expected == Fraction(5) for each in logged(run)]
    assert run.score.right == 60
    assert min(due.count(True), due.count(False)) >= 5


def test_deviations_asks_about_insurance_by_the_count_that_the_plan_insures_by():
    driver = Driver(replace(deviations.DRILL, focus=(INSURANCE_SPOT,)), MemoryLog(), TENS, length=20)
    for _ in driver.questions():
        if "insure" in driver.offered:
            assert "Archer" in driver.facts["Counted by"]
            driver.choose("insure" if parse_number(driver.facts["Running count"]) > 0 else "decline")
        else:
            driver.choose(driver.offered[0])
    answers = logged(driver._run, Skill.INSURANCE)
    assert {each.expected for each in answers} == {"insure", "decline"}
    assert all(each.correct and each.asked.second_count is not None for each in answers)
    assert None not in [spot for spot, _ in deviations.all_indices(driver.strategy)]


def bet_with(driver, keys):
    player = SidePlayer(driver)
    player.look()
    for key in keys:
        driver.press(key)
    driver.type(player.bet())
    return player


def test_the_wrong_side_bets_of_a_round_stop_it_once_and_each_is_logged():
    driver = sit_down("table", with_sides("lucky-ladies; 21+3; over-13; bust", "over-13"))
    player = bet_with(driver, "MAJ")
    assert driver.feedback.headline == "✗ You got 3 side bets wrong"
    assert driver.feedback.text.startswith("Do not make the Over 13 bet here.")
    assert [spot.is_wrong for spot in driver.subject.spots] == [False, True, True, True]
    driver.go_on()
    assert not driver.subject.spots
    assert [each.correct for each in logged(driver._run)] == [False] * 3
    assert any(each.reason.startswith("Do not make the Bust bet here.") for each in logged(driver._run))
    player.play(until=lambda step: step.opens_round and len(driver._run.practice.ledger) == 2)
    assert {each.asked.name for each in logged(driver._run) if each.correct} == {"over-13"}


def test_a_wrong_side_bet_lowers_the_share_that_progress_calls_right(store):
    driver = Driver(TABLE, store, LADIES)
    bet_with(driver, "B")
    ((_, ladder),) = ladder_over_time(store, LADIES.system)
    assert about_rating(ladder, None).startswith("Lately you get 50% right.")


def test_a_wrong_bet_in_a_round_that_was_broken_off_is_still_charged(store):
    driver = Driver(TABLE, store, LADIES, find_cause=False)
    run, player = driver._run, bet_with(driver, "B")
    player.play(until=lambda step: step.opens_round)
    assert run.unfinished_cost is None
    driver.type(player.bet())
    run.finish()
    for mistake in run.unpriced:
        run.priced(mistake, 200 / mistake.unit)
    assert (len(run.practice.ledger), run.score.bets_cost) == (1, pytest.approx(4))
    assert about_unfinished_round(run.unfinished_cost).endswith("did not finish cost another $2.")
