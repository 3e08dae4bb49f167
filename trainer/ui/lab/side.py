"""Beside every tab of the Lab: each part of the trial in a line, which opens to its controls."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtWidgets import QGridLayout, QSlider, QSpinBox, QVBoxLayout, QWidget

from trainer.base.money import money_text
from trainer.counting.betting import Betting
from trainer.game.penetration import DEPTH, PENETRATION
from trainer.game.rules import SEATS, Rules
from trainer.lab import in_force, words
from trainer.lab.bench import Lab
from trainer.library import table_words
from trainer.library.setup import Setup
from trainer.profile.bankroll import EXAMPLE
from trainer.ui.bankroll import BankrollField
from trainer.ui.fold import Fold
from trainer.ui.form import OptionsForm
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.tactics import TacticsEditor
from trainer.ui.settings.ramp import RampEditor
from trainer.ui.settings.sheet import RulesForm
from trainer.ui.settings.side_bets.editor import SideBetsEditor
from trainer.ui.widgets import Panel, button, label, scrolling, set_role, tab_after

_WIDTH = 35  # in digits of the text


def side_panel(name: str, *widgets: QWidget) -> Panel:
    panel = Panel()
    panel.setAccessibleName(name)
    panel.body.setContentsMargins(5, 5, 5, 5)
    panel.body.setSpacing(0)
    for widget in widgets:
        panel.body.addWidget(widget)
    return panel


class ShoeAndSeats(QWidget):
    changed = Signal(object)  # the rule's new value, by its key

    def __init__(self) -> None:
        super().__init__()
        self.penetration, self.dealt = QSlider(Qt.Orientation.Horizontal), label("", "help")
        self.decks, self.players = QSpinBox(), QSpinBox()
        self.penetration.setAccessibleName("Penetration")
        self.penetration.setRange(int(100 * DEPTH.low), int(100 * DEPTH.high))
        self.penetration.setPageStep(5)
        self.penetration.valueChanged.connect(lambda percent: self._change(PENETRATION, Fraction(percent, 100)))
        grid = QGridLayout(self)
        grid.setContentsMargins(4, 0, 4, 0)
        grid.addWidget(explained("Penetration"), 0, 0)
        grid.addWidget(self.penetration, 0, 1)
        grid.addWidget(self.dealt, 1, 1)
        grid.setColumnStretch(1, 1)
        for row, (box, key, most) in enumerate([(self.decks, "decks", 8), (self.players, "players", SEATS)], 2):
            box.setRange(1, most)
            box.setAccessibleName(key.capitalize())
            box.setKeyboardTracking(False)
            box.valueChanged.connect(partial(self._change, key))
            grid.addWidget(label(key.capitalize()), row, 0)
            grid.addWidget(box, row, 1)

    def show_rules(self, rules: Rules) -> None:
        for control, value in (
            (self.penetration, round(100 * rules.penetration)),
            (self.decks, rules.decks),
            (self.players, rules.players),
        ):
            with QSignalBlocker(control):
                control.setValue(value)
        self.penetration.setEnabled(not rules.continuous)
        self.dealt.setText(words.depth(rules))

    def _change(self, key: str, value: object) -> None:
        self.changed.emit({key: value})


class TrialSide(QWidget):
    edited = Signal()
    rules_wanted = Signal(object)  # makes the rules to try, and may refuse to

    def __init__(self, lab: Lab) -> None:
        super().__init__()
        self.lab, betting = lab, lab.trial.betting
        self.table, self.money = ShoeAndSeats(), BankrollField()
        self.about_money, self.keep_money = label("", "help"), button("Make this my bankroll")
        self.keep_money.setToolTip("The Journal then adds your results to it.")
        self.rules: RulesForm | None = None
        self.options, self.ramp = OptionsForm(betting.options), RampEditor(betting.ramp)
        self.tactics, self.timing = TacticsEditor(betting.tactics), OptionsForm(lab.trial.timing)
        self.bent = label("", "note")
        self.table_fold, self.rules_fold = Fold("Table", self.table), Fold("Rules")
        self.bets_fold, self.tactics_fold = (
            Fold("Bets", self.options, self.ramp, self.bent),
            Fold("Tactics", self.tactics),
        )
        self.side_bets = SideBetsEditor(lab.settings.own)
        self.sides_fold = Fold("Side bets", self.side_bets)
        self.time_fold, self.money_fold = (
            Fold("Time", self.timing),
            Fold("Bankroll", self.money, self.about_money, self.keep_money),
        )
        self.card = button("Pocket card…")
        self.card.setToolTip("Your bets, counts and indices, for a wallet or a phone.")
        self._lay_out()
        self.table.changed.connect(self._try_values)
        self.rules_fold.opening.connect(self._build_rules, Qt.ConnectionType.SingleShotConnection)
        for editor in (self.options, self.ramp, self.tactics, self.timing):
            editor.changed.connect(self._try_plan)
        self.side_bets.changed.connect(self._try_side_bets)
        self.money.typed.connect(self._try_bankroll)
        self.keep_money.clicked.connect(self._keep_bankroll)
        self.card.clicked.connect(self._show_card)

    def _lay_out(self) -> None:
        game, plan = (self.table_fold, self.rules_fold), (self.bets_fold, self.tactics_fold, self.sides_fold)
        folds = *game, *plan, self.time_fold, self.money_fold
        panel, self._sheet = side_panel("The trial", *folds), QWidget()
        self._column = QVBoxLayout(self._sheet)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.setSpacing(8)
        self._column.addWidget(panel)
        self._column.addWidget(self.card)
        self._column.addStretch(1)
        self._area, outer = scrolling(self._sheet), QVBoxLayout(self)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(self._area)
        self._sheet.installEventFilter(self)

    def hold(self, controls: QWidget) -> None:
        """A tab's own controls stand above the trial's."""
        self._column.insertWidget(0, controls)

    def scroll_to_top(self) -> None:
        self._area.verticalScrollBar().setValue(0)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # a control has come or gone
            self.updateGeometry()
        return False

    def sizeHint(self) -> QSize:
        """It grows with the text, but leaves most of a small window to the findings."""
        comfortable = min(_WIDTH * self.fontMetrics().horizontalAdvance("0"), self.window().width() // 3)
        return self.minimumSizeHint().expandedTo(QSize(comfortable, 0))

    def minimumSizeHint(self) -> QSize:
        return QSize(self._sheet.minimumSizeHint().width() + self._area.verticalScrollBar().sizeHint().width(), 0)

    def show_trial(self) -> None:
        trial = self.lab.trial
        betting, rules = trial.betting, trial.setup.rules
        self.table.show_rules(rules)
        for form, value in ((self.rules, rules), (self.options, betting.options), (self.timing, trial.timing)):
            if form and form.value != value:
                form.set_value(value)
        self.options.show_option("ace_side_count", bool(trial.setup.system.ace_adjustment))
        self.timing.set_surroundings(rules=rules)
        if self.ramp.ramp != betting.ramp:
            self.ramp.set_ramp(betting.ramp)
        self.ramp.set_unit(betting.options.unit, rules.boxes)
        if self.tactics.tactics != betting.tactics:
            self.tactics.set_tactics(betting.tactics)
        self.table_fold.say(table_words.shoe(rules))
        self.rules_fold.say(in_force.rules(rules, self.lab.settings.setup.rules))
        self.bets_fold.say(in_force.bets(trial))
        self.bent.setText(in_force.bent_bets(trial))
        self.bent.setVisible(bool(self.bent.text()))
        set_role(self.bets_fold.head.summary, "note" if self.bent.text() else "help")
        self.tactics_fold.say(in_force.tactics(trial))
        self.side_bets.show_table(trial, self.lab.settings.purse(self.lab.tried_bankroll))
        self.sides_fold.say(table_words.side_bets(trial.setup))
        self.time_fold.say(in_force.time(trial))
        self.show_wins()
        self._show_money()

    def show_wins(self) -> None:
        priced = self.lab.priced(self.lab.trial) if self.side_bets.boxes else None
        self.side_bets.show_wins(words.side_wins(priced) if priced and not priced.table.deals_to_nobody else {})

    def _show_money(self) -> None:
        lab, real = self.lab, self.lab.settings.bankroll
        amount = None if lab.has_example_bankroll or not real.is_known else lab.bankroll
        self.money.show_amount(amount, f"e.g. {money_text(EXAMPLE)}")
        self.about_money.setText(in_force.bankroll(lab))
        self.money_fold.say(self.about_money.text())
        self.keep_money.setVisible(real.is_known and real.amount is None and lab.tried_bankroll is not None)

    def _try_bankroll(self, amount: Fraction | None) -> None:
        self.lab.try_bankroll(amount)
        self.edited.emit()

    def _keep_bankroll(self) -> None:
        self.money_fold.head.setFocus()  # before the button that has it goes
        self.lab.keep_bankroll()
        self.edited.emit()

    def _build_rules(self) -> None:
        self.rules = RulesForm(self.lab.trial.setup.rules, skip=in_force.TABLE_KEYS, is_narrow=True)
        self.rules.changed.connect(lambda rules: self.rules_wanted.emit(lambda: rules))
        self.rules_fold.body.addWidget(self.rules)
        tab_after(self.rules_fold.head, self.rules)

    def _try_values(self, values: Mapping[str, object]) -> None:
        self.rules_wanted.emit(partial(self.lab.trial.setup.rules.with_values, values))

    def _try_side_bets(self, setup: Setup) -> None:
        self.lab.try_sides(setup.sides)
        self.rules_wanted.emit(lambda: setup.rules)

    def _try_plan(self) -> None:
        betting = Betting(self.ramp.ramp, self.options.value, self.tactics.tactics)
        self.lab.trial = replace(self.lab.trial, betting=betting, timing=self.timing.value)
        self.edited.emit()

    def _show_card(self) -> None:
        from trainer.ui.lab.pocket_card.dialog import PocketCardDialog

        trial, tables = self.lab.trial, self.lab.tables
        PocketCardDialog(self, replace(trial, name=trial.name or ("" if self.lab.preset else tables.in_use))).open()
