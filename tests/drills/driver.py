"""Plays a drill without Qt. Like a user, it sees only the picture, the step and the feedback, and presses keys."""

from dataclasses import replace
from fractions import Fraction
from random import Random

from tests.support import FakeClock
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Leniency
from trainer.drills.picture import Notice
from trainer.drills.script import Ask, Practice, Show
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.practice.offers import offers_for
from trainer.practice.run import Run

KEY_SECONDS = 0.4


class Driver:
    """`strategy` and `betting` are what the user has learnt, and `store` is for a test to check the log."""

    def __init__(
        self, drill, store, setup=None, *, betting=None, seed=7, weak=(), untaught=frozenset(), strategy=None, **options
    ):
        setup = setup or Setup.default()
        self.store = store
        self.clock = FakeClock()
        self.strategy = strategy or strategy_for(setup, Leniency())
        self.betting = betting or Betting(Ramp.usual(setup.system, setup.rules.decks), BetOptions())
        practice = Practice(
            strategy=self.strategy,
            rng=Random(seed),
            options=replace(drill.options, **options),
            betting=self.betting,
            recent=lambda name, limit: store.recent(limit, drill=name, system=setup.system.name),
            weak=lambda: weak,
            focus=drill.focus,
            untaught=untaught,
        )
        self._run = Run(drill, practice, store, self.clock)

    @property
    def step(self):
        """None once the run is over."""
        return self._run.step

    @property
    def buttons(self):
        """Those under the cards."""
        return offers_for(self._run)

    @property
    def passed(self):
        return self._run.passed

    @property
    def weakness(self):
        """That heads the result."""
        return self._run.drill.weakness(self._run.score.answers)

    @property
    def feedback(self):
        return self._run.feedback

    @property
    def subject(self):
        """Once the run is over, the drill's own words on the result screen."""
        run = self._run
        if run.step is None and run.report:
            return Notice(run.report.title, run.report.lines)
        if run.step is None and run.drill.summary:
            return Notice("", tuple(run.drill.summary(run.practice, run.score.answers)))
        return run.picture.subject

    @property
    def facts(self):
        return dict(self._run.picture.facts)

    @property
    def offered(self):
        """The values of the keys on show."""
        return [key.value for key in self.step.keys]

    def press(self, key, after=KEY_SECONDS):
        self.clock.now += after
        self._run.press(key)

    def choose(self, value):
        self.press(self.step.keys[self.offered.index(value)].key)

    def type(self, number):
        for character in f"{float(Fraction(number)):g}":
            self.press(character)
        self.press("enter")

    @property
    def hands(self):
        """That the bet being entered is on."""
        return self._run.entry.hands

    def take_hands(self, hands):
        for _ in range(abs(hands - self.hands)):
            self.press("right" if hands > self.hands else "left")

    def let_time_run_out(self):
        self.wait(self.step.limit_ms / 1000 + 0.001)

    def wait(self, seconds):
        self.clock.now += seconds
        self._run.tick()

    def pause(self):
        """Space goes on."""
        self._run.pause()

    def ask_why(self):
        """As W does. Space goes on."""
        self._run.ask_why()

    def go_on(self):
        """Past one step that asks nothing."""
        if isinstance(self.step, Show):
            self.wait(self.step.ms / 1000 + 0.001)
        else:
            self.press("space")

    def watch(self):
        """Everything that is shown up to and with the next question, or until the end."""
        subjects = []
        while step := self.step:
            subjects.append(self.subject)
            if isinstance(step, Ask):
                break
            self.go_on()
        return subjects

    def questions(self):
        """Watches up to each question in turn, and gives what was shown. The caller answers it."""
        while (subjects := self.watch()) and self.step:
            yield subjects
