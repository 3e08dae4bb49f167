"""Opens the window, and returns when it is closed."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from PySide6.QtCore import QEvent
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from trainer.base.folders import resource
from trainer.ui.context import Context
from trainer.ui.faults import catching_faults
from trainer.ui.pages import Page
from trainer.ui.threads import collecting_garbage
from trainer.ui.warm_up import WarmUp
from trainer.ui.window import Window

if TYPE_CHECKING:
    from trainer.drills.script import Drill


def open_window(context: Context, drill: Drill[Any] | None = None) -> int:
    app = QApplication.instance() or QApplication(["countroom"])
    QApplication.setApplicationName("Countroom")
    QApplication.setDesktopFileName("countroom")
    window = Window(context)
    window.setWindowIcon(QIcon(str(resource("icon.svg"))))
    warm_up = WarmUp(context.navigator, window)
    try:
        with (
            collecting_garbage(warm_up.is_quiet),
            catching_faults(context.store.folder, window.notices.tell_fault, window.close),
        ):
            try:
                window.open_drill(drill) if drill else window.go(Page.TODAY)
            except Exception:  # the other pages may still work
                sys.excepthook(*sys.exc_info())
            window.show()
            window.activateWindow()
            context.sound.open_soon()
            return app.exec()
    finally:
        window.close()
        warm_up.stop()
        window.deleteLater()
        # Now, while its store is still open: another profile's window may follow.
        QApplication.sendPostedEvents(window, QEvent.Type.DeferredDelete)
