"""A term's meaning, shown beside the word that was clicked."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QWidget

from trainer.ui.glossary.dialog import show_glossary
from trainer.ui.glossary.entries import glossary
from trainer.ui.glossary.entry_view import GlossaryEntryView
from trainer.ui.popover import Popover
from trainer.ui.widgets import button


class TermPopover(Popover):
    def __init__(self, source: QWidget, name: str) -> None:
        super().__init__(source)
        self.setAccessibleName("What this term means")
        self.entry = GlossaryEntryView("heading")
        self.more = button("Open the glossary")
        self.done = button("Close")
        buttons = QHBoxLayout()
        buttons.addWidget(self.more)
        buttons.addStretch()
        buttons.addWidget(self.done)
        self.body.addWidget(self.entry)
        self.body.addLayout(buttons)
        for each in (self.more, self.done):
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.more.clicked.connect(self._open_glossary)
        self.done.clicked.connect(self.dismiss)
        self.entry.followed.connect(self._follow)
        self.entry.display(glossary().entries[name])

    def _follow(self, name: str) -> None:
        self.entry.display(glossary().entries[name])
        self.entry.updateGeometry()
        self.place()

    def _open_glossary(self) -> None:
        self.dismiss()
        show_glossary(self.window(), self.entry.name)
