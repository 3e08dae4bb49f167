"""What is to be simulated."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from trainer.counting.betting import Betting
from trainer.counting.chart import Chart, Spot
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Strategy
from trainer.game.hand import Action


@dataclass(frozen=True)
class Errors:
    """How a counter falls short of perfect. Each kind can be tried alone."""

    slip_rate: float = 0.0  # for each card seen; a slip lasts until the shuffle
    slips: tuple[float, ...] = (-1, 1)  # equally likely changes to the running count; 32 at most are used
    tray_bias: float = 0.0  # cards too many in the estimate of those unseen
    tray_noise: float = 0.0  # its standard deviation, in cards; drawn anew for each round
    division_rate: float = 0.0  # of rounds in which the true count comes out one off
    plays: Mapping[Spot, tuple[float, Action]] = field(default_factory=dict)  # how often, and the play made instead
    insurance_rate: float = 0.0  # of insurance decisions made the other way
    bet_rate: float = 0.0  # of rounds in which the bet stays as it was, whatever the count


@dataclass(frozen=True)
class Game:
    strategy: Strategy
    betting: Betting = field(default_factory=lambda: Betting(Ramp()))
    others: Chart | None = None  # how the other players play; basic strategy by default
    errors: Errors = field(default_factory=Errors)
