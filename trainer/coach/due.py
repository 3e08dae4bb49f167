"""Which chart cells are due."""

from datetime import datetime

from trainer.coach.schedule import Due, due_cells
from trainer.counting.chart import Spot
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.game.rules import Rules
from trainer.history.recency import reviews
from trainer.history.store import Store
from trainer.library.analyses import known_crossings


def due(store: Store, rules: Rules, system: System, now: datetime) -> list[Due]:
    worths: dict[Spot, float] = {}
    for crossing in known_crossings(rules, system) or ():
        if crossing.spot:
            worths[crossing.spot] = worths.get(crossing.spot, 0) + crossing.worth
    return due_cells(reviews(store, system.name), now, worths)


def weak_spots(store: Store, strategy: Strategy) -> list[Spot]:
    """The due or weak cells of this chart, the most urgent first."""
    cells = due(store, strategy.rules, strategy.system, datetime.now().astimezone())
    return list(dict.fromkeys(cell.spot for cell in cells if cell.spot in strategy.chart.cells))
