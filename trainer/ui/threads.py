"""Keeps the making and the freeing of Qt's objects on the GUI thread, and gives back the memory that workers free."""

import gc
import sys
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import cache

from PySide6 import QtCore, QtGui, QtWidgets
from PySide6.QtCore import QTimer

YOUNG_MS, ALL_MS = 250, 30_000
_STARTED_MS = 1000
_M_ARENA_MAX = -8  # from glibc's malloc.h


@contextmanager
def collecting_garbage(is_quiet: Callable[[], bool]) -> Iterator[None]:
    """Collecting all of it takes long enough to be seen in a drill, so that waits until `is_quiet`."""
    was_enabled, young, everything = gc.isenabled(), QTimer(interval=YOUNG_MS), QTimer(interval=ALL_MS)
    young.timeout.connect(lambda: gc.collect(1))
    everything.timeout.connect(lambda: is_quiet() and gc.collect())
    if sys.platform == "linux":
        # glibc would give each worker a heap of its own, and keep every heap as large as it has ever been.
        QTimer.singleShot(_STARTED_MS, young, lambda: _tell_glibc("mallopt", _M_ARENA_MAX, 1))
        everything.timeout.connect(lambda: _tell_glibc("malloc_trim", 0) if is_quiet() else None)
    gc.disable()
    young.start()
    everything.start()
    try:
        yield
    finally:
        young.stop()
        everything.stop()
        if was_enabled:
            gc.enable()


def _tell_glibc(function: str, *arguments: int) -> None:
    from ctypes import CDLL  # the first frame does not need it

    if call := getattr(CDLL(None), function, None):  # musl has neither
        call(*arguments)


@cache
def create_qt_classes() -> None:
    """Call it on the GUI thread before such a worker starts.

    PySide creates each class when it is first named, and pyqtgraph names them all as it is imported. The process
    crashes if one thread meets a class that another has half created. Doing this at start-up would slow that down.
    """
    for module in (QtCore, QtGui, QtWidgets):
        for name in dir(module):
            getattr(module, name)
