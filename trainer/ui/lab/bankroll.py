"""The risk of ruin, and where a bankroll may go."""

from dataclasses import replace
from random import Random

from trainer.lab.bench import Lab
from trainer.lab.words import amount, chance
from trainer.simulation.risk import Walk
from trainer.ui.columns import Columns
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.parts import LabTab, PlotPanel, Tile

_INVITATION = "Can your bankroll take the swings?\n\nPress Run to see your risk of ruin, and where luck may take you."
_STEPS, _PATHS, _PATH_STEPS, _TICKS = 50, 6, 100, 10
_SHARES = (0.05, 0.25, 0.5, 0.75, 0.95)


class BankrollTab(LabTab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, "Your money", _INVITATION)
        self.form = self.add_options("rounds_per_hour", "bankroll", "trip_bankroll", "trip_hours", "hours")
        key = (
            "In the plot, half of all players end up in the inner band, and 9 in 10 in the outer one. The thick line "
            "is the middle player, and each thin line is one player's luck.\n\n"
            "You bet the plan on the Worth tab, and keep to it whether you win or lose."
        )
        self.side.body.addWidget(explained(key, "help"))
        self.side.body.addStretch(1)
        self.lifetime = Tile("Lifetime risk of ruin", "This is the chance of ever losing the whole bankroll.")
        self.trip = Tile("Trip risk of ruin", "This is the chance of losing your trip money on one trip.")
        self.fan = PlotPanel("Bankroll by hours played")
        self.body.addWidget(Columns([self.lifetime, self.trip]))
        self.body.addWidget(self.fan, 1)

    def display(self) -> None:
        lab, options = self.lab, self.lab.options
        self.show_findings(bool(lab.results))
        if not lab.results:
            return
        figures, pace = lab.results.priced(lab.placed), lab.pace
        walk, error = lab.walk(figures), figures.standard_error * float(lab.betting.options.unit)
        walks = [replace(walk, mean=walk.mean + side * error) for side in (0, 1, -1)]
        trips = [replace(each, bankroll=float(options.trip_bankroll)) for each in walks]
        _show_risk(self.lifetime, *(each.lifetime_ruin for each in walks))
        _show_risk(self.trip, *(each.trip_ruin(options.trip_hours * pace) for each in trips))
        behind = (
            f"After {options.hours:,} hours, the chance of being behind is {chance(walk.behind(options.hours * pace))}."
        )
        risk = float(options.risk)
        if walk.mean > 0:
            needed = amount(walk.bankroll_for(risk))
            self.judge(f"{behind} To keep your risk of ruin to {chance(risk)}, you need a bankroll of {needed}.")
        else:
            self.judge(f"✗ Without an edge, no bankroll is enough. {behind}", "bad")
        self._draw(walk, options.hours, pace)

    def _draw(self, walk: Walk, hours: int, pace: int) -> None:
        from trainer.ui.lab.marks import Band, Thread
        from trainer.ui.plots import Line

        times = [hours * step / _STEPS for step in range(_STEPS + 1)]
        fan = {time: [walk.quantile(share, time * pace) for share in _SHARES] for time in times}
        lines: list[Line] = [Band({}, spread={at: (row[k], row[-1 - k]) for at, row in fan.items()}) for k in (0, 1)]
        for seed in range(_PATHS):  # the same luck each time, so that only the edit moves the lines
            path = walk.path(hours * pace, _PATH_STEPS, Random(seed))
            lines.append(Thread({hours * step / _PATH_STEPS: money for step, money in enumerate(path)}, "muted"))
        lines.append(Line({time: row[2] for time, row in fan.items()}))
        marks = times[:: _STEPS // _TICKS]
        said = [
            f"After {at:g} hours, the middle player has {amount(fan[at][2])}, "
            f"and 9 in 10 have between {amount(fan[at][0])} and {amount(fan[at][4])}."
            for at in marks
        ]
        self.fan.draw({at: f"{at:g}" for at in marks}, lines, said, _TICKS)


def _show_risk(tile: Tile, risk: float, low: float, high: float) -> None:
    likely = f"It probably lies between {chance(low)} and {chance(high)}."
    if chance(low) == chance(high):
        likely = "Dealing more rounds would not change it."
    tile.say(chance(risk).capitalize(), likely)
