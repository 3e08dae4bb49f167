"""The half of the result screen that lists the mistakes, and replays the chosen one."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QListWidget, QVBoxLayout, QWidget

from trainer.base.words import counted
from trainer.drills.mistake_words import what_was_said
from trainer.history.records import Entry
from trainer.practice.mistakes import headline
from trainer.ui.progress.replay import Replay
from trainer.ui.widgets import label


class ResultMistakes(QWidget):
    """Nothing in it takes the focus: the keys come from the result screen."""

    def __init__(self) -> None:
        super().__init__()
        self._entries: Sequence[Entry] = ()
        self.title = label("", "heading")
        self.list = QListWidget()
        self.list.setAccessibleName("Mistakes")
        self.list.setToolTip("Up and Down choose a mistake. Left and Right step through it.")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._open)
        self.replay = Replay()
        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addWidget(self.title)
        rows.addWidget(self.list)
        rows.addWidget(self.replay, 1)
        for child in self.findChildren(QWidget):
            child.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def display(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        self.title.setText(counted(len(entries), "mistake"))
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems([f"✗ {headline(entry)}  ·  {what_was_said(entry.answer)}" for entry in entries])
            self.list.setCurrentRow(0)
        self._open()

    def show_prices(self, entries: Sequence[Entry]) -> None:
        """The same mistakes again. The replay keeps its place."""
        self._entries = entries
        self.replay.display(self._chosen, self.replay.place.value())

    def fit_list(self, whole_rows: int) -> None:
        rows = min(self.list.count(), whole_rows + 0.5)  # half a row shows that there are more
        self.list.ensurePolished()
        self.list.setFixedHeight(round(rows * self.list.sizeHintForRow(0)) + 2 * self.list.frameWidth() + 2)

    def choose(self, by: int) -> bool:
        """False at either end of the list."""
        row = self.list.currentRow() + by
        if not 0 <= row < self.list.count():
            return False
        self.list.setCurrentRow(row)
        return True

    @property
    def _chosen(self) -> Entry | None:
        row = self.list.currentRow()
        return self._entries[row] if 0 <= row < len(self._entries) else None

    def _open(self) -> None:
        self.replay.display(self._chosen)
        self.replay.show_verdict()
