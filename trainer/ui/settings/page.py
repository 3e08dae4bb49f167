"""The Settings page. A change applies, and is saved, as it is made."""

from PySide6.QtWidgets import QGridLayout, QTabWidget, QVBoxLayout, QWidget

from trainer.base.options import options_of
from trainer.drills.script import LENGTH
from trainer.drills.table.play import TABLE
from trainer.profile.settings import EVERYTHING
from trainer.ui.context import Context
from trainer.ui.files.kinds import FileKind
from trainer.ui.form import OptionsForm
from trainer.ui.settings.betting import BettingSettings
from trainer.ui.settings.counting import CountingSettings
from trainer.ui.settings.data import DataSettings
from trainer.ui.settings.game import GameSettings
from trainer.ui.widgets import Panel, label, scrolling


class SettingsPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.game, self.counting = GameSettings(context), CountingSettings(context)
        self.betting, self.appearance = BettingSettings(context), OptionsForm(context.settings.appearance)
        groups = dict.fromkeys(option.group for option in options_of(type(TABLE.options)).values())
        self.table = {
            group: OptionsForm(context.settings.options(TABLE), group)
            for group in sorted(groups, key=lambda group: group == LENGTH)
        }
        for form in self.table.values():
            form.changed.connect(lambda options: context.settings.set_options(TABLE, options))
        self.appearance.changed.connect(context.settings.set_appearance)
        forms = {group or "At the table": form for group, form in self.table.items()} | {"Window": self.appearance}
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Settings")
        self.tabs.addTab(scrolling(self.game), "Game")
        self.tabs.addTab(scrolling(self.counting), "Counting")
        self.tabs.addTab(scrolling(self.betting), "Betting")
        self.tabs.addTab(scrolling(_in_two_columns(forms)), "Practice")
        self.data = DataSettings(context)
        self.tabs.addTab(scrolling(self.data), "Data")
        rows = QVBoxLayout(self)
        rows.setContentsMargins(24, 20, 24, 12)
        rows.addWidget(label("Settings", "title"))
        rows.addWidget(label("Changes are saved at once. A change of game or count starts a new shoe.", "muted"))
        rows.addWidget(self.tabs, 1)
        self.setFocusProxy(self.tabs)
        context.settings.on_change(EVERYTHING, self.enter)

    def show_tab(self, tab: QWidget) -> None:
        """`tab` may be any widget on it."""
        holders = (self.tabs.widget(place) for place in range(self.tabs.count()))
        self.tabs.setCurrentWidget(next(holder for holder in holders if holder and holder.isAncestorOf(tab)))

    def show_imported(self, kind: FileKind, outcome: str) -> None:
        tab = self.betting if kind is FileKind.RAMP else self.counting
        self.show_tab(tab)
        tab.files.say(outcome)

    def enter(self) -> None:
        if self.isVisible():
            self.game.refresh()
            self.counting.refresh()
            self.betting.refresh()
            self.appearance.set_value(self._context.settings.appearance)
            for form in self.table.values():
                form.set_value(self._context.settings.options(TABLE))


def _in_two_columns(forms: dict[str, OptionsForm]) -> QWidget:
    page = QWidget()
    grid = QGridLayout(page)
    grid.setContentsMargins(0, 12, 0, 0)
    grid.setSpacing(12)
    for place, (title, form) in enumerate(forms.items()):
        panel = Panel(title)
        panel.body.addWidget(form, 1)
        grid.addWidget(panel, *divmod(place, 2))
        grid.setColumnStretch(place % 2, 1)
    grid.setRowStretch(grid.rowCount(), 1)
    return page
