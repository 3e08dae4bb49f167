"""One side bet's prizes and limit."""

from functools import partial

from PySide6.QtWidgets import (
    QGridLayout,
    QLabel,
)

from trainer.base.money import editable_text
from trainer.game.side_bets import SIDE_BETS, prize_text
from trainer.library.setup import Setup
from trainer.profile import side_choices
from trainer.ui.glossary.terms import explained
from trainer.ui.settings.side_bets.part import EditorPart, number_field
from trainer.ui.widgets import label


class PayTable(EditorPart):
    def __init__(self, name: str, setup: Setup) -> None:
        super().__init__(name, setup)
        bet, grid = SIDE_BETS[name], QGridLayout(self)
        self.prizes = [number_field(f"{prize} pays") for prize in bet.prizes]
        self.limit = number_field(f"Limit of {bet.title}")
        grid.setContentsMargins(4, 0, 0, 0)
        grid.setColumnStretch(0, 1)
        grid.addWidget(explained(bet.about, "help"), 0, 0, 1, 3)
        for place, (prize, field) in enumerate(zip(bet.prizes, self.prizes, strict=True)):
            for column, each in enumerate((label(prize), field, QLabel("to 1"))):
                grid.addWidget(each, place + 1, column)
            self._take_from(field, partial(self._with_prize, place))
        row = grid.rowCount()
        grid.addWidget(label("Limit on each box"), row, 0)
        grid.addWidget(self.limit, row, 1)
        grid.addWidget(self.problem, row + 1, 0, 1, 3)
        self._take_from(self.limit, lambda setup, text: side_choices.with_typed_limit(setup, name, text))

    def show_setup(self, setup: Setup) -> None:
        self.setup, offer = setup, setup.rules.side_offers[self.name]
        for field, prize in zip(self.prizes, offer.prizes, strict=True):
            self._show(field, prize_text(prize))
        self._show(self.limit, editable_text(offer.limit))

    def _with_prize(self, place: int, setup: Setup, text: str) -> Setup:
        return side_choices.with_typed_prize(setup, self.name, place, text)
