"""What the user has dropped, pasted or chosen, as plain data that a worker may read."""

from dataclasses import dataclass
from enum import StrEnum
from pathlib import Path

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt, Signal
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from trainer.base.errors import InputError


class FileKind(StrEnum):
    CHART = "chart"
    RAMP = "ramp"
    SYSTEM = "system"


CLIPBOARD, DROP = "the clipboard", "the drop"


@dataclass(frozen=True)
class Offered:
    origin: str
    paths: tuple[Path, ...] = ()
    text: str = ""

    @staticmethod
    def of(data: QMimeData | None, origin: str) -> "Offered":
        if not data:
            return Offered(origin)
        return Offered(origin, tuple(Path(url.toLocalFile()) for url in data.urls() if url.isLocalFile()), data.text())

    @staticmethod
    def clipboard() -> "Offered":
        return Offered.of(QApplication.clipboard().mimeData(), CLIPBOARD)

    @staticmethod
    def file(path: Path) -> "Offered":
        return Offered(path.name, (path,))

    @property
    def name(self) -> str:
        return self.paths[0].name if len(self.paths) == 1 else self.origin

    def only_file(self, what_to_copy: str) -> Path | None:
        """None if it is text. Several files, or nothing at all, are refused."""
        if len(self.paths) > 1:
            raise InputError(f"{self.origin} holds {len(self.paths)} files: import one at a time")
        if not self.paths and not self.text.strip():
            raise InputError(f"{self.origin} holds no text and no file: copy {what_to_copy} first")
        return self.paths[0] if self.paths else None


class DropTarget(QObject):
    """Lets a widget take dropped files and text."""

    dropped = Signal(object)  # an Offered

    def __init__(self, widget: QWidget) -> None:
        super().__init__(widget)
        widget.setAcceptDrops(True)
        widget.installEventFilter(self)

    def eventFilter(self, widget: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not (event.mimeData().hasUrls() or event.mimeData().hasText()):
            return False
        # Never a move, which would let a spreadsheet clear the dragged cells.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            self.dropped.emit(Offered.of(event.mimeData(), DROP))
        return True
