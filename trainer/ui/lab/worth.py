"""What the user's game is worth with the ramp on trial."""

from dataclasses import replace

from trainer.base.money import estimate_text, margin_text
from trainer.base.numbers import signed
from trainer.counting.betting import limits_in_words
from trainer.counting.plan import Tactics
from trainer.lab import words
from trainer.lab.bench import Lab
from trainer.pricing.hour import usual_pace
from trainer.pricing.price import Priced
from trainer.simulation.proposal import SURE, usual_counts
from trainer.simulation.results import Figures, Results
from trainer.ui.columns import Columns
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.figures import FigureTiles
from trainer.ui.lab.plot_panel import PlotPanel
from trainer.ui.lab.tab import LabTab, form_for
from trainer.ui.settings.ramp import RampEditor
from trainer.ui.settings.tactics import TacticsEditor
from trainer.ui.tile import Tile
from trainer.ui.widgets import button, label

_INVITATION = (
    "Is this table worth playing?\n\nThe Lab is about to deal millions of rounds with your rules, system and chart. "
    "Then change the table or your bets, and the figures follow."
)


class WorthTab(LabTab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, "Your bets", _INVITATION)
        self.unit, self.editor = form_for(lab.trial.betting.options, "unit"), RampEditor(lab.trial.betting.ramp)
        self.tactics, self.note = TacticsEditor(lab.trial.betting.tactics), label("", "warn")
        self.usual_pace = button("Go by the players")
        for widget in (self.unit, self.editor, self.note, self.tactics):
            self.side.body.addWidget(widget)
        self.pace = self.add_options("rounds_per_hour")
        self.side.body.addWidget(self.usual_pace)
        self.side.body.addStretch(1)
        self.unit.changed.connect(self._try_out)
        self.editor.changed.connect(self._try_out)
        self.tactics.changed.connect(self._try_tactics)
        self.usual_pace.clicked.connect(lambda: self._set_options(replace(lab.options, rounds_per_hour=0)))
        self.gap, self.basis = label(""), label("", "help")
        self.ruin, self.leaving = explained(""), label(words.FREE_LEAVING, "note")
        self.hourly, self.hundred = Tile("Win an hour"), Tile("Win in 100 rounds")
        self.bet, self.hands = Tile("Average bet"), Tile("Hands an hour")
        self.score, self.n0 = Tile("SCORE"), Tile("N0")
        self.advantage, self.frequency = PlotPanel("", "%"), PlotPanel("", "%")
        self.body.addWidget(self.ruin)
        self.body.addWidget(self.gap)
        self.body.addWidget(FigureTiles([self.hourly, self.bet, self.hands, self.hundred, self.score, self.n0], 3))
        self.body.addWidget(self.leaving)
        self.body.addWidget(Columns([self.advantage, self.frequency]), 1)
        self.body.addWidget(self.basis)

    def show_controls(self) -> None:
        super().show_controls()
        betting = self.lab.trial.betting
        if self.unit.value != betting.options:
            self.unit.set_value(betting.options)
        if self.editor.ramp != betting.ramp:
            self.editor.set_ramp(betting.ramp)
        self.editor.set_unit(betting.options.unit, self.lab.trial.setup.rules.boxes)
        if self.tactics.tactics != betting.tactics:
            self.tactics.set_tactics(betting.tactics)
        self.usual_pace.setVisible(bool(self.lab.options.rounds_per_hour))
        limits = limits_in_words(self.lab.trial.setup.rules)
        self.note.setText(f"These bets are kept within the table's limits, {limits}.")
        self.note.setVisible(self.lab.trial.placed != betting.ramp)

    def display(self, trial: Priced) -> None:
        lab, table = self.lab, trial.table
        self.show_findings(True)
        self.judge(*words.worth(trial.figures, trial.hour.rounds))
        self.ruin.setText(words.ruin(trial.walk(float(lab.options.bankroll))))
        self.leaving.setVisible(table.betting.tactics.leave_below is not None and not table.setup.rules.continuous)
        if not lab.on_trial:
            self.gap.setText("Change the table or the bets, and see here what you would gain.")
        elif own := lab.priced(lab.settings.table):
            self.gap.setText(words.against_own(trial.beats(own)))
        else:
            self.gap.setText("The comparison with what you train is on its way.")
        self.basis.setText(words.basis(table.setup, trial.figures.rounds))
        self._show_wins(trial)
        self._show_play(trial)
        self._show_quality(trial.figures)
        self._draw(trial.results)

    def _show_wins(self, trial: Priced) -> None:
        figures, unit = trial.figures, trial.hour.unit
        detail = f"Luck moves a single hour by about {estimate_text(trial.swing)}, its standard deviation."
        self.hourly.say(estimate_text(trial.win.mean, signed=True), detail, margin_text(trial.win.error))
        win, error = 100 * figures.mean, 100 * figures.standard_error
        in_units = f"{win:+.3f} ± {error:.3f}".replace("-", "−")
        detail = f"That is {in_units} units, with a standard deviation of {10 * figures.deviation:.1f}."
        self.hundred.say(estimate_text(win * unit, signed=True), detail, margin_text(error * unit))

    def _show_play(self, trial: Priced) -> None:
        figures = trial.figures
        detail = "You never bet at this table."
        if figures.average_bet:
            percent = 100 / figures.average_bet
            edge = words.percent_give_or_take(figures.mean * percent, figures.standard_error * percent)
            detail = f"This is for a round that you play. You make {edge} of what you bet."
        self.bet.say(estimate_text(figures.average_played_bet * trial.hour.unit), detail)
        share = "them all" if figures.played_share == 1 else f"{words.chance(figures.played_share)} of them"
        if figures.played_share and trial.hands > trial.hour.rounds * figures.played_share + 0.5:
            share += ", with extra hands"
        source = words.pace_source(trial.hour.rounds, usual_pace(trial.table))
        self.hands.say(f"{trial.hands:,.0f}", f"{source} You play {share}.")

    def _show_quality(self, figures: Figures) -> None:
        if figures.n0 is None:
            self.score.say("0", "Only a winning game has a SCORE.")
            self.n0.say("Never", "Without an edge, time is not on your side.")
            return
        error = words.score_error(figures)
        self.score.say(
            f"{figures.score:.1f}", "It weighs the win against the risk. Higher is better.", f"{max(error, 0.1):.1f}"
        )
        if figures.mean <= SURE * figures.standard_error:
            self.n0.say("Unsure", "The edge is too small to tell when it would outweigh luck.")
        else:
            rounds, margin = words.rounded_alike(figures.n0, figures.n0 * error / figures.score)
            self.n0.say(
                rounds, f"Your win matches a usual swing of luck after this many rounds, give or take {margin}."
            )

    def _draw(self, results: Results) -> None:
        from trainer.ui.lab.marks import Bars, Thread, Whiskers

        counts, name, rounds = usual_counts(results), self.lab.trial.setup.system.count_name, results.rounds
        rows = results.by_count
        ticks: dict[float, str] = {count: signed(count) for count in counts}
        edges: dict[float, float] = {count: results.advantage(count) for count in counts}
        shares: dict[float, float] = {count: 100 * rows[count].rounds / rounds for count in counts}
        errors = {at: results.advantage_error(at) for at in counts}
        spread: dict[float, tuple[float, float]] = {
            at: (edges[at] - SURE * errors[at], edges[at] + SURE * errors[at]) for at in counts
        }
        start = next((place for place, count in enumerate(counts) if edges[count] > 0), 0)
        self.advantage.title.setText(f"Your edge by {name}")
        self.frequency.title.setText(f"Rounds by {name}")
        said = [f"At {signed(at)}: {words.percent_give_or_take(edges[at], errors[at])}" for at in counts]
        zero = Thread(dict.fromkeys(ticks, 0), "text")
        self.advantage.draw(ticks, [zero, Whiskers(edges, spread=spread)], said, start)
        bars = [
            Bars(part, "accent" if ahead else "muted")
            for ahead in (False, True)
            if (part := {at: share for at, share in shares.items() if (edges[at] > 0) == ahead})
        ]
        self.frequency.draw(ticks, bars, [f"At {signed(at)}: {shares[at]:.1f}% of rounds" for at in counts], start)

    def _try_tactics(self, tactics: Tactics) -> None:
        self.lab.trial = self.lab.trial.with_tactics(**vars(tactics))
        self.edited.emit()

    def _try_out(self) -> None:
        self.lab.trial = self.lab.trial.with_ramp(self.editor.ramp, self.unit.value.unit)
        self.edited.emit()
