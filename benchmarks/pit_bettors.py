"""Simulated bettors who do not count, for the pit's benchmark and its tests."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random

from trainer.counting.plan import Bet
from trainer.drills.ledger import LedgerRow

# Gives the next bet from the last one, its result for each unit, and the rounds since the shuffle.
Bettor = Callable[[int, Fraction, int, Random], int]
BETTORS: dict[str, Bettor] = {
    "flat": lambda last, net, depth, rng: 1,
    "random": lambda last, net, depth, rng: rng.randint(1, 8),
    "random, in streaks": lambda last, net, depth, rng: rng.randint(1, 8) if rng.random() < 0.1 else last,
    "wild jumps to 50": lambda last, net, depth, rng: 50 if rng.random() < 0.05 else 1,
    "sits out on a hunch": lambda last, net, depth, rng: int(not last) if rng.random() < 0.15 else last,
    "doubles after a loss": lambda last, net, depth, rng: min(2 * last, 64) if net < 0 else 1 if net else last,
    "up one after a loss": lambda last, net, depth, rng: max(1, last + (net < 0) - (net > 0)),
    "doubles after a win": lambda last, net, depth, rng: min(2 * last, 8) if net > 0 else 1 if net else last,
    "20 after a loss": lambda last, net, depth, rng: 20 if net < 0 else 1,
    "20 after a lost double": lambda last, net, depth, rng: 20 if net <= -2 else 1 if net > 0 else last,
    "rests after a blackjack": lambda last, net, depth, rng: int(not 1 < net < 2),
    "more late in the shoe": lambda last, net, depth, rng: 1 + depth // 2,
}


def staked_by(bettor: Bettor, dealt: Sequence[LedgerRow], rng: Random) -> list[LedgerRow]:
    ledger, units, net, depth = [], 1, Fraction(0), 0
    for row in dealt:
        depth = 0 if row.opens_shoe else depth + 1
        units = bettor(units, net, depth, rng)
        net = row.net if units else Fraction(0)
        ledger.append(replace(row, bet=Bet(1, Fraction(units)), net=row.net * units))
    return ledger
