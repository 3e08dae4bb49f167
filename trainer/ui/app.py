"""Opens the window, and returns when it is closed."""

from __future__ import annotations

import sys
from typing import TYPE_CHECKING, Any

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from trainer.base.resources import resource
from trainer.profile.profile import Profile
from trainer.ui.faults import catching_faults
from trainer.ui.window import PAGES, Window

if TYPE_CHECKING:
    from trainer.drills.script import Drill


def open_window(profile: Profile, drill: Drill[Any] | None = None) -> int:
    app = QApplication.instance() or QApplication(["countroom"])
    QApplication.setApplicationName("Countroom")
    QApplication.setDesktopFileName("countroom")
    window = Window(profile)
    window.setWindowIcon(QIcon(str(resource("icon.svg"))))
    try:
        with catching_faults(profile.store.folder, window.notices.tell_fault, window.close):
            try:
                window.open_drill(drill) if drill else window.go(next(iter(PAGES)))
            except Exception:  # the other pages may still work
                sys.excepthook(*sys.exc_info())
            window.show()
            window.activateWindow()
            return app.exec()
    finally:
        window.close()
        window.deleteLater()
