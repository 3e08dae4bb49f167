"""The Settings page. A change applies, and is saved, as it is made."""

from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from trainer.drills.table.play import TABLE
from trainer.session.profile import Profile
from trainer.ui.form import OptionsForm
from trainer.ui.settings.counting import CountingSettings
from trainer.ui.settings.game import GameSettings
from trainer.ui.widgets import Panel, label, scrolling


class SettingsPage(QWidget):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self.game, self.counting = GameSettings(profile), CountingSettings(profile)
        self.table, self.appearance = OptionsForm(profile.options(TABLE)), OptionsForm(profile.appearance)
        self.table.changed.connect(lambda options: profile.set_options(TABLE, options))
        self.appearance.changed.connect(profile.set_appearance)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Settings")
        self.tabs.addTab(scrolling(self.game), "Game")
        self.tabs.addTab(scrolling(self.counting), "Counting")
        self.tabs.addTab(scrolling(_beside({"At the table": self.table, "Window": self.appearance})), "Practice")
        rows = QVBoxLayout(self)
        rows.setContentsMargins(24, 20, 24, 12)
        rows.addWidget(label("Settings", "title"))
        rows.addWidget(label("Changes are saved at once. A change of game or count starts a new shoe.", "muted"))
        rows.addWidget(self.tabs, 1)
        self.setFocusProxy(self.tabs)
        profile.listeners.append(self.enter)

    def enter(self) -> None:
        if self.isVisible():
            self.game.refresh()
            self.counting.refresh()
            self.table.set_value(self._profile.options(TABLE))


def _beside(forms: dict[str, QWidget]) -> QWidget:
    page, columns = QWidget(), QHBoxLayout()
    columns.setSpacing(12)
    for title, form in forms.items():
        panel = Panel(title)
        panel.body.addWidget(form)
        columns.addWidget(panel, 1)
    rows = QVBoxLayout(page)
    rows.setContentsMargins(0, 12, 0, 0)
    rows.addLayout(columns)
    rows.addStretch(1)
    return page
