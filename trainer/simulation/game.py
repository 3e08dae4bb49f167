"""What is to be simulated."""

from collections.abc import Mapping
from dataclasses import dataclass, field

from trainer.counting.betting import Betting
from trainer.counting.chart import Chart, Spot
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Strategy
from trainer.game.hand import Action
from trainer.game.rules import Rules

COUNTS = range(-400, 401)  # that are tallied


def hands_by_count(betting: Betting, rules: Rules) -> dict[int, int]:
    """Only the counts at which the plan departs from the rules' boxes."""
    if not betting.ramp.hands:
        return {}
    return {count: hands for count in COUNTS if (hands := betting.hands(rules, count)) != rules.boxes}


def needs_own_run(betting: Betting, rules: Rules) -> bool:
    """Whether the plan does more than size the bets by the count, which any run could price."""
    is_shut_out = not rules.allows_entry and betting.ramp.sits_out
    return betting.tactics != Tactics() or is_shut_out or bool(hands_by_count(betting, rules))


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
