"""What the user's game is worth with the ramp on trial."""

import math

from trainer.base.numbers import shown, signed
from trainer.counting.plan import Tactics
from trainer.lab import words as words
from trainer.lab.bench import Lab
from trainer.simulation.proposal import SURE, usual_counts
from trainer.simulation.results import Figures, Results
from trainer.ui.columns import Columns
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.parts import LabTab, PlotPanel, Tile, form_for
from trainer.ui.settings.ramp import RampEditor
from trainer.ui.settings.tactics import TacticsEditor
from trainer.ui.widgets import button, label

_INVITATION = (
    "Is this table worth playing?\n\nPress Run to deal millions of rounds with your rules, system and chart. "
    "Then edit the ramp, and see at once what it wins."
)


class WorthTab(LabTab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, "Your bets", _INVITATION)
        self.unit, self.editor = form_for(lab.betting.options, "unit"), RampEditor(lab.betting.ramp)
        self.adopt, self.revert, self.note = button("Train this plan"), button("Go back to my plan"), label("", "warn")
        self.tactics = TacticsEditor(lab.betting.tactics)
        self.add_options("rounds_per_hour")
        for widget in (self.unit, self.editor, self.note, self.tactics):
            self.side.body.addWidget(widget)
        self.side.body.addWidget(self.adopt)
        self.side.body.addWidget(explained("This makes it your betting plan, at the table and in the drills.", "help"))
        self.side.body.addWidget(self.revert)
        self.side.body.addStretch(1)
        self.unit.changed.connect(self._try_out)
        self.editor.changed.connect(self._try_out)
        self.tactics.changed.connect(self._try_tactics)
        self.adopt.clicked.connect(lab.adopt)
        self.revert.clicked.connect(lab.revert)
        for each in (self.adopt, self.revert):
            each.clicked.connect(self.edited)
        self.hourly = Tile("Win an hour", "This is your average over many hours.")
        self.hundred = Tile("Win in 100 rounds", "This includes the rounds that you sit out.")
        self.score = Tile(
            "SCORE",
            "Use it to compare games. It is what 100 rounds win with a bankroll of 10,000 and a risk of ruin of 13.5%.",
        )
        self.n0 = Tile("N0", "After this many rounds, your expected win is as large as a usual swing of luck.")
        self.advantage, self.frequency = PlotPanel("", "%"), PlotPanel("", "%")
        self.body.addWidget(Columns([self.hourly, self.hundred]))
        self.body.addWidget(Columns([self.score, self.n0]))
        self.body.addWidget(Columns([self.advantage, self.frequency]), 1)

    def show_controls(self) -> None:
        super().show_controls()
        betting = self.lab.betting
        if self.unit.value != betting.options:
            self.unit.set_value(betting.options)
        if self.editor.ramp != betting.ramp:
            self.editor.set_ramp(betting.ramp)
        self.editor.set_unit(betting.options.unit, self.lab.setup.rules.boxes)
        if self.tactics.tactics != betting.tactics:
            self.tactics.set_tactics(betting.tactics)
        for each in (self.adopt, self.revert):
            each.setEnabled(betting != self.lab.settings.betting)
        rules = self.lab.setup.rules
        self.note.setText(
            f"These bets are kept within the table's limits, {shown(rules.table_min)} to {shown(rules.table_max)}."
        )
        self.note.setVisible(self.lab.placed != betting.ramp)

    def display(self) -> None:
        lab = self.lab
        self.show_findings(bool(lab.results))
        if not lab.results:
            return
        figures, pace = lab.results.priced(lab.placed), lab.pace
        self.judge(*words.worth(figures, pace))
        self._show_win(self.hourly, figures, pace)
        self._show_win(self.hundred, figures, 100)
        if figures.n0 is None:
            self.score.say("0", "Only a winning game has a SCORE.")
            self.n0.say("Never", "Without an edge, time is not on your side.")
        else:
            error, bet = words.score_error(figures), figures.average_played_bet * float(lab.betting.options.unit)
            self.score.say(f"{figures.score:.1f}", f"Your average bet is {words.amount(bet)}.", error=f"{error:.1f}")
            self.n0.say(
                f"{figures.n0:,.0f}", f"It could be {figures.n0 * error / figures.score:,.0f} rounds more or fewer."
            )
        self._draw(lab.results)

    def _show_win(self, tile: Tile, figures: Figures, rounds: int) -> None:
        unit, swing = float(self.lab.betting.options.unit), figures.deviation * math.sqrt(rounds)
        win, error = figures.mean * rounds, figures.standard_error * rounds
        deviation = f"The standard deviation is {words.amount(swing * unit)}, or {swing:.1f} units."
        detail = f"In units, it is {words.give_or_take(win, error)}. {deviation}"
        tile.say(words.amount(win * unit, "+"), detail, error=words.amount(error * unit))

    def _draw(self, results: Results) -> None:
        from trainer.ui.lab.marks import Bars, Thread, Whiskers

        counts, name, rounds = usual_counts(results), words.count_name(self.lab.setup), results.rounds
        rows = results.by_count
        ticks: dict[float, str] = {count: signed(count) for count in counts}
        edges: dict[float, float] = {count: results.advantage(count) for count in counts}
        shares: dict[float, float] = {count: 100 * rows[count].rounds / rounds for count in counts}
        errors = {at: 100 * math.sqrt(rows[at].variance / rows[at].rounds) / results.hands_at(at) for at in counts}
        spread: dict[float, tuple[float, float]] = {
            at: (edges[at] - SURE * errors[at], edges[at] + SURE * errors[at]) for at in counts
        }
        start = next((place for place, count in enumerate(counts) if edges[count] > 0), 0)
        self.advantage.title.setText(f"Your edge by {name}")
        self.frequency.title.setText(f"Rounds by {name}")
        said = [f"At {signed(at)}: {words.give_or_take(edges[at], errors[at])}%" for at in counts]
        zero = Thread(dict.fromkeys(ticks, 0), "text")
        self.advantage.draw(ticks, [zero, Whiskers(edges, spread=spread)], said, start)
        bars = [
            Bars(part, "accent" if ahead else "muted")
            for ahead in (False, True)
            if (part := {at: share for at, share in shares.items() if (edges[at] > 0) == ahead})
        ]
        self.frequency.draw(ticks, bars, [f"At {signed(at)}: {shares[at]:.1f}% of rounds" for at in counts], start)

    def _try_tactics(self, tactics: Tactics) -> None:
        self.lab.try_tactics(tactics)
        self.edited.emit()

    def _try_out(self) -> None:
        self.lab.try_out(self.editor.ramp, self.unit.value.unit)
        self.edited.emit()
