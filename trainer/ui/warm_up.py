"""Has the simulator compiled while the user is doing something that is not timed."""

from PySide6.QtCore import QObject, QTimer

from trainer.ui.context import Navigator

QUIET_MS = 5000  # after start-up, and after a drill


class WarmUp(QObject):
    def __init__(self, navigator: Navigator, parent: QObject) -> None:
        super().__init__(parent)
        self._runs_on_show: set[int] = set()
        self._timer = QTimer(self, singleShot=True, interval=QUIET_MS)
        self._timer.timeout.connect(self._start)
        self._timer.start()
        navigator.run_shown.connect(self._follow)

    def is_quiet(self) -> bool:
        return not self._runs_on_show

    def stop(self) -> None:
        from trainer.library.compiler import COMPILER  # the first frame does not need it

        self._timer.stop()
        COMPILER.stop()

    def _follow(self, view: QObject, shown: bool) -> None:
        if shown:
            self._runs_on_show.add(id(view))
            self.stop()
            return
        self._runs_on_show.discard(id(view))
        if self.is_quiet():
            self._timer.start()

    def _start(self) -> None:
        from trainer.library.compiler import COMPILER

        COMPILER.start_if_needed()
