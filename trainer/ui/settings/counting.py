"""Settings: the system, the chart, the true count and how strictly to grade."""

from dataclasses import replace

from PySide6.QtWidgets import QHBoxLayout, QWidget

from trainer.base.words import sentences
from trainer.library import charts
from trainer.practice import notation
from trainer.profile.learned import BACKGROUNDS, KEPT, OTHER
from trainer.profile.tables import SavedTables
from trainer.ui.charts.game_notice import GameNotice
from trainer.ui.columns import Columns, stacked
from trainer.ui.context import Context
from trainer.ui.files.buttons import FileButtons
from trainer.ui.files.dialog import about_tables, ask_to_delete
from trainer.ui.files.offered import FileKind
from trainer.ui.files.system_form import described, edit_system
from trainer.ui.form import OptionsForm
from trainer.ui.glossary.terms import explained
from trainer.ui.help_mark import HelpMark, helped
from trainer.ui.picker import Picker
from trainer.ui.settings.sheet import from_the_left, lay_out, panel_of
from trainer.ui.widgets import button, label

_LEARNED = "If you learned from a book or a course, choose it here. It sets your count system, chart and rounding."
_CHARTS = (
    "Your plays are graded by this chart, and each count system remembers its own. "
    "To import, edit or export a chart, go to the Charts page."
)


class CountingSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.system, self.chart = Picker("Count system"), Picker("Chart")
        self.learned, self.indices = Picker("The strategy that you learned"), button("Choose my indices…")
        self.key_counts, self.game_notice = explained(""), GameNotice(context)
        self.tags, self.about, self.warning = label(""), HelpMark("Count system"), explained("", "warn")
        self.stand_in = label("", "muted")
        self.about.serve(self.system)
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
        for each in (self.system, self.edit, self.delete, self.about):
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
        learned = panel_of(
            "The strategy that you learned",
            helped(self.learned, "The strategy that you learned", _LEARNED),
            self.stand_in,
        )
        system = panel_of("Count system", chooser, self.tags, self.key_counts, self.files)
        charts_row = helped(self.chart, "Chart", _CHARTS)
        chart = panel_of("Chart", charts_row, self.game_notice, self.warning, from_the_left(self.indices))
        true_count = panel_of("True count", self.convention)
        grading = panel_of("Grading", self.leniency)
        lay_out(self, Columns([stacked(learned, system, chart), stacked(true_count, grading)]))

    def refresh(self) -> None:
        setup = self._context.settings.setup
        self.system.offer(self._context.systems.titles(), setup.system.name)
        self.delete.setVisible(setup.system.name in self._context.systems.own.titles())
        self.tags.setText(setup.system.legend())
        self.about.say(described(setup.system, setup.rules))
        self.key_counts.setText(notation.key_counts(setup.system, setup.rules.decks))
        self.key_counts.setVisible(bool(self.key_counts.text()))
        titles = {name: each.title for name, each in BACKGROUNDS.items() if name != KEPT}
        self.learned.offer(titles, self._context.learned.in_use)
        self.stand_in.setText(charts.why_set_aside(setup))
        self.stand_in.setVisible(bool(self.stand_in.text()))
        self.game_notice.refresh()
        self.chart.offer(self._context.charts.titles(), self._context.charts.in_use)
        self.warning.setText(self._context.settings.strategy().rounding_mismatch() if charts.is_ready(setup) else "")
        self.warning.setVisible(bool(self.warning.text()))
        self.convention.set_value(setup.convention)
        self.convention.set_surroundings(system=setup.system)
        self.leniency.set_value(self._context.settings.leniency)

    def _answer(self, name: str) -> None:
        self._context.learned.answer(name)
        if name == OTHER:
            self.system.setFocus()

    def _delete(self) -> None:
        system = self._context.settings.setup.system
        tables = SavedTables(self._context.settings, self._context.store).using(system.name)
        loss = sentences(
            "Its ramp and tactics go with it.", about_tables(tables, "keep only the rules, limits and unit")
        )
        ask_to_delete(self, system.title, lambda: self._context.systems.delete(system.name), loss)
