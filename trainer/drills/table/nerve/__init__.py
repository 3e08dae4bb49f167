"""A sitting in which the big bets lose."""

from trainer.drills.table.nerve.drill import DRILL

__all__ = ["DRILL"]
