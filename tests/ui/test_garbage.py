import gc
import threading
import weakref

from PySide6.QtCore import QObject

from trainer.ui.garbage import collecting_garbage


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
