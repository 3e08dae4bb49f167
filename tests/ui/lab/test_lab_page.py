import subprocess
import sys

import pytest

from trainer.lab.bench import Lab
from trainer.ui.lab.trial_bar import TrialBar
from trainer.ui.pages import Page

COMPILE_MS = 180_000


@pytest.fixture
def page(player, monkeypatch):
    monkeypatch.setattr(Lab, "rounds", 500_000)
    player.window.resize(1024, 700)
    player.window.go(Page.LAB)
    return player.window.page(Page.LAB)


def test_opening_the_page_imports_nothing_slow(tmp_path):
    script = """
import pathlib, sys
from PySide6.QtWidgets import QApplication
from trainer.ui.context import Context
from trainer.history.store import Store
from trainer.ui.pages import Page
from trainer.ui.window import Window
app = QApplication(["", "-platform", "offscreen"])
window = Window(Context.of(Store(pathlib.Path(sys.argv[1]))))
window.go(Page.LAB)
for place in range(4):
    window.page(Page.LAB).tabs.setCurrentIndex(place)
print(sorted({"numba", "pyqtgraph"} & set(sys.modules)))
"""
    done = subprocess.run([sys.executable, "-c", script, tmp_path], capture_output=True, text=True, check=True)
    assert done.stdout.strip() == "[]"


def test_the_name_of_a_changed_table_is_not_cut_short(player):
    player.window.resize(1280, 600)
    player.window.go(Page.LAB)
    bar = player.window.findChild(TrialBar)
    bar.lab.tables.save("Weekend trip")
    settings = player.context.settings
    settings.set_setup(settings.setup.with_values({"players": 5}))
    bar.show_trial()
    box, title = bar.tables, "Your table: Weekend trip, with changes"
    assert box.itemText(0) == title
    player.qtbot.waitUntil(lambda: box.width() > box.fontMetrics().horizontalAdvance(title) + 40)
    assert box.view().minimumWidth() > box.view().sizeHintForColumn(0)
