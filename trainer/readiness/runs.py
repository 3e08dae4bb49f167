"""The runs that a score needs, and how far they have come."""

from dataclasses import dataclass, replace
from functools import cached_property

from trainer.counting.betting import BetOptions, Betting
from trainer.counting.derived import Progress
from trainer.counting.ramp import Ramp
from trainer.counting.strategy import Strategy
from trainer.library.charts import strategy_for
from trainer.library.table import Table
from trainer.pricing.price import Priced, price
from trainer.pricing.runs import Deal
from trainer.simulation.game import Errors
from trainer.simulation.results import Results

HANDS_DEALT = 6_000_000  # the dealer's included, so that a full table takes no longer than an empty one


@dataclass
class Runs:
    """They all have one seed, and so meet the same shoes."""

    table: Table
    deal: Deal
    progress: Progress
    expected: int = 1  # how many runs the progress is shared among
    _done: int = 0

    @cached_property
    def strategy(self) -> Strategy:
        return strategy_for(self.table.setup)

    @cached_property
    def perfect(self) -> Priced:
        """Just as the Lab prices the table."""
        return self._priced(self.table, self.deal)

    def flat(self) -> Results:
        """They serve for any ramp, unit and limits."""
        betting = Betting(Ramp(), BetOptions(ace_side_count=self.table.betting.options.ace_side_count))
        is_the_same = replace(self.table, betting=betting).deal_id == self.table.deal_id
        return self.perfect.results if is_the_same else self.of(betting)

    def of(self, betting: Betting, errors: Errors | None = None) -> Results:
        """A shorter run of these bets, whatever the limits. Only its gap to another of them matters."""
        rounds = min(self.deal.rounds, HANDS_DEALT // self.strategy.rules.hands_a_round)
        deal = replace(self.deal, rounds=rounds, errors=errors or Errors())
        return self._priced(replace(self.table, betting=betting).without_limits(), deal).results

    def _priced(self, table: Table, deal: Deal) -> Priced:
        found = price(table, deal, lambda _, share: self.progress(min(1, (self._done + (share or 0)) / self.expected)))
        self._done += 1
        return found
