"""The one window: a rail, and the page that it points to."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from trainer.profile.profile import Profile
from trainer.ui.files.drop import FileDropHandler
from trainer.ui.jobs import Jobs
from trainer.ui.keys import KeysPage
from trainer.ui.notices import Notices
from trainer.ui.rail import Rail
from trainer.ui.theme import apply_theme

if TYPE_CHECKING:
    from trainer.drills.script import Drill

# A page is imported and built when it is first opened. It takes the profile, and `enter` brings it up to date.
PAGES = {
    "Today": "today.page:TodayPage",
    "Table": "practice.table:TablePage",
    "Drills": "practice.drills:DrillsPage",
    "Progress": "progress.page:ProgressPage",
    "Charts": "charts.page:ChartsPage",
    "Lab": "lab.page:LabPage",
    "Settings": "settings.page:SettingsPage",
}


class Window(QWidget):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self.profile = profile
        self.current = ""
        self.rail, self.stack = Rail(list(PAGES)), QStackedWidget()
        self._pages: dict[str, Any] = {}
        self._keys: KeysPage | None = None
        self.setWindowTitle("Countroom")
        self.setMinimumSize(1024, 700)
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - QSize(0, 40)))
        if isinstance(geometry := profile.store.setting("window"), str):
            self.restoreGeometry(QByteArray.fromHex(geometry.encode("ascii", "ignore")))
        columns = QHBoxLayout(self)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.setSpacing(0)
        columns.addWidget(self.rail)
        self.notices, rows = Notices(profile), QVBoxLayout()
        rows.addWidget(self.notices)
        rows.addWidget(self.stack, 1)
        columns.addLayout(rows, 1)
        self.rail.chosen.connect(self.go)
        self.rail.keys_requested.connect(self.toggle_keys)
        for number, title in enumerate(PAGES, 1):
            QShortcut(QKeySequence(f"Ctrl+{number}"), self).activated.connect(partial(self.go, title))
        for key in ("?", "F1"):
            QShortcut(QKeySequence(key), self).activated.connect(self.toggle_keys)
        FileDropHandler(self)
        profile.listeners.append(self._apply_appearance)
        self._apply_appearance()

    def page(self, title: str) -> Any:
        if title not in self._pages:
            module, _, name = PAGES[title].partition(":")
            self._pages[title] = getattr(import_module(f"trainer.ui.{module}"), name)(self.profile)
            self.stack.addWidget(self._pages[title])
        return self._pages[title]

    def go(self, title: str) -> None:
        page, self.current = self.page(title), title
        self.rail.select(title)
        self.stack.setCurrentWidget(page)
        page.enter()
        page.setFocus()

    def open_drill(self, drill: Drill[Any]) -> None:
        self.go("Drills")
        self.page("Drills").open(drill)

    def toggle_keys(self) -> None:
        if self._keys is None:
            self._keys = KeysPage()
            self._keys.closed.connect(self.toggle_keys)
            self.stack.addWidget(self._keys)
        elif self.stack.currentWidget() is self._keys:
            self.go(self.current)
            return
        self.stack.setCurrentWidget(self._keys)
        self._keys.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        if not self.notices.may_close():
            event.ignore()
            return
        for jobs in self.findChildren(Jobs):
            jobs.cancel()
        self.profile.store.set_setting("window", bytes(self.saveGeometry().toHex().data()).decode())

    def _apply_appearance(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, self.profile.appearance.theme)
