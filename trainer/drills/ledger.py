"""What was bet, played and won in each round at the table."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.counting.count import Count
from trainer.counting.plan import Bet
from trainer.game.hand import Action, Situation


@dataclass(frozen=True)
class PlayMade:
    situation: Situation
    count: Count
    unseen: tuple[int, ...]  # by value, A to T
    action: Action
    stake: Fraction  # the hand's bet, with any doubles so far
    doubled_for: Fraction | None = None  # only for a double for less
    marked_wrong: bool = False
    miscounted: bool = False  # the search for the mistake's cause found a wrong count behind it
    count_lost: bool = False  # and it was not told


@dataclass(frozen=True)
class SideBetMade:
    """One that was placed, or that the plan called for. The amounts are on all the boxes together."""

    name: str
    stake: Fraction
    called_for: Fraction  # a choice that was graded right is its own
    marked_wrong: bool = False


@dataclass(frozen=True)
class LedgerRow:
    count: Count  # before the deal; all the cards are unseen at the start of a shoe
    level: Fraction  # that the bet went by
    bet: Bet
    net: Fraction  # side bets included
    called_for: Bet  # by the plan; a bet that was graded right is its own
    marked_wrong: bool = False
    side_net: Fraction | None = None  # None without a side bet
    plays: tuple[PlayMade, ...] = ()
    opens_shoe: bool = False
    after_leaving: bool = False  # the user left the shoe before this one
    left_at: Count | None = None  # the count of the shoe that was left
    stacked: bool = False  # or chosen: the cards were not left to chance
    miscounted: bool = False  # as for a play
    count_lost: bool = False  # at the bet
    side_bets: tuple[SideBetMade, ...] = ()

    @property
    def is_without_count(self) -> bool:
        """In some part."""
        return self.count_lost or any(play.count_lost for play in self.plays)

    @property
    def total(self) -> Fraction:
        """The bet on all boxes together."""
        return self.bet.total
