"""The page of the result screen that lists the mistakes, and replays the chosen one."""

from collections.abc import Sequence

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QWidget

from trainer.history.records import Entry
from trainer.practice.mistakes import headline, under_headline
from trainer.ui.announcing import announce
from trainer.ui.progress.replay import Replay


def _row(entry: Entry) -> str:
    return f"{headline(entry)}\n{under_headline(entry)}"


class ResultMistakes(QWidget):
    """Nothing in it takes the focus: the keys come from the result screen."""

    def __init__(self) -> None:
        super().__init__()
        self._entries: Sequence[Entry] = ()
        self.list = QListWidget()
        self.list.setAccessibleName("Mistakes")
        self.list.setToolTip("Up and Down choose a mistake.")
        self.list.setWordWrap(True)
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.list.currentRowChanged.connect(self._open)
        self.replay = Replay()
        self.replay.place.valueChanged.connect(self.speak)
        halves = QHBoxLayout(self)
        halves.setContentsMargins(0, 0, 0, 0)
        halves.setSpacing(16)
        halves.addWidget(self.list, 1)
        halves.addWidget(self.replay, 2)
        for child in self.findChildren(QWidget):
            child.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def display(self, entries: Sequence[Entry]) -> None:
        self._entries = entries
        with QSignalBlocker(self.list):
            self.list.clear()
            self.list.addItems(list(map(_row, entries)))
            self.list.setCurrentRow(0)
        self.list.setVisible(len(entries) > 1)
        self._open()

    def show_prices(self, entries: Sequence[Entry]) -> None:
        """The same mistakes again. The replay keeps its place."""
        self._entries = entries
        for place, entry in enumerate(entries[: self.list.count()]):
            self.list.item(place).setText(_row(entry))
        self.replay.display(self._chosen, self.replay.place.value())

    def choose(self, by: int) -> None:
        if 0 <= (row := self.list.currentRow() + by) < self.list.count():
            self.list.setCurrentRow(row)

    def speak(self) -> None:
        if chosen := self._chosen:
            announce(self, f"{headline(chosen)}. {self.replay.caption.text()}")

    @property
    def _chosen(self) -> Entry | None:
        row = self.list.currentRow()
        return self._entries[row] if 0 <= row < len(self._entries) else None

    def _open(self) -> None:
        self.replay.display(self._chosen, place=-1)
        self.speak()
