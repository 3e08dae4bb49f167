"""What the pages of one window share."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from trainer.coach.starting import RunStarter
from trainer.history.store import Store
from trainer.profile.choices import ChartChoices, IndexChoices, SystemChoices
from trainer.profile.learned import LearnedStrategy
from trainer.profile.people import Profiles
from trainer.profile.settings import Settings
from trainer.ui.sound import Sound


class Navigator(QObject):
    """How a page asks for another, without knowing the window."""

    drill_wanted = Signal(object)  # a Drill
    item_wanted = Signal(object)  # an Item of the day's plan
    learning = Signal(bool)  # whether the course is still being taken, each time that Today has read it
    page_wanted = Signal(object)  # a Page
    indices_wanted = Signal()
    counting_settings_wanted = Signal()
    trip_settings_wanted = Signal()
    plan_wanted = Signal()
    readiness_wanted = Signal()
    rivals_wanted = Signal()  # other counts, with the user's own errors
    news = Signal(str)  # for the line above every page
    run_shown = Signal(object, bool)  # the view of a drill or the table, as it comes into sight or leaves it
    profile_wanted = Signal(object)  # a Profile, to open in place of this one
    log_offered = Signal(object)  # an Offered that holds sessions, for the Journal to preview
    journal_changed = Signal()  # by an import or a restore
    written_elsewhere = Signal()  # another window or a command has written to the history
    profiles_changed = Signal()
    full_screen_wanted = Signal(bool)
    full_screen_changed = Signal(bool)


@dataclass(frozen=True)
class Context:
    store: Store
    settings: Settings
    charts: ChartChoices
    systems: SystemChoices
    indices: IndexChoices
    learned: LearnedStrategy
    runs: RunStarter
    navigator: Navigator
    profiles: Profiles
    sound: Sound

    @classmethod
    def of(cls, store: Store, seed: int | None = None, profiles: Profiles | None = None) -> "Context":
        settings = Settings(store)
        systems, navigator = SystemChoices(settings, store), Navigator()
        settings.announce = navigator.news.emit
        profiles = profiles or Profiles(store.folder)
        return cls(
            store=store,
            settings=settings,
            charts=ChartChoices(settings, store),
            systems=systems,
            indices=IndexChoices(settings),
            learned=LearnedStrategy(settings, systems, store),
            runs=RunStarter(settings, store, seed),
            navigator=navigator,
            profiles=profiles,
            sound=Sound(settings, store, profiles.root),
        )
