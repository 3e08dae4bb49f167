"""An error that nobody expected is logged and told in plain words, and the window goes on."""

import logging
import signal
import sys
import threading
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, contextmanager
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer

from trainer.base.errors import InputError
from trainer.base.private_files import make_private
from trainer.history.data_folder import LOG

LARGEST_LOG = 1_000_000  # bytes
ExceptionInfo = tuple[type[BaseException], BaseException, TracebackType | None]


@contextmanager
def catching_faults(folder: Path, tell: Callable[[str], None], close: Callable[[], object]) -> Iterator[None]:
    def caught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = _log(folder / LOG, (kind, error, trace))
        what = (
            f"{error.in_form.removesuffix('.')}."
            if isinstance(error, InputError)
            else "Something went wrong inside Countroom."
        )
        tell(f"{what} You can go on. {details}")

    with ExitStack() as undo:
        undo.callback(setattr, sys, "excepthook", sys.excepthook)
        sys.excepthook = caught
        if threading.current_thread() is threading.main_thread():
            # Ctrl+C closes the window, but not in the middle of a write.
            before = signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, close))
            undo.callback(signal.signal, signal.SIGINT, before or signal.SIG_DFL)
        yield


def _log(path: Path, fault: ExceptionInfo) -> str:
    """Returns a sentence that says where the details went."""
    from logging.handlers import RotatingFileHandler  # slow to import, and seldom needed

    try:
        handler = RotatingFileHandler(path, maxBytes=LARGEST_LOG, backupCount=1, encoding="utf-8", errors="replace")
        with closing(handler):
            handler.setFormatter(logging.Formatter("%(asctime)s", "%Y-%m-%d %H:%M:%S %z"))
            handler.handle(logging.makeLogRecord({"exc_info": fault}))
        make_private(path)
    except OSError:
        return f"The details could not be written to {path}: {repr(fault[1])[:200]}"
    return f"The details are in {path}."
