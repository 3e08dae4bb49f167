"""Settings: the system, the chart, the true count and how strictly to grade."""

from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from trainer.library import charts
from trainer.profile.learned import BACKGROUNDS, KEPT, OTHER
from trainer.ui.charts import notation
from trainer.ui.charts.game_notice import GameNotice
from trainer.ui.context import Context
from trainer.ui.files.buttons import FileButtons
from trainer.ui.files.dialog import ask_to_delete
from trainer.ui.files.kinds import FileKind
from trainer.ui.files.system_form import described, edit_system
from trainer.ui.form import OptionsForm
from trainer.ui.picker import Picker
from trainer.ui.widgets import Panel, button, label

_CHARTS = "Each system remembers its chart. Import, edit and export your own on the Charts page."


class CountingSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.system, self.chart = Picker("Count system"), Picker("Chart")
        self.learned, self.indices = Picker("The strategy that you learned"), button("Tick the indices that I play…")
        self.key_counts, self.game_notice = label(""), GameNotice(context)
        self.tags, self.about, self.warning = label(""), label("", "muted"), label("", "warn")
        self.convention, self.leniency = (
            OptionsForm(context.settings.setup.convention),
            OptionsForm(context.settings.leniency),
        )
        self.edit, self.delete, self.files = button("Edit…"), button("Delete…"), FileButtons(context, FileKind.SYSTEM)
        self.edit.setAccessibleName("Edit the count system")
        self.delete.setAccessibleName("Delete the count system")
        chooser = QWidget()
        row = QHBoxLayout(chooser)
        row.setContentsMargins(0, 0, 0, 0)
        for each in (self.system, self.edit, self.delete):
            row.addWidget(each, each is self.system)
        self.system.setMinimumContentsLength(8)
        self.system.picked.connect(context.systems.choose)
        self.edit.clicked.connect(lambda: edit_system(self, context))
        self.delete.clicked.connect(self._delete)
        self.chart.picked.connect(context.charts.choose)
        self.learned.picked.connect(self._answer)
        self.indices.clicked.connect(context.navigator.indices_wanted)
        self.convention.changed.connect(
            lambda value: context.settings.set_setup(replace(context.settings.setup, convention=value))
        )
        self.leniency.changed.connect(context.settings.set_leniency)
        panels: dict[str, list[QWidget]] = {
            "Count system": [chooser, self.tags, self.key_counts, self.about, self.files],
            "Chart": [self.chart, label(_CHARTS, "muted"), self.game_notice, self.warning, self.indices],
            "True count": [self.convention],
            "Grading": [self.leniency],
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 12, 0, 0)
        grid.setSpacing(12)
        grid.addWidget(self._learned_panel(), 0, 0, 1, 2)
        for place, (title, widgets) in enumerate(panels.items()):
            panel = Panel(title)
            for widget in widgets:
                panel.body.addWidget(widget)
            panel.body.addStretch(1)
            grid.addWidget(panel, 1 + place // 2, place % 2)
            grid.setColumnStretch(place % 2, 1)
        grid.setRowStretch(3, 1)

    def _learned_panel(self) -> Panel:
        panel, row = Panel(), QHBoxLayout()
        heading = label("The strategy that you learned", "heading")
        heading.setWordWrap(False)
        self.learned.setMinimumContentsLength(24)
        row.setSpacing(14)
        row.addWidget(heading)
        row.addWidget(self.learned)
        row.addWidget(label("It sets the system, the chart and the rounding below.", "muted"), 1)
        panel.body.addLayout(row)
        return panel

    def refresh(self) -> None:
        setup = self._context.settings.setup
        self.system.offer(self._context.systems.titles(), setup.system.name)
        self.delete.setVisible(setup.system.name in self._context.systems.own.titles())
        self.tags.setText(setup.system.legend())
        self.about.setText(described(setup.system, setup.rules.decks))
        self.key_counts.setText(notation.key_counts(setup.system, setup.rules.decks))
        self.key_counts.setVisible(bool(self.key_counts.text()))
        titles = {name: each.title for name, each in BACKGROUNDS.items() if name != KEPT}
        self.learned.offer(titles, self._context.learned.in_use)
        self.game_notice.refresh()
        self.chart.offer(self._context.charts.titles(), self._context.charts.in_use)
        self.warning.setText(self._context.settings.strategy().rounding_mismatch() if charts.is_ready(setup) else "")
        self.convention.set_value(setup.convention)

    def _answer(self, name: str) -> None:
        self._context.learned.answer(name)
        if name == OTHER:
            self.system.setFocus()

    def _delete(self) -> None:
        system = self._context.settings.setup.system
        ask_to_delete(self, system.title, lambda: self._context.systems.delete(system.name))
