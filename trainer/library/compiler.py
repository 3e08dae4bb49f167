"""Compiles the simulator in a child process, because compiling holds the GIL and would freeze the window.

The machine code on disk is all that passes between the two processes.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from functools import partial

from trainer.simulation.game import Game
from trainer.simulation.kernel_cache import FORMS, SUFFIX, prepare_kernel_cache, read_whole

ARGUMENT = "--compile-simulator"
LONGEST_SECONDS = 600
_LOOK_SECONDS = 0.1


class Compiler:
    """Any thread may call it."""

    def __init__(self) -> None:
        self._lock = threading.RLock()
        self._child: subprocess.Popen[bytes] | None = None
        self._in_a_hurry = False

    @property
    def running(self) -> bool:
        with self._lock:
            return self._child is not None and self._child.poll() is None

    def start_if_needed(self) -> None:
        """At low priority."""
        with self._lock:
            if self._child is None and _is_wanted():
                self._start(in_a_hurry=False)

    def stop(self) -> None:
        with self._lock:
            child, self._child = self._child, None
            if child:
                child.kill()
                threading.Thread(target=child.communicate, daemon=True).start()  # a starved child is slow even to die

    def wait_for(self, game: Game, waiting: Callable[[], None]) -> None:
        """Returns when this game's kernel is on disk, or when a child cannot help. `waiting` may raise to give up."""
        if prepare_kernel_cache() is None:
            return
        is_there = _looking_for(game)
        began, started = time.monotonic(), False
        while (waited := time.monotonic() - began) < LONGEST_SECONDS:
            if is_there():
                return
            waiting()
            with self._lock:
                if started and self._child and not self.running:  # it has ended by itself
                    return
                starved = waited > _patience() and not self._in_a_hurry
                if starved or not self.running:
                    started = self._start(in_a_hurry=True)
                    if not started:
                        return
            time.sleep(_LOOK_SECONDS)
        self.stop()

    def _start(self, in_a_hurry: bool) -> bool:
        self.stop()
        flags = 0
        if sys.platform == "win32":
            flags = subprocess.CREATE_NO_WINDOW | (0 if in_a_hurry else subprocess.IDLE_PRIORITY_CLASS)
        try:
            self._child = subprocess.Popen(
                _command(),
                stdin=subprocess.DEVNULL,
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
                creationflags=flags,
            )
        except OSError:
            return False
        self._in_a_hurry = in_a_hurry
        if sys.platform != "win32" and not in_a_hurry:
            with suppress(OSError):
                os.setpriority(os.PRIO_PROCESS, self._child.pid, 19)
        return True


COMPILER = Compiler()


def run_as_child() -> int:
    threading.Thread(target=_end_with_the_parent, daemon=True).start()
    from trainer.simulation.machine_code import loaded

    for form in FORMS:
        loaded(form)
    return 0


def _end_with_the_parent() -> None:
    """The pipe breaks however the parent ends, even if it is killed."""
    with suppress(OSError):
        while True:
            os.write(1, b".")
            time.sleep(0.5)
    os._exit(1)


def _patience() -> float:
    """In seconds, with a child of low priority. Starting again loses its work, but a busy computer starves it."""
    busy = sys.platform != "win32" and os.getloadavg()[0] > (os.cpu_count() or 1)
    return 3 if busy else 90


def _command() -> list[str]:
    if getattr(sys, "frozen", False):
        return [sys.executable, ARGUMENT]
    script = f"import sys; sys.path[:] = {sys.path!r}; from trainer.cli import main; sys.exit(main())"
    return [sys.executable, "-c", script, ARGUMENT]


def _is_wanted() -> bool:
    """Whether a form is missing or damaged, and could be kept. The window asks, so this imports nothing."""
    folder = prepare_kernel_cache()
    return folder is not None and not all(any(map(read_whole, folder.glob(f"{form}-*{SUFFIX}"))) for form in FORMS)


def _looking_for(game: Game) -> Callable[[], bool]:
    """Says whether this game's kernel is on disk."""
    from trainer.simulation.encoding import encode
    from trainer.simulation.machine_code import form_of, is_compiled

    if all(map(is_compiled, FORMS)):
        return lambda: True
    return partial(is_compiled, form_of(encode(game)[0]))
