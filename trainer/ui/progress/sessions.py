"""Past sessions, the mistakes of each, and a replay of any of them."""

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QVBoxLayout

from trainer.storage import review, wording
from trainer.storage.filters import Filter
from trainer.storage.records import Entry
from trainer.storage.store import Store
from trainer.ui.progress.frames import headline, outcome
from trainer.ui.progress.parts import Blank, Tab, day_title, drill_title
from trainer.ui.progress.replay import Replay
from trainer.ui.widgets import label

PAGE = 40


class _List(QListWidget):
    """Asks for more on being scrolled to its end. Left and Right belong to the replay."""

    stepped = Signal(int)
    ended = Signal()

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumHeight(90)
        self.verticalScrollBar().valueChanged.connect(self._scrolled)

    def fill(self, lines: list[str]) -> None:
        with QSignalBlocker(self):
            self.clear()
            self.addItems(lines)
        self.setCurrentRow(0)

    def _scrolled(self, value: int) -> None:
        if 0 < value == self.verticalScrollBar().maximum():
            self.ended.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Right):
            self.stepped.emit(-1 if event.key() == Qt.Key.Key_Left else 1)
        else:
            super().keyPressEvent(event)


class SessionsTab(Tab):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._sessions: list[review.Session] = []
        self._mistakes: list[Entry] = []
        self._session = Filter()
        self.sessions, self.mistakes = _List("Sessions"), _List("Mistakes, the latest first")
        self.replay, self.clean = Replay(), Blank()
        self.clean.say("No mistakes in this session", "Choose another to replay its mistakes.")
        row, left = QHBoxLayout(self.content), QVBoxLayout()
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        row.addLayout(left, 2)
        row.addWidget(self.replay, 3)
        row.addWidget(self.clean, 3)
        left.addWidget(self.sessions, 1)
        left.addWidget(label("Mistakes: Left and Right step through one", "muted"))
        left.addWidget(self.mistakes, 1)
        self.sessions.currentRowChanged.connect(self._open_session)
        self.sessions.ended.connect(self._more_sessions)
        self.mistakes.currentRowChanged.connect(self._open_mistake)
        self.mistakes.ended.connect(self._more_mistakes)
        for each in (self.sessions, self.mistakes):
            each.stepped.connect(self.replay.step)

    def refresh(self) -> None:
        self._sessions = review.sessions(self.store, self.wanted, PAGE)
        if not self._sessions:
            self.say("No sessions here", "Widen the filters above, or run a drill now.")
            return
        self.sessions.fill([_session_line(session) for session in self._sessions])
        self.reveal()

    def _more_sessions(self) -> None:
        known = {session.answers for session in self._sessions}
        older = [
            each for each in review.sessions(self.store, self.wanted, len(known) + PAGE) if each.answers not in known
        ]
        self._sessions += older
        self.sessions.addItems([_session_line(session) for session in older])

    def _open_session(self, row: int) -> None:
        self._session = self._sessions[row].answers
        self._mistakes = self.store.mistakes(self._session, PAGE)[::-1]
        self.mistakes.fill([_mistake_line(entry) for entry in self._mistakes])
        self.replay.setVisible(bool(self._mistakes))
        self.clean.setVisible(not self._mistakes)

    def _more_mistakes(self) -> None:
        known = {entry.answer.id for entry in self._mistakes}
        older = [each for each in self.store.mistakes(self._session, len(known) + PAGE) if each.answer.id not in known]
        self._mistakes += older[::-1]
        self.mistakes.addItems([_mistake_line(entry) for entry in older[::-1]])

    def _open_mistake(self, row: int) -> None:
        self.replay.display(self._mistakes[row])


def _session_line(session: review.Session) -> str:
    started, tally = session.started.astimezone(), session.unaided
    parts = [f"{tally.right:,} of {tally.graded:,} right"] if tally.graded else []
    if tally.times:
        parts.append(f"median {wording.seconds(tally.median_ms)}")
    if session.aided.answers:
        parts.append(f"{session.aided.answers:,} aided")
    when = f"{day_title(started.date())}, {started:%H:%M}"
    return f"{drill_title(session.drill)} · {when}\n{', '.join(parts) or 'not graded'}"


def _mistake_line(entry: Entry) -> str:
    return f"✗ {headline(entry)}{' (aided)' * entry.answer.aided}\n{outcome(entry.answer)}"
