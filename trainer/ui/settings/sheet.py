"""What the tabs of Settings are built from."""

from collections.abc import Iterable, Mapping
from typing import Any, cast

from PySide6.QtGui import QStandardItemModel
from PySide6.QtWidgets import QComboBox, QLineEdit, QVBoxLayout, QWidget

from trainer.base.options import Choice, Option, options_of
from trainer.base.words import sentences
from trainer.game.penetration import PENETRATION, as_typed, in_decks
from trainer.game.rules import Rules
from trainer.game.variants import VARIANTS
from trainer.library.catalog import as_usually_played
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


_VARIANT, _SIDE_BETS = "variant", "side_bets"


class RulesForm(OptionsForm):
    """It hides the rules that the variant leaves no choice in. Side bets have an editor of their own."""

    _changed_variant: tuple[Rules, Rules] | None = None  # the rules as the user had them, and as a variant made them

    def in_order(self, options: Iterable[Option]) -> Iterable[Option]:
        """The variant comes first, so that it stays in its place as other rules come and go."""
        return sorted((each for each in options if each.key != _SIDE_BETS), key=lambda each: each.key != _VARIANT)

    def set_value(self, options: Any) -> None:
        super().set_value(options)
        for key, control in self.controls.items():
            allowed, kind = options.differences.needs.get(key), options_of(Rules)[key].kind
            if any(key in variant.needs for variant in VARIANTS.values()):
                self.show_option(key, allowed is None or len(allowed) > 1)
            if isinstance(control, QComboBox) and isinstance(kind, Choice):
                for place, value in enumerate(kind.labels):
                    item = cast(QStandardItemModel, control.model()).item(place)
                    item.setEnabled(allowed is None or value in allowed)
        field = self.controls.get(PENETRATION)
        if isinstance(field, QLineEdit):
            field.setText(as_typed(options.penetration, options.decks))

    def with_edits(self, edits: Mapping[str, object]) -> Any:
        rules = self.value
        if (variant := edits.get(_VARIANT, rules.variant)) != rules.variant:
            own, made = self._changed_variant or (rules, rules)
            own = own if made == rules else rules  # a look at another variant leaves no trace
            self._changed_variant = (
                own,
                (rules := own if own.variant == variant else as_usually_played(own, str(variant))),
            )
        needs = rules.differences.needs
        return rules.with_values({key: value for key, value in edits.items() if len(needs.get(key, ())) != 1})

    def help_for(self, option: Option) -> str:
        if option.key != PENETRATION:
            return super().help_for(option)
        return sentences(in_decks(self.value.penetration, self.value.decks), super().help_for(option), _HOW_TO_TYPE)
