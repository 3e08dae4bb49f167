"""A bet ramp as it was read."""

from fractions import Fraction

from PySide6.QtWidgets import QCheckBox, QGridLayout, QVBoxLayout, QWidget

from trainer.base.numbers import plain, shown, signed
from trainer.base.options import with_values
from trainer.counting.ramp import Ramp
from trainer.ui.context import Context
from trainer.ui.widgets import Panel, label, scrolling


class RampPreview(QWidget):
    def __init__(self, context: Context, ramp: Ramp, unit: Fraction | None, notes: list[str]) -> None:
        super().__init__()
        self._context, self._ramp, self._unit = context, ramp, unit
        system, now = context.settings.setup.system, context.settings.betting
        self.use_unit = QCheckBox(f"Make {shown(unit or 0)} my betting unit (now {shown(now.options.unit)})")
        self.use_unit.setChecked(unit is not None)
        rows = [(f"{'True' if system.divisor else 'Running'} count", "Units", "Bet", "Your current units")]
        for place, (count, units) in enumerate(ramp.steps):
            level = f"from {signed(count)}" if place else f"{signed(count)}, and below"
            bet = shown(units * (unit or now.options.unit)) if units else "sit out"
            rows.append((level, shown(units), bet, shown(now.ramp.units(count))))
        grid, panel = QGridLayout(), Panel()
        for row, texts in enumerate(rows):
            for place, text in enumerate(texts):
                grid.addWidget(label(text, "" if row and place < 3 else "muted"), row, place)
        panel.body.addLayout(grid)
        panel.body.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(scrolling(panel), 1)
        column.addWidget(label("\n".join([*notes, f"Saving this replaces your ramp for {system.title}."]), "muted"))
        column.addWidget(self.use_unit)
        self.use_unit.setVisible(unit is not None)

    def save(self) -> str:
        if self._unit and self.use_unit.isChecked():
            self._context.settings.set_bet_options(
                with_values(self._context.settings.betting.options, {"unit": plain(self._unit)})
            )
        self._context.settings.set_ramp(self._ramp)
        return f"Your ramp for {self._context.settings.setup.system.title} is saved."
