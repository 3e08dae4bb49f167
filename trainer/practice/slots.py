"""A button under the cards, and the grid that it stands on."""

from dataclasses import dataclass
from fractions import Fraction

COLUMNS, ROWS = 11, 2


@dataclass(frozen=True)
class Slot:
    """A place on the grid of `COLUMNS` by `ROWS`."""

    left: float
    top: int
    width: float = 1
    height: int = 1


@dataclass(frozen=True)
class Offer:
    key: str  # as `Run.press` takes it
    label: str
    slot: Slot
    cap: str = ""  # the key's name, where the label does not give it
    signal: str = ""  # the hand signal for a play
    enabled: bool = True
    primary: bool = False
    chip: Fraction | None = None  # it is drawn as this chip


ASIDE = Slot(0, 0, 2, 2)  # for the ways out of a question
MIDDLE = Slot(2, 0, 7, 2)
ONWARD = Slot(9, 0, 2, 2)  # for whatever Space or Enter does, and nothing else
