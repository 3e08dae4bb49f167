"""What was bet and won in each round at the table."""

from dataclasses import dataclass
from fractions import Fraction

from trainer.counting.betting import Betting
from trainer.counting.count import Count
from trainer.counting.plan import Bet
from trainer.counting.strategy import Strategy


@dataclass(frozen=True)
class LedgerRow:
    count: Count  # before the deal; all the cards are unseen at the start of a shoe
    level: Fraction  # that the bet went by
    bet: Bet
    net: Fraction  # side bets included


def ledger_row(betting: Betting, strategy: Strategy, count: Count, amount: Fraction, net: Fraction) -> LedgerRow:
    return LedgerRow(count, betting.reading(strategy, count).level, Bet(strategy.rules.boxes, amount), net)
