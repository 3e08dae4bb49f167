"""The tab that Progress opens on: the ratings, one of them over time, and one thing to work on."""

from datetime import date
from itertools import pairwise

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.coach.plan import Item
from trainer.coach.progress.words import about_rating, title_of
from trainer.coach.rating.ladder import Ladder, ladder_over_time, read_ladder
from trainer.coach.today import to_work_on
from trainer.counting.system import System
from trainer.history.store import Store
from trainer.ui.columns import Columns
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.progress.ladder_plot import LadderPlot
from trainer.ui.progress.parts import GAP, ProgressTab
from trainer.ui.progress.skills import SkillList
from trainer.ui.widgets import Panel, button, label

_Read = tuple[Ladder, list[tuple[date, Ladder]], Item | None]


class RatingTab(ProgressTab):
    def __init__(self, context: Context) -> None:
        super().__init__(context.store)
        self._context = context
        self._ladder = Ladder({})
        self._days: list[tuple[date, Ladder]] = []
        self.item: Item | None = None
        self.skills, self.plot = SkillList(), LadderPlot()
        self.heading, self.about = label("", "heading"), label("", "muted")
        self.work, self.start = Panel(), button("Start", primary=True)
        self.work_title, self.work_reason = label("", "heading"), explained("", "muted")
        self.skills.changed.connect(self._show_chosen)
        self.start.clicked.connect(lambda: context.navigator.item_wanted.emit(self.item))

        over_time = Panel()
        over_time.body.setSpacing(2)
        over_time.body.addWidget(self.heading)
        over_time.body.addWidget(self.about)
        over_time.body.addWidget(self.plot, 1)
        offer, words = QHBoxLayout(), QVBoxLayout()
        words.setSpacing(2)
        words.addWidget(label("Work on this next", "muted"))
        words.addWidget(self.work_title)
        words.addWidget(self.work_reason)
        offer.addLayout(words, 1)
        offer.addWidget(self.start)
        self.work.body.addLayout(offer)
        right = QWidget()
        column, whole = QVBoxLayout(right), QVBoxLayout(self.content)
        for layout in (column, whole):
            layout.setContentsMargins(0, 0, 0, 0)
            layout.setSpacing(GAP)
        column.addWidget(over_time, 1)
        column.addWidget(self.work)
        whole.addWidget(Columns([self.skills, right], shares=(1, 2)))
        for before, after in pairwise([*self.skills.rows.values(), self.plot, self.start]):
            self.setTabOrder(before, after)

    def display(self, system: System) -> None:
        table = self._context.settings.table

        def read(store: Store) -> _Read:
            days = ladder_over_time(store, system)
            item = to_work_on(store, table) if system.name == table.setup.system.name else None
            return days[-1][1] if days else read_ladder(store, system), days, item

        self.read(read, self._show)

    def _show(self, found: _Read) -> None:
        self._ladder, self._days, self.item = found
        self.skills.display(self._ladder)
        self.skills.setVisible(self._ladder.overall.is_rated)  # on the first day, the ladder says it all
        self._show_chosen()
        self.work.setVisible(self.item is not None)
        if self.item:
            self.work_title.setText(self.item.title)
            self.work_reason.setText(self.item.why)
            self.start.setAccessibleName(f"Start: {self.item.title}")
        self.reveal()

    def _show_chosen(self) -> None:
        track = self.skills.chosen
        ratings = {day: ladder.skills[track] if track else ladder.overall for day, ladder in self._days}
        self.heading.setText(title_of(self._ladder, track))
        self.about.setText(about_rating(self._ladder, track))
        self.plot.display({day: rating.points for day, rating in ratings.items() if rating.is_rated})
