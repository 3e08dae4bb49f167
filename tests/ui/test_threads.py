import gc
import subprocess
import sys
import threading
import weakref

import pytest
from PySide6.QtCore import QObject

from trainer.ui.threads import collecting_garbage

SCRIPT = """
import os, pathlib, sys, threading
from PySide6 import QtWidgets
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.pages import Page
from trainer.ui.window import Window

class Watcher:
    def find_spec(self, name, path, target=None):
        if name == "pyqtgraph":
            print("QWizardPage" in vars(QtWidgets), flush=True)
            imported.set()

imported = threading.Event()
sys.meta_path.insert(0, Watcher())
app = QtWidgets.QApplication(["", "-platform", "offscreen"])
window = Window(Context.of(Store(pathlib.Path(sys.argv[1]))))
window.go(Page.JOURNAL)
imported.wait(60)
os._exit(0)
"""


def test_a_class_that_we_never_use_exists_before_a_worker_imports_the_plots(tmp_path):
    assert subprocess.check_output([sys.executable, "-c", SCRIPT, tmp_path], text=True).strip() == "True"


def test_a_busy_worker_never_destroys_a_qt_object(qtbot):
    threads, kept = [], []
    worker = threading.Thread(target=lambda: kept.extend([] for _ in range(100_000)))
    gc.enable()
    try:
        with collecting_garbage(lambda: True):
            cycle = QObject()
            cycle.itself = cycle
            weakref.finalize(cycle, lambda: threads.append(threading.current_thread()))
            del cycle
            worker.start()
            worker.join()
            qtbot.waitUntil(lambda: bool(threads))
        assert (threads, gc.isenabled()) == ([threading.main_thread()], True)
    finally:
        gc.disable()


HEAPS = """
import ctypes, threading
from PySide6.QtCore import QCoreApplication, QTimer
from trainer.ui.threads import collecting_garbage

app, together = QCoreApplication([]), threading.Barrier(6)
with collecting_garbage(lambda: True):
    QTimer.singleShot(1500, app.quit)
    app.exec()
workers = [threading.Thread(target=lambda: (bytes(50_000), together.wait())) for _ in range(6)]
[each.start() for each in workers]
[each.join() for each in workers]
ctypes.CDLL(None).malloc_stats()
"""


@pytest.mark.skipif(sys.platform != "linux", reason="the heaps are glibc's")
def test_workers_share_a_heap():
    stats = subprocess.run([sys.executable, "-c", HEAPS], capture_output=True, text=True, check=True).stderr
    assert stats.count("Arena ") == 1
