"""A figure under its title, with its error and a line of detail."""

from PySide6.QtWidgets import QHBoxLayout

from trainer.base.words import sentences
from trainer.ui.glossary.terms import explained
from trainer.ui.widgets import Panel, label


class Tile(Panel):
    def __init__(self, title: str) -> None:
        super().__init__()
        self.figure, self.detail = label("", "figure"), explained("", "help")
        self.error, headline = label("", "muted"), QHBoxLayout()
        headline.setSpacing(4)
        for each in (self.figure, self.error):
            each.setWordWrap(False)
            headline.addWidget(each)
        headline.addStretch()
        self.setAccessibleName(title)
        self.body.setContentsMargins(12, 8, 8, 8)
        self.body.setSpacing(0)
        self.body.addWidget(explained(title))
        self.body.addLayout(headline)
        self.body.addWidget(self.detail)
        self.body.addStretch()

    def say(self, figure: str, detail: str, error: str = "") -> None:
        self.figure.setText(figure)
        self.error.setText(f"±{error}" if error else "")
        self.detail.setText(detail)
        self.setAccessibleDescription(sentences(figure, self.error.text(), detail))
