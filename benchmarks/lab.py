"""The Lab in the real window: from a move of the penetration slider to a win rate within ±0.03 units per 100 rounds.

The game is the default one with a 1-12 ramp, and nothing is kept from earlier runs. Run it on a quiet machine.
"""

import os
import statistics
import tempfile
import time
from itertools import pairwise
from pathlib import Path
from typing import Any

from PySide6.QtCore import QTimer
from PySide6.QtWidgets import QApplication
from yardstick import yardstick

from trainer.counting.ramp import Ramp
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.pages import Page
from trainer.ui.theme import apply_theme
from trainer.ui.window import Window

ERROR_PER_100 = 0.03
PERCENTS = (70, 85, 60, 80, 90)


def wait_for_figures(page: Any, percent: int) -> tuple[float, float]:
    """The seconds until the page shows the figure sharply enough, and the longest that the window was busy."""
    looks, timer = [time.perf_counter()], QTimer()

    def look() -> None:
        looks.append(time.perf_counter())
        priced = page.lab.priced(page.lab.trial)
        if priced and priced.figures.within(ERROR_PER_100 / 100):
            QApplication.exit()

    timer.timeout.connect(look)
    timer.start(10)
    page.side.table.penetration.setValue(percent)
    QApplication.exec()
    timer.stop()
    return looks[-1] - looks[0], max(later - earlier for earlier, later in pairwise(looks))


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app, unit = QApplication([]), yardstick()
    apply_theme(app, "light")
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder, "data")) as store:
        os.environ["COUNTROOM_CACHE_DIR"] = str(Path(folder, "cache"))
        context = Context.of(store)
        context.settings.set_ramp(Ramp.parse("0:1,1:2,2:4,3:8,4:12"))
        window = Window(context)
        window.show()
        window.go(Page.LAB)
        page = window.page(Page.LAB)
        wait_for_figures(page, 65)  # the simulator is compiled meanwhile
        waits, pauses = zip(*(wait_for_figures(page, percent) for percent in PERCENTS), strict=True)
        window.close()
    median, worst = statistics.median(waits) / unit, max(waits) / unit
    print(f"to ±{ERROR_PER_100}: {median:.2f} yardsticks, and {worst:.2f} at worst (target 1)")
    print(f"longest pause of the window: {1000 * max(pauses):.0f} ms; one yardstick is {1000 * unit:.0f} ms")


if __name__ == "__main__":
    main()
