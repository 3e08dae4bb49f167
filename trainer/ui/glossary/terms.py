"""A label whose terms explain themselves at a click."""

from PySide6.QtGui import QCursor

from trainer.ui.glossary.marking import MarkedLabel


class TermLabel(MarkedLabel):
    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.linkActivated.connect(self.explain)

    def explain(self, name: str) -> None:
        from trainer.ui.glossary.popover import TermPopover

        TermPopover(self, name).open_at(QCursor.pos())


def explained(text: str, role: str = "") -> TermLabel:
    """Like `widgets.label`, for a sentence that may hold a term."""
    made = TermLabel(text)
    made.setProperty("role", role)
    return made
