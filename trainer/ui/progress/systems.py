"""The one filter of Progress: whose history to show, for someone who has practised more than one count."""

from dataclasses import replace

from trainer.base.errors import InputError
from trainer.counting.derived import Progress
from trainer.counting.system import System
from trainer.history.statistics import answer_counts
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.picker import Picker


class SystemBox(Picker):
    def __init__(self, context: Context) -> None:
        super().__init__("Counting system")
        self._context, self.jobs = context, Jobs(self)
        self._practised: list[str] = []
        self._applies = True
        self.hide()

    @property
    def system(self) -> System:
        """One that was deleted, or came by import, is known by its name alone."""
        settings, name = self._context.settings, self.currentData()
        if name in (None, settings.setup.system.name):
            return settings.setup.system
        try:
            return replace(settings.own.find_system(name), name=name)
        except InputError:
            return replace(settings.setup.system, name=name, title=self.currentText())

    def start_over(self) -> None:
        """Goes back to the system in use, and looks for others."""
        open_store = self._context.store.for_worker()

        def read(_: Progress) -> list[str]:
            with open_store() as store:
                return list(answer_counts(store, "system"))

        self._offer(self._practised)
        self.jobs.replace(read, self._found, lambda _: None)  # the tab on show says what went wrong

    def set_applies(self, applies: bool) -> None:
        self._applies = applies
        self.setVisible(applies and self.count() > 1)

    def _found(self, practised: list[str]) -> None:
        if practised != self._practised:
            self._offer(practised, self.currentData())

    def _offer(self, practised: list[str], chosen: str = "") -> None:
        self._practised, known = practised, self._context.systems.titles()
        names = [self._context.settings.setup.system.name, *practised]
        self.offer({name: known.get(name) or name.split(":", 1)[-1] or "Not recorded" for name in names}, chosen)
        self.set_applies(self._applies)
