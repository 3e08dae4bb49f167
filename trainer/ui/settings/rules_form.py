"""A form for rules, which shows and takes the penetration in decks too."""

from collections.abc import Mapping
from typing import Any

from PySide6.QtWidgets import QLineEdit

from trainer.base.options import Option
from trainer.base.words import sentences
from trainer.game.penetration import PENETRATION, as_typed, in_decks
from trainer.ui.form import OptionsForm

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
