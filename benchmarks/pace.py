"""104 cards at 150 ms each in the real window: how far from its schedule is each frame?"""

import os
import tempfile
import time
from dataclasses import replace
from pathlib import Path

from PySide6.QtWidgets import QApplication

from trainer.drills.picture import Flash
from trainer.drills.running_count import DRILL
from trainer.drills.script import Ask
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.pages import Page
from trainer.ui.window import Window

CARDS, PACE_MS, FRAME_MS = 104, 150, 1000 / 60


def main() -> None:
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    app = QApplication([])
    with tempfile.TemporaryDirectory() as folder, Store(Path(folder)) as store:
        context = Context.of(store)
        context.settings.set_options(DRILL, replace(DRILL.options, cards=CARDS, pace_ms=PACE_MS))
        window = Window(context)
        window.open_drill(DRILL)
        window.show()
        app.processEvents()
        view, frames = window.page(Page.DRILLS).view, []

        def note() -> None:
            asked = isinstance(view.run.step, Ask)
            if asked or isinstance(view.stage.picture.subject, Flash):
                frames.append(time.perf_counter())
            if asked:
                app.exit()

        view.stage.painted.connect(note)
        view.start()
        first = time.perf_counter() + view.run.time_left()
        app.exec()
    late = [1000 * (frame - first) - place * PACE_MS for place, frame in enumerate(frames)]
    print(f"{len(frames) - 1} cards; the latest frame was {max(late):.1f} ms late")
    print(f"the end was {late[-1]:.1f} ms late: {late[-1] / FRAME_MS:.2f} frames (target 1)")


if __name__ == "__main__":
    main()
