"""What stands under the banner: the plan, the rating, the daily shoe and the course."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.coach.today import TODAYS_SHOE, Today
from trainer.ui.today.course_path import CoursePath
from trainer.ui.today.plan_list import PlanList
from trainer.ui.today.side_cards import OverallCard, ShoeCard

_PATH_ROWS = 2  # an open unit takes as much of the height as so many rows of the plan


class Board(QWidget):
    chosen = Signal(object)  # an Item

    def __init__(self, today: Today) -> None:
        super().__init__()
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.plan = PlanList(today)
        self.rating, self.shoe = OverallCard(today.learner.ladder.overall, today.gain), ShoeCard(today)
        self.path = CoursePath(today)
        self.plan.chosen.connect(self.chosen)
        self.path.chosen.connect(self.chosen)
        self.shoe.clicked.connect(self._choose_the_shoe)
        side, columns, rows = QVBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        side.addWidget(self.rating, 1)
        side.addWidget(self.shoe, 1)
        columns.addWidget(self.plan, 5)
        columns.addLayout(side, 3)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(12)
        rows.addLayout(columns, len(self.plan.rows))
        rows.addWidget(self.path, _PATH_ROWS * today.learner.is_learning)

    def _choose_the_shoe(self) -> None:
        self.chosen.emit(TODAYS_SHOE)
