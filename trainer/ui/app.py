"""Opens the window, and returns when it is closed."""

from typing import Any

from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication

from trainer.drills.script import Drill
from trainer.session.profile import Profile
from trainer.storage.resources import resource
from trainer.ui.window import PAGES, Window


def open_window(profile: Profile, drill: Drill[Any] | None = None) -> int:
    app = QApplication.instance() or QApplication(["countroom"])
    QApplication.setApplicationName("Countroom")
    QApplication.setDesktopFileName("countroom")
    window = Window(profile)
    window.setWindowIcon(QIcon(str(resource("icon.svg"))))
    window.open_drill(drill) if drill else window.go(next(iter(PAGES)))
    window.show()
    window.activateWindow()
    try:
        return app.exec()
    finally:
        window.close()
        window.deleteLater()
