"""A lesson's pages, one after another."""

from collections.abc import Sequence

from PySide6.QtCore import Signal

from trainer.coach.course.teaching import LessonPage
from trainer.ui.today.lesson_frame import LessonFrame


class LessonView(LessonFrame):
    finished = Signal()

    def __init__(self, heading: str, pages: Sequence[LessonPage], last_step: str, place: int = 0) -> None:
        """`last_step` labels the button that leads on from the last page."""
        super().__init__(heading)
        self.pages, self.place = pages, place
        self._last_step = last_step
        self.words.insertStretch(0, 1)
        self._turn_to(place)

    def go_on(self) -> None:
        if self.place + 1 == len(self.pages):
            self.finished.emit()
        else:
            self._turn_to(self.place + 1)

    def go_back(self) -> None:
        self._turn_to(self.place - 1)

    def _turn_to(self, place: int) -> None:
        self.place = place
        self.show_page(self.pages[place], place + 1, len(self.pages))
        self.back.setEnabled(place > 0)
        self.onward.setText(self._last_step if place + 1 == len(self.pages) else "Go on")
