"""The part of the result screen that says what the run did to the rating."""

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtWidgets import QHBoxLayout, QStackedWidget, QVBoxLayout, QWidget

from trainer.coach.rating.ladder import moved_by
from trainer.coach.rating.news import RatingNews, change_text, has_rated_answers, news_of
from trainer.history.buffered import BufferedStore
from trainer.history.store import Store
from trainer.practice.run import Run
from trainer.ui.jobs import Jobs
from trainer.ui.rating import RankBar, RatingView
from trainer.ui.widgets import Panel, label, one_line, set_role

_RETRY_MS = 300
_NOT_SAVED = "Your rating will move once these answers have been saved."


class RatingCard(Panel):
    """It has one size whatever it shows, so nothing moves when the worker has read the rating."""

    arrived = Signal(RatingNews)

    def __init__(self, store: Store) -> None:
        super().__init__()
        self._store = store
        self._run: Run | None = None
        self.news: RatingNews | None = None
        self.jobs = Jobs(self)
        self.skill, self.overall = one_line("", "muted"), one_line("", "muted")
        self.rating, self.change = RatingView(), one_line("")
        self.bar = RankBar()
        self.note, self.new_rank = one_line("", "muted"), one_line("", "warn")
        self.message = label("", "muted")
        self._retry = QTimer(self, singleShot=True, interval=_RETRY_MS)
        self._retry.timeout.connect(self._read)
        self.setAccessibleName("Your rating")
        self.bar.setAccessibleName("The way to the next rank")
        self.change.setObjectName("change")
        self.new_rank.setObjectName("rank")
        self._lay_out()

    def _lay_out(self) -> None:
        for each in (self.message, self.new_rank):
            each.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self._climb, self._figures = QWidget(), QWidget()
        climb, figures = QVBoxLayout(self._climb), QVBoxLayout(self._figures)
        for column in (climb, figures):
            column.setContentsMargins(0, 0, 0, 0)
            column.setSpacing(0)
        for part in (self.bar, self.note):
            climb.addStretch()
            climb.addWidget(part)
        for left, right in ((self.skill, self.overall), (self.rating, self.change)):
            row = QHBoxLayout()
            row.addWidget(left)
            row.addStretch()
            row.addWidget(right)
            figures.addLayout(row)
        self._foot, self._faces = QStackedWidget(), QStackedWidget()
        self._foot.addWidget(self._climb)
        self._foot.addWidget(self.new_rank)
        figures.addWidget(self._foot, 1)
        self._faces.addWidget(self.message)
        self._faces.addWidget(self._figures)
        self.body.addWidget(self._faces)

    def display(self, run: Run | None) -> None:
        """It hides itself where there is nothing to rate."""
        self.jobs.cancel()
        self._run = run if run and has_rated_answers(run.score.answers, run.practice.strategy.system) else None
        self.news = None
        self.setVisible(self._run is not None)
        self._say("")
        self._read()

    def _read(self) -> None:
        if self._run is None or self.jobs.busy or self.news:
            return
        # A worker reads only what is written, and a change that left out some answers would be a false one.
        if isinstance(self._store, BufferedStore) and self._store.unsaved_answers:
            self._say(_NOT_SAVED)
            self._retry.start()
            return
        open_store, system, run_id = self._store.for_worker(), self._run.practice.strategy.system, self._run.id

        def work(_: object) -> RatingNews | None:
            with open_store() as store:
                moved = moved_by(store, system, run_id)
            return news_of(moved) if moved else None

        self.jobs.add(work, self._show, self._say)

    def _say(self, message: str) -> None:
        self.message.setText(message)
        self._faces.setCurrentWidget(self.message)
        set_role(self, "")

    def _show(self, news: RatingNews | None) -> None:
        if news is None:
            self._say("This run does not change your rating.")
            return
        self.news = news
        self.skill.setText(news.skill)
        self.overall.setText(news.overall)
        self.rating.show_rating(news.rating)
        self.change.setText(change_text(news.change))
        set_role(self.change, "good" if news.change > 0 else "bad" if news.change else "muted")
        self.bar.show_rating(news.rating)
        self.note.setText(news.note)
        self.new_rank.setText(news.new_rank)
        self._foot.setCurrentWidget(self.new_rank if news.new_rank else self._climb)
        self._faces.setCurrentWidget(self._figures)
        set_role(self, "promoted" if news.new_rank else "")
        self.arrived.emit(news)
