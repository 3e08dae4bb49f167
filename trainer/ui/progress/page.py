"""Progress: accuracy and speed over time, one drill at a time."""

from collections.abc import Mapping
from dataclasses import replace
from datetime import date, timedelta
from typing import TYPE_CHECKING

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import QComboBox, QHBoxLayout, QVBoxLayout, QWidget

from trainer.drills.registry import TITLES
from trainer.session.profile import Profile
from trainer.storage import statistics
from trainer.storage.filters import Filter
from trainer.storage.store import StorageError
from trainer.storage.trend import Trend, trend
from trainer.ui.progress.headlines import Headlines
from trainer.ui.widgets import Panel, label, scrolling

if TYPE_CHECKING:
    from trainer.ui.progress.trends import TrendPlots

PERIODS = {"All time": None, "Today": 1, "Last 7 days": 7, "Last 30 days": 30, "Last 12 months": 365}


class ProgressPage(QWidget):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._store, self._titles = profile.store, TITLES
        self._last_drill: str | None = None
        self.plots: TrendPlots | None = None
        self.setAccessibleName("Progress")

        top = QHBoxLayout()
        top.setSpacing(8)
        top.addWidget(label("Progress", "title"), 1)
        self.drill, self.skill, self.system, self.period = (QComboBox() for _ in range(4))
        self._choices = {
            "Drill": self.drill,
            "Kind of question": self.skill,
            "Counting system": self.system,
            "Period": self.period,
        }
        for name, days in PERIODS.items():
            self.period.addItem(name, days)
        for name, box in self._choices.items():
            box.setAccessibleName(name)
            box.setToolTip(name)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
            box.currentIndexChanged.connect(self.enter)
            top.addWidget(box)

        self.headlines = Headlines()
        self.notice, self.advice = label("", "heading"), label("", "muted")
        self._blank = Panel()
        self._blank.body.addStretch()
        for line in (self.notice, self.advice):
            line.setAlignment(Qt.AlignmentFlag.AlignCenter)
            self._blank.body.addWidget(line)
        self._blank.body.addStretch()

        content = QWidget()
        self._column = QVBoxLayout(content)
        self._column.setContentsMargins(28, 22, 28, 18)
        self._column.setSpacing(12)
        self._column.addLayout(top)
        self._column.addWidget(self.headlines)
        self._column.addWidget(self._blank, 1)
        outer = QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(scrolling(content))

    def enter(self) -> None:
        try:
            self._show_history()
        except StorageError as error:
            self._show_nothing("Progress cannot be shown", str(error))

    def _show_history(self) -> None:
        last_drill = statistics.last_drill(self._store)
        if last_drill is None:
            self._show_nothing(
                "No answers yet",
                "Play a few hands at the Table, or run one of the Drills.\n"
                "Your accuracy and speed appear here from the first answer.",
            )
            return
        wanted = self._read_choices(last_drill)
        unaided = trend(self._store, replace(wanted, aided=False))
        aided = sum(statistics.answer_counts(self._store, "drill", replace(wanted, aided=True)).values())
        days = statistics.practice_days(self._store)
        self.headlines.display(unaided.tally, aided, statistics.streak(days, date.today()), len(days))
        self.headlines.show()
        if unaided.steps:
            self._show_plots(unaided)
        elif aided:
            self._say("Only aided answers so far", "Hide the count as you play, and your results appear here.")
        else:
            self._say("No answers in this period", "Choose a longer period, or run this drill now.")

    def _read_choices(self, last_drill: str) -> Filter:
        """Offer only what the history holds, and follow the user to the drill they have just changed to."""
        drills = statistics.answer_counts(self._store, "drill")
        ordered = [name for name in (*self._titles, *drills) if name in drills]
        chosen = self.drill.currentData() if last_drill == self._last_drill else last_drill
        self._last_drill = last_drill
        _offer(self.drill, {name: self._title(name) for name in ordered}, chosen)
        of_drill = Filter(drill=self.drill.currentData())
        skills = statistics.answer_counts(self._store, "skill", of_drill)
        _offer_or_all(self.skill, "All questions", {name: self._title(name) for name in skills})
        systems = statistics.answer_counts(self._store, "system", of_drill)
        _offer_or_all(self.system, "All systems", {name: name for name in systems})
        self.drill.show()
        self.period.show()
        days = self.period.currentData()
        since = date.today() - timedelta(days - 1) if days else None
        return replace(of_drill, skill=self.skill.currentData(), system=self.system.currentData(), since=since)

    def _title(self, name: str) -> str:
        return self._titles.get(name) or name.replace("-", " ").capitalize()

    def _show_plots(self, results: Trend) -> None:
        if self.plots is None:
            from trainer.ui.progress.trends import TrendPlots

            self.plots = TrendPlots()
            self._column.addWidget(self.plots, 1)
            self.setTabOrder(self.period, self.plots.accuracy)
            self.setTabOrder(self.plots.accuracy, self.plots.speed)
        self.plots.display(results)
        self._blank.hide()
        self.plots.show()

    def _show_nothing(self, notice: str, advice: str) -> None:
        for part in (self.headlines, *self._choices.values()):
            part.hide()
        self._say(notice, advice)

    def _say(self, notice: str, advice: str) -> None:
        self.notice.setText(notice)
        self.advice.setText(advice)
        if self.plots is not None:
            self.plots.hide()
        self._blank.show()


def _offer(box: QComboBox, titles: Mapping[str, str], chosen: str | None, first: str = "") -> None:
    with QSignalBlocker(box):
        box.clear()
        if first:
            box.addItem(first, None)
        for name, title in titles.items():
            box.addItem(title, name)
        box.setCurrentIndex(max(box.findData(chosen), 0))


def _offer_or_all(box: QComboBox, everything: str, titles: Mapping[str, str]) -> None:
    _offer(box, titles, box.currentData(), first=everything)
    box.setVisible(len(titles) > 1)
