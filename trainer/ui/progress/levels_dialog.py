"""How levels are earned."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QGridLayout, QVBoxLayout, QWidget

from trainer.coach import overview_wording as words
from trainer.coach.overview_levels import LEVELS, Track
from trainer.ui.widgets import Panel, button, label, scrolling


class LevelsDialog(QDialog):
    def __init__(self, parent: QWidget, tracks: Sequence[Track]) -> None:
        super().__init__(parent)
        self.setWindowTitle("How levels are earned")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sheet = QWidget()
        rows = QVBoxLayout(sheet)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addWidget(label(words.HOW_LEVELS_ARE_EARNED))
        rows.addWidget(_requirements(tracks))
        rows.addWidget(label(words.HOW_TRENDS_ARE_FOUND))
        rows.addStretch()
        close = button("Close", primary=True)
        close.clicked.connect(self.accept)
        column = QVBoxLayout(self)
        column.addWidget(scrolling(sheet))
        column.addWidget(close, 0, Qt.AlignmentFlag.AlignRight)
        line = self.fontMetrics().height()
        self.resize(min(44 * line, parent.window().width()), min(33 * line, parent.window().height()))


def _requirements(tracks: Sequence[Track]) -> Panel:
    grid = QGridLayout()
    for row, title in enumerate(["Answers", "Right", *(track.title for track in tracks)], 1):
        grid.addWidget(label(title, "muted"), row, 0)
    for level in LEVELS[1:]:
        figures = [str(level.answers), f"{level.percent_right}%" if level.percent_right else "any"]
        figures += [words.speed(track, level.allowed_ms(track)) if level.slack else "any" for track in tracks]
        grid.addWidget(label(level.title, "heading"), 0, level.number)
        for row, figure in enumerate(figures, 1):
            grid.addWidget(label(figure), row, level.number)
    panel = Panel()
    panel.body.addLayout(grid)
    return panel
