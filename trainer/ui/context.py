"""What the pages of one window share."""

from dataclasses import dataclass

from PySide6.QtCore import QObject, Signal

from trainer.coach.starting import RunStarter
from trainer.history.store import Store
from trainer.profile.choices import ChartChoices, SystemChoices
from trainer.profile.settings import Settings


class Navigator(QObject):
    """How a page asks for another, without knowing the window."""

    drill_wanted = Signal(object)  # a Drill


@dataclass(frozen=True)
class Context:
    store: Store
    settings: Settings
    charts: ChartChoices
    systems: SystemChoices
    runs: RunStarter
    navigator: Navigator

    @classmethod
    def of(cls, store: Store, seed: int | None = None) -> "Context":
        settings = Settings(store)
        return cls(
            store=store,
            settings=settings,
            charts=ChartChoices(settings),
            systems=SystemChoices(settings, store),
            runs=RunStarter(settings, store, seed),
            navigator=Navigator(),
        )
