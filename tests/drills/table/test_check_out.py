from tests.drills.driver import Driver
from tests.drills.screen_players import PerfectPlayer, setup_of
from tests.drills.table.players import HiLoPlayer
from trainer.base.numbers import signed
from trainer.drills.registry import DRILLS
from trainer.drills.skills import Skill
from trainer.library.setup import Setup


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
