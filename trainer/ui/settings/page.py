"""The Settings page. A change applies, and is saved, as it is made."""

from PySide6.QtGui import QFocusEvent, QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from trainer.base.options import options_of
from trainer.drills.script import LENGTH
from trainer.drills.table.play import TABLE
from trainer.profile.settings import EVERYTHING
from trainer.ui.about import AboutDialog
from trainer.ui.columns import Columns, stacked
from trainer.ui.context import Context
from trainer.ui.files.offered import FileKind
from trainer.ui.form import OptionsForm
from trainer.ui.practice.level_picker import LevelPicker
from trainer.ui.settings.appearance import AppearanceSettings
from trainer.ui.settings.betting import BettingSettings
from trainer.ui.settings.counting import CountingSettings
from trainer.ui.settings.data import DataSettings
from trainer.ui.settings.game import GameSettings
from trainer.ui.settings.profiles import ProfileSettings
from trainer.ui.settings.sheet import lay_out, panel_of
from trainer.ui.settings.sound import SoundSettings
from trainer.ui.widgets import button, label, scrolling
from trainer.ui.zoom import ZoomedMargins

_WIDEST = 185  # in digits of the text, so that no label is far from its field


class SettingsPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        ZoomedMargins(self)
        self._context = context
        self.game, self.counting = GameSettings(context), CountingSettings(context)
        self.betting, self.appearance = BettingSettings(context), AppearanceSettings(context)
        groups = dict.fromkeys(option.group for option in options_of(type(TABLE.options)).values())
        self.table = {
            group: OptionsForm(context.settings.options(TABLE), group)
            for group in sorted(groups, key=lambda group: group == LENGTH)
        }
        for form in self.table.values():
            form.changed.connect(lambda options: context.settings.set_options(TABLE, options))
        forms = {group or "At the table": form for group, form in self.table.items()}
        self.levels = LevelPicker(context)
        self.tabs = QTabWidget()
        self.tabs.setAccessibleName("Settings")
        self.tabs.addTab(scrolling(self.game), "Game")
        self.tabs.addTab(scrolling(self.counting), "Counting")
        self.tabs.addTab(scrolling(self.betting), "Trip and bets")
        self.tabs.addTab(scrolling(_in_two_columns(self.levels, forms)), "Practice")
        self.tabs.addTab(scrolling(self.appearance), "Appearance")
        self.sound = SoundSettings(context)
        self.tabs.addTab(scrolling(self.sound), "Sound")
        self.profiles = ProfileSettings(context)
        self.tabs.addTab(scrolling(self.profiles), "Profiles")
        self.data = DataSettings(context)
        self.tabs.addTab(scrolling(self.data), "Data")
        self.betting.to_rules.clicked.connect(lambda: self.show_tab(self.game))
        self.about = button("About Countroom")
        self.about.clicked.connect(lambda: AboutDialog(self).open())
        head = QHBoxLayout()
        head.addWidget(label("Settings", "title"), 1)
        head.addWidget(self.about)
        rows = QVBoxLayout(self)
        rows.setContentsMargins(24, 16, 20, 8)
        rows.addLayout(head)
        rows.addWidget(label("Changes are saved at once. A click on ?, or F1, explains an option.", "muted"))
        rows.addWidget(self.tabs, 1)
        context.settings.on_change(EVERYTHING, self.enter)

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.tabs.setFocus()  # a focus proxy would make Tab jump over the About button

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.tabs.setMaximumWidth(_WIDEST * self.fontMetrics().horizontalAdvance("0"))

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
            self.appearance.refresh()
            self.sound.refresh()
            self.levels.show_level(self._context.runs.untaught())
            for form in self.table.values():
                form.set_value(self._context.settings.options(TABLE))


def _in_two_columns(levels: LevelPicker, forms: dict[str, OptionsForm]) -> QWidget:
    tab = QWidget()
    panels = [panel_of(title, form) for title, form in forms.items()]
    lay_out(tab, panel_of("Level", levels, levels.about), Columns([stacked(*panels[::2]), stacked(*panels[1::2])]))
    return tab
