"""Takes the user through the plan, or the placement test, item after item."""

from PySide6.QtCore import QTimer, Signal
from PySide6.QtWidgets import QStackedWidget, QWidget

from trainer.coach.plan import Item
from trainer.coach.today import Today, drill_for
from trainer.ui.context import Context
from trainer.ui.today.views import LessonView, PlanRunView


class PlanPlayer(QStackedWidget):
    ended = Signal(str)  # with a word on the outcome, if there is one

    def __init__(self, context: Context, today: Today, item: Item) -> None:
        super().__init__()
        self.context, self.today, self.item = context, today, item
        self._following: Item | None = None
        self._outcome = ""
        self._drill: PlanRunView | None = None  # one for all items, so that late prices still arrive

    def begin(self, item: Item) -> None:
        self.item = item
        if item.lesson and not item.test:
            view = LessonView(self.today.lesson(item.lesson))
            view.left.connect(self._leave)
            view.finished.connect(self._read)
            self._show(view)
        else:
            self._practise()

    def _show(self, view: QWidget) -> None:
        if self.indexOf(view) < 0:
            self.addWidget(view)
        self.setCurrentWidget(view)
        self.setFocusProxy(view)
        view.setFocus()

    def _read(self) -> None:
        if self.item.drill:
            self._practise()
        else:
            self._record()
            self._go_on()

    def _practise(self) -> None:
        drill = drill_for(self.item)
        if self._drill is None:
            self._drill = PlanRunView(self.context, drill)
            self._drill.left.connect(self._leave)
            self._drill.finished.connect(self._finished)
            self._drill.went_on.connect(self._go_on)
        self._show(self._drill)
        self._drill.open(drill)
        self._drill.start()

    def _finished(self) -> None:
        assert self._drill
        self._record()
        self._drill.onward = f"Next: {self._following.title}" if self._following else "Back to Today"
        self._drill.refresh()

    def _record(self) -> None:
        today, item = self.today, self.item
        answers = self._drill.run.score.answers if item.drill and self._drill and self._drill.run else []
        if item.test:
            self._following = next(iter(today.placement()), None) if today.place(item, answers) else None
            ahead = [lesson for lesson in today.learner.ahead if lesson.drill]
            self._outcome = (
                f"Your path starts at “{ahead[0].title}”." if ahead else "You passed every part of the test."
            )
        else:
            planned = any(each is item for each in today.items)
            today.complete(item, answers)
            self._following = today.next if planned and today.next is not item else None
        today.save(self.context.store)

    def _go_on(self) -> None:
        self.begin(self._following) if self._following else self._leave()

    def _leave(self) -> None:
        self.ended.emit(self._outcome)

    def rest(self) -> None:
        """Deletes it once the last wrong plays have their price."""
        if self._drill and self._drill.prices.busy:
            QTimer.singleShot(200, self, self.rest)
        else:
            self.deleteLater()
