"""Says when one of the user's own charts was made for another game, and offers the way out."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.base.words import sentences
from trainer.counting.chart import Chart
from trainer.library.charts import stand_in_for
from trainer.library.own_game import game_mismatch
from trainer.ui.context import Context
from trainer.ui.widgets import button, label, set_role


class GameNotice(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.text = label("")
        self.leave, self.keep = button("Use a built-in chart"), button("Use it in this game")
        self.leave.clicked.connect(lambda: context.charts.choose(stand_in_for(context.settings.setup)))
        self.keep.clicked.connect(lambda: context.charts.move_to_this_game())
        buttons = QHBoxLayout()
        buttons.addWidget(self.leave)
        buttons.addWidget(self.keep)
        buttons.addStretch()
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.text)
        column.addLayout(buttons)

    def refresh(self) -> None:
        setup = self._context.settings.setup
        warning = game_mismatch(setup.chart, setup.rules) if isinstance(setup.chart, Chart) else ""
        notes = [
            f"{game_mismatch(chart, setup.rules)} It is set aside until you return to that game."
            for chart in self._context.charts.set_aside()
        ]
        self.text.setText(warning or sentences(*notes))
        set_role(self.text, "warn" if warning else "muted")
        self.leave.setVisible(bool(warning))
        self.keep.setVisible(bool(warning))
        self.setVisible(bool(warning or notes))
