"""Paced drills in the real window, each from a cold start: how far behind its schedule is each frame?

The schedule starts with the frame that shows the ready signal. Every frame after it counts: the first card, the
last, and the question. Run it on a quiet machine.
"""

import multiprocessing
import os
import sys
import tempfile
import time
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from typing import Any

from PySide6.QtWidgets import QApplication

from trainer.drills.registry import DRILLS
from trainer.drills.script import Ask
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.pages import Page
from trainer.ui.theme import apply_theme
from trainer.ui.window import Window

FRAME_MS = 1000 / 60
TARGET_FRAMES = 2
CASES = (
    ("running-count", {"cards": 104, "pace_ms": 150}),
    ("running-count", {"cards": 52, "pace_ms": 100, "group": 3, "layout": "scattered"}),
    ("ace-side-count", {"cards": 35, "pace_ms": 150}),
    ("table-scan", {"hands": 7, "pace_ms": 100}),
)


def measure(name: str, options: dict[str, object]) -> tuple[list[float], float]:
    """How late each frame was, and the most processor time from one frame to the next, all in milliseconds."""
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    apply_theme(app, "light")
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
        window = Window(Context.of(store))
        window.open_drill(replace(DRILLS[name], overrides=options))
        window.resize(1920, 1080)
        window.show()
        app.processEvents()
        view = window.page(Page.DRILLS).view
        steps: list[Any] = []
        shown_at: list[float] = []
        worked: list[float] = []

        def note() -> None:
            if view.run is None or (steps and view.run.step is steps[-1]):
                return
            steps.append(view.run.step)
            shown_at.append(1000 * time.perf_counter())
            worked.append(1000 * time.thread_time())
            if isinstance(view.run.step, Ask):
                app.exit()

        view.stage.painted.connect(note)
        view.start()
        app.exec()
    due = accumulate((step.ms for step in steps[:-1]), initial=shown_at[0])
    late = [shown - wanted for shown, wanted in zip(shown_at, due, strict=True)]
    return late[1:], max(after - before for before, after in pairwise(worked[1:]))


def main() -> int:
    worst = 0.0
    for name, options in CASES:
        with multiprocessing.get_context("spawn").Pool(1) as fresh_process:
            late, busiest = fresh_process.apply(measure, (name, options))
        print(f"{name} {options}")
        print(f"  late by: the first card {late[0]:.1f} ms, the question {late[-1]:.1f} ms, any {max(late):.1f} ms")
        print(f"  processor time from one card to the next frame: at most {busiest:.1f} ms")
        worst = max(worst, *late)
    print(f"The latest frame was {worst / FRAME_MS:.2f} frames late (target {TARGET_FRAMES})")
    return int(worst > TARGET_FRAMES * FRAME_MS)


if __name__ == "__main__":
    sys.exit(main())
