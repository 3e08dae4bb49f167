"""What the tabs of Progress share."""

import re
from collections.abc import Mapping

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QVBoxLayout, QWidget

from trainer.drills.registry import TITLES
from trainer.history.filters import Filter
from trainer.history.store import Store
from trainer.ui.glossary.terms import explained
from trainer.ui.widgets import Panel, label


class Blank(Panel):
    """Stands where there is nothing to show, and says what to do."""

    def __init__(self) -> None:
        super().__init__()
        self.notice, self.advice = label("", "heading"), explained("", "muted")
        self.body.addStretch()
        for line in (self.notice, self.advice):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.body.addWidget(line)
        self.body.addStretch()

    def say(self, notice: str, advice: str) -> None:
        self.notice.setText(notice)
        self.advice.setText(advice)
        self.show()


class ProgressTab(QWidget):
    """Shows either its `content` or its `blank`."""

    plotted = False  # needs pyqtgraph
    filtered = True  # follows the filters

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store, self.wanted = store, Filter()
        self.content, self.blank = QWidget(), Blank()
        self.column = QVBoxLayout(self)
        self.column.setContentsMargins(0, 12, 0, 0)
        self.column.setSpacing(12)
        self.column.addWidget(self.content, 1)
        self.column.addWidget(self.blank, 1)

    def display(self, wanted: Filter) -> None:
        self.wanted = wanted
        self.refresh()

    def refresh(self) -> None:
        raise NotImplementedError

    def say(self, notice: str, advice: str) -> None:
        self.content.hide()
        self.blank.say(notice, advice)

    def reveal(self) -> None:
        self.blank.hide()
        self.content.show()


def drill_title(name: str) -> str:
    """An imported answer may name a drill that we do not know."""
    return TITLES.get(name) or " ".join(re.split(r"[-_:/\s]+", name)).strip().capitalize() or "Unnamed drill"


def choice(name: str) -> QComboBox:
    box = QComboBox()
    box.setAccessibleName(name)
    box.setToolTip(name)
    box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
    box.setMaximumWidth(13 * box.fontMetrics().height())
    return box


def offer(box: QComboBox, titles: Mapping[str, str], chosen: str | None, first: str = "") -> None:
    with QSignalBlocker(box):
        box.clear()
        if first:
            box.addItem(first, None)
        for name, title in titles.items():
            box.addItem(title, name)
        box.setCurrentIndex(max(box.findData(chosen), 0))
    box.view().setMinimumWidth(min(640, box.view().sizeHintForColumn(0) + 24))


def offer_or_all(box: QComboBox, everything: str, titles: Mapping[str, str]) -> None:
    offer(box, titles, box.currentData(), first=everything)
    box.setVisible(len(titles) > 1)
