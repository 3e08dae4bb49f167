"""Whole runs, played by a simulated player who errs where a test tells it to."""

from tests.drills.driver import Driver
from tests.drills.screen_players import PerfectPlayer, setup_of
from trainer.drills.registry import DRILLS
from trainer.practice.result.outcome import RunResult


class ErringPlayer(PerfectPlayer):
    """`wrong` holds the places, from 0, of the answers to get wrong."""

    def __init__(self, driver, wrong=()):
        super().__init__(driver)
        self.wrong = wrong

    def _errs(self):
        return len(self.driver._run.score.answers) in self.wrong

    def number(self, wanted):
        return super().number(wanted) + (10 if self._errs() else 0)

    def choice(self, offered):
        right = super().choice(offered)
        return next((each for each in offered if each != right), right) if self._errs() else right


def played(store, drill, wrong=(), setup=None, thinking=0, stop_after=None, **options):
    """The result, saved as the result screen saves it."""
    drill = DRILLS[drill] if isinstance(drill, str) else drill
    driver = Driver(drill, store, setup or setup_of("shoe-s17"), **{**drill.overrides, **options})
    run = driver._run
    player = ErringPlayer(driver, wrong)
    while len(run.score.answers) != stop_after and (step := player.look()):
        driver.clock.now += thinking
        player.answer(step)
    if run.step:
        run.finish()
    result = RunResult(run)
    result.save(store)
    return result
