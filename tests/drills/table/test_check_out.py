import pytest

from tests.drills.driver import Driver
from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from tests.drills.table.players import HiLoPlayer
from trainer.base.numbers import signed
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.ramp import Ramp
from trainer.drills.registry import DRILLS
from trainer.drills.script import Kept
from trainer.drills.skills import Skill
from trainer.library.setup import Setup
from trainer.profile.schema import drill_options


def test_a_check_out_is_silent_and_counts_a_lost_count_once(begin, store):
    setup = Setup.default().with_game("double-deck")
    driver = begin("check-out", setup, length=2, quiz="running-count", quiz_every=1, pass_count=100)
    player = HiLoPlayer(driver)
    player.play(until=lambda step: step.wants is Skill.RUNNING_COUNT)
    player.slip = 5
    player.play()
    assert player.tones == {""}
    assert [each.skill for each in store.answers() if not each.correct] == [Skill.RUNNING_COUNT]
    assert driver.subject.title == "Not passed"


def test_a_perfect_check_out_passes(begin):
    driver = begin("check-out", Setup.default().with_game("single-deck"))
    HiLoPlayer(driver).play()
    assert driver.subject.title == "Passed"


def test_someone_who_has_lost_the_count_is_given_it_and_charged_once(store):
    drill = DRILLS["check-out"]
    driver = Driver(drill, store, setup_of("double-deck"), length=1, quiz="running-count", quiz_every=1)
    player = PerfectPlayer(driver)
    player.play(until=lambda step: step.wants is Skill.RUNNING_COUNT)
    driver.press("L")
    assert signed(player.running()) in driver.step.prompt
    player.play()
    assert [each.mark for each in store.answers() if not each.correct] == ["lost-count"]


def checked_out(player=PerfectPlayer, kept=None, name="check-out", **options):
    driver = sit_down(name, setup_of("double-deck"), **options)
    driver._run.practice.kept = lambda _: kept
    player(driver).play()
    return driver.subject


@pytest.mark.parametrize(
    ("kept", "title", "lines"),
    [
        (Kept(0.9, "Leak."), "Passed", ["✓ Money: you kept 90% of a perfect counter's win; you need 90%."]),
        (
            Kept(0.899, "Leak."),
            "Not passed",
            ["✗ Money: you kept 89% of a perfect counter's win; you need 90%.", "Leak."],
        ),
        (Kept(-0.4, ""), "Not passed", ["✗ Money: you kept none of a perfect counter's win; you need 90%."]),
        (None, "Passed", ["Your plan has no win to keep at this table, so your marks alone decide."]),
    ],
)
def test_the_money_kept_leads_the_report_and_decides_with_the_marks(kept, title, lines):
    report = checked_out(kept=kept, length=1)
    assert (report.title, list(report.lines[: len(lines)])) == (title, lines)
    assert report.lines[len(lines)].startswith("✓ Running count")


def test_a_check_out_that_is_ended_early_is_not_priced():
    driver = sit_down("check-out", setup_of("double-deck"))
    driver._run.practice.kept = pytest.fail
    PerfectPlayer(driver).play(until=lambda step: step.keys)
    driver._run.finish()
    assert driver.subject.title == "Not finished"


@pytest.mark.parametrize("name", ["check-out", "strict-check-out"])
@pytest.mark.parametrize("most", [10, 40])
def test_someone_who_holds_back_the_big_bets_fails_by_the_marks_alone(name, most):
    class Timid(PerfectPlayer):
        def bet(self):
            return min(super().bet(), most)

    assert checked_out(Timid, Kept(1, ""), name).title == "Not passed"


def test_options_saved_earlier_cannot_turn_off_the_stacking_or_the_grading_of_bets(store):
    drill = DRILLS["check-out"]
    store.set_setting(drill_options(drill).key, {"stacked": False, "grade_bets": False, "length": 5})
    options = drill_options(drill).read(store)
    assert (options.stacked, options.grade_bets, options.length) == (True, True, 5)


def test_a_miscounted_ace_is_one_error_among_the_aces():
    class OneTooMany(PerfectPlayer):
        def number(self, wanted):
            return super().number(wanted) + (wanted is Skill.ACES)

    setup = setup_of("double-deck", "hi-opt-2", "basic")
    betting = Betting(Ramp.usual(setup.system, 2), BetOptions(ace_side_count=True))
    driver = sit_down("check-out", setup, betting=betting, length=1, quiz="running-count", quiz_every=2)
    assert [skill for skill, *_ in OneTooMany(driver).play().mistakes] == [Skill.ACES]
    assert driver.subject.title == "Not passed"


def test_a_crowded_table_still_limits_the_hands():
    betting = Betting(Ramp.parse("0:2x1"))
    driver = sit_down("check-out", setup_of("shoe-s17", players=7), betting=betting)
    driver.watch()
    assert driver.step.placing.most_hands == 1
    driver.type(10)
    assert sum(bool(box.hands) for box in driver.watch()[-1].boxes) == 2
