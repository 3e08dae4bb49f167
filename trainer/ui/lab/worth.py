"""What the user's game is worth with the ramp on trial."""

from dataclasses import replace

from trainer.base.money import estimate_text, margin_text
from trainer.base.words import sentences
from trainer.counting.betting import Betting, limits_in_words
from trainer.lab import words
from trainer.lab.bench import Lab
from trainer.library import table_words
from trainer.pricing.price import Priced
from trainer.simulation.proposal import SURE
from trainer.simulation.results import Figures
from trainer.ui.form import OptionsForm
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.by_count import CountTable
from trainer.ui.lab.figures import FigureTiles
from trainer.ui.lab.tab import LabTab
from trainer.ui.lab.tactics import TacticsEditor
from trainer.ui.settings.ramp import RampEditor
from trainer.ui.tile import Tile
from trainer.ui.widgets import label

_INVITATION = (
    "Is this table worth playing?\n\nThe Lab is about to deal millions of rounds with your rules, system and chart. "
    "Then change the table or your bets, and the figures follow."
)


class WorthTab(LabTab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, "Your bets", _INVITATION)
        betting = lab.trial.betting
        self.options, self.editor = OptionsForm(betting.options), RampEditor(betting.ramp)
        self.tactics, self.timing = TacticsEditor(betting.tactics), OptionsForm(lab.trial.timing)
        self.note = label("", "warn")
        for widget in (self.options, self.editor, self.note, self.tactics, label("Time", "heading"), self.timing):
            self.side.body.addWidget(widget)
        self.side.body.addStretch(1)
        for editor in (self.options, self.editor, self.tactics, self.timing):
            editor.changed.connect(self._try_out)
        self.gap, self.basis, self.ruin = label(""), explained("", "help"), explained("")
        self.hourly, self.rounds = Tile("Win an hour"), Tile("Rounds an hour")
        self.bet, self.score = Tile("Average bet"), Tile("SCORE")
        self.counts = CountTable()
        self.counts.card.clicked.connect(self._show_card)
        self.body.addWidget(self.ruin)
        self.body.addWidget(self.gap)
        self.body.addWidget(FigureTiles([self.hourly, self.rounds, self.bet, self.score]))
        self.body.addWidget(self.counts, 1)
        self.body.addWidget(self.basis)

    def show_controls(self) -> None:
        super().show_controls()
        trial = self.lab.trial
        betting, rules = trial.betting, trial.setup.rules
        for form, value in ((self.options, betting.options), (self.timing, trial.timing)):
            if form.value != value:
                form.set_value(value)
        self.options.controls["ace_side_count"].setVisible(bool(trial.setup.system.ace_adjustment))
        self.timing.set_surroundings(rules=rules)
        if self.editor.ramp != betting.ramp:
            self.editor.set_ramp(betting.ramp)
        self.editor.set_unit(betting.options.unit, rules.boxes)
        if self.tactics.tactics != betting.tactics:
            self.tactics.set_tactics(betting.tactics)
        limits = f"These bets are kept within the table's limits, {limits_in_words(rules)}."
        is_crowded = any(hands > betting.hands(rules, count) for count, hands in betting.ramp.hands)
        crowded = "The table has no room for all your hands."
        self.note.setText(sentences(limits if trial.placed != betting.ramp else "", crowded if is_crowded else ""))
        self.note.setVisible(bool(self.note.text()))

    def display(self, trial: Priced) -> None:
        self.show_findings(True)
        self.judge(*words.worth(trial))
        self.ruin.setText(words.ruin(trial.walk(float(self.lab.options.bankroll))))
        self._show_gap(trial)
        self.basis.setText(words.basis(trial))
        count, swing = table_words.counting(trial.table), estimate_text(trial.swing)
        detail = f"This is {count}. An hour's standard deviation is {swing}."
        self.hourly.say(estimate_text(trial.win.mean, signed=True), detail, margin_text(trial.win.error))
        self._show_play(trial)
        self._show_quality(trial.figures)
        self.counts.display(trial)

    def _show_gap(self, trial: Priced) -> None:
        lab, own = self.lab, self.lab.settings.table
        self.gap.setVisible(lab.on_trial and not own.deals_to_nobody)
        if not self.gap.isHidden():
            priced = lab.priced(own)
            waiting = "The comparison with what you train is on its way."
            self.gap.setText(words.against_own(trial.beats(priced)) if priced else waiting)

    def _show_play(self, trial: Priced) -> None:
        figures, hour = trial.figures, trial.hour
        percent = 100 / figures.average_bet
        edge = words.percent_give_or_take(figures.mean * percent, figures.standard_error * percent)
        detail = f"This is for a round that you play. You make {edge} of what you bet."
        self.bet.say(estimate_text(figures.average_played_bet * hour.unit), detail)
        share = "them all" if figures.played_share == 1 else f"{words.chance(figures.played_share)} of them"
        moves = f"You change tables {words.moves(hour)} times an hour." if hour.moves else "You never change tables."
        pace = trial.table.timing.rounds_per_hour
        typed = f"You set the table to {pace:g}." if pace else ""
        self.rounds.say(f"{hour.rounds:.0f}", sentences(typed, f"You play {share}.", moves))

    def _show_quality(self, figures: Figures) -> None:
        if figures.n0 is None:
            self.score.say("0", "Only a winning game has a SCORE.")
            return
        error, detail = words.score_error(figures), "It weighs the win against the risk."
        if figures.mean > SURE * figures.standard_error:
            rounds, margin = words.rounded_alike(figures.n0, figures.n0 * error / figures.score)
            detail += f" N0 is {rounds} ± {margin} rounds."
        self.score.say(f"{figures.score:.1f}", detail, f"{max(error, 0.1):.1f}")

    def _try_out(self) -> None:
        betting = Betting(self.editor.ramp, self.options.value, self.tactics.tactics)
        self.lab.trial = replace(self.lab.trial, betting=betting, timing=self.timing.value)
        self.edited.emit()

    def _show_card(self) -> None:
        from trainer.ui.lab.pocket_card.dialog import PocketCardDialog

        trial, tables = self.lab.trial, self.lab.tables
        PocketCardDialog(self, replace(trial, name=trial.name or ("" if self.lab.preset else tables.in_use))).open()
