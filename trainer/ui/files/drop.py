"""Lets the whole window take a chart, ramp or system: by a drop, Ctrl+O or Ctrl+V."""

from functools import partial
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QMimeData, QObject, Qt
from PySide6.QtGui import QDropEvent, QKeySequence, QShortcut

if TYPE_CHECKING:
    from trainer.ui.files.importing import ImportDialog
    from trainer.ui.window import Window


class FileDropHandler(QObject):
    """The readers are imported at first use, to keep them out of start-up."""

    def __init__(self, window: "Window") -> None:
        super().__init__(window)
        window.setAcceptDrops(True)
        window.installEventFilter(self)
        QShortcut(QKeySequence.StandardKey.Open, window).activated.connect(partial(_open, window))
        QShortcut(QKeySequence.StandardKey.Paste, window).activated.connect(partial(_paste, window))

    def eventFilter(self, window: QObject, event: QEvent) -> bool:
        if not isinstance(event, QDropEvent) or not (event.mimeData().hasUrls() or event.mimeData().hasText()):
            return False
        # Never a move, which would let a spreadsheet clear the dragged cells.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            _drop(cast("Window", window), event.mimeData())
        return True


def _open(window: "Window") -> None:
    from trainer.ui.files.importing import from_dialog

    _follow(window, from_dialog(window, window.profile))


def _paste(window: "Window") -> None:
    from trainer.ui.files.importing import from_clipboard

    _follow(window, from_clipboard(window, window.profile))


def _drop(window: "Window", data: QMimeData) -> None:
    from trainer.ui.files.importing import DROP, from_mime

    _follow(window, from_mime(window, window.profile, data, DROP))


def _follow(window: "Window", dialog: "ImportDialog | None") -> None:
    if dialog:
        dialog.saved.connect(lambda text: _show_home(window, dialog.kind.currentData(), text))


def _show_home(window: "Window", kind: str, text: str) -> None:
    window.go("Charts" if kind == "chart" else "Settings")
    home = page = window.page(window.current)
    if kind != "chart":
        home = page.betting if kind == "ramp" else page.counting
        tabs = (page.tabs.widget(place) for place in range(page.tabs.count()))
        page.tabs.setCurrentWidget(next(tab for tab in tabs if tab.isAncestorOf(home)))
    home.files.say(text)
