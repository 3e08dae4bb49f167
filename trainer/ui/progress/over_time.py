"""Accuracy and speed over time, one drill at a time."""

from dataclasses import replace
from datetime import date
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from trainer.drills.registry import TITLES
from trainer.drills.skills import skill_title
from trainer.history import statistics
from trainer.history.filters import Filter
from trainer.history.store import Store
from trainer.ui.progress.headlines import Headlines
from trainer.ui.progress.parts import ProgressTab, choice, drill_title, offer, offer_or_all
from trainer.ui.progress.timeline import Trend, trend

if TYPE_CHECKING:
    from trainer.ui.progress.trends import TrendPlots


class OverTimeTab(ProgressTab):
    plotted = True

    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self._chosen_drill: str | None = None  # by the user
        self.plots: TrendPlots | None = None
        self.drill, self.skill, self.headlines = choice("Drill"), choice("Kind of question"), Headlines()
        row = QHBoxLayout()
        self.column.insertLayout(0, row)
        self.column.insertWidget(1, self.headlines)
        for box in (self.drill, self.skill):
            row.addWidget(box)
        self.drill.currentIndexChanged.connect(self._choose_drill)
        self.skill.currentIndexChanged.connect(self.refresh)
        row.addStretch()
        for part in (self.drill, self.skill, self.headlines):
            part.hide()
        self._holder = QVBoxLayout(self.content)
        self._holder.setContentsMargins(0, 0, 0, 0)

    def refresh(self) -> None:
        wanted = self._read_choices()
        unaided = trend(self.store, replace(wanted, aided=False))
        aided = sum(statistics.answer_counts(self.store, "drill", replace(wanted, aided=True)).values())
        days = statistics.practice_days(self.store)
        self.headlines.display(unaided.tally, aided, statistics.streak(days, date.today()), len(days))
        self.headlines.show()
        if len(unaided.steps) > 1:
            self._plot(unaided)
        elif unaided.steps:
            self.say("It takes two runs to draw a line", "Run this drill again, and you will see how you are changing.")
        elif aided:
            self.say("So far you have had help on show", "Answers that you give without help will appear here.")
        else:
            self.say("No answers match your filters", "Choose a longer period above, or run this drill now.")

    def _choose_drill(self) -> None:
        self._chosen_drill = self.drill.currentData()
        self.refresh()

    def _read_choices(self) -> Filter:
        """Offers only what the history holds, and starts on the drill that has most to show."""
        drills = statistics.answer_counts(self.store, "drill")
        chosen = self._chosen_drill or statistics.most_practised_drill(self.store, self.wanted)
        offer(self.drill, {name: drill_title(name) for name in (*TITLES, *drills) if name in drills}, chosen)
        self.drill.show()
        skills = statistics.answer_counts(self.store, "skill", Filter(drill=self.drill.currentData()))
        offer_or_all(self.skill, "All questions", {name: skill_title(name) for name in skills})
        return replace(self.wanted, drill=self.drill.currentData(), skill=self.skill.currentData())

    def _plot(self, results: Trend) -> None:
        if self.plots is None:
            from trainer.ui.progress.trends import TrendPlots

            self.plots = TrendPlots()
            self._holder.addWidget(self.plots)
            self.setTabOrder(self.skill, self.plots.accuracy)
            self.setTabOrder(self.plots.accuracy, self.plots.speed)
        self.plots.display(results)
        self.reveal()
