"""Time from a new process to the first painted frame, against a bare PySide6 window."""

import os
import statistics
import subprocess
import sys
import tempfile
import time

RUNS = 21
STOP_AT_FIRST_FRAME = """
import os
from PySide6.QtCore import QEvent, QObject, QTimer
from PySide6.QtWidgets import QApplication, QWidget
class Watch(QObject):
    def eventFilter(self, watched, event):
        if event.type() == QEvent.Type.Paint:
            QTimer.singleShot(0, lambda: os._exit(0))
        return False
app, watch, show = QApplication([]), Watch(), QWidget.show
def watched_show(widget):
    if widget.isWindow():
        widget.installEventFilter(watch)
    show(widget)
QWidget.show = watched_show
"""
BARE = "from PySide6.QtWidgets import QLabel; w = QLabel('Bare'); w.resize(1280, 800); w.show(); app.exec()"


def seconds(code: str) -> float:
    began = time.perf_counter()
    subprocess.run([sys.executable, "-c", STOP_AT_FIRST_FRAME + code], check=True)
    return time.perf_counter() - began


def first_window(folder: str) -> str:
    return f"from trainer.cli import main; main(['--data-dir', {folder!r}])"


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    os.environ.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed program starts from compiled files
    with tempfile.TemporaryDirectory() as folder:
        runs = [(seconds(BARE), seconds(first_window(folder))) for _ in range(RUNS)]
    bare, ours = map(statistics.median, zip(*runs, strict=True))
    print(f"bare window {bare:.3f} s, Countroom {ours:.3f} s: {ours / bare:.2f} times (target 2.5)")


if __name__ == "__main__":
    main()
