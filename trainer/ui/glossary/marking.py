"""A label that makes links of the glossary's terms, each once on a screen."""

from html import escape

from PySide6.QtCore import QCoreApplication, QEvent, QObject, QPoint, Qt
from PySide6.QtGui import QHideEvent, QShowEvent
from PySide6.QtWidgets import QLabel, QWidget
from shiboken6 import isValid

from trainer.ui.glossary.entries import TermUse, first_uses
from trainer.ui.popover import Popover


class MarkedLabel(QLabel):
    """It takes and gives plain text, and marks a term with a faint line unless a label before it has."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self._plain = ""
        self._screen: ScreenLinks | None = None  # while it is on show
        self.links: list[TermUse] = []
        self.unmarked = ""  # the name of a term to leave alone, as in that term's own entry
        self.setWordWrap(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setText(text)

    def text(self) -> str:
        return self._plain

    def setText(self, text: str) -> None:
        had_terms = bool(self._plain and first_uses(self._plain))
        self._plain = text
        self.links = self._links_without(self._screen.taken_from(self) if self._screen else set())
        self._mark()
        if self._screen and (had_terms or first_uses(text)):
            self._screen.share_out_soon()

    def clear(self) -> None:
        self.setText("")

    def leave_unlinked(self, taken: set[str]) -> None:
        links = self._links_without(taken)
        if links != self.links:
            self.links = links
            self._mark()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        if self._screen is None:
            self._screen = ScreenLinks.of(self)
            self._screen.add(self)

    def hideEvent(self, event: QHideEvent) -> None:
        super().hideEvent(event)
        if self._screen and isValid(self._screen):
            self._screen.remove(self)
        self._screen = None

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._mark()

    def _links_without(self, taken: set[str]) -> list[TermUse]:
        uses = first_uses(self._plain) if self._plain else ()
        return [use for use in uses if use.name != self.unmarked and use.name not in taken]

    def _mark(self) -> None:
        text = self._plain
        if not self.links:
            self.setTextFormat(Qt.TextFormat.PlainText)
            super().setText(text)
            return
        # A link has a colour of its own, unless it is given that of the words around it.
        ink = self.palette().color(self.foregroundRole())
        style = f"color:{ink.name()}; text-decoration-color:rgba({ink.red()},{ink.green()},{ink.blue()},40%)"
        parts = []
        done = 0
        for start, end, name in self.links:
            parts.append(escape(text[done:start]))
            parts.append(f'<a href="{escape(name)}" style="{style}">{escape(text[start:end])}</a>')
            done = end
        parts.append(escape(text[done:]))
        self.setTextFormat(Qt.TextFormat.RichText)
        super().setText(f'<span style="white-space:pre-wrap">{"".join(parts)}</span>'.replace("\n", "<br>"))


class ScreenLinks(QObject):
    """Shares the terms out among the labels on show in one window, dialog or popover."""

    def __init__(self, screen: QWidget) -> None:
        super().__init__(screen)
        self._labels: list[MarkedLabel] = []
        self._is_due = False

    @classmethod
    def of(cls, widget: QWidget) -> "ScreenLinks":
        while not (widget.isWindow() or isinstance(widget, Popover)) and (parent := widget.parentWidget()):
            widget = parent
        return widget.findChild(cls, options=Qt.FindChildOption.FindDirectChildrenOnly) or cls(widget)

    def add(self, label: MarkedLabel) -> None:
        label.leave_unlinked(self.taken_from(label))
        self._labels.append(label)
        label.destroyed.connect(self.share_out_soon)  # a label that is deleted is not hidden first
        self.share_out_soon()

    def remove(self, label: MarkedLabel) -> None:
        self._labels.remove(label)
        label.destroyed.disconnect(self.share_out_soon)
        self.share_out_soon()

    def taken_from(self, label: MarkedLabel) -> set[str]:
        return {use.name for other in self._labels if other is not label for use in other.links}

    def share_out_soon(self) -> None:
        """Once for a batch of changes, and before the next frame is painted."""
        if not self._is_due:
            self._is_due = True
            QCoreApplication.postEvent(self, QEvent(QEvent.Type.User))

    def customEvent(self, event: QEvent) -> None:
        QCoreApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)  # the order goes by where they stand
        self._is_due = False
        self._labels = [label for label in self._labels if isValid(label)]
        taken: set[str] = set()
        for label in sorted(self._labels, key=_reading_order):
            label.leave_unlinked(taken)
            taken |= {use.name for use in label.links}


def _reading_order(label: QWidget) -> tuple[int, int]:
    corner = label.mapTo(label.window(), QPoint())
    return corner.y(), corner.x()
