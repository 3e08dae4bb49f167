"""A few words that lie over the window, beside whatever they are about."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QWidget

from trainer.ui.theme import colors
from trainer.ui.widgets import Panel

_LETTERS_WIDE = 54
_MARGIN = 8


class Popover(Panel):
    """It is no window itself, so nothing moves under it, and the page keeps the keyboard and loses no key."""

    hangs_left = False

    def __init__(self, source: QWidget) -> None:
        super().__init__()
        self.source = source
        self._at = QPoint()
        for earlier in source.window().findChildren(Popover):
            earlier.dismiss()
        self.setParent(source.window())
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setStyleSheet(f"Popover {{ border: 2px solid {colors().accent}; }}")

    def open_at(self, on_screen: QPoint) -> None:
        self._at = self.window().mapFromGlobal(on_screen)
        self.show()
        self.place()
        self.raise_()
        if app := QCoreApplication.instance():
            app.installEventFilter(self)

    def dismiss(self) -> None:
        if app := QCoreApplication.instance():
            app.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Any key, or the mouse elsewhere, closes it. Only Esc is used up by that."""
        kind = event.type()
        if kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            self.dismiss()
            return event.key() == Qt.Key.Key_Escape
        if kind == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            if not self.rect().contains(self.mapFromGlobal(event.globalPosition().toPoint())):
                self.dismiss()
        elif kind == QEvent.Type.Wheel or (kind == QEvent.Type.Hide and watched is self.source):
            self.dismiss()
        elif kind == QEvent.Type.Resize and watched is self.parent():
            self.place()
        return False

    def place(self) -> None:
        """Under its line where there is room, and otherwise above it."""
        room = self.window().rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        metrics = self.source.fontMetrics()
        line, width = metrics.height(), min(_LETTERS_WIDE * metrics.averageCharWidth(), room.width())
        height = self.heightForWidth(width)
        top = self._at.y() + line
        if top + height > room.bottom():
            top = self._at.y() - line - height
        top = min(top, room.bottom() - height)
        left = min(self._at.x() - (width - line if self.hangs_left else 2 * line), room.right() - width)
        self.setGeometry(max(left, room.left()), max(top, room.top()), width, height)
