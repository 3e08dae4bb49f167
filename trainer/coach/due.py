"""Which chart cells are due."""

from datetime import datetime

from trainer.coach.schedule import Due, due_cells
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.strategy import Strategy
from trainer.counting.system import System
from trainer.game.rules import Rules
from trainer.history.recency import reviews
from trainer.history.store import Store
from trainer.library.analyses import known_crossings


def due(store: Store, rules: Rules, system: System, now: datetime) -> list[Due]:
    worths: dict[Spot, float] = {}
    for crossing in known_crossings(rules, system) or ():
        spot = crossing.spot or INSURANCE_SPOT
        worths[spot] = worths.get(spot, 0) + crossing.worth
    return due_cells(reviews(store, system.name), now, worths)


def weak_spots(store: Store, strategy: Strategy) -> list[Spot]:
    """The due or weak cells of this chart, insurance among them. The most urgent is first."""
    cells = due(store, strategy.rules, strategy.system, datetime.now().astimezone())
    known = {*strategy.chart.cells, INSURANCE_SPOT}
    return list(dict.fromkeys(cell.spot for cell in cells if cell.spot in known))
