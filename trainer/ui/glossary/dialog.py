"""The whole glossary, in a window of its own."""

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QKeyEvent, QShowEvent
from PySide6.QtWidgets import QDialog, QHBoxLayout, QLineEdit, QListWidget, QVBoxLayout, QWidget

from trainer.ui.glossary.entries import GlossaryEntry, glossary
from trainer.ui.glossary.entry_view import GlossaryEntryView, title_of
from trainer.ui.widgets import Panel, button, label, scrolling

_FIRST_TERM = "blackjack"
_LIST_KEYS = (Qt.Key.Key_Up, Qt.Key.Key_Down, Qt.Key.Key_PageUp, Qt.Key.Key_PageDown)


class GlossaryDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self._listed: list[GlossaryEntry] = []
        self.setWindowTitle("Glossary")
        self.search = QLineEdit()
        self.search.setPlaceholderText("Type a word to look it up")
        self.search.setAccessibleName("Search the glossary")
        self.search.setClearButtonEnabled(True)
        self.terms = QListWidget()
        self.terms.setAccessibleName("Terms")
        self.entry = GlossaryEntryView("title")
        self.nothing_found = label("No term matches that. Try a shorter word.", "muted")
        self.close_button = button("Close")
        self.close_button.setAutoDefault(False)  # or Enter after a search would close the glossary
        self._lay_out()
        self.search.textChanged.connect(self._list_matches)
        self.terms.currentRowChanged.connect(self._show_row)
        self.entry.followed.connect(self.look_up)
        self.close_button.clicked.connect(self.reject)

    def _lay_out(self) -> None:
        page = Panel()
        page.body.addWidget(self.nothing_found)
        page.body.addWidget(scrolling(self.entry), 1)
        halves = QHBoxLayout()
        halves.addWidget(self.terms, 1)
        halves.addWidget(page, 2)
        foot = QHBoxLayout()
        foot.addWidget(label("Anywhere in Countroom, click an underlined word to see what it means.", "muted"), 1)
        foot.addWidget(self.close_button)
        column = QVBoxLayout(self)
        column.setContentsMargins(16, 16, 16, 14)
        column.setSpacing(10)
        column.addWidget(self.search)
        column.addLayout(halves, 1)
        column.addLayout(foot)

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        line = self.fontMetrics().height()  # the type may have grown with the window since it was last open
        self.resize(QSize(44 * line, 28 * line).boundedTo(self.screen().availableSize() * 0.9))

    def look_up(self, term: str) -> None:
        """A word that is no term is searched for."""
        entry = glossary().find(term)
        self.search.setText("" if entry else term)
        self._list_matches(self.search.text())
        if entry:
            self.terms.setCurrentRow(self._listed.index(entry))
            self.terms.scrollToItem(self.terms.currentItem(), QListWidget.ScrollHint.PositionAtCenter)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in _LIST_KEYS and self.search.hasFocus():
            self.terms.keyPressEvent(event)
        else:
            super().keyPressEvent(event)

    def _list_matches(self, query: str) -> None:
        self.terms.clear()
        self._listed = glossary().search(query)
        self.terms.addItems([title_of(entry) for entry in self._listed])
        self.terms.setCurrentRow(0)
        self.entry.setVisible(bool(self._listed))
        self.nothing_found.setVisible(not self._listed)

    def _show_row(self, row: int) -> None:
        if row >= 0:
            self.entry.display(self._listed[row])


def show_glossary(parent: QWidget, term: str = "") -> GlossaryDialog:
    window = parent.window()
    dialog = window.findChild(GlossaryDialog) or GlossaryDialog(window)
    dialog.show()
    dialog.look_up(term or _FIRST_TERM)
    dialog.raise_()
    dialog.activateWindow()
    dialog.search.setFocus()
    return dialog
