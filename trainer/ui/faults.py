"""An error that nobody expected is logged and told in plain words, and the window goes on."""

import signal
import sys
import threading
import traceback
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import datetime
from pathlib import Path
from types import TracebackType

from PySide6.QtCore import QTimer

from trainer.base.errors import InputError

LOG = "errors.log"
LARGEST_LOG = 1_000_000  # bytes


@contextmanager
def catching_faults(folder: Path, tell: Callable[[str], None], close: Callable[[], object]) -> Iterator[None]:
    def caught(kind: type[BaseException], error: BaseException, trace: TracebackType | None) -> None:
        details = _log(folder / LOG, "".join(traceback.format_exception(kind, error, trace)))
        what = f"{error}." if isinstance(error, InputError) else "Something went wrong inside Countroom."
        tell(f"{what} You can go on. {details}")

    with ExitStack() as undo:
        undo.callback(setattr, sys, "excepthook", sys.excepthook)
        sys.excepthook = caught
        if threading.current_thread() is threading.main_thread():
            # Ctrl+C closes the window, but not in the middle of a write.
            before = signal.signal(signal.SIGINT, lambda *_: QTimer.singleShot(0, close))
            undo.callback(signal.signal, signal.SIGINT, before or signal.SIG_DFL)
        yield


def _log(path: Path, details: str) -> str:
    try:
        if path.exists() and path.stat().st_size > LARGEST_LOG:
            path.replace(path.with_suffix(".old.log"))
        with path.open("a", encoding="utf-8", errors="replace") as log:
            log.write(f"{datetime.now().astimezone():%Y-%m-%d %H:%M:%S %z}\n{details}\n")
    except OSError:
        return f"The details could not be written to {path}: {details.splitlines()[-1][:200]}"
    return f"The details are in {path}."
