"""The key under a chart: what its letters and its small print mean."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QVBoxLayout, QWidget

from trainer.base.words import sentences
from trainer.ui.charts import notation
from trainer.ui.charts.played import PlayedChart
from trainer.ui.glossary.terms import explained
from trainer.ui.theme import colors
from trainer.ui.widgets import label, scrolling

_SHARE_OF_WINDOW = 0.17


class ChartKey(QWidget):
    """In a small window with large text it scrolls, and leaves the room to the chart."""

    def __init__(self) -> None:
        super().__init__()
        self._codes: set[str] = set()
        self.letters = label("")
        self.letters.setTextFormat(Qt.TextFormat.RichText)
        self.how_to_read = explained("", "muted")
        self._notes = QWidget()
        notes = QVBoxLayout(self._notes)
        notes.setContentsMargins(0, 0, 0, 0)
        notes.addWidget(self.letters)
        notes.addWidget(self.how_to_read)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(scrolling(self._notes))

    def display(self, played: PlayedChart) -> None:
        self._codes = played.codes()
        key_counts = notation.key_counts(played.strategy.system, played.strategy.rules.decks)
        self.how_to_read.setText(sentences(played.how_to_read(), key_counts))
        self.how_to_read.setVisible(bool(self.how_to_read.text()))
        self._write_letters()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self._codes:
            self._write_letters()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit_height()

    def _write_letters(self) -> None:
        self.letters.setText(notation.code_key(self._codes, colors().dark))
        self._fit_height()

    def _fit_height(self) -> None:
        # Room is always left for the scroll bar, so that its appearing cannot be what makes it needed.
        needed = self._notes.heightForWidth(self.width() - self.fontMetrics().height())
        self.setFixedHeight(max(0, min(needed, round(_SHARE_OF_WINDOW * self.window().height()))))
