"""What a run found of its side bets. Their stakes are money, and stay the same whatever the ramp and the unit."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from trainer.simulation.state import GROUPS

Sums = np.ndarray[Any, np.dtype[np.float64]]
ROUNDS, STAKES, WON, SQUARES, LUCK = range(5)


@dataclass(frozen=True, eq=False)
class SideResults:
    """In money. Each array has a row for each of the counts, which are those that the main bet went by."""

    names: tuple[str, ...]
    counts: tuple[int, ...]
    sums: Sums  # by bet, and then as named above. The luck is out of `WON`, and in `SQUARES`
    products: Sums  # of all the side bets' result with itself, and with the main bet's
    groups: Sums  # `WON` by bet and by group of shoes

    def __eq__(self, other: object) -> bool:
        return isinstance(other, SideResults) and self.as_data() == other.as_data()

    def as_data(self) -> list[Any]:
        return [self.names, self.counts, self.sums.tolist(), self.products.tolist(), self.groups.tolist()]

    @classmethod
    def from_data(cls, data: list[Any]) -> "SideResults":
        names, counts, sums, products, groups = data
        shape = len(counts), len(names)  # an empty list has lost it
        return cls(
            tuple(map(str, names)),
            tuple(map(int, counts)),
            np.array(sums, float).reshape(*shape, LUCK + 1),
            np.array(products, float).reshape(-1, 2),
            np.array(groups, float).reshape(*shape, GROUPS),
        )

    def beside(self, main_bets: Sequence[float], unit: float) -> "SideResults":
        """In units, with the main bet at each count multiplied so. No side bet is made in a round that is sat out."""
        bets = np.array(main_bets)
        made = (bets > 0)[:, None, None]
        sums = self.sums * made / [1, unit, unit, unit**2, unit]
        products = self.products * np.stack([(bets > 0) / unit**2, bets / unit], axis=1)
        return SideResults(self.names, self.counts, sums, products, self.groups * made / unit)
