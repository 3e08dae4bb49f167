"""The key to the blocks of a chart that are on show."""

from collections.abc import Collection

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QGridLayout, QWidget

from trainer.base.words import sentences
from trainer.practice import notation
from trainer.practice.played_chart import PlayedChart
from trainer.ui.glossary.terms import explained
from trainer.ui.help_mark import HelpMark
from trainer.ui.theme import colors
from trainer.ui.widgets import label, scrolling

_SHARE_OF_WINDOW = 0.17  # that the letters may take. With large text they scroll


class ChartKey(QWidget):
    """Where the chart needs the room, the sentences wait behind a mark."""

    def __init__(self) -> None:
        super().__init__()
        self._played: PlayedChart | None = None
        self._known: dict[frozenset[str], tuple[list[tuple[str, str]], str]] = {}
        self._asked: tuple[Collection[str], int, int] = ((), 0, 0)
        self.letters, self.how_to_read = label(""), explained("", "muted")
        self.letters.setTextFormat(Qt.TextFormat.RichText)
        self.mark = HelpMark("how to read the chart")
        self._ruler = label("")  # measures the key for blocks that are not on show
        self._ruler.setTextFormat(Qt.TextFormat.RichText)
        self._ruler.setParent(self)
        self._ruler.hide()
        self._scrolled = scrolling(self.letters)
        self._cells = cells = QGridLayout(self)
        cells.setVerticalSpacing(4)
        cells.setContentsMargins(0, 0, 0, 0)
        cells.addWidget(self._scrolled, 0, 0)
        cells.setColumnStretch(0, 1)
        cells.addWidget(self.mark, 0, 1, Qt.AlignmentFlag.AlignTop)
        cells.addWidget(self.how_to_read, 1, 0, 1, 2)

    def display(self, played: PlayedChart) -> None:
        self._played, self._known = played, {}

    def height_for(self, kinds: Collection[str], width: int) -> int:
        """Of the letters alone. Room is left for a scroll bar, so that its appearing cannot make it needed."""
        self._ruler.setText(notation.code_key(self._about(kinds)[0]))
        needed = self._ruler.heightForWidth(width - self.mark.sizeHint().width() - 2 * self.fontMetrics().height())
        return max(0, min(needed, round(_SHARE_OF_WINDOW * self.window().height())))

    def explain(self, kinds: Collection[str], width: int, room: int) -> None:
        """`room` is the height that the chart can spare."""
        self._asked = kinds, width, room
        codes, words = self._about(kinds)
        self.letters.setText(notation.code_key(codes, colors().dark))
        self._scrolled.setFixedHeight(height := self.height_for(kinds, width))
        self.how_to_read.setText(words)
        self.mark.say(words)
        whole = height + self._cells.verticalSpacing() + self.how_to_read.heightForWidth(width)
        fits = bool(words) and whole <= room
        self.setFixedHeight(whole if fits else max(height, self.mark.sizeHint().height()))
        self.how_to_read.setVisible(fits)
        self.mark.setVisible(bool(words) and not fits)

    def changeEvent(self, event: QEvent) -> None:
        if event.type() in (QEvent.Type.PaletteChange, QEvent.Type.FontChange) and self._played:
            self.explain(*self._asked)

    def _about(self, kinds: Collection[str]) -> tuple[list[tuple[str, str]], str]:
        if self._played and frozenset(kinds) not in self._known:
            played = self._played.showing(kinds)
            key_counts = notation.key_counts(played.strategy.system, played.strategy.rules.decks)
            dashed = "Dashed squares are played as with any hand." if played.layer else ""
            self._known[frozenset(kinds)] = played.letters(), sentences(played.how_to_read(), dashed, key_counts)
        return self._known.get(frozenset(kinds), ([], ""))
