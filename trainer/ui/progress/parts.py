"""What the tabs of Progress share."""

from collections.abc import Callable
from typing import TypeVar

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QVBoxLayout, QWidget

from trainer.counting.derived import Progress
from trainer.history.store import Store
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import Jobs
from trainer.ui.widgets import Panel, label

T = TypeVar("T")
GAP = 12


class Blank(Panel):
    """Stands where there is nothing to show, and says what to do."""

    def __init__(self) -> None:
        super().__init__()
        self.notice, self.advice = label("", "heading"), explained("", "muted")
        self.body.addStretch()
        for line in (self.notice, self.advice):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self.body.addWidget(line)
        self.body.addStretch()

    def say(self, notice: str, advice: str) -> None:
        self.notice.setText(notice)
        self.advice.setText(advice)
        self.show()


class ProgressTab(QWidget):
    """Shows either its `content` or its `blank`, and neither until it has first read the history."""

    def __init__(self, store: Store) -> None:
        super().__init__()
        self.store, self.jobs = store, Jobs(self)
        self.content, self.blank = QWidget(), Blank()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, GAP, 0, 0)
        for part in (self.content, self.blank):
            column.addWidget(part, 1)
            part.hide()

    def read(self, reader: Callable[[Store], T], done: Callable[[T], None]) -> None:
        open_store = self.store.for_worker()

        def work(_: Progress) -> T:
            with open_store() as store:
                return reader(store)

        self.jobs.replace(work, done, self.fail)

    def fail(self, why: str) -> None:
        self.say("Progress cannot be shown", why)

    def say(self, notice: str, advice: str) -> None:
        self.content.hide()
        self.blank.say(notice, advice)

    def reveal(self) -> None:
        self.blank.hide()
        self.content.show()
