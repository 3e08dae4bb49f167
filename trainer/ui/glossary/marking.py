"""A label that makes links of the glossary's terms."""

from html import escape

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QLabel

from trainer.ui.glossary.entries import first_uses


class MarkedLabel(QLabel):
    """It takes and gives plain text, and marks the first use of each term with a faint line."""

    def __init__(self, text: str = "") -> None:
        super().__init__()
        self._plain = ""
        self.unmarked = ""  # the name of a term to leave alone, as in that term's own entry
        self.setWordWrap(True)
        self.setContextMenuPolicy(Qt.ContextMenuPolicy.NoContextMenu)
        self.setText(text)

    def text(self) -> str:
        return self._plain

    def setText(self, text: str) -> None:
        self._plain = text
        self._mark_terms()

    def clear(self) -> None:
        self.setText("")

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.PaletteChange:
            self._mark_terms()

    def _mark_terms(self) -> None:
        text = self._plain
        uses = [use for use in first_uses(text) if use.name != self.unmarked] if text else []
        if not uses:
            self.setTextFormat(Qt.TextFormat.PlainText)
            super().setText(text)
            return
        # A link has a colour of its own, unless it is given that of the words around it.
        ink = self.palette().color(self.foregroundRole())
        style = f"color:{ink.name()}; text-decoration-color:rgba({ink.red()},{ink.green()},{ink.blue()},40%)"
        parts = []
        done = 0
        for start, end, name in uses:
            parts.append(escape(text[done:start]))
            parts.append(f'<a href="{escape(name)}" style="{style}">{escape(text[start:end])}</a>')
            done = end
        parts.append(escape(text[done:]))
        self.setTextFormat(Qt.TextFormat.RichText)
        super().setText(f'<span style="white-space:pre-wrap">{"".join(parts)}</span>'.replace("\n", "<br>"))
