"""Names the table in use in a page's heading, and changes to another."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtGui import QKeySequence, QShortcut, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QWidget

from trainer.base.errors import InputError
from trainer.profile.saved_tables import SavedTables
from trainer.profile.settings import Change
from trainer.ui.context import Context
from trainer.ui.widgets import button

_WIDEST_NAME = 16  # in digits of the text


class TablePicker(QWidget):
    switched = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._tables = context, SavedTables(context.settings, context.store)
        self.name, self.save, self.menu = button(""), button("Save changes"), QMenu(self)
        self.name.setToolTip("Change to another table (Ctrl+T)")
        self.save.setToolTip("Your settings have changed since this table was saved.")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for each in (self.name, self.save):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the page keeps its keys, and the menu does all that these do
            row.addWidget(each)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.name.clicked.connect(self.open_menu)
        self.save.clicked.connect(self._save)
        QShortcut(QKeySequence("Ctrl+T"), self, autoRepeat=False).activated.connect(self.open_menu)
        context.settings.on_change(Change.SETUP | Change.BETTING | Change.TABLES, self._refresh)

    def showEvent(self, event: QShowEvent) -> None:
        self._refresh()

    def open_menu(self) -> None:
        in_use = self._tables.in_use
        self.menu.clear()
        for name in self._tables.names:
            action = self.menu.addAction(_literal(name), partial(self._choose, name))
            action.setData(name)
            action.setCheckable(True)
            action.setChecked(name == in_use)
        self.menu.addSeparator()
        if self._tables.changed:
            self.menu.addAction(_literal(f"Save the changes to {in_use}"), self._save)
        self.menu.addAction("Set up a table and its bets…", self._context.navigator.trip_settings_wanted.emit)
        self.menu.popup(self.mapToGlobal(QPoint(0, self.height())))

    def _refresh(self) -> None:
        if not self.isVisible():
            return
        name, metrics = self._tables.in_use or "Your table", self.fontMetrics()
        short = metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, _WIDEST_NAME * metrics.horizontalAdvance("0"))
        self.name.setText(f"{_literal(short)} ▾")
        self.name.setAccessibleName(f"Table in use: {name}")
        self.save.setVisible(self._tables.changed)

    def _save(self) -> None:
        self._attempt(lambda: self._tables.save(self._tables.in_use))

    def _choose(self, name: str) -> None:
        self._attempt(lambda: self._tables.choose(name))
        self.switched.emit()

    def _attempt(self, change: Callable[[], str | None]) -> None:
        try:
            news = change()
        except InputError as error:
            news = f"Nothing was changed: {error.in_form.removesuffix('.')}."
        if news:
            self._context.navigator.news.emit(news)


def _literal(text: str) -> str:
    return text.replace("&", "&&")
