"""Speaks to screen readers."""

from PySide6.QtGui import QAccessible, QAccessibleAnnouncementEvent
from PySide6.QtWidgets import QWidget


def is_heard(widget: QWidget) -> bool:
    """Whether a reader is running and the widget is on show. Ask before putting many words together."""
    return QAccessible.isActive() and widget.isVisible()


def announce(widget: QWidget, text: str) -> None:
    """A reader says it once it has finished what it is saying."""
    if text and is_heard(widget):
        QAccessible.updateAccessibility(QAccessibleAnnouncementEvent(widget, text))
