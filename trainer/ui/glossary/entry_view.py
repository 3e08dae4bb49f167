"""One entry of the glossary, as the popover and the dialog both show it."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from trainer.base.words import capitalised
from trainer.ui.glossary.entries import GlossaryEntry
from trainer.ui.glossary.marking import MarkedLabel
from trainer.ui.widgets import label


def title_of(entry: GlossaryEntry) -> str:
    return capitalised(entry.name) if len(entry.name) > 1 else entry.name


class GlossaryEntryView(QWidget):
    followed = Signal(str)  # the name of another term, clicked in this one's words

    def __init__(self, title_role: str) -> None:
        super().__init__()
        self.name = ""
        self.title = label("", title_role)
        self.meaning = MarkedLabel()
        self.example = MarkedLabel()
        self.example.setProperty("role", "muted")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(8)
        column.addWidget(self.title)
        for words in (self.meaning, self.example):
            words.linkActivated.connect(self.followed)
            column.addWidget(words)
        column.addStretch()

    def display(self, entry: GlossaryEntry) -> None:
        self.name = entry.name
        self.meaning.unmarked = entry.name
        self.example.unmarked = entry.name
        self.title.setText(title_of(entry))
        self.meaning.setText(entry.meaning)
        self.example.setText(f"Example: {entry.example}")
        self.example.setVisible(bool(entry.example))
