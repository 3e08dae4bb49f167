"""A term's meaning, shown beside the word that was clicked."""

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QKeyEvent, QMouseEvent
from PySide6.QtWidgets import QHBoxLayout, QWidget

from trainer.ui.glossary.dialog import show_glossary
from trainer.ui.glossary.entries import glossary
from trainer.ui.glossary.entry_view import GlossaryEntryView
from trainer.ui.theme import colors
from trainer.ui.widgets import Panel, button

_LETTERS_WIDE = 54
_MARGIN = 8


class TermPopover(Panel):
    """It lies over the window and is no window itself, so a drill keeps the keyboard and loses no key."""

    def __init__(self, source: QWidget, name: str) -> None:
        super().__init__()
        self._source = source
        self._word = QPoint()
        for earlier in source.window().findChildren(TermPopover):
            earlier.dismiss()
        self.setParent(source.window())
        self.setAttribute(Qt.WidgetAttribute.WA_NoMousePropagation)
        self.setAccessibleName("What this term means")
        self.setStyleSheet(f"TermPopover {{ border: 2px solid {colors().accent}; }}")
        self.entry = GlossaryEntryView("heading")
        self.more = button("Open the glossary")
        self.done = button("Close")
        buttons = QHBoxLayout()
        buttons.addWidget(self.more)
        buttons.addStretch()
        buttons.addWidget(self.done)
        self.body.addWidget(self.entry)
        self.body.addLayout(buttons)
        for each in (self.more, self.done):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.more.clicked.connect(self._open_glossary)
        self.done.clicked.connect(self.dismiss)
        self.entry.followed.connect(self._follow)
        self.entry.display(glossary().entries[name])

    def open_at(self, on_screen: QPoint) -> None:
        self._word = self.window().mapFromGlobal(on_screen)
        self.show()
        self._place()
        self.raise_()
        if app := QCoreApplication.instance():
            app.installEventFilter(self)

    def dismiss(self) -> None:
        if app := QCoreApplication.instance():
            app.removeEventFilter(self)
        self.hide()
        self.deleteLater()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """Any key, or a click elsewhere, closes it. Only Esc is used up by that."""
        kind = event.type()
        if kind == QEvent.Type.KeyPress and isinstance(event, QKeyEvent):
            self.dismiss()
            return event.key() == Qt.Key.Key_Escape
        if kind == QEvent.Type.MouseButtonPress and isinstance(event, QMouseEvent):
            if not self.rect().contains(self.mapFromGlobal(event.globalPosition().toPoint())):
                self.dismiss()
        elif kind == QEvent.Type.Hide and watched is self._source:
            self.dismiss()
        elif kind == QEvent.Type.Resize and watched is self.parent():
            self._place()
        return False

    def _follow(self, name: str) -> None:
        self.entry.display(glossary().entries[name])
        self._place()

    def _place(self) -> None:
        """Under the word where there is room, and otherwise above it."""
        room = self.window().rect().adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        line = self.fontMetrics().height()
        width = min(_LETTERS_WIDE * self.fontMetrics().averageCharWidth(), room.width())
        self.entry.updateGeometry()
        height = self.heightForWidth(width)
        top = self._word.y() + line
        if top + height > room.bottom():
            top = self._word.y() - line - height
        top = min(top, room.bottom() - height)
        left = min(self._word.x() - 2 * line, room.right() - width)
        self.setGeometry(max(left, room.left()), max(top, room.top()), width, height)

    def _open_glossary(self) -> None:
        self.dismiss()
        show_glossary(self.window(), self.entry.name)
