"""Works the window at random, and prints what it holds at the end over what it held after a warm-up. Linux only.

python benchmarks/long_use.py [--steps 6000] [--seed 1]
"""

import argparse
import gc
import os
import sys
import threading
import traceback
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import replace
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from unittest.mock import patch

from PySide6.QtCore import QEventLoop, QObject, QPoint, Qt, QTimer, qInstallMessageHandler
from PySide6.QtPrintSupport import QPrintDialog
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QDialog,
    QFileDialog,
    QLineEdit,
    QMenu,
    QTabBar,
    QWidget,
)

from trainer.drills.registry import CONTESTS, DRILLS
from trainer.history.buffered import BufferedStore
from trainer.profile.options import TEXT_SIZES, LabOptions
from trainer.ui.context import Context
from trainer.ui.pages import Page
from trainer.ui.paint.sprites import Sprites
from trainer.ui.practice.view import RunView
from trainer.ui.threads import ALL_MS, collecting_garbage
from trainer.ui.window import Window

MOST_RATIO = 1.25
STEP_MS, VISIT = 10, 20  # the steps between two pages
SIZES = ((1024, 560), (1280, 800), (1600, 900), (1920, 1080))
_KEYS = [getattr(Qt.Key, f"Key_{name}") for name in (*"HSDPRNYWE123", "Space", "Space", "Space", "Return", "Escape")]
_CONTROLS = (QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QTabBar)


class Monkey:
    def __init__(self, store: BufferedStore, seed: int) -> None:
        self.rng, self.now, self.store = Random(seed), 0.0, store
        self.context = Context.of(store, seed)
        self.context.runs.clock = lambda: self.now
        self.window = Window(self.context)
        self.context.navigator.profile_wanted.disconnect()  # it would close the window
        self.window.show()

    def work(self, steps: int) -> None:
        """From inside an event loop, since nothing else deletes widgets."""
        loop, timer, left = QEventLoop(), QTimer(interval=STEP_MS), self._steps(steps)
        timer.timeout.connect(lambda: next(left, loop.quit)())
        timer.start()
        loop.exec()
        timer.stop()

    def _steps(self, steps: int) -> Iterator[Callable[[], object]]:
        for step in range(steps):
            yield self._act if step % VISIT else self._move_on
        yield self._close_dialogs
        yield lambda: self.window.go(Page.TODAY)

    def _close_dialogs(self) -> None:
        for each in QApplication.topLevelWidgets():
            if each is not self.window and each.isVisible():
                each.close()

    def _move_on(self) -> None:
        rng, settings = self.rng, self.context.settings
        self._close_dialogs()
        if rng.random() < 0.2:
            self.window.resize(*rng.choice(SIZES))
        if rng.random() < 0.03:
            theme, size = rng.choice(("light", "dark")), rng.choice(list(TEXT_SIZES))
            settings.set_appearance(replace(settings.appearance, theme=theme, text_size=size))
        if rng.random() < 0.15:
            self.window.open_drill(rng.choice(list((DRILLS | CONTESTS).values())))
        else:
            self.window.rail.chosen.emit(rng.choice(list(Page)))

    def _act(self) -> None:
        rng, front = self.rng, QApplication.activePopupWidget() or QApplication.activeModalWidget() or self.window
        if isinstance(front, QMenu):
            front.close()
            rng.choice(front.actions()).trigger()
            return
        place = front if isinstance(front, QDialog) else self.window.stack.currentWidget()
        assert place
        shown = [each for each in (place, *place.findChildren(QWidget)) if each.isVisible() and each.isEnabled()]
        view = next((each for each in shown if isinstance(each, RunView)), None)
        controls = [each for each in shown if isinstance(each, _CONTROLS)]
        if view and rng.random() < 0.7:
            for _ in range(5):
                self.now += 2
                view.tick()
                QTest.keyClick(view, rng.choice(_KEYS))
                if not view.isVisible():
                    break
        else:
            self._use(rng.choice(controls if controls and rng.random() < 0.8 else shown))

    def _use(self, widget: QWidget) -> None:
        rng = self.rng
        if isinstance(widget, QAbstractButton):
            widget.click()
        elif isinstance(widget, QTabBar):
            widget.setCurrentIndex(rng.randrange(widget.count()))
        elif isinstance(widget, QComboBox | QAbstractSpinBox):
            QTest.keyClick(widget, rng.choice((Qt.Key.Key_Up, Qt.Key.Key_Down)))
        elif isinstance(widget, QLineEdit):
            widget.selectAll()
            QTest.keyClicks(widget, str(rng.choice((2, 5, 25, 100))))
            QTest.keyClick(widget, Qt.Key.Key_Return)
        else:
            spot = QPoint(rng.randint(0, widget.width()), rng.randint(0, widget.height()))
            QTest.mouseClick(widget, Qt.MouseButton.LeftButton, pos=spot)

    def held(self) -> dict[str, float]:
        """After a rest, in which the window tidies up as it does for anybody."""
        rest = QEventLoop()
        QTimer.singleShot(ALL_MS + 2000, rest.quit)
        rest.exec()
        pages, objects = int(Path("/proc/self/statm").read_text().split()[1]), gc.get_objects()
        return {
            "resident MB": pages * os.sysconf("SC_PAGE_SIZE") / 1e6,
            "MB of sprites": sum(each.held for each in objects if type(each) is Sprites) / 1e6,
            "Python objects": len(objects),
            "Qt objects in the window": len(self.window.findChildren(QObject)),
            "widgets": len(QApplication.allWidgets()),
            "listeners": len(self.context.settings._listeners) + len(self.store.listeners),
        }


def cancel(dialog: QDialog) -> int:
    QTimer.singleShot(0, dialog.reject)
    return QDialog.exec(dialog)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    parser.add_argument("--steps", type=int, default=6000, help="of which the first half are the warm-up")
    parser.add_argument("--seed", type=int, default=1)
    asked, faults = parser.parse_args(), Counter[str]()
    os.environ.setdefault("QT_QPA_PLATFORM", "offscreen")
    qInstallMessageHandler(lambda *_: None)  # the offscreen platform remarks on every dialog
    QApplication([])
    sys.excepthook = lambda *fault: faults.update(["".join(traceback.format_exception(*fault))])
    with (
        TemporaryDirectory() as folder,
        BufferedStore(Path(folder, "data")) as store,
        collecting_garbage(lambda: True),
        patch.object(LabOptions, "rounds", 250_000),
        patch.multiple(QFileDialog, getOpenFileName=lambda *_: ("", ""), getSaveFileName=lambda *_: ("", "")),
        patch.object(QPrintDialog, "exec", cancel),
    ):
        os.environ.setdefault("COUNTROOM_CACHE_DIR", str(Path(folder, "cache")))
        monkey = Monkey(store, asked.seed)
        monkey.work(asked.steps // 2)
        early = monkey.held()
        monkey.work(asked.steps // 2)
        late = monkey.held()
        monkey.window.close()
        for worker in set(threading.enumerate()) - {threading.current_thread()}:
            worker.join()
    for name, figure in late.items():
        ratio = figure / max(early[name], 1)
        print(f"{name}: {ratio:.2f} ({early[name]:,.0f} after the warm-up, {figure:,.0f} at the end)")
    for fault, times in faults.items():
        print(f"Met {times} times: {fault}", file=sys.stderr)
    return int(bool(faults) or late["resident MB"] / early["resident MB"] > MOST_RATIO)


if __name__ == "__main__":
    sys.exit(main())
