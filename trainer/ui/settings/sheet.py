"""What the tabs of Settings are built from."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QLineEdit, QVBoxLayout, QWidget

from trainer.base.options import Option
from trainer.base.words import sentences
from trainer.game.penetration import PENETRATION, as_typed, in_decks
from trainer.ui.columns import stacked
from trainer.ui.form import OptionsForm
from trainer.ui.help_mark import HelpMark, with_help
from trainer.ui.widgets import Panel, in_a_row, label


def lay_out(tab: QWidget, *parts: QWidget) -> None:
    """One part under another."""
    column = QVBoxLayout(tab)
    column.setContentsMargins(0, 12, 4, 0)
    column.addWidget(stacked(*parts))


def panel_of(title: str, *widgets: QWidget) -> Panel:
    panel = Panel(title)
    for widget in widgets:
        panel.body.addWidget(widget)
    return panel


def explained_panel(title: str, words: str, *widgets: QWidget) -> Panel:
    """The mark by its title says `words` on demand."""
    panel = panel_of("", with_help(label(title, "heading"), HelpMark(title, words)), *widgets)
    panel.setAccessibleName(title)
    return panel


def from_the_left(*controls: QWidget) -> QWidget:
    holder, row = QWidget(), in_a_row(*controls)
    row.setContentsMargins(0, 0, 0, 0)
    holder.setLayout(row)
    return holder


_HOW_TO_TYPE = "Type 75%, 4.5/6 or “1.5 cut off”."


class RulesForm(OptionsForm):
    def set_value(self, options: Any) -> None:
        super().set_value(options)
        field = self.controls.get(PENETRATION)
        if isinstance(field, QLineEdit):
            field.setText(as_typed(options.penetration, options.decks))

    def with_edits(self, edits: Mapping[str, object]) -> Any:
        return self.value.with_values(edits)

    def help_for(self, option: Option) -> str:
        if option.key != PENETRATION:
            return super().help_for(option)
        return sentences(in_decks(self.value.penetration, self.value.decks), super().help_for(option), _HOW_TO_TYPE)
