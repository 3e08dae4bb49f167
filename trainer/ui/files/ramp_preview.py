"""A bet ramp as it was read."""

from PySide6.QtWidgets import QCheckBox, QGridLayout, QVBoxLayout, QWidget

from trainer.base.money import money_text
from trainer.base.numbers import shown, signed
from trainer.base.options import with_values
from trainer.counting.plan import Tactics
from trainer.formats.ramps.reading import RampReading
from trainer.library.setup import Setup
from trainer.ui.context import Context
from trainer.ui.widgets import Panel, label, scrolling


def _about_tactics(read: Tactics | None, now: Tactics) -> list[str]:
    if read is None:
        return [] if now == Tactics() else ["The file has only a ramp, so the rest of your plan stays as it is."]
    return [read.in_words]


def _about_the_top(setup: Setup) -> list[str]:
    """A ramp written for blackjack would raise far too late."""
    if not setup.rules.deck.missing:
        return []
    top = f"a fresh shoe is at a {setup.system.count_name} of {signed(setup.opening_level)}"
    return [f"These counts are read as those of {setup.rules.differences.title}, where {top}."]


class RampPreview(QWidget):
    def __init__(self, context: Context, reading: RampReading) -> None:
        super().__init__()
        ramp, unit = reading.ramp, reading.unit
        self._context, self._ramp, self._unit = context, ramp, unit
        self._tactics = reading.tactics
        notes = [*reading.notes, *reading.cautions, *_about_tactics(reading.tactics, context.settings.betting.tactics)]
        system, now = context.settings.setup.system, context.settings.betting
        notes += _about_the_top(context.settings.setup)
        self.use_unit = QCheckBox(f"Make {money_text(unit or 0)} my betting unit (now {money_text(now.options.unit)})")
        self.use_unit.setChecked(unit is not None)
        rows = [(f"{'True' if system.divisor else 'Running'} count", "Units", "Bet", "Hands", "Your current units")]
        for place, (count, units) in enumerate(ramp.steps):
            level = f"from {signed(count)}" if place else f"{signed(count)}, and below"
            bet = money_text(units * (unit or now.options.unit)) if units else "sit out"
            hands = str(ramp.hands_at(count) or context.settings.setup.rules.boxes) if units else ""
            rows.append((level, shown(units), bet, hands, shown(now.ramp.units(count))))
        grid, panel = QGridLayout(), Panel()
        for row, texts in enumerate(rows):
            for place, text in enumerate(texts):
                grid.addWidget(label(text, "" if row and place < 4 else "muted"), row, place)
        panel.body.addLayout(grid)
        panel.body.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(scrolling(panel), 1)
        column.addWidget(label("\n".join([*notes, f"Saving this replaces your ramp for {system.title}."]), "muted"))
        column.addWidget(self.use_unit)
        self.use_unit.setVisible(unit not in (None, now.options.unit))

    def save(self) -> str:
        if self._unit and self.use_unit.isChecked():
            self._context.settings.set_bet_options(
                with_values(self._context.settings.betting.options, {"unit": self._unit})
            )
        self._context.settings.set_ramp(self._ramp)
        if self._tactics:
            self._context.settings.set_tactics(self._tactics)
        return f"Your ramp for {self._context.settings.setup.system.title} is saved."
