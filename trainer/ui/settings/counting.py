"""Settings: the system, the chart, the true count and how strictly to grade."""

from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QWidget

from trainer.library import charts
from trainer.profile.profile import Profile
from trainer.ui.files.buttons import FileButtons
from trainer.ui.files.dialog import ask_to_delete
from trainer.ui.files.system_form import described, edit_system
from trainer.ui.form import OptionsForm
from trainer.ui.picker import Picker
from trainer.ui.widgets import Panel, button, label

_CHARTS = "Each system remembers its chart. Import, edit and export your own on the Charts page."


class CountingSettings(QWidget):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self.system, self.chart = Picker("Count system"), Picker("Chart")
        self.tags, self.about, self.warning = label(""), label("", "muted"), label("", "warn")
        self.convention, self.leniency = OptionsForm(profile.setup.convention), OptionsForm(profile.leniency)
        self.edit, self.delete, self.files = button("Edit…"), button("Delete…"), FileButtons(profile, "system")
        self.edit.setAccessibleName("Edit the count system")
        self.delete.setAccessibleName("Delete the count system")
        chooser = QWidget()
        row = QHBoxLayout(chooser)
        row.setContentsMargins(0, 0, 0, 0)
        for each in (self.system, self.edit, self.delete):
            row.addWidget(each, each is self.system)
        self.system.setMinimumContentsLength(8)
        self.system.picked.connect(profile.choose_system)
        self.edit.clicked.connect(lambda: edit_system(self, profile))
        self.delete.clicked.connect(self._delete)
        self.chart.picked.connect(profile.choose_chart)
        self.convention.changed.connect(lambda value: profile.set_setup(replace(profile.setup, convention=value)))
        self.leniency.changed.connect(profile.set_leniency)
        panels: dict[str, list[QWidget]] = {
            "Count system": [chooser, self.tags, self.about, self.files],
            "Chart": [self.chart, label(_CHARTS, "muted"), self.warning],
            "True count": [self.convention],
            "Grading": [self.leniency],
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 12, 0, 0)
        grid.setSpacing(12)
        for place, (title, widgets) in enumerate(panels.items()):
            panel = Panel(title)
            for widget in widgets:
                panel.body.addWidget(widget)
            panel.body.addStretch(1)
            grid.addWidget(panel, *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        grid.setRowStretch(2, 1)

    def refresh(self) -> None:
        setup = self._profile.setup
        self.system.offer(self._profile.system_choices(), setup.system.name)
        self.delete.setVisible(setup.system.name in self._profile.own_systems.titles())
        self.tags.setText(setup.system.legend())
        self.about.setText(described(setup.system, setup.rules.decks))
        self.chart.offer(*self._profile.chart_choices())
        self.warning.setText(self._profile.strategy().rounding_mismatch() if charts.is_ready(setup) else "")
        self.convention.set_value(setup.convention)

    def _delete(self) -> None:
        system = self._profile.setup.system
        ask_to_delete(self, system.title, lambda: self._profile.delete_system(system.name))
