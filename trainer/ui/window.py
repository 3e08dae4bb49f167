"""The one window: a rail, and the page that it points to."""

from __future__ import annotations

from functools import partial
from importlib import import_module
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QByteArray, QSize
from PySide6.QtGui import QCloseEvent, QKeySequence, QShortcut
from PySide6.QtWidgets import QApplication, QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from trainer.profile import schema
from trainer.profile.settings import Change
from trainer.ui.context import Context
from trainer.ui.files.drop import FileDropHandler
from trainer.ui.files.kinds import FileKind
from trainer.ui.jobs import Jobs
from trainer.ui.keys import KeysPage
from trainer.ui.notices import Notices
from trainer.ui.pages import Page
from trainer.ui.rail import Rail
from trainer.ui.theme import apply_theme

if TYPE_CHECKING:
    from trainer.drills.script import Drill


class Window(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.context = context
        self.current = Page.TODAY
        self.rail, self.stack = Rail(), QStackedWidget()
        self._pages: dict[Page, Any] = {}
        self._keys: KeysPage | None = None
        self.setWindowTitle("Countroom")
        self.setMinimumSize(1024, 600)
        self.resize(QSize(1280, 800).boundedTo(self.screen().availableSize() - QSize(0, 40)))
        if geometry := schema.WINDOW_GEOMETRY.read(context.store):
            self.restoreGeometry(QByteArray(geometry))
        columns = QHBoxLayout(self)
        columns.setContentsMargins(0, 0, 0, 0)
        columns.setSpacing(0)
        columns.addWidget(self.rail)
        self.notices, rows = Notices(context), QVBoxLayout()
        rows.addWidget(self.notices)
        rows.addWidget(self.stack, 1)
        columns.addLayout(rows, 1)
        self.rail.chosen.connect(self._choose)
        self.rail.keys_requested.connect(self.toggle_keys)
        for number, page in enumerate(Page, 1):
            QShortcut(QKeySequence(f"Ctrl+{number}"), self).activated.connect(partial(self.go, page))
        for key in ("?", "F1"):
            QShortcut(QKeySequence(key), self).activated.connect(self.toggle_keys)
        FileDropHandler(self, context).imported.connect(self._show_imported)
        context.navigator.drill_wanted.connect(self.open_drill)
        context.navigator.page_wanted.connect(self.go)
        context.navigator.indices_wanted.connect(self._show_indices)
        context.navigator.counting_settings_wanted.connect(self._show_counting_settings)
        context.settings.on_change(Change.APPEARANCE, self._apply_appearance)
        self._apply_appearance()

    def page(self, page: Page) -> Any:
        if page not in self._pages:
            module, _, name = page.widget.partition(":")
            self._pages[page] = getattr(import_module(f"trainer.ui.{module}"), name)(self.context)
            self.stack.addWidget(self._pages[page])
        return self._pages[page]

    def go(self, page: Page) -> None:
        widget = self.page(page)
        self.current = page
        self.rail.select(page)
        self.stack.setCurrentWidget(widget)
        widget.enter()
        widget.setFocus()

    def open_drill(self, drill: Drill[Any]) -> None:
        self.go(Page.DRILLS)
        self.page(Page.DRILLS).open(drill)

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
        schema.WINDOW_GEOMETRY.write(self.context.store, bytes(self.saveGeometry().data()))

    def _choose(self, page: Page) -> None:
        """A click on the entry of the page on show goes back to that page's first screen."""
        shown = self.stack.currentWidget()
        if shown and shown is self._pages.get(page) and hasattr(shown, "go_home"):
            shown.go_home()
        self.go(page)

    def _show_indices(self) -> None:
        self.go(Page.CHARTS)
        self.page(Page.CHARTS).side.show_indices()

    def _show_counting_settings(self) -> None:
        self.go(Page.SETTINGS)
        settings = self.page(Page.SETTINGS)
        settings.show_tab(settings.counting)

    def _show_imported(self, kind: FileKind, outcome: str) -> None:
        self.go(Page.CHARTS if kind is FileKind.CHART else Page.SETTINGS)
        self.page(self.current).show_imported(kind, outcome)

    def _apply_appearance(self) -> None:
        app = QApplication.instance()
        assert isinstance(app, QApplication)
        apply_theme(app, self.context.settings.appearance.theme)
