"""Each cover rule's cost an hour, beside the rounds that it buys."""

from collections.abc import Iterator
from itertools import chain, islice

from PySide6.QtWidgets import QVBoxLayout, QWidget

from trainer.counting.plan import COVER_TITLES, CoverRule
from trainer.library.table_words import summary
from trainer.pit import words
from trainer.pit.cover import Lifetimes, cover_costs, lifetimes
from trainer.pricing.hour import Hour
from trainer.pricing.price import Hourly, Price, sharpening_answers
from trainer.pricing.runs import Report
from trainer.profile.settings import Settings
from trainer.ui.glossary.terms import explained
from trainer.ui.help_mark import HelpMark, with_help
from trainer.ui.lab.figures import FigureRow, FigureRows
from trainer.ui.lab.work import WorkStrip

Found = tuple[Lifetimes | None, dict[CoverRule, Hourly], Hour | None]


class CoverPanel(QWidget):
    """It goes by the table and the plan that are set now, as the Lab does."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._table, self._rounds = settings.table, settings.lab_options.rounds
        self.lifetime, self.work = explained(""), WorkStrip()
        self.rules = FigureRows("Is cover worth it?", ["Cost an hour", "Rounds it buys"], [18, 13, 13])
        self.rules.body.addWidget(self.lifetime)
        self.rules.body.addWidget(self.work)
        method = HelpMark("cover", words.METHOD)
        self.rules.body.addWidget(with_help(explained(summary(self._table), "help"), method))
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.rules)
        column.addStretch(1)
        self._show((None, {}, None))
        self.work.follow(self._table, self._figures, self._show)

    def _figures(self, report: Report) -> Iterator[Found]:
        """On the worker. Both columns get a rough figure before either is sharpened."""
        lives = lifetimes(self._table, report)
        prices = sharpening_answers(self._prices, self._rounds, report)
        life, costs, hour = None, {}, None
        for newest in chain(islice(lives, 1), islice(prices, 1), lives, prices):
            if isinstance(newest, Lifetimes):
                life = newest
            elif isinstance(newest, list):
                ((costs, hour),) = newest
            yield life, costs, hour

    def _prices(self, price: Price) -> Iterator[tuple[dict[CoverRule, Hourly], Hour]]:
        yield cover_costs(self._table, price), price(self._table).hour

    def _show(self, found: Found) -> None:
        life, costs, hour = found
        rows = []
        for rule, title in COVER_TITLES.items():
            rounds = life.bought[rule] if life else None
            cost = words.cost(costs[rule]) if costs else words.PENDING
            bought = words.bought(rounds) if life else words.PENDING
            about = words.about(rule in self._table.betting.tactics.cover, rounds)
            rows.append(FigureRow(title, about, [cost, bought]))
        self.rules.show_rows(rows)
        self.lifetime.setText(words.lifetime(life, hour) if life else "")
        self.lifetime.setVisible(life is not None)
