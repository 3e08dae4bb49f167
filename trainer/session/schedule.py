"""Which chart cells are due."""

from trainer.counting.chart import Spot
from trainer.counting.strategy import Strategy
from trainer.storage.store import Store


def weak_spots(store: Store, strategy: Strategy) -> list[Spot]:
    return []
