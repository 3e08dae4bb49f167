"""Shows a table's pocket card, and saves it for a wallet or a phone."""

import re
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QDialog, QFileDialog, QHBoxLayout, QProgressBar, QVBoxLayout, QWidget

from trainer.base.atomic_write import with_suffix
from trainer.base.errors import InputError
from trainer.base.words import counted
from trainer.lab.pocket_card import TITLE, PocketCard, pocket_card
from trainer.library.table import Table
from trainer.ui.jobs import Jobs, not_worked_out
from trainer.ui.lab.pocket_card import files, layout
from trainer.ui.lab.pocket_card.typesetting import CardFace
from trainer.ui.theme import colors
from trainer.ui.widgets import button, label, scrolling, set_role

_PRINTING = "Print the PDF at its actual size, and cut along the line."


class PocketCardDialog(QDialog):
    def __init__(self, parent: QWidget, table: Table) -> None:
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self._name = re.sub(r"[^\w +-]", "", f"{TITLE} {table.name}").strip()
        self.message, self.progress = label("Working out your indices…", "muted"), QProgressBar(textVisible=False)
        self.progress.setAccessibleName("Working out your indices")
        self.preview = scrolling(QWidget())
        self.preview.setAccessibleName("Preview")
        self.preview.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # for the arrow keys
        self.pdf, self.picture = button("Save as PDF…", primary=True), button("Save as picture…")
        self.leave = button("Close")
        self.pdf.setDefault(True)
        self.pdf.setEnabled(False)
        self.picture.setEnabled(False)
        self.leave.clicked.connect(self.reject)
        self._lay_out()
        line, window = parent.fontMetrics().height(), parent.window()
        self.resize(min(52 * line, window.width() - line), min(46 * line, window.height() - 2 * line))
        self.jobs = Jobs(self)
        self.jobs.progressed.connect(lambda share: self.progress.setValue(round(100 * share)))
        self.finished.connect(self.jobs.cancel)
        self.jobs.add(partial(pocket_card, table), self._show_card, self._refuse)

    def _lay_out(self) -> None:
        foot = QHBoxLayout()
        foot.addStretch()
        for each in (self.pdf, self.picture, self.leave):
            foot.addWidget(each)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 14)
        column.setSpacing(10)
        column.addWidget(self.preview, 1)
        column.addWidget(self.message)
        column.addWidget(self.progress)
        column.addLayout(foot)
        self.preview.setFocus()

    def _show_card(self, card: PocketCard) -> None:
        sides, picture = layout.sides(card), layout.picture(card)
        both = QWidget()
        row = QHBoxLayout(both)
        row.setContentsMargins(0, 0, 8, 0)
        row.setSpacing(24)
        row.addLayout(_shown(f"For your wallet, on {counted(len(sides), 'side')}", sides), 3)
        row.addLayout(_shown("For your phone", [picture]), 2)
        self.preview.setWidget(both)
        self.pdf.clicked.connect(lambda: self._save("PDF", ".pdf", partial(files.save_sides, sides)))
        self.picture.clicked.connect(lambda: self._save("picture", ".png", partial(files.save_picture, picture)))
        self.pdf.setEnabled(True)
        self.picture.setEnabled(True)
        self._say(_PRINTING, "muted")

    def _refuse(self, why: str) -> None:
        self._say(f"✗ {not_worked_out(why)}", "bad")

    def _save(self, kind: str, suffix: str, write: Callable[[Path], None]) -> None:
        suggested = str(Path.home() / f"{self._name}{suffix}")
        name, _ = QFileDialog.getSaveFileName(self, f"Save as {kind}", suggested, f"{suffix[1:].upper()} (*{suffix})")
        if not name:
            return
        try:
            path = with_suffix(name, suffix)
            write(path)
        except InputError as error:
            self._say(f"✗ Not saved: {str(error).removesuffix('.')}.", "bad")
        else:
            self._say(f"✓ The {kind} is saved as {path.name}.", "good")

    def _say(self, text: str, role: str) -> None:
        self.progress.hide()
        self.message.setText(text)
        set_role(self.message, role)


def _shown(heading: str, faces: Sequence[CardFace]) -> QVBoxLayout:
    column = QVBoxLayout()
    column.setSpacing(10)
    column.addWidget(label(heading, "heading"))
    for face in faces:
        column.addWidget(_Paper(face))
    column.addStretch()
    return column


class _Paper(QWidget):
    """A face as it will be saved, at whatever width there is."""

    def __init__(self, face: CardFace) -> None:
        super().__init__()
        self._face = face
        self.setAccessibleName(" ".join(each.text for each in face.content.texts))

    def hasHeightForWidth(self) -> bool:
        return True

    def heightForWidth(self, width: int) -> int:
        return width * self._face.size.height() // self._face.size.width()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = self.width() / self._face.size.width()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(colors().outline))
            painter.setBrush(QColor("white"))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 12, 12)
            painter.scale(scale, scale)
            self._face.paint(painter)
