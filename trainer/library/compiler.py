"""Compiles the simulator in a child process, because compiling holds the GIL and would freeze the window.

numba's cache on disk is all that passes between the two processes.
"""

import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from importlib.util import find_spec
from pathlib import Path

from trainer.base.json_data import content_id
from trainer.library.charts import BASIC, strategy_for
from trainer.library.setup import Setup
from trainer.simulation.game import Game
from trainer.simulation.kernel_cache import SOURCE, is_whole, prepare_kernel_cache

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
            mark = _mark()
            if mark and not mark.exists() and self._child is None:
                self._start(in_a_hurry=False)

    def stop(self) -> None:
        with self._lock:
            child, self._child = self._child, None
            if child:
                child.kill()
                threading.Thread(target=child.communicate, daemon=True).start()  # a starved child is slow even to die

    def wait_for(self, game: Game, waiting: Callable[[], None]) -> None:
        """Returns when this game's kernel is on disk, or when a child cannot help. `waiting` may raise to give up."""
        mark = _mark()
        if mark is None or mark.exists():
            return
        began, seen, started = time.monotonic(), None, False
        while (waited := time.monotonic() - began) < LONGEST_SECONDS:
            if (files := _compiled_files(mark.parent)) != seen:
                seen = files
                if _load(game):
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
    from trainer.simulation.runner import compile_kernel

    for game in _games_of_each_form():
        compile_kernel(game)
    if mark := _mark():
        mark.touch()
    return 0


def _games_of_each_form() -> tuple[Game, Game]:
    """The kernel is compiled once for the plainest games, and once for all others."""
    alone = strategy_for(replace(Setup.default(), chart=BASIC))
    return Game(alone), Game(replace(alone, rules=replace(alone.rules, players=2)))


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


def _mark() -> Path | None:
    """Exists once this installation's kernel is compiled, and for as long as none of its files is damaged or lost."""
    folder, numba = prepare_kernel_cache(), find_spec("numba")
    if folder is None:
        return None
    whole = sorted(path.name for path, _ in _compiled_files(folder) if is_whole(path))
    # numba goes by the times of these files too.
    paths = [Path(sys.executable), *sorted(SOURCE.glob("*.py")), Path(numba.origin or "" if numba else "")]
    times = [(str(path), path.stat().st_mtime) for path in paths if path.is_file()]
    return folder / f"compiled-{content_id([times, whole])}"


def _compiled_files(folder: Path) -> set[tuple[Path, float]]:
    return {(path, path.stat().st_mtime) for path in folder.rglob("*.nb[ic]")}


class _WouldCompileError(Exception):
    pass


def _load(game: Game) -> bool:
    """Loads the kernel from the disk, but does not compile it."""
    from numba.core import event

    from trainer.simulation.runner import compile_kernel

    asking = threading.current_thread()

    class Refusal(event.Listener):
        def on_start(self, _: event.Event) -> None:
            if threading.current_thread() is asking:
                raise _WouldCompileError

        def on_end(self, _: event.Event) -> None:
            pass

    try:
        with event.install_listener("numba:compile", Refusal()):
            compile_kernel(game)
    except _WouldCompileError:
        return False
    return True
