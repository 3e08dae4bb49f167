"""One user's settings, charts and runs, without a window."""

from tests.support import FakeClock
from trainer.coach.starting import RunStarter
from trainer.profile.choices import ChartChoices, IndexChoices, SystemChoices
from trainer.profile.learned import LearnedStrategy
from trainer.profile.settings import Settings


class User:
    def __init__(self, store, seed=1):
        self.store = store
        self.settings = Settings(store)
        self.charts = ChartChoices(self.settings, store)
        self.indices = IndexChoices(self.settings)
        self.systems = SystemChoices(self.settings, store)
        self.learned = LearnedStrategy(self.settings, self.systems, store)
        self.runs = RunStarter(self.settings, store, seed, FakeClock())
