"""The strategy that the user says they learned. One answer sets the system, the chart and the rounding."""

from dataclasses import dataclass, replace

from trainer.history.settings import made
from trainer.history.store import Store
from trainer.library.books import Book, books
from trainer.library.charts import ILLUSTRIOUS
from trainer.library.setup import SHORT_LIST
from trainer.library.ticks import Ticks
from trainer.profile.choices import SystemChoices
from trainer.profile.settings import Settings


@dataclass(frozen=True)
class Background:
    title: str
    about: str
    chart: str = ""  # empty where the answer changes no setting


NEW, OTHER, KEPT = made.NEW, "other", "kept"
BACKGROUNDS = {
    NEW: Background("I am new to counting", "Take the course, with the usual count", SHORT_LIST),
    ILLUSTRIOUS: Background("The Illustrious 18", "Hi-Lo with Schlesinger's list", ILLUSTRIOUS),
    "apprenticeship": Background("Blackjack Apprenticeship", "Hi-Lo with the course's charts", "apprenticeship"),
    "ko-rookie": Background("KO Rookie", "Basic strategy and two bets", "ko-rookie"),
    "ko-preferred": Background("KO Preferred", "KO with the book's indices", "ko-preferred"),
    "red-7-simple": Background("Red 7", "Snyder's simple strategy", "red-7-simple"),
    OTHER: Background("Something else", "Choose a system and a chart"),
    KEPT: Background("Keep what I have", "Change nothing"),
}


class LearnedStrategy:
    def __init__(self, settings: Settings, systems: SystemChoices, store: Store) -> None:
        self._settings, self._systems, self._store = settings, systems, store

    @property
    def is_answered(self) -> bool:
        return made.LEARNED.read(self._store) is not None

    @property
    def has_own_setup(self) -> bool:
        return bool(made.SETUP.read(self._store).system)

    @property
    def in_use(self) -> str:
        """The answer that describes today's settings."""
        setup = self._settings.setup
        for name, background in BACKGROUNDS.items():
            if background.chart and (setup.system.name, setup.chart) == (_book_of(background).system, background.chart):
                return name
        return OTHER

    def answer(self, name: str) -> None:
        made.LEARNED.write(self._store, name)
        background = BACKGROUNDS[name]
        if not background.chart:
            return
        self._systems.choose(_book_of(background).system)
        setup = replace(self._settings.setup, chart=background.chart)
        if rounding := _book_of(background).rounding:
            setup = setup.with_values({"tc_rounding": rounding})
        self._settings.set_setup(setup)
        if name == NEW:
            self._settings.change_ticks(lambda ticks: ticks if ticks.added or ticks.removed else Ticks(cleared=True))

    def start_as_newcomer(self) -> None:
        """For someone who begins the course without answering. It saves no setup, since they chose none."""
        made.LEARNED.update(self._store, lambda answered: answered or NEW)
        self.hold_back_indices()

    def hold_back_indices(self) -> None:
        """A newcomer's list starts empty in each system, until a lesson or the user ticks something."""
        setup = self._settings.setup
        if made.LEARNED.read(self._store) == NEW and setup.chart == SHORT_LIST and not setup.ticks_in_force.owner:
            self._settings.change_ticks(lambda ticks: ticks if ticks.owner else Ticks(cleared=True))

    def stop_being_new(self) -> None:
        """Gives back the indices that were held for the lessons, and asks the question again."""
        if made.LEARNED.read(self._store) != NEW:
            return
        made.LEARNED.write(self._store, None)
        self._settings.change_ticks(lambda ticks: replace(ticks, cleared=False))


def _book_of(background: Background) -> Book:
    """A newcomer counts and rounds as the Illustrious 18 assumes."""
    return books()[ILLUSTRIOUS if background.chart == SHORT_LIST else background.chart]
