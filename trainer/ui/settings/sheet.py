"""What the tabs of Settings are built from."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.ui.columns import stacked
from trainer.ui.widgets import WIDEST, Panel


def lay_out(tab: QWidget, *parts: QWidget) -> None:
    """One part under another, and never so wide that a label is far from its field."""
    tab.setMaximumWidth(WIDEST * 5 // 4)
    column = QVBoxLayout(tab)
    column.setContentsMargins(0, 12, 4, 0)
    column.addWidget(stacked(*parts))


def panel_of(title: str, *widgets: QWidget) -> Panel:
    panel = Panel(title)
    for widget in widgets:
        panel.body.addWidget(widget)
    return panel


def from_the_left(*controls: QWidget) -> QWidget:
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 0, 0)
    for control in controls:
        row.addWidget(control)
    row.addStretch()
    return holder
