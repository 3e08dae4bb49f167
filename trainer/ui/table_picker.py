"""Names the table in use in a page's heading, and changes to another."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QPoint, QSize, Qt, Signal
from PySide6.QtGui import QKeySequence, QResizeEvent, QShortcut, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QMenu, QSizePolicy, QWidget

from trainer.base.errors import InputError
from trainer.base.words import nothing_changed
from trainer.profile.settings import Change
from trainer.profile.tables import SavedTables
from trainer.ui.context import Context
from trainer.ui.keyboard import key_names
from trainer.ui.widgets import button

_WIDEST_NAME = 16  # in digits of the text
_MOST_OTHERS = 3
_GAP, _PADDING = 4, 24


class OtherTables(QWidget):
    """A button for each of the next few tables, as far as the heading has room."""

    chosen = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self._names: list[str] = []
        self.buttons = [button("") for _ in range(_MOST_OTHERS)]
        for place, each in enumerate(self.buttons):
            each.setParent(self)
            each.setStyleSheet("QPushButton { padding: 0 }")
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
            each.clicked.connect(partial(self._choose, place))
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Preferred)

    def offer(self, names: list[str]) -> None:
        self._names = names[:_MOST_OTHERS]
        for each, name in zip(self.buttons, self._names, strict=False):
            each.setAccessibleName(f"Change to the table {name}")
            each.setToolTip("Change to this table")
        self.setVisible(bool(names))
        self.updateGeometry()
        self._arrange()

    def sizeHint(self) -> QSize:
        names = (_short(name, self) for name in self._names)
        return QSize(sum(self._width_for(name) + _GAP for name in names), 0)

    def _width_for(self, name: str) -> int:
        return self.fontMetrics().horizontalAdvance(f"⇄ {name}") + _PADDING

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        left, metrics = 0, self.fontMetrics()
        for each in self.buttons[len(self._names) :]:
            each.hide()
        for each, name in zip(self.buttons, self._names, strict=False):
            room = self.width() - left - self._width_for("")
            each.setVisible(room >= metrics.horizontalAdvance(name[:4]))
            words = metrics.elidedText(_short(name, self), Qt.TextElideMode.ElideRight, room)
            width = self._width_for(words)
            each.setText(f"⇄ {_literal(words)}")
            each.setGeometry(left, 0, width, self.height())
            left += width + _GAP

    def _choose(self, place: int, _checked: bool = False) -> None:
        self.chosen.emit(self._names[place])


class TablePicker(QWidget):
    switched = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._tables = context, SavedTables(context.settings, context.store)
        self.name, self.save, self.menu = button(""), button("Save changes"), QMenu(self)
        self.name.setToolTip(key_names("Change to another table (Ctrl+T)"))
        self.save.setToolTip("Your settings have changed since this table was saved.")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(_GAP)
        for each in (self.name, self.save):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)  # the page keeps its keys, and the menu does all that these do
            row.addWidget(each)
        self.others = OtherTables()
        self.others.chosen.connect(self._choose)
        row.addWidget(self.others)
        self.setSizePolicy(QSizePolicy.Policy.Maximum, QSizePolicy.Policy.Fixed)
        self.name.clicked.connect(self.open_menu)
        self.save.clicked.connect(self._save)
        QShortcut(QKeySequence("Ctrl+T"), self, autoRepeat=False).activated.connect(self.open_menu)
        context.settings.on_change(Change.SETUP | Change.BETTING | Change.TIMING | Change.TABLES, self._refresh)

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
        in_use, names = self._tables.in_use, self._tables.names
        # Those after the one in use come first, so that a single button goes round them all.
        place = names.index(in_use) if in_use else None
        self.others.offer(names if place is None else names[place + 1 :] + names[:place])
        name = in_use or "Your table"
        self.name.setText(f"{_literal(_short(name, self))} ▾")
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
            news = nothing_changed(error)
        if news:
            self._context.navigator.news.emit(news)


def _short(name: str, widget: QWidget) -> str:
    metrics = widget.fontMetrics()
    widest = _WIDEST_NAME * metrics.horizontalAdvance("0")
    return metrics.elidedText(name, Qt.TextElideMode.ElideMiddle, widest)


def _literal(text: str) -> str:
    return text.replace("&", "&&")
