"""The risk of ruin, the chance of a goal, and where a bankroll may go."""

import math
from dataclasses import replace
from random import Random

from trainer.base.money import estimate_text, money_text
from trainer.base.words import sentences
from trainer.lab import in_force
from trainer.lab.bench import Lab
from trainer.lab.words import chance, hours_text, probable_range
from trainer.library.table import Table
from trainer.pricing.price import Priced
from trainer.simulation.risk import Walk
from trainer.ui.columns import Columns
from trainer.ui.fold import Fold
from trainer.ui.lab.plot_panel import PlotPanel
from trainer.ui.lab.resizing import ResizingPanel
from trainer.ui.lab.side import side_panel
from trainer.ui.lab.tab import LabTab
from trainer.ui.tile import Tile
from trainer.ui.widgets import label

_INVITATION = "Can your bankroll take the swings?\n\nThe figures are on their way."
_KEY = (
    "Half of all players end up in the inner band, and 9 in 10 in the outer one. "
    "The thick line is the middle player, and each thin line is one player's luck."
)
_STEPS, _PATHS, _PATH_STEPS, _TICKS = 50, 6, 100, 10
_PROBABLY = 0.9
_FEW_BETS = 10
_SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)


class BankrollTab(LabTab):
    needs_money = True

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, _INVITATION)
        self.form = self.options_form("goal", "resize_at", "trip_bankroll", "trip_hours", "hours", "risk")
        self.fold = Fold("Goal, trip and resizing", self.form)
        self.controls = side_panel("Your goal and your trip", self.fold)
        self.lifetime, self.trip = Tile("Lifetime risk of ruin"), Tile("Trip risk of ruin")
        self.goal, self.ahead = Tile("Chance of your goal"), Tile("9 in 10 are ahead after")
        self.fan = PlotPanel("Bankroll by hours played", "$", _KEY)
        self.resizing, self.fixed = ResizingPanel(), label("If you keep your bets fixed", "heading")
        self.body.insertWidget(0, self.resizing)
        self.body.insertWidget(1, self.fixed)
        self.body.addWidget(Columns([self.lifetime, self.trip]))
        self.body.addWidget(Columns([self.goal, self.ahead]))
        self.body.addWidget(self.fan, 1)

    def show_controls(self) -> None:
        super().show_controls()
        self.fold.say(in_force.trip(self.lab.options))

    def display(self, trial: Priced) -> None:
        options, pace = self.lab.options, trial.hour.rounds
        self.show_findings(True)
        walk, error = trial.walk(float(self.lab.bankroll)), trial.figures.standard_error * trial.hour.unit
        walks = [replace(walk, mean=walk.mean + side * error) for side in (0, 1, -1)]
        trips = [replace(each, bankroll=float(options.trip_bankroll)) for each in walks]
        self.resizing.display(trial.table, options.resize_at, walk, pace)
        self.fixed.setVisible(bool(options.resize_at))
        _show_risk(self.lifetime, *(each.lifetime_ruin for each in walks))
        _show_risk(self.trip, *(each.trip_ruin(options.trip_hours * pace) for each in trips))
        self._warn_if_rough(trial.table, trips[0])
        self._show_goal(walks, float(options.goal or 2 * self.lab.bankroll), pace)
        self._show_ahead(walks, pace)
        risk = float(options.risk)
        if walk.mean > 0:
            needed = estimate_text(walk.bankroll_for(risk))
            self.judge(f"With perfect play, you need {needed} to keep your risk to {chance(risk)}.")
        else:
            self.judge("✗ Without an edge, no bankroll is enough.", "bad")
        self._draw(walk, options.hours, pace)

    def _warn_if_rough(self, table: Table, trip: Walk) -> None:
        """The formula takes many small steps for granted, so its narrow range would mislead."""
        top = table.top_bet
        if trip.bankroll < _FEW_BETS * top:
            detail = (
                f"This is rough, because you bet up to {money_text(top)} a round out of {estimate_text(trip.bankroll)}."
            )
            self.trip.say(self.trip.figure.text(), detail)

    def _show_goal(self, walks: list[Walk], goal: float, pace: float) -> None:
        """`walks` have the win as it was found, then one standard error more, and one less."""
        if goal <= walks[0].bankroll:
            self.goal.say("Reached", f"You already have {estimate_text(goal)}. Type a goal above your bankroll.")
            return
        likely, high, low = (each.reaches(goal) for each in walks)
        rounds = walks[0].rounds_to_reach(goal)
        time = f"Reaching {estimate_text(goal)} takes {hours_text(rounds, pace)} on average." if likely else ""
        self.goal.say(chance(likely).capitalize(), sentences(probable_range(low, high), time))

    def _show_ahead(self, walks: list[Walk], pace: float) -> None:
        likely, soonest, latest = (each.rounds_until_ahead(_PROBABLY) for each in walks)
        if walks[0].mean <= 0:
            self.ahead.say("Never", "Without an edge, the longer you play, the more surely you are behind.")
        elif math.isinf(likely):
            self.ahead.say("Never", "With this bankroll, more than 1 player in 10 loses it all.")
        elif math.isinf(latest):
            self.ahead.say(
                hours_text(likely, pace), "It could take far longer, because the win is not known well enough."
            )
        else:
            span = f"It is probably {math.floor(soonest / pace):,} to {hours_text(latest, pace)}."
            self.ahead.say(hours_text(likely, pace), span)

    def _draw(self, walk: Walk, hours: int, pace: float) -> None:
        from trainer.ui.lab.marks import Band, Thread
        from trainer.ui.plots import Line

        times = [hours * step / _STEPS for step in range(_STEPS + 1)]
        fan = {time: [walk.quantile(share, time * pace) for share in _SHARES] for time in times}
        lines: list[Line] = [Band({}, spread={at: (row[k], row[-1 - k]) for at, row in fan.items()}) for k in (0, 1)]
        for seed in range(_PATHS):  # the same luck each time, so that only the edit moves the lines
            path = walk.path(hours * pace, _PATH_STEPS, Random(seed))
            lines.append(Thread({hours * step / _PATH_STEPS: held for step, held in enumerate(path)}, "muted"))
        lines.append(Line({time: row[2] for time, row in fan.items()}))
        marks = times[:: _STEPS // _TICKS]
        said = [
            f"After {at:g} hours, the middle player has {estimate_text(fan[at][2])}, and 9 in 10 have "
            f"{estimate_text(fan[at][0])} to {estimate_text(fan[at][4])}. "
            f"The chance of being behind is {chance(walk.behind(at * pace) if at else 0)}."
            for at in marks
        ]
        self.fan.draw({at: f"{at:g}" for at in marks}, lines, said, _TICKS)


def _show_risk(tile: Tile, risk: float, low: float, high: float) -> None:
    tile.say(chance(risk).capitalize(), probable_range(low, high))
