"""Personal bests, and the practice calendar."""

from datetime import date

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from trainer.base.words import counted, short_date
from trainer.history import review, statistics
from trainer.history.store import Store
from trainer.history.tally import NO_FIGURE, seconds_text
from trainer.ui.progress.calendar import Calendar
from trainer.ui.progress.headlines import Figure
from trainer.ui.progress.parts import ProgressTab
from trainer.ui.widgets import Panel, label


class BestsTab(ProgressTab):
    def __init__(self, store: Store) -> None:
        super().__init__(store)
        self.deck, self.pace = Figure("Fastest deck"), Figure("Fastest count")
        self.streak, self.busiest = Figure("Longest streak"), Figure("Most answers in a day")
        self.calendar, self.summary, self.reading = Calendar(), label("", "muted"), label("")
        self.calendar.read.connect(self.reading.setText)
        column, row, panel = QVBoxLayout(self.content), QHBoxLayout(), Panel("Practice calendar")
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(12)
        column.addLayout(row)
        column.addWidget(panel, 1)
        for figure in (self.deck, self.pace, self.streak, self.busiest):
            row.addWidget(figure, 1)
        panel.body.addWidget(self.summary)
        panel.body.addWidget(self.calendar, 1)
        panel.body.addWidget(self.reading)

    def refresh(self) -> None:
        days = statistics.answers_by_day(self.store, self.wanted)
        if not days:
            self.say("No answers match your filters", "Choose a longer period above, or run a drill now.")
            return
        self.deck.display(NO_FIGURE, "Try Countdown")
        if deck := review.best(self.store, "deck", self.wanted):
            self.deck.display(seconds_text(deck[0]), f"on {short_date(deck[1])}")
        self.pace.display(NO_FIGURE, "Count 20 cards right")
        if pace := review.best(self.store, "pace", self.wanted):
            self.pace.display(seconds_text(pace[0]), f"a card, {short_date(pace[1])}")
        now = counted(statistics.streak(days, date.today()), "day")
        self.streak.display(counted(statistics.longest_streak(days), "day"), f"Now at {now}")
        busiest = max(days, key=days.__getitem__)
        self.busiest.display(f"{days[busiest]:,}", f"on {short_date(busiest)}")
        self.summary.setText(
            f"You have given {counted(sum(days.values()), 'answer')} on {counted(len(days), 'day')}."
            " A fuller square is a day with more answers."
        )
        self.reveal()
        self.calendar.display(days, self.wanted.until or date.today())
