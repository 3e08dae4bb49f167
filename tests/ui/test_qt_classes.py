import subprocess
import sys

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
