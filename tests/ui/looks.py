"""Measures a screen: how much is on it, and what is cut off."""

from PySide6.QtCore import QEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollArea,
    QSlider,
    QTabBar,
    QTableView,
    QWidget,
)

_CONTROLS = QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QSlider


def on_show(page):
    """Whatever can be scrolled to counts. The parts of a control do not."""
    for _ in range(10):  # a change of size climbs one layout at a time
        QApplication.sendPostedEvents(None, QEvent.Type.LayoutRequest)
    whole = QAbstractSpinBox, QComboBox, QTabBar, QTableView
    return [each for each in page.findChildren(QWidget) if each.isVisible() and not isinstance(each.parent(), whole)]


def controls(page):
    shown = on_show(page)
    tabs = [bar.tabText(place) for bar in shown if isinstance(bar, QTabBar) for place in range(bar.count())]
    return [each for each in shown if isinstance(each, _CONTROLS)] + tabs


def _texts(widget):
    if isinstance(widget, QTableView):
        model = widget.model()
        return [model.index(row, at).data() for row in range(model.rowCount()) for at in range(model.columnCount())]
    if isinstance(widget, QTabBar):
        return map(widget.tabText, range(widget.count()))
    if isinstance(widget, QComboBox):
        return [widget.currentText()]
    if isinstance(widget, QLineEdit):
        return [widget.text() or widget.placeholderText()]
    return [widget.text()] if isinstance(widget, QLabel | QAbstractButton | QAbstractSpinBox) else []


def words(page):
    """Figures count as words."""
    said = " ".join(text for each in on_show(page) for text in _texts(each))
    return [word for word in said.split() if any(map(str.isalnum, word))]


def clipped(page):
    """Words that have less room than they need, lie under a neighbour, or reach out of what holds them."""
    found = []
    for each in on_show(page):
        if isinstance(each, QScrollArea) and each.horizontalScrollBar().maximum():
            found.append(f"{type(each.widget()).__name__} scrolls sideways")
        if isinstance(each, QLabel | QAbstractButton) and each.text():
            wraps = isinstance(each, QLabel) and each.wordWrap()
            height = each.heightForWidth(each.width()) if wraps else each.minimumSizeHint().height()
            if each.height() < height or each.width() < each.minimumSizeHint().width():
                found.append(each.text())
        holder = each.parentWidget()
        is_free = isinstance(holder.parent(), QScrollArea) or each.isWindow() or each.size().isEmpty()
        if not is_free and not holder.rect().contains(each.geometry()):
            found.append(f"{type(each).__name__} reaches out of {type(holder).__name__}")
        if not isinstance(each, QLabel):
            continue
        for other in holder.children():
            is_neighbour = isinstance(other, QWidget) and other is not each and other.isVisible()
            if is_neighbour and not other.isWindow() and other.geometry().intersects(each.geometry()):
                found.append(f"{type(other).__name__} covers “{each.text()}”")
    return found
