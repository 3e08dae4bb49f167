"""Collects Python's garbage on the GUI thread alone.

Python collects on whichever thread happens to allocate. A worker that destroys Qt objects then holds one of Qt's locks
and waits for Python's, while the GUI thread may do the reverse, and the window freezes for good.
"""

import gc
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from PySide6.QtCore import QTimer

YOUNG_MS, ALL_MS = 250, 30_000


@contextmanager
def collecting_garbage(is_quiet: Callable[[], bool]) -> Iterator[None]:
    """Collecting all of it takes long enough to be seen in a drill, so that waits until `is_quiet`."""
    was_enabled, young, everything = gc.isenabled(), QTimer(interval=YOUNG_MS), QTimer(interval=ALL_MS)
    young.timeout.connect(lambda: gc.collect(1))
    everything.timeout.connect(lambda: is_quiet() and gc.collect())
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
